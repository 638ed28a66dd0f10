"""An index of where in the log the events of each type are."""

from typing import Any

from msgspec import Struct

from touchline.domain.games import EVENT_TYPES
from touchline.domain.match.model.events import CommandAccepted, DecisionOpened, DiceRolled
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.matches.streams import MATCH
from touchline.service.store.entries import Logged

BLOCK = 8_192
"""Positions of the log that one row of the index covers."""
_EVERYWHERE = (CommandAccepted, DecisionOpened, DiceRolled)
"""So much of any log is these that an index would spare no reading."""


class TopicPositions(Struct, frozen=True):
    """Where in one block of the log the events of one topic are."""

    topic: str
    block: int
    positions: list[int]


POSTINGS = Table(
    "postings",
    TopicPositions,
    {"topic TEXT NOT NULL": lambda row: row.topic, "block BIGINT NOT NULL": lambda row: row.block},
    ["(topic, block)"],
)


def _apply(logged: Logged[Any], rows: Rows) -> None:
    block = logged.position // BLOCK
    id = f"{logged.topic}/{block}"
    postings = rows.get(POSTINGS, id) or TopicPositions(logged.topic, block, [])
    postings.positions.append(logged.position)
    rows.put(POSTINGS, id, postings)


INDEXED = frozenset(MATCH.topics(*EVENT_TYPES)) - frozenset(MATCH.topics(*_EVERYWHERE))
FEED_INDEX = Projection(name="postings", version=1, topics=sorted(INDEXED), tables=[POSTINGS], apply=_apply)
