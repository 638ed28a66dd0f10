"""Who manages which team: at the start, when a seat is taken, and after a fork."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.state import DressingRooms, ElevenASideOptions, State
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import teams_for
from touchline.domain.match.model.sides import SIDES, Pair, each_side
from touchline.domain.match.model.terms import Seat
from touchline.domain.refusals import AgainstTheRules


def start(pack: ElevenASidePack, options: ElevenASideOptions, seats: Pair[Seat]) -> DressingRooms:
    teams, team_open = teams_for(pack, seats), seats.map(lambda seat: seat.vacant and not seat.team)
    return DressingRooms(pack, options, teams, teams.map(lambda team: team.formation), team_open=team_open)


def join(state: State, seats: Pair[Seat]) -> State:
    """Seats a joiner. His choice can move the other side to another team, until it has named its players."""
    if not (isinstance(state, DressingRooms) and any(state.team_open[side] for side in SIDES)):
        return state
    fresh = start(state.pack, state.options, seats)
    for side in SIDES:
        if (state.lineups[side] or state.plans[side]) and fresh.teams[side] != state.teams[side]:
            cause = f"The {side} side has handed in a sheet or a plan for {state.teams[side].name}"
            raise AgainstTheRules("team_taken", f"{cause}. Choose another team.")
    formations = each_side(lambda side: (state if state.lineups[side] else fresh).formations[side])
    return replace(fresh, formations=formations, lineups=state.lineups, plans=state.plans)


def reseat(state: State, seats: Pair[Seat]) -> State:
    """Seats a fork's managers, and drops the old managers' plans."""
    for side in SIDES:
        team = state.teams[side].id
        if seats[side].team not in (None, team):
            raise AgainstTheRules("team_fixed", f"A fork keeps its teams, and the {side} team is {team}.")
    fresh = teams_for(state.pack, each_side(lambda side: replace(seats[side], team=state.teams[side].id)))
    if any(fresh[side].unavailable != state.teams[side].unavailable for side in SIDES):
        raise AgainstTheRules("team_fixed", "A fork keeps its squads. Leave `unavailable` out.")
    return replace(state, plans=Pair((), ()))
