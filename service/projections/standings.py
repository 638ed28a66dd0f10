"""Results and Elo ratings in each game, for accounts and built-in AIs."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.secrecy import known
from touchline.domain.match.sides import HOME, SIDES, Side
from touchline.domain.match.terms import Reason, Seat
from touchline.service.projections.listings import Listing, MatchSummary
from touchline.service.store.database import Sql
from touchline.service.store.entries import ManagerRegistered

KINDS = (ManagerRegistered,)

TABLES = {
    "touchline_managers": "id TEXT PRIMARY KEY, name TEXT NOT NULL",
    "touchline_standings": """
        ruleset TEXT NOT NULL, entrant TEXT NOT NULL, elo DOUBLE PRECISION NOT NULL, standing TEXT NOT NULL,
        PRIMARY KEY (ruleset, entrant)
    """,
}
INDEXES = {"touchline_standings_by_elo": "touchline_standings (ruleset, elo DESC, entrant)"}
_SAVE = """
    INSERT INTO touchline_standings VALUES (?, ?, ?, ?)
    ON CONFLICT (ruleset, entrant) DO UPDATE SET elo = excluded.elo, standing = excluded.standing
"""

FIRST_RATING = 1500.0
K_FACTOR = 24


class Standing(Struct, frozen=True):
    """The rated results of one account (`manager`) or built-in AI (`ai`) in one game."""

    ruleset: str
    name: str
    manager: str | None
    ai: str | None
    elo: float = FIRST_RATING
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0


def register(sql: Sql, manager_id: str, registered: ManagerRegistered) -> None:
    sql.run("INSERT INTO touchline_managers VALUES (?, ?)", (manager_id, registered.name))


def rate(sql: Sql, listing: Listing) -> None:
    """A finished match counts if it was played out or given up, between two different, known entrants."""
    summary = listing.summary
    entrants, result = summary.seats.map(_entrant), known(summary.result)
    if not (listing.rateable and entrants.home and entrants.away) or entrants.home == entrants.away:
        return
    if result.winner is None and result.reason is not Reason.FULL_TIME:
        return
    before = summary.seats.map(lambda seat: _standing(sql, summary.ruleset, seat))
    expected = 1 / (1 + 10 ** ((before.away.elo - before.home.elo) / 400))
    scored = 0.5 if result.winner is None else float(result.winner is HOME)
    gain = round(K_FACTOR * (scored - expected), 1)
    for side in SIDES:
        after = _after(before[side], summary, side, gain if side is HOME else -gain)
        sql.run(_SAVE, (summary.ruleset, entrants[side], after.elo, msgspec.json.encode(after).decode()))


def table(sql: Sql, ruleset: str | None, offset: int, limit: int) -> list[Standing]:
    where, parameters = ("WHERE ruleset = ?", [ruleset]) if ruleset else ("", [])
    order = "ORDER BY ruleset, elo DESC, entrant"
    statement = f"SELECT standing FROM touchline_standings {where} {order} LIMIT ? OFFSET ?"
    return [
        msgspec.json.decode(row, type=Standing)
        for (row,) in sql.rows(statement, [*parameters, limit, offset])
    ]


def _entrant(seat: Seat) -> str | None:
    return f"ai:{seat.ai}" if seat.ai else seat.manager


def _standing(sql: Sql, ruleset: str, seat: Seat) -> Standing:
    statement = "SELECT standing FROM touchline_standings WHERE ruleset = ? AND entrant = ?"
    if rows := sql.rows(statement, (ruleset, _entrant(seat))):
        return msgspec.json.decode(rows[0][0], type=Standing)
    if seat.manager:
        [(name,)] = sql.rows("SELECT name FROM touchline_managers WHERE id = ?", (seat.manager,))
        return Standing(ruleset, name, seat.manager, None)
    return Standing(ruleset, known(seat.name), None, seat.ai)


def _after(standing: Standing, summary: MatchSummary, side: Side, gain: float) -> Standing:
    winner = known(summary.result).winner
    return replace(
        standing,
        elo=round(standing.elo + gain, 1),
        played=standing.played + 1,
        won=standing.won + (winner is side),
        drawn=standing.drawn + (winner is None),
        lost=standing.lost + (winner is side.opponent),
        goals_for=standing.goals_for + summary.score[side],
        goals_against=standing.goals_against + summary.score[side.opponent],
    )
