"""What a team loses when a player leaves the pitch."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import Over
from touchline.domain.eleven_a_side.model.team import Cause, Departure
from touchline.domain.match.model.sides import Side
from touchline.domain.match.model.terms import Reason, Result


def leave(state: InPlay, side: Side, player: str, replaced_by: str | None = None) -> InPlay:
    """Takes a player off for good. Nobody marks him any more."""
    team, opponents = state.teams[side], state.teams[side.opponent]
    departure = Departure(player, _cause(state, player), str(state.clock), replaced_by)
    gone, departures = (*team.gone, team.card(player)), (*team.departures, departure)
    team = replace(team.without(player), gone=gone, departures=departures)
    teams = state.teams.put(side, team).put(side.opponent, opponents.unmarked(player))
    return replace(state, teams=teams, injured=None if state.injured == player else state.injured)


def _cause(state: InPlay, player: str) -> Cause:
    if player in state.conduct.sent_off:
        return Cause.SENT_OFF
    return Cause.INJURED if player == state.injured else Cause.SUBSTITUTED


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
