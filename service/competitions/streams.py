"""A competition in the store. An entry is the very envelope that an export holds."""

from collections.abc import Sequence
from typing import get_args

import msgspec
from msgspec import Struct

from touchline.domain.competition.model.events import CompetitionEnvelope, CompetitionEvent
from touchline.domain.competition.model.state import Competition, evolve
from touchline.domain.match.model.canonical import canonical
from touchline.service.ids import is_well_formed_id
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Load
from touchline.service.refusals import Damaged, NotFound

_ENVELOPES = msgspec.json.Decoder(CompetitionEnvelope)


class _CompetitionKind(StreamKind[Competition, CompetitionEnvelope]):
    def lifetime(self, state: Competition) -> float:
        return 3600

    def encode(self, event: CompetitionEnvelope) -> tuple[str, bytes]:
        return self.topic_of[type(event.event)], canonical(event)

    def decode(self, topic: str, row: bytes) -> CompetitionEnvelope:
        if topic not in self.types:
            raise KeyError(topic)
        return _ENVELOPES.decode(row)


COMPETITION = _CompetitionKind("competition", get_args(CompetitionEvent), evolve, cached=500)


class SecretKept(Struct, frozen=True):
    """The seeds of a competition's draw and matches derive from it, so it stays out of that one's log."""

    secret: str


SECRET = StreamKind[str, SecretKept]("secret", [SecretKept], lambda _, kept: kept.secret, cached=500)


class CompetitionOrganised(Struct, frozen=True):
    """`unfinished` has this competition, and those of the account's others that were not known to be over."""

    unfinished: tuple[str, ...]


ORGANISER = StreamKind[Sequence[str], CompetitionOrganised](
    "organiser", [CompetitionOrganised], lambda _, organised: organised.unfinished
)


async def find_competition(load: Load, id: str) -> Competition:
    competition: Competition | None = await load(COMPETITION, id) if is_well_formed_id(id) else None
    if competition is None:
        raise NotFound("competition_not_found", "There is no competition with that id.")
    return competition


async def secret_of(load: Load, id: str) -> str:
    secret: str | None = await load(SECRET, id)
    if secret is None:
        raise Damaged(SECRET.stream(id), "it is missing")
    return secret
