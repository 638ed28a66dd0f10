"""What can happen in a competition. None of it is secret."""

from datetime import datetime

from touchline.domain.audit.export import Hash
from touchline.domain.competition.model.fixtures import Ban, MatchReport, Pairing, Settlement
from touchline.domain.competition.model.terms import CompetitionTerms, Entrant, EntrantStatus
from touchline.domain.match.model.dice import Roll
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.rules.record import Envelope


class CompetitionCreated(Event, frozen=True):
    """`organiser` is an account's id. `commitment` is the hash of the seed of the draw."""

    id: str
    organiser: str
    terms: CompetitionTerms
    entrants: tuple[Entrant, ...]
    commitment: Hash


class EntrantEntered(Event, frozen=True):
    """An account took the place that was kept for it, or an open one."""

    entrant: Entrant


class EntrantWithdrew(Event, frozen=True):
    """He left, or was `removed` by the organiser. If he is `struck_out`, none of his results count."""

    entrant: str
    removed: bool
    struck_out: bool

    @property
    def status(self) -> EntrantStatus:
        return EntrantStatus.STRUCK_OUT if self.struck_out else EntrantStatus.WITHDRAWN


class DrawMade(Event, frozen=True):
    """The start. The `dice` of `seed` shuffled the entrants twice: into the `fixtures`, and into the `lots`.

    Whoever comes earlier in the lots wins what nothing else settles. `teams` went to those who named none.
    """

    seed: str
    dice: tuple[Roll, ...]
    lots: tuple[str, ...]
    teams: dict[str, str]
    fixtures: tuple[Pairing, ...]


class RoundStarted(Event, frozen=True):
    """Its `fixtures` that are not yet settled, with their entrants, are now to be played."""

    round: int
    fixtures: dict[str, Pair[str]]


class TieFilled(Event, frozen=True):
    """More is known of who plays in a tie, or a correction has changed it."""

    fixture: str
    entrants: Pair[str | None]


class MatchAssigned(Event, frozen=True):
    """A fixture has its match, and the `suspended` players serve a ban in it."""

    fixture: str
    match: str
    deadline: datetime | None
    suspended: Pair[tuple[Ban, ...]]


class MatchReported(Event, frozen=True):
    """A match has ended. It counts if its fixture still waits for it."""

    match: str
    report: MatchReport


class FixtureSettled(Event, frozen=True):
    """What counts for a fixture, in place of anything earlier."""

    fixture: str
    settlement: Settlement


class FixtureAwarded(Event, frozen=True):
    """The organiser set a score."""

    fixture: str
    score: Pair[int]
    reason: str


class ReplayOrdered(Event, frozen=True):
    """The organiser set a fixture's result and match aside. Bans that came of it stand."""

    fixture: str
    entrants: Pair[str]
    reason: str


class CompetitionFinished(Event, frozen=True):
    """Every fixture is settled. After a correction, it finishes again."""

    winner: str


class CompetitionCancelled(Event, frozen=True):
    """The `unplayed` fixtures were due, and now get no match. Matches in play count for nothing."""

    unplayed: tuple[str, ...]


CompetitionEvent = (
    CompetitionCreated
    | EntrantEntered
    | EntrantWithdrew
    | DrawMade
    | RoundStarted
    | TieFilled
    | MatchAssigned
    | MatchReported
    | FixtureSettled
    | FixtureAwarded
    | ReplayOrdered
    | CompetitionFinished
    | CompetitionCancelled
)


class CompetitionEnvelope(Envelope[CompetitionEvent], frozen=True):
    """An event in its place in a competition. `receipt` is the running hash up to and including it."""
