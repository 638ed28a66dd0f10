"""The projection behind the standings. It keeps every standing that an entrant has had."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.account.events import ManagerRegistered
from touchline.domain.match.events import MatchCreated, MatchFinished, SeatTaken
from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.terms import Seat
from touchline.domain.rating import Standing, on_fair_terms, rate, rated_entrants
from touchline.service.accounts.use_cases import ACCOUNT
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.matches.stream import MATCH
from touchline.service.store.entries import Logged

_FOR_NOW = 2**62


class Contest(Struct, frozen=True):
    """An unfinished match that may be rated. A fork or an import never is, since it begins with copies."""

    ruleset: str
    seats: Pair[Seat]


class Spell(Struct, frozen=True):
    """An entrant's standing, from one position of the log until another."""

    entrant: str
    standing: Standing
    since: int
    until: int = _FOR_NOW


NAME = Table("account_names", str)
CONTEST = Table("contests", Contest)
SPELL = Table(
    "spells",
    Spell,
    {
        "ruleset TEXT NOT NULL": lambda row: row.standing.ruleset,
        "entrant TEXT NOT NULL": lambda row: row.entrant,
        "elo DOUBLE PRECISION NOT NULL": lambda row: row.standing.elo,
        "since BIGINT NOT NULL": lambda row: row.since,
        "until BIGINT NOT NULL": lambda row: row.until,
    },
    ["(until)"],
)


def _apply(logged: Logged[ManagerRegistered | Envelope[Any]], rows: Rows) -> None:
    id = logged.id
    match logged.event:
        case ManagerRegistered(name):
            rows.put(NAME, id, name)
        case Envelope(event=MatchCreated() as created) if on_fair_terms(created):
            rows.put(CONTEST, id, Contest(created.ruleset, created.seats))
        case Envelope(event=SeatTaken(side, name, manager)) if contest := rows.get(CONTEST, id):
            seats = contest.seats.put(side, contest.seats[side].taken(name, manager))
            rows.put(CONTEST, id, replace(contest, seats=seats))
        case Envelope(event=MatchFinished() as end) if contest := rows.get(CONTEST, id):
            rows.put(CONTEST, id, None)
            if entrants := rated_entrants(contest.seats, end):
                _rate(contest, entrants, end, logged.position, rows)


def _rate(contest: Contest, entrants: Pair[str], end: MatchFinished, position: int, rows: Rows) -> None:
    ids = entrants.map(lambda entrant: f"{contest.ruleset}/{entrant}")

    def leave(side: Side) -> Standing:
        if spell := rows.get(SPELL, ids[side]):
            rows.put(SPELL, f"{ids[side]}/{spell.since}", replace(spell, until=position))
            return spell.standing
        seat = contest.seats[side]
        name = (seat.manager and rows.get(NAME, seat.manager)) or seat.name or entrants[side]
        return Standing(contest.ruleset, name, seat.manager, seat.ai)

    after = rate(each_side(leave), end)
    for side in SIDES:
        rows.put(SPELL, ids[side], Spell(entrants[side], after[side], position))


STANDINGS = Projection(
    name="standings",
    version=1,
    topics=ACCOUNT.topics(ManagerRegistered) + MATCH.topics(MatchCreated, SeatTaken, MatchFinished),
    tables=[NAME, CONTEST, SPELL],
    apply=_apply,
)
