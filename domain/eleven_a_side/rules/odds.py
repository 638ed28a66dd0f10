"""The exact chances of what each action leads to. Its outcomes exclude one another, and add up to 1."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import Delivery
from touchline.domain.eleven_a_side.model.events import BasicRoll, ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import ShotDue
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import (
    D6,
    D100,
    Chart,
    ChartName,
    ChartRow,
    Finish,
    Tackle,
    faces,
)
from touchline.domain.eleven_a_side.pack.numbers import BasicRollNumbers, PlayNumbers
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.rules.play.chart_rolls import work_rate_modifier, x_chart_for
from touchline.domain.eleven_a_side.rules.play.consequences import runs_loose
from touchline.domain.eleven_a_side.rules.play.free_kicks import DIRECT_CHARTS, scoring_chance
from touchline.domain.eleven_a_side.rules.play.options import SOLO_RUN, confirm_solo_run, resolve
from touchline.domain.eleven_a_side.rules.play.plays import read_basic_roll
from touchline.domain.eleven_a_side.rules.play.power import needed_to_keep
from touchline.domain.eleven_a_side.rules.play.shot_odds import Aim, take_aim
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.model.identity import Same

Odds = dict[str, float]

TURNOVERS = (
    NextPlay.LOSE,
    NextPlay.OFFSIDE,
    NextPlay.CONCEDE_FOUL,
    NextPlay.GOAL_KICK,
    NextPlay.OPPOSING_THROW_IN,
    NextPlay.OPPOSING_BREAKAWAY,
)


def of_play(state: InPlay, option: PlayOption) -> Odds:
    if option is PlayOption.SHOOT:
        return of_shot(state, ShotDue(ShotKind.SHOT))
    if option is PlayOption.CROSS:
        return _of_chart(state, ChartName.CROSS)
    numbers, aggression = state.pack.numbers, state.defence.ratings.aggression
    readings = reading_odds(numbers.basic_roll)
    outcomes = _named_counts(numbers.plays, state.carrier, option, state.ball.on_wing, aggression)
    normal = readings[BasicRoll.NORMAL]
    odds = {name: normal * count / CERTAIN for name, count in outcomes.items() if count}
    return odds | {
        reading.value: odds for reading, odds in readings.items() if reading is not BasicRoll.NORMAL
    }


def of_losing_the_ball(state: InPlay, play: Odds) -> float:
    """The chance that a play with these odds, or a contest or chart in its place, turns the ball over."""
    instead = _lost_when_overruled(Same(state))
    return _lost(play) + sum(play.get(reading, 0) * lost for reading, lost in instead.items())


@lru_cache(maxsize=1)
def _lost_when_overruled(same: Same[InPlay]) -> dict[BasicRoll, float]:
    """It is the same for each of a play's options."""
    state = same.thing
    x_charts = x_chart_counts(state.pack.numbers.basic_roll).items()
    return {
        BasicRoll.POWER_RATING: 1 - max(0, min(100, needed_to_keep(state))) / 100,
        BasicRoll.WORK_RATE: _lost_on(state, ChartName.WORK_RATE, work_rate_modifier(state)),
        BasicRoll.X_READING: sum(count * _lost_on(state, name) for name, count in x_charts) / 100,
        BasicRoll.FORMATION: _lost_on(state, ChartName.FORMATION),
    }


def of_shot(state: InPlay, shot: ShotDue) -> Odds:
    return of_aim(take_aim(state.pack, state.attack, state.defence, state.carrier, state.ball.zone, shot))


def of_aim(aim: Aim) -> Odds:
    counts: Counter[str] = Counter({Finish.GOAL.value: aim.chance, Finish.SAVED.value: -aim.chance})
    for row in aim.chart.rows:
        if row.result is Finish.USUAL:
            on_target = max(0, min(aim.on_target, row.d100[1]) - row.d100[0] + 1)
            counts[Finish.SAVED.value] += 100 * on_target
            counts[Finish.OFF_TARGET.value] += 100 * (faces(row) - on_target)
        else:
            # The goals are counted already, and were taken out of the shots on target.
            counts[Finish.SAVED.value if row.result is Finish.GOAL else row.result.value] += 100 * faces(row)
    return {name: count / CERTAIN for name, count in counts.items()}


def of_trap(state: InPlay, shot: ShotDue) -> Odds:
    works = state.pack.numbers.shots.trap_works / len(D6)
    failed = of_shot(state, replace(shot, trap_failed=True))
    return {"offside": works} | {name: (1 - works) * chance for name, chance in failed.items()}


def of_challenge(state: InPlay, card: Footballer) -> Odds:
    """How a challenge may end. `red` is any sending-off, and so takes in a booked player's yellow."""
    counts: Counter[str] = Counter()
    for row in state.pack.charts.challenge.for_rating(card.defence):
        counts[row.result.value] += faces(row)
    if card.id in state.conduct.booked:
        counts[Tackle.RED.value] += counts[Tackle.YELLOW]
        counts[Tackle.YELLOW.value] = 0
    return {name: count / 100 for name, count in counts.items()}


def of_free_kick(state: InPlay, delivery: Delivery) -> Odds:
    """How a free kick may end. `goal` is its own shot going in, and `shot` is that shot failing to."""
    odds = _of_chart(state, DIRECT_CHARTS[delivery])
    goal = scoring_chance(state.pack, state.teams, state.ball, delivery)
    return {"goal": goal} | odds | {NextPlay.SHOT.value: max(0, odds.get(NextPlay.SHOT, 0) - goal)}


def _lost(odds: Odds) -> float:
    return sum(odds.get(next_play, 0) for next_play in TURNOVERS)


def _lost_on(state: InPlay, name: ChartName, modifier: int = 0) -> float:
    team = state.attack
    if all(team.lineup) and all(state.defence.lineup):
        return _lost_with_no_empty_slot(state.pack.chart(name, team.formation, team.x_chart), modifier)
    return _lost(_of_chart(state, name, modifier))


@lru_cache(maxsize=1024)
def _lost_with_no_empty_slot(chart: Chart, modifier: int) -> float:
    counts: defaultdict[str, float] = defaultdict(float)
    for row, count in rolls(chart.rows, modifier):
        counts[row.result] += count
    return _lost({result: count / 100 for result, count in counts.items()})


def _of_chart(state: InPlay, name: ChartName, modifier: int = 0) -> Odds:
    """A ball to an empty slot comes to its result only if the 50/50 is won."""
    team, won = state.attack, state.pack.numbers.loose_ball / 100
    counts: defaultdict[str, float] = defaultdict(float)
    for row, count in rolls(state.pack.chart(name, team.formation, team.x_chart).rows, modifier):
        if runs_loose(state.pack, state.teams, state.ball.side, row):
            otherwise = NextPlay.ADVANCE if row.result is NextPlay.OPPOSING_BREAKAWAY else NextPlay.LOSE
            counts[row.result.value] += count * won
            counts[otherwise.value] += count * (1 - won)
        else:
            counts[row.result.value] += count
    return {result: count / 100 for result, count in counts.items()}


def rolls(rows: Iterable[ChartRow], modifier: int) -> Iterator[tuple[ChartRow, float]]:
    """How many rolls in a hundred give each row. A modified roll stops at either end of the chart."""
    for row in rows:
        first, last = row.d100
        lowest = 1 if first == 1 else max(1, first - modifier)
        highest = 100 if last == 100 else min(100, last - modifier)
        yield row, max(0, highest - lowest + 1) * (row.d6[1] - row.d6[0] + 1) / len(D6)


@lru_cache(maxsize=16)
def reading_odds(numbers: BasicRollNumbers) -> dict[BasicRoll, float]:
    counts = Counter(read_basic_roll(numbers, d6, d100) for d6 in D6 for d100 in D100)
    return {reading: count / counts.total() for reading, count in counts.items()}


@lru_cache(maxsize=16)
def x_chart_counts(numbers: BasicRollNumbers) -> Counter[ChartName]:
    return Counter(x_chart_for(numbers, roll) for roll in D100)


@lru_cache(maxsize=4096)
def _named_counts(
    numbers: PlayNumbers, card: Footballer, option: PlayOption, on_wing: bool, aggression: int
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for outcome, count in outcome_counts(numbers, card, option, on_wing, aggression).items():
        counts[_name(outcome)] += count
    return counts


@lru_cache(maxsize=8192)
def outcome_counts(
    numbers: PlayNumbers, card: Footballer, option: PlayOption, on_wing: bool, aggression: int
) -> Counter[Outcome]:
    """Over every pair of a d100 and the second one that a 00 may need."""
    counts: Counter[Outcome] = Counter()
    for roll in D100:
        outcome = resolve(numbers, card, option, roll, on_wing=on_wing, aggression=aggression)
        if outcome is SOLO_RUN:
            counts.update(confirm_solo_run(card, second_roll) for second_roll in D100)
        else:
            counts[outcome] += len(D100)
    return counts


def _name(outcome: Outcome) -> str:
    if outcome.result is not NextPlay.ADVANCE:
        return outcome.result.value
    return f"gain_{outcome.move}" if outcome.move > 0 else "back_or_sideways"
