"""A fixture: who meets whom, what its match came to, and what counts."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, Side
from touchline.domain.match.model.terms import Reason, Result, SetAside

WALKOVER = 3
"""The goals of a win that is awarded."""


class Qualifier(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who will fill a place in a tie: the `winner_of` a fixture, or whoever has this `place` in a `group`."""

    winner_of: str | None = None
    group: str | None = None
    place: int | None = None


class Pairing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A fixture as it was drawn. Only a knock-out tie has `qualifiers`, for the entrants yet to be known."""

    id: str
    round: int
    entrants: Pair[str | None]
    group: str | None = None
    qualifiers: Pair[Qualifier | None] | None = None


class PlayerReport(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player's part in one match. Own goals are left out, and a second yellow counts as `sent_off`.

    If he had to leave injured, `injury_roll` is the d6 that says for how long he is out.
    """

    side: Side
    player: str
    name: str
    goals: int = 0
    yellow_cards: int = 0
    sent_off: bool = False
    injury_roll: int = 0


class MatchReport(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that a competition takes from a match. The `awaited` sides had a decision open at its end.

    The managers of the `handed_in` sides handed in a sheet or a plan for its kick-off.
    """

    receipt: str
    score: Pair[int]
    result: Result
    awaited: tuple[Side, ...]
    players: tuple[PlayerReport, ...]
    handed_in: tuple[Side, ...] = ()


class AbsenceReason(StrEnum):
    BAN = "ban"
    INJURY = "injury"


class Absence(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player who must miss one match. Without a `reason`, it is for a ban."""

    player: str
    name: str
    reason: AbsenceReason = AbsenceReason.BAN


class SettledBy(StrEnum):
    PLAY = "play"
    DEFAULT = "default"
    """One side resigned, forfeited, walked away or withdrew."""
    DOUBLE_DEFAULT = "double_default"
    AWARD = "award"
    STRIKING_OUT = "striking_out"


class Settlement(Struct, frozen=True, forbid_unknown_fields=True):
    """What counts for a fixture. It has no `score` if it is struck out, or both sides lose by default."""

    by: SettledBy
    score: Pair[int] | None
    winner: Side | None
    shoot_out: Pair[int] | None = None

    @property
    def counts(self) -> bool:
        return self.by is not SettledBy.STRIKING_OUT

    def goals(self, side: Side) -> tuple[int, int]:
        """For and against."""
        return (self.score[side], self.score[side.opponent]) if self.score else (0, WALKOVER)


class Fixture(Pairing, frozen=True):
    """`report` is that of its match, if that ended while the fixture still waited for it."""

    match: str | None = None
    deadline: datetime | None = None
    suspended: Pair[tuple[Absence, ...]] = Pair((), ())
    report: MatchReport | None = None
    settlement: Settlement | None = None
    replayed: bool = False
    reason: str | None = None
    kick_off: datetime | None = None
    earlier_matches: dict[str, SetAside] = {}
    """The matches that it had before, and why each no longer counts."""

    @property
    def was_played(self) -> bool:
        return self.report is not None and self.report.result.reason is Reason.FULL_TIME

    def awaits_kick_off(self, now: datetime) -> bool:
        return self.kick_off is not None and now < self.kick_off and not self.settlement

    @property
    def is_tie(self) -> bool:
        return self.qualifiers is not None

    @property
    def is_filled(self) -> bool:
        return bool(self.entrants.home and self.entrants.away)

    @property
    def known(self) -> Pair[str]:
        """Its entrants, once there are two."""
        home, away = self.entrants.home, self.entrants.away
        if not (home and away):
            raise LookupError("the tie is not filled")
        return Pair(home, away)

    @property
    def winner(self) -> str | None:
        return self.entrants[self.settlement.winner] if self.settlement and self.settlement.winner else None

    def side_of(self, entrant: str) -> Side | None:
        return HOME if self.entrants.home == entrant else AWAY if self.entrants.away == entrant else None

    def fed_by(self, earlier: "Fixture") -> bool:
        sources = filter(None, (self.qualifiers[side] for side in SIDES)) if self.qualifiers else ()
        return any(q.winner_of == earlier.id or (q.group and q.group == earlier.group) for q in sources)
