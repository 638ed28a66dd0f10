"""A substitution and its roll, and the changes that an injury or a lost keeper forces."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import Inspiration, Substitute
from touchline.domain.eleven_a_side.model.events import (
    OutfielderWentInGoal,
    PlayerWithdrawn,
    SubstitutionEffects,
    SubstitutionMade,
)
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.pack.numbers import SubstitutionNumbers
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL, UP_FRONT
from touchline.domain.eleven_a_side.rules.dugout.departures import a_man_down, leave
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import SIDES, Side


def substitute(state: InPlay, side: Side, order: Substitute, dice: Dice) -> SubstitutionMade:
    team, numbers = state.teams[side], state.pack.numbers.substitutions
    off, on = team.card(order.player_off), team.bench_card(order.player_on)
    roll = dice.roll(100)
    rolled = _rolled_effects(numbers, on.position, order.inspiration, roll)
    slot = team.lineup.index(off)
    is_makeshift_keeper = slot == IN_GOAL and on.position is not Role.KEEPER
    weaker = 0 if is_makeshift_keeper else off.defence - on.defence
    fresh_legs = numbers.super_sub if on.super_sub and state.clock.half > 1 else 0
    effects = replace(
        rolled, defence=weaker, keeper=rolled.keeper + weaker, shooting=rolled.shooting + fresh_legs
    )
    return SubstitutionMade(side, off.id, on.id, slot, False, roll, effects)


def _rolled_effects(
    numbers: SubstitutionNumbers, position: Role, inspiration: Inspiration, roll: int
) -> SubstitutionEffects:
    match position:
        case _ if roll >= numbers.flop_from:
            return SubstitutionEffects(power=numbers.flop_power)
        case Role.DEFENDER if roll <= numbers.defender:
            return SubstitutionEffects(power=numbers.power, keeper=numbers.keeper, work_rate_doubled=True)
        case Role.MIDFIELDER if roll <= numbers.midfielder and inspiration is Inspiration.SHOOTING:
            return SubstitutionEffects(power=numbers.power, shooting=numbers.shooting)
        case Role.MIDFIELDER if roll <= numbers.midfielder:
            return SubstitutionEffects(power=numbers.power, work_rate_doubled=True)
        case Role.FORWARD if roll <= numbers.forward:
            return SubstitutionEffects(power=numbers.power, box=numbers.box)
    return SubstitutionEffects()


def after_substitution(state: InPlay, event: SubstitutionMade) -> InPlay:
    side, effects = event.side, event.effects
    state = leave(state, side, event.player_off, event.player_on)
    team = state.teams[side]
    team = team.with_player(_boosted(team.bench_card(event.player_on), effects), event.slot)
    ratings = team.ratings.shifted(
        power=effects.power, defence=effects.defence, keeper=effects.keeper, box=effects.box
    )
    team = replace(team, ratings=ratings, came_on=(*team.came_on, event.player_on))
    state = replace(state, teams=state.teams.put(side, team), clock=state.clock.delayed())
    return state if event.forced else state.without_oldest_order(side)


def _boosted(card: Footballer, effects: SubstitutionEffects) -> Footballer:
    return replace(
        card,
        on_target=card.on_target + effects.shooting,
        in_goal=card.in_goal + effects.shooting,
        work_rate=card.work_rate * (2 if effects.work_rate_doubled else 1),
    )


def forced_change(state: InPlay, dice: Dice) -> Event | None:
    """What must happen before play can restart, if anything."""
    for side in SIDES:
        team = state.teams[side]
        if state.injured and team.slot_of(state.injured) is not None:
            return _replace_injured(state, side, state.injured, dice)
        if team.lineup[IN_GOAL] is None:
            return _fill_goal(state, side, dice)
    return None


def _replace_injured(state: InPlay, side: Side, player: str, dice: Dice) -> Event:
    """As the manager has ordered, or by the first substitute in his position, or by the first outfielder."""
    team, bench = state.teams[side], _available(state, side)
    for order in state.substitutions_ordered[side]:
        if order.player_off == player and team.on_bench(order.player_on) in bench:
            return replace(substitute(state, side, order, dice), forced=True)
    position = Role.KEEPER if team.slot_of(player) == IN_GOAL else team.card(player).position
    candidates = [card for card in bench if card.position is position]
    candidates += [card for card in bench if card.position is not Role.KEEPER]
    if not candidates:
        return PlayerWithdrawn(side, player)
    return replace(substitute(state, side, Substitute(player, candidates[0].id), dice), forced=True)


def _fill_goal(state: InPlay, side: Side, dice: Dice) -> Event:
    """The player furthest forward makes way for a substitute keeper, or goes in goal himself."""
    outfielder = state.teams[side].nearest(UP_FRONT).id
    for card in _available(state, side):
        if card.position is Role.KEEPER:
            made = substitute(state, side, Substitute(outfielder, card.id), dice)
            return replace(made, slot=IN_GOAL, forced=True)
    return OutfielderWentInGoal(side, outfielder)


def _available(state: InPlay, side: Side) -> tuple[Footballer, ...]:
    team = state.teams[side]
    return team.bench if team.substitutions < state.options.substitutes else ()


def after_withdrawal(state: InPlay, event: PlayerWithdrawn) -> InPlay:
    return a_man_down(state, event.side, event.player)


def after_going_in_goal(state: InPlay, event: OutfielderWentInGoal) -> InPlay:
    team, opponents = state.teams[event.side], state.teams[event.side.opponent]
    team = team.without(event.player).with_player(team.card(event.player), IN_GOAL)
    teams = state.teams.put(event.side, team).put(event.side.opponent, opponents.unmarked(event.player))
    return replace(state, teams=teams)
