"""The deal and the draft."""

from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.five_a_side.model.events import DraftOpened, PlayerDrafted, PlayersDealt
from touchline.domain.five_a_side.model.state import ChoosingTactics, Drafting, Folds, Game, expect
from touchline.domain.five_a_side.pack.cards import Player
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, Side, each_side
from touchline.domain.refusals import AgainstTheRules

POOL_SIZE = 10
KEEPER_LIMIT = 2


def deal(game: Game, dice: Dice) -> PlayersDealt:
    """A keeper and two outfielders each. The pool comes from all the other cards, keepers included."""
    players = game.deck.players
    keepers = dice.draw([p.id for p in players if p.keeper], 2)
    outfielders = dice.draw([p.id for p in players if not p.keeper], 4)
    squads = Pair((keepers[0], *outfielders[:2]), (keepers[1], *outfielders[2:]))
    pool = dice.draw([p for p in players if p.id not in keepers and p.id not in outfielders], POOL_SIZE)
    return PlayersDealt(squads, tuple(player.id for player in game.deck.by_salary(pool)))


def scripted_first(game: Game) -> Sequence[Side]:
    """The sides whose scripts say that they pick first."""
    return [side for side in SIDES if (script := game.teams[side].script) and script.draft.picks_first]


def open_draft(game: Game, dice: Dice) -> DraftOpened:
    """Settles who picks first: Galeano or, with none of him or two, the higher d12."""
    first = scripted_first(game)
    if len(first) == 1:
        return DraftOpened(first[0], ())
    rolls: list[Pair[int]] = []
    while not rolls or rolls[-1].home == rolls[-1].away:
        rolls.append(Pair(dice.roll(12), dice.roll(12)))
    return DraftOpened(HOME if rolls[-1].home > rolls[-1].away else AWAY, tuple(rolls))


def has_enough_keepers(squad: Sequence[Player]) -> bool:
    return sum([player.keeper for player in squad]) >= KEEPER_LIMIT


def draftable(squad: Sequence[Player], pool: Sequence[Player]) -> Sequence[Player]:
    """Who may be picked. Nobody may take a third keeper while the pool holds an outfielder."""
    return (has_enough_keepers(squad) and [player for player in pool if not player.keeper]) or pool


def pick(game: Game, side: Side, player: str, rolls: tuple[int, ...]) -> PlayerDrafted:
    pool = expect(Drafting, game.phase).pool
    if player not in [card.id for card in pool]:
        # Only a program can name somebody who does not exist, and it needs the ids.
        held = ", ".join(card.name if player in game.deck.player else card.id for card in pool)
        detail = f"{game.deck.called(player)} is not in the pool, which holds: {held}."
        raise AgainstTheRules("not_in_pool", detail)
    if game.deck.player[player].keeper and game.deck.player[player] not in draftable(
        game.teams[side].squad, pool
    ):
        detail = "Nobody may take a third keeper while the pool holds an outfielder."
        raise AgainstTheRules("third_keeper", detail)
    return PlayerDrafted(side, player, rolls)


def _players_dealt(game: Game, event: PlayersDealt) -> Game:
    def cards(ids: Sequence[str]) -> tuple[Player, ...]:
        return tuple(game.deck.player[player] for player in ids)

    teams = each_side(lambda side: replace(game.teams[side], squad=cards(event.squads[side])))
    return replace(game, teams=teams, phase=Drafting(cards(event.pool)))


def _draft_opened(game: Game, event: DraftOpened) -> Game:
    return replace(game, phase=Drafting(expect(Drafting, game.phase).pool, event.side))


def _player_drafted(game: Game, event: PlayerDrafted) -> Game:
    player = game.deck.player[event.player]
    pool = tuple([card for card in expect(Drafting, game.phase).pool if card is not player])
    game = game.with_team(event.side, squad=(*game.teams[event.side].squad, player))
    return replace(game, phase=Drafting(pool, event.side.opponent) if pool else ChoosingTactics())


FOLDS: Folds = {PlayersDealt: _players_dealt, DraftOpened: _draft_opened, PlayerDrafted: _player_drafted}
