"""What can happen in a competition. None of it is secret."""

from datetime import datetime

from msgspec import Struct

from touchline.domain.audit.export import Hash
from touchline.domain.competition.model.fixtures import Absence, MatchReport, Pairing, Settlement
from touchline.domain.competition.model.terms import CompetitionTerms, Entrant, EntrantStatus
from touchline.domain.match.model.dice import Roll
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.rules.record import Envelope


class PreviousSeason(Struct, frozen=True, forbid_unknown_fields=True):
    """What a season takes from the one before, by its own entrants' ids.

    `absences` has one for each match still to be missed. The organiser chose the clubs of the `imposed`.
    """

    id: str
    absences: dict[str, tuple[Absence, ...]]
    imposed: tuple[str, ...]


class CompetitionCreated(Event, frozen=True, omit_defaults=True):
    """`organiser` is an account's id. `commitment` is the hash of the seed of the draw."""

    id: str
    organiser: str
    terms: CompetitionTerms
    entrants: tuple[Entrant, ...]
    commitment: Hash
    previous_season: PreviousSeason | None = None


class EntrantAdded(Event, frozen=True):
    """The organiser invited an account, or entered an AI."""

    entrant: Entrant


class EntrantAddedEntropy(Event, frozen=True):
    """An entrant's own contribution to the draw and to the seeds of the matches."""

    entrant: str
    entropy: str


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


class DrawMade(Event, frozen=True, omit_defaults=True):
    """The start. The `dice` of `seed` shuffled the entrants twice: into the `fixtures`, and into the `lots`.

    Whoever comes earlier in the lots wins what nothing else settles. `teams` went to those who named none.
    With a schedule, `kick_offs` has the time of each round.
    """

    seed: str
    dice: tuple[Roll, ...]
    lots: tuple[str, ...]
    teams: dict[str, str]
    fixtures: tuple[Pairing, ...]
    kick_offs: tuple[datetime, ...] = ()


class RoundStarted(Event, frozen=True):
    """Its `fixtures` that are not yet settled, with their entrants, are now to be played."""

    round: int
    fixtures: dict[str, Pair[str]]


class RoundRescheduled(Event, frozen=True):
    """The organiser moved a round, and with it the matches that these `fixtures` already have."""

    round: int
    kick_off: datetime
    fixtures: tuple[str, ...]


class TiesReopened(Event, frozen=True):
    """A correction may change who plays in these `ties`, so their matches and walkovers are set aside.

    The competition is back in `round`. The `put_off` fixtures were due, and now wait for their round again.
    """

    round: int
    ties: tuple[str, ...]
    put_off: tuple[str, ...]


class TieFilled(Event, frozen=True):
    """More is known of who plays in a tie, or a correction has changed it."""

    fixture: str
    entrants: Pair[str | None]


class MatchAssigned(Event, frozen=True, omit_defaults=True):
    """A fixture has its match, which the `suspended` players miss."""

    fixture: str
    match: str
    deadline: datetime | None
    suspended: Pair[tuple[Absence, ...]]
    kick_off: datetime | None = None


class AbsencesRevised(Event, frozen=True):
    """A correction or a late result has changed who misses a match that has yet to kick off."""

    fixture: str
    suspended: Pair[tuple[Absence, ...]]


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
    """The organiser set a fixture's result and match aside."""

    fixture: str
    entrants: Pair[str]
    reason: str


class CompetitionFinished(Event, frozen=True):
    """Every fixture is settled. After a correction, it finishes again.

    It has no `winner` if all who could have won have withdrawn.
    """

    winner: str | None


class NextSeasonOpened(Event, frozen=True):
    """The organiser created the `competition` that follows this one."""

    competition: str


class CompetitionCancelled(Event, frozen=True):
    """The `unplayed` fixtures were due, and now get no match. Matches in play count for nothing."""

    unplayed: tuple[str, ...]


CompetitionEvent = (
    CompetitionCreated
    | EntrantAdded
    | EntrantEntered
    | EntrantAddedEntropy
    | EntrantWithdrew
    | DrawMade
    | RoundStarted
    | RoundRescheduled
    | TiesReopened
    | TieFilled
    | MatchAssigned
    | AbsencesRevised
    | MatchReported
    | FixtureSettled
    | FixtureAwarded
    | ReplayOrdered
    | CompetitionFinished
    | CompetitionCancelled
    | NextSeasonOpened
)


class CompetitionEnvelope(Envelope[CompetitionEvent], frozen=True):
    """An event in its place in a competition. `receipt` is the running hash up to and including it."""
