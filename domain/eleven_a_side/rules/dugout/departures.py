"""What a team loses when a player leaves the pitch."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import Over
from touchline.domain.match.sides import Side
from touchline.domain.match.terms import Reason, Result


def leave(state: InPlay, side: Side, player: str) -> InPlay:
    """He goes for good, and nobody marks him any more."""
    team, opponents = state.teams[side], state.teams[side.opponent]
    team = replace(team.without(player), gone=(*team.gone, team.card(player)))
    teams = state.teams.put(side, team).put(side.opponent, opponents.unmarked(player))
    return replace(state, teams=teams, injured=None if state.injured == player else state.injured)


def a_man_down(state: InPlay, side: Side, player: str) -> InPlay:
    """The effects of a red card, or of an injury with no substitute. Too few players forfeit the match."""
    numbers, rating = state.pack.numbers, state.teams[side].card(player).defence
    state = leave(state, side, player)
    team = state.teams[side]
    ratings = team.ratings.shifted(defence=numbers.red_card_defence + rating, keeper=rating)
    state = replace(state, teams=state.teams.put(side, replace(team, ratings=ratings)))
    if sum(1 for _ in team.playing()) < numbers.fewest_players:
        return replace(state, due=Over(Result(side.opponent, Reason.FORFEIT)))
    return state
