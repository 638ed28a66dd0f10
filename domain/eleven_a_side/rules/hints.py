"""A label and exact odds for each action that a manager is offered."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.events import BasicRoll, ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.model.steps import ShotDue, TrapOffer
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import D6, D100, Chart, faces
from touchline.domain.eleven_a_side.pack.numbers import BasicRollNumbers, PlayNumbers
from touchline.domain.eleven_a_side.pack.outcomes import Outcome, Upshot
from touchline.domain.eleven_a_side.rules.play.free_kicks import DIRECT_CHARTS, scoring_chance
from touchline.domain.eleven_a_side.rules.play.options import SOLO_RUN, confirm_solo_run, resolve
from touchline.domain.eleven_a_side.rules.play.plays import read_basic_roll
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.commands import Command, Hint
from touchline.domain.match.sides import Side

Odds = dict[str, float]


def hint(state: State, side: Side, command: Command) -> Hint:
    if isinstance(command, commands.SubmitTeamSheet):
        usual = command.formation == state.teams[side].formation
        return Hint(f"The first eleven in {'their usual' if usual else 'a'} {command.formation}")
    if isinstance(state, InPlay):
        match command, state.due:
            case commands.MakePlay(option), _:
                return Hint(option.replace("_", " ").capitalize(), _play_odds(state, option))
            case commands.Challenge(player), _:
                return _challenge_hint(state, state.defence.card(player))
            case commands.SetOffsideTrap(trap), TrapOffer(shot):
                return _trap_hint(state, shot, trap)
            case commands.TakeFreeKick(delivery), _:
                return _free_kick_hint(state, delivery)
    return Hint(command.type_name().replace("_", " ").capitalize())


def _play_odds(state: InPlay, option: PlayOption) -> Odds:
    if option is PlayOption.SHOOT:
        return {"goal": _goal_chance(state, ShotDue(ShotKind.SHOT))}
    if option is PlayOption.CROSS:
        return _chart_odds(state.pack.charts.cross)
    numbers, aggression = state.pack.numbers, state.defence.ratings.aggression
    readings = _reading_odds(numbers.basic_roll)
    outcomes = _outcome_counts(numbers.plays, state.carrier, option, state.ball.on_wing, aggression)
    normal = readings[BasicRoll.NORMAL]
    odds = {name: normal * count / CERTAIN for name, count in outcomes.items() if count}
    return odds | {
        reading.value: odds for reading, odds in readings.items() if reading is not BasicRoll.NORMAL
    }


@lru_cache(maxsize=16)
def _reading_odds(numbers: BasicRollNumbers) -> dict[BasicRoll, float]:
    counts = Counter(read_basic_roll(numbers, d6, d100) for d6 in D6 for d100 in D100)
    return {reading: count / counts.total() for reading, count in counts.items()}


@lru_cache(maxsize=4096)
def _outcome_counts(
    numbers: PlayNumbers, card: Footballer, option: PlayOption, on_wing: bool, aggression: int
) -> Counter[str]:
    """Over every pair of a d100 and the second one that a 00 may need."""
    counts: Counter[str] = Counter()
    for roll in D100:
        outcome = resolve(numbers, card, option, roll, on_wing=on_wing, aggression=aggression)
        if outcome is SOLO_RUN:
            counts.update(_name(confirm_solo_run(card, second_roll)) for second_roll in D100)
        else:
            counts[_name(outcome)] += len(D100)
    return counts


def _name(outcome: Outcome) -> str:
    if outcome.result is not Upshot.ADVANCE:
        return outcome.result.value
    return f"gain_{outcome.move}" if outcome.move > 0 else "back_or_sideways"


def _chart_odds(chart: Chart) -> Odds:
    counts: Counter[str] = Counter()
    for row in chart.rows:
        counts[row.result.value] += faces(row)
    return {name: count / 100 for name, count in counts.items()}


def _goal_chance(state: InPlay, shot: ShotDue) -> float:
    aim = take_aim(state.pack, state.attack, state.defence, state.carrier, state.ball.zone, shot)
    return aim.chance / CERTAIN


def _challenge_hint(state: InPlay, card: Footballer) -> Hint:
    counts: Counter[str] = Counter()
    for row in state.pack.charts.challenge.for_rating(card.defence):
        counts[row.result.value] += faces(row)
    booked = ", booked" if card.id in state.conduct.booked else ""
    odds = {name: count / 100 for name, count in counts.items()}
    return Hint(f"Challenge with {card.name} (d{card.defence}{booked})", odds)


def _trap_hint(state: InPlay, shot: ShotDue, trap: bool) -> Hint:
    if not trap:
        return Hint("Stay back", {"goal": _goal_chance(state, shot)})
    works = state.pack.numbers.shots.trap_works / len(D6)
    goal = (1 - works) * _goal_chance(state, replace(shot, trap_failed=True))
    return Hint("Try the offside trap", {"offside": works, "goal": goal})


def _free_kick_hint(state: InPlay, delivery: commands.Delivery) -> Hint:
    chart = state.pack.chart(DIRECT_CHARTS[delivery], state.attack.formation, state.attack.x_chart)
    goal = scoring_chance(state.pack, state.teams, state.ball, delivery)
    return Hint(f"A {delivery} free kick", {"goal": goal} | _chart_odds(chart))
