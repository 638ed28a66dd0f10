"""Before each half: the secret line-ups."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from touchline.domain.five_a_side.model.state import EarningBonuses, Folds, Game
from touchline.domain.five_a_side.pack.cards import OUTFIELD, POSITIONS, Player, Position
from touchline.domain.football.events import LineUpSelected, LineUpsRevealed
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.refusals import AgainstTheRules

Selection = dict[Position, str | None]

_FILLED_IN_TURN = (Position.S, Position.D, Position.ML, Position.MR)


def to_name(game: Game) -> list[Side]:
    return [side for side in SIDES if not game.teams[side].lineup]


def outfield_places(squad: Sequence[Player], available: Sequence[Player]) -> int:
    """How many outfielders a side may field. Each player sent off leaves a position empty for good."""
    return len(OUTFIELD) - (len(squad) - len(available))


def select(game: Game, side: Side, chosen: Mapping[Position, str | None]) -> LineUpSelected:
    named = {position: player for position in POSITIONS if (player := chosen.get(position)) is not None}
    players = list(named.values())
    for position, player in named.items():
        _check_player(game, side, position, player)
        if players.count(player) > 1:
            raise AgainstTheRules("player_twice", f"{game.deck.called(player)} is in the line-up twice.")
    if Position.GK not in named:
        raise AgainstTheRules("no_keeper", "A line-up needs a keeper at GK.")
    places = outfield_places(game.teams[side].squad, game.available(side))
    if len(named) - 1 != places:
        detail = f"Fill exactly {places} of D, ML, MR and S: a position is empty only for a player sent off."
        raise AgainstTheRules("wrong_number_of_players", detail)
    return LineUpSelected(side, {position.value: named.get(position) for position in POSITIONS})


def _check_player(game: Game, side: Side, position: Position, player: str) -> None:
    squad, name = game.teams[side].squad, game.deck.called(player)
    if player not in [card.id for card in squad]:
        members = ", ".join(card.name if player in game.deck.player else card.id for card in squad)
        raise AgainstTheRules("not_in_squad", f"{name} is not in your squad: {members}.")
    if player in game.conduct.sent_off:
        raise AgainstTheRules("sent_off", f"{name} has been sent off, and cannot return.")
    if game.deck.player[player].keeper != (position is Position.GK):
        detail = f"{name} cannot play at {position}: GK is for a keeper, and the rest for outfielders."
        raise AgainstTheRules("out_of_position", detail)


def reveal(game: Game) -> LineUpsRevealed:
    return LineUpsRevealed(game.teams.map(lambda team: team.lineup))


def suggestions(game: Game, side: Side, tactic: str) -> list[Selection]:
    """The line-up with the most specialists, then that with the best ratings if it differs."""
    available = game.available(side)
    places = outfield_places(game.teams[side].squad, available)
    by_rating = sorted(
        available, key=lambda p: -(p.saving if p.keeper else p.skill + p.tackling + p.shooting)
    )
    by_tactic = sorted(by_rating, key=lambda player: tactic not in player.tactics)
    first, second = arrange(by_tactic, places), arrange(by_rating, places)
    return [first] if first == second else [first, second]


def most_specialists(game: Game, side: Side, tactic: str) -> int:
    """How many start in the line-up that has the most."""
    available = game.available(side)
    keeps_goal = [player.keeper for player in available if tactic in player.tactics]
    return any(keeps_goal) + min(keeps_goal.count(False), outfield_places(game.teams[side].squad, available))


def arrange(ranked: Sequence[Player], places: int) -> Selection:
    """The best attacker goes up front, and the best tackler of the rest at the back."""
    lineup: Selection = dict.fromkeys(POSITIONS)
    lineup[Position.GK] = next(player.id for player in ranked if player.keeper)
    starters = [player for player in ranked if not player.keeper][:places]
    striker = max(starters, key=lambda p: p.skill + p.shooting - p.tackling)
    others = sorted([p for p in starters if p is not striker], key=attrgetter("tackling"), reverse=True)
    for position, player in zip(_FILLED_IN_TURN, (striker, *others), strict=False):
        lineup[position] = player.id
    return lineup


FOLDS: Folds = {
    LineUpSelected: lambda game, event: game.with_team(event.side, lineup=known(event.lineup)),
    LineUpsRevealed: lambda game, event: replace(game, phase=EarningBonuses()),
}
