"""A label, the odds and any warning for each action that a manager is offered."""

from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.events import BasicRoll
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.model.steps import TrapOffer
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.rules import odds
from touchline.domain.football import shoot_out
from touchline.domain.match.model.commands import Command, Hint
from touchline.domain.match.model.sides import Side


def hint(state: State, side: Side, command: Command) -> Hint:
    if isinstance(command, commands.SubmitTeamSheet):
        usual = command.formation == state.teams[side].formation
        return Hint(f"The first eleven in {'their usual' if usual else 'a'} {command.formation}")
    if isinstance(state, InPlay):
        match command, state.due:
            case commands.MakePlay(option), _:
                return _play_hint(state, option)
            case commands.Challenge(player), _:
                return _challenge_hint(state, state.defence.card(player))
            case commands.SetOffsideTrap(True), TrapOffer(shot):
                return Hint("Try the offside trap", odds.of_trap(state, shot))
            case commands.SetOffsideTrap(False), TrapOffer(shot):
                return Hint("Stay back", odds.of_shot(state, shot))
            case shoot_out.NameKickers() as order, _ if state.shoot_out:
                return shoot_out.hint(state.shoot_out, side, order)
            case commands.TakeFreeKick(delivery), _:
                return Hint(f"A {delivery} free kick", odds.of_free_kick(state, delivery))
    return Hint(command.type_name().replace("_", " ").capitalize())


def _play_hint(state: InPlay, option: PlayOption) -> Hint:
    label, chances = option.replace("_", " ").capitalize(), odds.of_play(state, option)
    if option is PlayOption.SHOOT:
        return Hint(label, chances, "The odds hold if the defence tries no offside trap.")
    risk = odds.of_losing_the_ball(state, chances)
    note = f"Loses the ball {risk:.0%} of the time"
    if charts := sum(chances.get(reading, 0) for reading in BasicRoll):
        note += f", counting the {charts:.0%} of plays in which a team chart overrules the option"
    rests = option is PlayOption.KILL_TIME and state.pack.numbers.tiredness
    return Hint(label, chances, f"{note}. It rests the whole side." if rests else f"{note}.", round(risk, 4))


def _challenge_hint(state: InPlay, card: Footballer) -> Hint:
    chances = odds.of_challenge(state, card)
    if card.id in state.conduct.booked:
        warning = "He is booked, so any card sends him off."
        return Hint(f"Challenge with {card.name} (d{card.defence}, booked)", chances, warning)
    return Hint(f"Challenge with {card.name} (d{card.defence})", chances)
