"""A manager's choice in words, for a review."""

from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.state import State, called
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.rules.decisions import choices
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side

_PLAYS = {
    PlayOption.KEEP: "carrying the ball",
    PlayOption.AGGRESSIVE_KEEP: "taking on a defender",
    PlayOption.SHORT_PASS: "a short pass",
    PlayOption.LONG_PASS: "a long pass",
    PlayOption.CROSS: "a cross",
    PlayOption.SHOOT: "a shot",
    PlayOption.KILL_TIME: "killing time",
}


def in_words(state: State, side: Side, command: Command) -> str:
    match command:
        case commands.MakePlay(option):
            return _PLAYS[option]
        case commands.SubmitTeamSheet(formation):
            usual = command in choices(state, side).actions
            return f"{'the first' if usual else 'a changed'} eleven in a {formation}"
        case commands.Challenge(player):
            return f"a challenge by {called(state, player)}"
        case commands.StandOff():
            return "standing off"
        case commands.SetOffsideTrap(trap):
            return "the offside trap" if trap else "staying back"
        case commands.TakeFreeKick(delivery):
            return f"a {delivery} free kick"
        case commands.Substitute(off, on):
            return f"bringing on {called(state, on)} for {called(state, off)}"
        case commands.ChangeFormation(formation):
            return f"a change to {formation}"
        case commands.SetMarking(jobs):
            pairs = (f"{called(state, job.marker)} to mark {called(state, job.opponent)}" for job in jobs)
            return " and ".join(pairs) or "an end to the marking"
        case NameKickers(players):
            return f"a kicking order led by {called(state, players[0])}"
    return "giving no order"
