"""Tiredness, a house rule: outfielders tire as they play, and shots feel it. A pack may do without it."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.numbers import SPENT, TirednessNumbers
from touchline.domain.match.model.sides import Side


def after_running(state: InPlay, numbers: TirednessNumbers) -> InPlay:
    """Each spell that has ended tires every outfielder on the pitch, and a hard worker least."""
    spells = (state.clock.minute - 1) // numbers.spell_minutes - state.spells
    if spells <= 0:
        return state

    def tired(team: Team) -> Team:
        gained = {card.id: spells * max(0, numbers.per_spell - card.work_rate) for card in team.outfielders()}
        now = {player: min(SPENT, team.tiredness.get(player, 0) + more) for player, more in gained.items()}
        return replace(team, tiredness=now)

    return replace(state, teams=state.teams.map(tired), spells=state.spells + spells)


def after_breather(state: InPlay, side: Side, numbers: TirednessNumbers) -> InPlay:
    """Time is killed at walking pace, which rests the whole side whatever the dice then say."""
    team = state.teams[side]
    rested = {player: max(0, points - numbers.breather) for player, points in team.tiredness.items()}
    return replace(state, teams=state.teams.put(side, replace(team, tiredness=rested)))


def shot_modifier(numbers: TirednessNumbers, attack: Team, defence: Team, shooter: Footballer) -> int:
    """A share of the defending outfielders' mean tiredness, less a share of the shooter's, rounded."""
    defenders = [defence.tiredness.get(card.id, 0) for card in defence.outfielders()]
    gaps = numbers.defence_percent * sum(defenders) // max(1, len(defenders))
    return (gaps - numbers.shooter_percent * attack.tiredness.get(shooter.id, 0) + 50) // 100
