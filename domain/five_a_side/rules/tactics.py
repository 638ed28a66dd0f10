"""Before each half: the secret choice of tactics, and the attacks and boosts that they earn."""

from collections.abc import Iterable

from msgspec.structs import replace

from touchline.domain.five_a_side.model.events import BonusesEarned
from touchline.domain.five_a_side.model.state import DealingBoosts, Folds, Game, NamingLineUps
from touchline.domain.five_a_side.pack.cards import Player, Tactic
from touchline.domain.football.events import TacticChosen, TacticsRevealed
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import HOME, SIDES, Side, each_side
from touchline.domain.refusals import AgainstTheRules

FEWEST_ATTACKS = 1
MOST_ATTACKS = 9


def to_choose(game: Game) -> list[Side]:
    """Who chooses a tactic now. A scripted manager waits for the other seat; of two, home draws first."""
    undecided = [side for side in SIDES if game.teams[side].tactic is None]
    return [side for side in undecided if not game.teams[side].script] or undecided[:1]


def choose(game: Game, side: Side, tactic: str) -> TacticChosen:
    if tactic not in game.deck.tactic:
        detail = f"There is no tactic {tactic!r}. Choose from: {', '.join(game.deck.tactic)}."
        raise AgainstTheRules("unknown_tactic", detail)
    return TacticChosen(side, tactic)


def reveal(game: Game) -> TacticsRevealed:
    return TacticsRevealed(each_side(lambda side: game.tactic_of(side).id))


def specialists(players: Iterable[Player], tactic: str) -> int:
    return len([player for player in players if tactic in player.tactics])


def bonuses(side: Side, tactic: Tactic, count: int, rival: str | None) -> BonusesEarned:
    """The player bonus for `count` specialists who start, and the versus bonus against the rival tactic."""
    versus_attack, versus_boost = rival == tactic.attack_against, rival == tactic.boost_against
    attacks = min(max(tactic.attacks[count] + versus_attack, FEWEST_ATTACKS), MOST_ATTACKS)
    return BonusesEarned(
        side, count, attacks, tactic.boosts[count] + versus_boost, versus_attack, versus_boost
    )


def earn(game: Game, side: Side) -> BonusesEarned:
    starters = [game.deck.player[player] for player in game.teams[side].lineup.values() if player]
    tactic = game.tactic_of(side)
    return bonuses(side, tactic, specialists(starters, tactic.id), game.teams[side.opponent].tactic)


def _bonuses_earned(game: Game, event: BonusesEarned) -> Game:
    game = game.with_team(event.side, attacks_left=event.attacks, boosts_owed=event.boosts)
    return replace(game, phase=DealingBoosts(HOME))


FOLDS: Folds = {
    TacticChosen: lambda game, event: game.with_team(event.side, tactic=known(event.tactic)),
    TacticsRevealed: lambda game, event: replace(game, phase=NamingLineUps()),
    BonusesEarned: _bonuses_earned,
}
