"""A row for each match, event or shot. Every table begins with the match's id, so that they can be joined."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import reduce
from types import UnionType
from typing import Any, NamedTuple

from touchline.domain.audit.export import Export
from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.eleven_a_side.model.events import ShotTaken, SubstitutionMade
from touchline.domain.eleven_a_side.pack.charts import Finish
from touchline.domain.five_a_side.model.events import Contest, HeadToHeadRolled, Verdict
from touchline.domain.football.events import HalfStarted
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.football.tally import SHOOT_OUT_MEASURES
from touchline.domain.games import RULESETS, rules_for
from touchline.domain.match.interface.statistics import EXPECTED_GOALS
from touchline.domain.match.model.events import MatchForked
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.reporting.scoresheet import minute_of, statistics_of
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match, evolve

Row = dict[str, Any]
"""A column that it lacks is empty."""

_MEASURES = {
    measure: float if measure == EXPECTED_GOALS else int
    for measure in sorted(
        (m for rules in RULESETS for m in rules.measures), key=SHOOT_OUT_MEASURES.__contains__
    )
}
_SIDE = {"name": str, "manager": str, "account": str, "ai": str, "shoot_out": int, **_MEASURES}
_WHEN = {"match": str, "ruleset": str, "seq": int, "half": int, "minute": int, "moment": str}
_WHO = {"side": str, "team": str, "player": str, "player_name": str}
_WHERE = {"zone": int, "lane": str, "chance": float}


class TableSpec(NamedTuple):
    columns: dict[str, type]
    """Each column's name, and the type of its values."""
    rows: Callable[[Export], Iterator[Row]]

    def cells(self, export: Export, *, imported: bool) -> list[list[object]]:
        """A match's rows, in the order of the columns. Only its host knows whether a match was `imported`."""
        return [list(map((row | {"imported": imported}).get, self.columns)) for row in self.rows(export)]


def _opened(export: Export) -> tuple[Match, list[Envelope[Any]]]:
    """The match after its first event, and all of its events."""
    log = [read_envelope(written) for written in export.log]
    created = log[0].event
    return Match.begin(rules_for(created.ruleset, created.rules_version), export.pack(), created), log


def _matches(export: Export) -> Iterator[Row]:
    match, log = _opened(export)
    events = [envelope.event for envelope in log]
    match = reduce(evolve, events[1:], match)
    statistics, result, opening = statistics_of(match, events), match.final_result, match.opening
    row: Row = {
        "match": export.header.match,
        "ruleset": match.rules.id,
        "competition": opening.competition,
        "parent": opening.parent if isinstance(opening, MatchForked) else None,
        "created": log[0].time,
        "finished": log[-1].time,
        "winner": result.winner,
        "reason": result.reason,
    }
    for side, its in zip(SIDES, (statistics.home, statistics.away), strict=True):
        seat, kicks = match.seats[side], result.shoot_out[side] if result.shoot_out else None
        own = {
            "name": its.name,
            "manager": seat.name,
            "account": seat.manager,
            "ai": seat.ai,
            "shoot_out": kicks,
        }
        row |= {f"{side}_{column}": value for column, value in (own | its.totals).items()}
    yield row


def _player(event: object) -> str | None:
    match event:
        case HeadToHeadRolled():
            return event.attack.player
        case SubstitutionMade():
            return event.player_on
    return getattr(event, "player", None)


def _happenings(export: Export, kinds: type | UnionType = object) -> Iterator[tuple[Any, Row]]:
    match, log = _opened(export)
    commentator, half = match.rules.commentator(match.pack.content, match.seats), None
    for envelope in log:
        event = envelope.event
        remark, before = commentator.hear(event), match
        half = event.half if isinstance(event, HalfStarted) else half
        match = evolve(match, event) if envelope.seq > 1 else match
        if not isinstance(event, kinds):
            continue
        moment = commentator.moment()
        side: Side | None = getattr(event, "side", None)
        player = _player(event)
        chance: int | None = getattr(event, "chance", None)
        row = {
            field: getattr(event, field, None) for field in ("zone", "lane", "card", "own_goal", "result")
        } | {
            "match": export.header.match,
            "ruleset": match.rules.id,
            "seq": envelope.seq,
            "half": half,
            "minute": minute_of(moment),
            "moment": moment,
            "time": envelope.time,
            "type": type(event).__name__,
            "side": side,
            "team": commentator.sides()[side] if side else None,
            "player": player,
            "player_name": commentator.players.get(player or ""),
            "chance": chance / CERTAIN if chance is not None else None,
            "text": remark.text if remark else None,
        }
        if isinstance(event, ShotTaken):
            row["lane"] = before.game.ball.lane
        yield event, row


def _shots(export: Export) -> Iterator[Row]:
    """A five-a-side shot that is rolled again is one shot, with its first chance and its last result."""
    shots: list[Row] = []
    for event, row in _happenings(export, ShotTaken | HeadToHeadRolled):
        if isinstance(event, ShotTaken):
            shots.append(row | {"kind": event.kind, "goal": event.result is Finish.GOAL})
        elif event.contest is Contest.SHOT:
            scored = event.verdict is Verdict.WON
            first = shots.pop() if event.rerolled else row
            shots.append(
                first | {"kind": "shot", "goal": scored, "result": Finish.GOAL if scored else Finish.SAVED}
            )
    return iter(shots)


TABLES = {
    "matches": TableSpec(
        {"match": str, "ruleset": str, "competition": str, "parent": str, "imported": bool}
        | {"created": datetime, "finished": datetime, "winner": str, "reason": str}
        | {f"{side}_{column}": kind for column, kind in _SIDE.items() for side in SIDES},
        _matches,
    ),
    "events": TableSpec(
        {**_WHEN, "time": datetime, "type": str, **_WHO, **_WHERE}
        | {"result": str, "card": str, "own_goal": bool, "text": str},
        lambda export: (row for _, row in _happenings(export)),
    ),
    "shots": TableSpec({**_WHEN, **_WHO, **_WHERE, "kind": str, "result": str, "goal": bool}, _shots),
}
