"""Two projections: the list of competitions, and the tasks that their processes have to do."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model import events
from touchline.domain.competition.model.events import CompetitionEnvelope
from touchline.domain.competition.model.roster import ROSTER_EVENTS, Roster, roster_after
from touchline.domain.competition.model.terms import (
    CompetitionStatus,
    CompetitionTerms,
)
from touchline.domain.match.model.events import KickOffMoved, MatchFinished
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Visibility
from touchline.domain.match.rules.record import Envelope
from touchline.service.competitions.streams import COMPETITION
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.matches.streams import MATCH
from touchline.service.moderation.streams import HOST, Act, HostActed
from touchline.service.store.entries import Logged


class Listing(Struct, frozen=True):
    id: str
    position: int
    created: datetime
    organiser: str
    terms: CompetitionTerms
    entrants: Roster
    named: tuple[str, ...]
    status: CompetitionStatus = CompetitionStatus.OPEN
    round: int = 0
    rounds: int = 0
    winner: str | None = None
    hidden: bool = False

    @property
    def accounts(self) -> set[str]:
        return {self.organiser, *filter(None, (entrant.manager for entrant in self.entrants.values()))}


class Involvement(Struct, frozen=True):
    """An account organises a competition, has entered it or is invited to it."""

    manager: str
    competition: str


LISTING = Table(
    "competitions",
    Listing,
    {
        "position BIGINT NOT NULL": lambda row: row.position,
        "ruleset TEXT NOT NULL": lambda row: row.terms.ruleset,
        "status TEXT NOT NULL": lambda row: row.status.value,
        "listed INTEGER NOT NULL": lambda row: int(
            row.terms.visibility is Visibility.PUBLIC and not row.hidden
        ),
    },
    ["(position)", "(status, position)", "(ruleset, position)"],
)
INVOLVEMENT = Table(
    "involvements",
    Involvement,
    {
        "manager TEXT NOT NULL": lambda row: row.manager,
        "competition TEXT NOT NULL": lambda row: row.competition,
    },
    ["(manager, competition)"],
)


def _apply(logged: Logged[CompetitionEnvelope | HostActed], rows: Rows) -> None:
    if isinstance(act := logged.event, HostActed):
        if act.act in (Act.HIDE, Act.UNHIDE) and (listing := rows.get(LISTING, act.subject)):
            rows.put(LISTING, act.subject, replace(listing, hidden=act.act is Act.HIDE))
        return
    id, before = logged.id, rows.get(LISTING, logged.id)
    if isinstance(event := act.event, events.CompetitionCreated):
        entrants = roster_after({}, event, CompetitionStatus.OPEN)
        after = Listing(
            id, logged.position, act.time, event.organiser, event.terms, entrants, tuple(entrants)
        )
    elif before:
        after = _follow(before, event)
    else:
        return
    rows.put(LISTING, id, after)
    for manager in after.accounts ^ (before.accounts if before else set()):
        rows.put(
            INVOLVEMENT, f"{manager}/{id}", Involvement(manager, id) if manager in after.accounts else None
        )


def _follow(listing: Listing, event: events.CompetitionEvent) -> Listing:
    listing = replace(listing, entrants=roster_after(listing.entrants, event, listing.status))
    match event:
        case events.EntrantAdded(entrant):
            return replace(listing, named=(*listing.named, entrant.id))
        case events.DrawMade(fixtures=fixtures):
            return replace(listing, status=CompetitionStatus.RUNNING, rounds=fixtures[-1].round)
        case events.RoundStarted(round):
            return replace(listing, round=round)
        case events.TiesReopened(round):
            return replace(listing, status=CompetitionStatus.RUNNING, winner=None, round=round)
        case events.ReplayOrdered():
            return replace(listing, status=CompetitionStatus.RUNNING, winner=None)
        case events.CompetitionFinished(winner):
            return replace(listing, status=CompetitionStatus.FINISHED, winner=winner)
        case events.CompetitionCancelled():
            return replace(listing, status=CompetitionStatus.CANCELLED)
    return listing


_PROGRESS = (
    events.TiesReopened,
    events.RoundStarted,
    events.ReplayOrdered,
    events.CompetitionFinished,
    events.CompetitionCancelled,
)
COMPETITION_LISTINGS = Projection(
    name="competitions",
    version=2,
    topics=COMPETITION.topics(*ROSTER_EVENTS, *_PROGRESS) + HOST.topics(HostActed),
    tables=[LISTING, INVOLVEMENT],
    apply=_apply,
)


class Task(Struct, frozen=True):
    """Its `subject` is a fixture that needs a match, or a match. It is `slow` if AIs must play it out."""

    competition: str
    subject: str
    slow: bool
    due: datetime | None
    kick_off: datetime | None = None

    def moved_to(self, kick_off: datetime) -> "Task":
        """A match's deadline moves with its kick-off."""
        due = self.due + (kick_off - self.kick_off) if self.due and self.kick_off else self.due
        return replace(self, due=due, kick_off=kick_off)


TASK = Table(
    "competition_tasks",
    Task,
    {"slow INTEGER NOT NULL": lambda row: int(row.slow), "due BIGINT": lambda row: milliseconds(row.due)},
    ["(due) WHERE due IS NOT NULL"],
)
AI_ENTRANTS = Table("ai_entrants", list[str])
"""Only of competitions without a schedule, where a match between AIs is played as it is made."""


def _plan_tasks(logged: Logged[Envelope[Any]], rows: Rows) -> None:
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
        case KickOffMoved(kick_off) if task := rows.get(TASK, id):
            rows.put(TASK, id, task.moved_to(kick_off))
        case events.CompetitionCreated(terms=terms, entrants=entrants) if not terms.schedule:
            rows.put(AI_ENTRANTS, id, [entrant.id for entrant in entrants if entrant.ai])
        case events.EntrantAdded(entrant) if entrant.ai and (ais := rows.get(AI_ENTRANTS, id)) is not None:
            rows.put(AI_ENTRANTS, id, [*ais, entrant.id])
        case events.TiesReopened(put_off=put_off):
            drop(*put_off)
        case events.RoundStarted(fixtures=fixtures):
            schedule(fixtures)
        case events.ReplayOrdered(fixture, pair):
            schedule({fixture: pair})
        case events.MatchAssigned(fixture, match, deadline, kick_off=kick_off):
            drop(fixture)
            rows.put(TASK, match, Task(id, match, slow=True, due=deadline, kick_off=kick_off))
        case events.MatchReported(match):
            rows.put(TASK, match, None)
        case events.FixtureSettled(fixture):
            drop(fixture)
        case events.CompetitionCancelled(unplayed):
            drop(*unplayed)


_TASK_EVENTS = (
    events.EntrantAdded,
    events.TiesReopened,
    events.CompetitionCreated,
    events.RoundStarted,
    events.ReplayOrdered,
    events.MatchAssigned,
    events.MatchReported,
    events.FixtureSettled,
    events.CompetitionCancelled,
)
TASKS = Projection(
    name="agenda",
    version=1,
    topics=COMPETITION.topics(*_TASK_EVENTS) + MATCH.topics(KickOffMoved, MatchFinished),
    tables=[TASK, AI_ENTRANTS],
    apply=_plan_tasks,
)
