"""The review of a finished match."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from touchline.domain.football.events import GoalScored
from touchline.domain.match.interface.commentary import Commentator, Line, RunningCommentary
from touchline.domain.match.interface.evaluation import HINDSIGHT
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import COMMANDS, Command
from touchline.domain.match.model.events import (
    By,
    CommandAccepted,
    Event,
    MatchCreated,
    MatchEvent,
    MatchForked,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.text import counted
from touchline.domain.match.rules.state import Match
from touchline.domain.review.chances import DECIMALS, ChancesAt, chances_in, each_step

C = TypeVar("C", bound=Command)

MISTAKES_A_SIDE = 3
TURNING_POINTS = 5
LEAST_SWING = 0.05
_LINES_TO_A_GOAL = 5


class TurningPoint(Struct, frozen=True):
    """Event `seq` added `swing` to the score that the home side could expect."""

    seq: int
    swing: float
    text: str
    moment: str | None


class Mistake(Struct, Generic[C], frozen=True):
    """Event `seq` accepted the command `played`, and `better` was worth `cost` more in win rate.

    To try it again, fork the match at `seq` less one.
    """

    seq: int
    side: Side
    cost: float
    played: C
    better: C
    text: str
    moment: str | None


class Review(Struct, Generic[C], frozen=True):
    """Why a match went as it did. A score counts 1 for a win, a half for a draw and 0 for a defeat.

    `luck` is what the dice added to the home side's score, and `cost` what each side's own choices gave away.
    `turning_points` are in the order of play, and `mistakes` come the costliest first. Each side's `verdicts`
    sums up its choices in a sentence.
    """

    chances: list[ChancesAt]
    luck: float
    cost: Pair[float]
    turning_points: list[TurningPoint]
    mistakes: list[Mistake[C]]
    verdicts: Pair[str]


class _Choice(Struct, frozen=True):
    """A choice that was judged, in the `game` as it then stood."""

    seq: int
    side: Side
    cost: float
    played: Command
    better: Command
    is_mistake: bool
    game: Any


def review_of(rules: Rules, pack: Pack, events: Sequence[Event]) -> Review[Any]:
    """`events` are all of a finished match's, with their secrets. Of a fork, it judges its own choices."""
    created, evaluation = cast(MatchCreated, events[0]), rules.evaluation(pack.content)
    chances = [ChancesAt.of(1, chances_in(Match.begin(rules, pack, created), HINDSIGHT))]
    luck, choices = 0.0, list[_Choice]()
    for seq, (before, event, after) in enumerate(each_step(rules, pack, events), 2):
        if not isinstance(event, MatchEvent):
            luck += evaluation.luck(before.game, event)
        elif isinstance(event, CommandAccepted):
            choices += _judged(seq, before, event)
        elif isinstance(event, MatchForked):
            choices.clear()
        if after.game is not before.game or after.result:
            now, last = ChancesAt.of(seq, chances_in(after, HINDSIGHT)), chances[-1]
            if (now.home, now.draw) != (last.home, last.draw) or after.result:
                chances.append(now)

    commentator = rules.commentator(pack.content, created.seats)
    lines = RunningCommentary(commentator).hear(events)
    own = each_side(lambda side: sorted((c for c in choices if c.side is side), key=lambda c: -c.cost))
    worst = [c for side in SIDES for c in [c for c in own[side] if c.is_mistake][:MISTAKES_A_SIDE]]
    return Review(
        chances,
        round(luck, DECIMALS),
        own.map(lambda made: round(sum(choice.cost for choice in made), DECIMALS)),
        _turning_points(chances, lines),
        [
            _mistake(rules, pack, commentator, lines, choice)
            for choice in sorted(worst, key=lambda c: -c.cost)
        ],
        each_side(lambda side: _verdict(commentator.sides()[side], own[side])),
    )


def _judged(seq: int, match: Match, accepted: CommandAccepted[Any]) -> Iterator[_Choice]:
    """Nothing for what a stand-in chose in a person's seat, or where there was no choice."""
    side, played, evaluation = (
        accepted.side,
        known(accepted.command),
        match.rules.evaluation(match.pack.content),
    )
    if type(played) in COMMANDS or not (accepted.by is By.PERSON or match.seats[side].ai):
        return
    if others := [other for other in evaluation.alternatives(match.game, side, played) if other != played]:
        own, *values = evaluation.values(match.game, side, [played, *others])
        cost, better = max(0.0, max(values) - own), others[values.index(max(values))]
        yield _Choice(seq, side, cost, played, better, cost >= evaluation.doubt(played), match.game)


def _turning_points(chances: Sequence[ChancesAt], lines: Sequence[Line]) -> list[TurningPoint]:
    swings = {after.seq: after.home_score - before.home_score for before, after in pairwise(chances)}
    points = [
        TurningPoint(
            line.seq, round(swing, DECIMALS), _told(lines[place : place + _LINES_TO_A_GOAL]), line.moment
        )
        for place, line in enumerate(lines)
        if abs(swing := swings.get(line.seq, 0)) >= LEAST_SWING
    ]
    largest = sorted(points, key=lambda point: -abs(point.swing))[:TURNING_POINTS]
    return sorted(largest, key=lambda point: point.seq)


def _told(lines: Sequence[Line]) -> str:
    """The first line. The chances move before a goal is given, so one that follows at once is told too."""
    ends = [number for number, line in enumerate(lines, 1) if line.type == GoalScored.__name__]
    return " ".join(line.text for line in lines[: ends[0] if ends else 1])


def _mistake(
    rules: Rules, pack: Pack, names: Commentator, lines: Sequence[Line], choice: _Choice
) -> Mistake[Any]:
    evaluation, side = rules.evaluation(pack.content), choice.side
    played, better = (
        evaluation.in_words(choice.game, side, command) for command in (choice.played, choice.better)
    )
    gap = counted(round(100 * choice.cost), "point")
    text = f"{names.sides()[side]} chose {played}. Choosing {better} would have been {gap} better."
    moment = next((line.moment for line in reversed(lines) if line.seq < choice.seq), None)
    return Mistake(choice.seq, side, round(choice.cost, DECIMALS), choice.played, choice.better, text, moment)


def _verdict(name: str, choices: Sequence[_Choice]) -> str:
    if not choices:
        return f"{name} made no real mistakes: there was no choice of their own to judge."
    if mistakes := sum(choice.is_mistake for choice in choices):
        return f"{name} made {counted(mistakes, 'real mistake')} in {counted(len(choices), 'choice')}."
    return f"{name} made no real mistakes in {counted(len(choices), 'choice')}."
