"""The projection that says what the competitions' process managers have to do, and when."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model import events
from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.rules.record import Envelope
from touchline.service.competitions.stream import COMPETITION
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.matches.stream import MATCH
from touchline.service.store.entries import Logged


class Task(Struct, frozen=True):
    """Its `subject` is a fixture that needs a match, or a match. It is `slow` if AIs must play it out."""

    competition: str
    subject: str
    slow: bool
    due: datetime | None


TASK = Table(
    "competition_tasks",
    Task,
    {"slow INTEGER NOT NULL": lambda row: int(row.slow), "due BIGINT": lambda row: milliseconds(row.due)},
    ["(due) WHERE due IS NOT NULL"],
)
AI_ENTRANTS = Table("ai_entrants", list[str])


def _apply(logged: Logged[Envelope[Any]], rows: Rows) -> None:
    id, time = logged.id, logged.event.time

    def schedule(fixtures: dict[str, Pair[str]]) -> None:
        ais = set(rows.get(AI_ENTRANTS, id) or ())
        for fixture, pair in fixtures.items():
            rows.put(TASK, f"{id}/{fixture}", Task(id, fixture, {pair.home, pair.away} <= ais, time))

    def drop(*fixtures: str) -> None:
        for fixture in fixtures:
            rows.put(TASK, f"{id}/{fixture}", None)

    match logged.event.event:
        case MatchFinished() if task := rows.get(TASK, id):
            rows.put(TASK, id, replace(task, slow=False, due=time))
        case events.CompetitionCreated(entrants=entrants):
            rows.put(AI_ENTRANTS, id, [entrant.id for entrant in entrants if entrant.ai])
        case events.RoundStarted(fixtures=fixtures):
            schedule(fixtures)
        case events.ReplayOrdered(fixture, pair):
            schedule({fixture: pair})
        case events.MatchAssigned(fixture, match, deadline):
            drop(fixture)
            rows.put(TASK, match, Task(id, match, slow=True, due=deadline))
        case events.MatchReported(match):
            rows.put(TASK, match, None)
        case events.FixtureSettled(fixture):
            drop(fixture)
        case events.CompetitionCancelled(unplayed):
            drop(*unplayed)


_EVENTS = (
    events.CompetitionCreated,
    events.RoundStarted,
    events.ReplayOrdered,
    events.MatchAssigned,
    events.MatchReported,
    events.FixtureSettled,
    events.CompetitionCancelled,
)
AGENDA = Projection(
    name="agenda",
    version=1,
    topics=COMPETITION.topics(*_EVENTS) + MATCH.topics(MatchFinished),
    tables=[TASK, AI_ENTRANTS],
    apply=_apply,
)
