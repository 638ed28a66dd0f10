"""The actions offered for a decision, and the hints that go with them."""

from touchline.domain.five_a_side.model.commands import (
    ChooseTactic,
    DraftPlayer,
    Pass,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import BonusesEarned
from touchline.domain.five_a_side.model.state import (
    Attacking,
    ChoosingTactics,
    Drafting,
    Game,
    NamingLineUps,
)
from touchline.domain.five_a_side.pack.cards import Player, Tactic
from touchline.domain.five_a_side.rules import boosts, draft, lineups, tactics
from touchline.domain.five_a_side.rules.boost_hints import boost_hint
from touchline.domain.football import shoot_out
from touchline.domain.match.interface.ruleset import Choices
from touchline.domain.match.model.commands import Command, Hint
from touchline.domain.match.model.sides import Side
from touchline.domain.match.model.text import counted

_PASS = Pass()


def choices(game: Game, side: Side) -> Choices:
    match game.phase:
        case Attacking() as attack:
            return Choices((*map(PlayBoost, boosts.playable(game, attack, side)), _PASS))
        case Drafting(pool=pool):
            draftable = draft.draftable(game.teams[side].squad, pool)
            return Choices(tuple([DraftPlayer(player.id) for player in draftable]))
        case ChoosingTactics():
            return Choices(tuple(map(ChooseTactic, game.deck.tactic)))
        case NamingLineUps():
            suggested = lineups.suggestions(game, side, game.tactic_of(side).id)
            return Choices(tuple(map(SelectLineUp, suggested)), exhaustive=False)
    return shoot_out.choices(game.shoot_out, side) if game.shoot_out else Choices(())


def hint(game: Game, side: Side, action: Command) -> Hint:
    # A `match` would take several times as long to tell the actions apart.
    if isinstance(action, DraftPlayer):
        return _card_hint(game.deck.player[action.player])
    if isinstance(game.phase, Attacking):
        return boost_hint(game, game.phase, side, action.boost if isinstance(action, PlayBoost) else None)
    if isinstance(action, ChooseTactic):
        return _tactic_hint(game, side, game.deck.tactic[action.tactic])
    if isinstance(action, SelectLineUp):
        return _lineup_hint(game, side, action.lineup)
    if isinstance(action, shoot_out.NameKickers) and game.shoot_out:
        return shoot_out.hint(game.shoot_out, side, action)
    raise ValueError(f"`{action.type_name()}` is not on offer")


def _card_hint(player: Player) -> Hint:
    if player.keeper:
        return Hint(f"{player.name}: keeper, saving {player.saving}", numbers={"saving": player.saving})
    return Hint(
        f"{player.name}: skill {player.skill}, tackling {player.tackling}, shooting {player.shooting}",
        numbers={"skill": player.skill, "tackling": player.tackling, "shooting": player.shooting},
    )


def _tactic_hint(game: Game, side: Side, tactic: Tactic) -> Hint:
    """The rival's tactic is still a secret, so this leaves out the versus bonus."""
    earned = tactics.bonuses(side, tactic, lineups.most_specialists(game, side, tactic.id), rival=None)
    return _earnings_hint(tactic.name, earned, ", before any versus bonus")


def _lineup_hint(game: Game, side: Side, lineup: lineups.Selection) -> Hint:
    starters = {at: game.deck.player[player] for at, player in lineup.items() if player}
    tactic, rival = game.tactic_of(side), game.teams[side.opponent].tactic
    earned = tactics.bonuses(side, tactic, tactics.specialists(starters.values(), tactic.id), rival)
    return _earnings_hint(", ".join([f"{at} {player.name}" for at, player in starters.items()]), earned)


def _earnings_hint(name: str, earned: BonusesEarned, caveat: str = "") -> Hint:
    specialists, attacks, cards = earned.specialists, earned.attacks, earned.boosts
    words = f"{counted(specialists, 'specialist')}, {counted(attacks, 'attack')}, {counted(cards, 'boost')}"
    numbers: dict[str, float] = {"specialists": specialists, "attacks": attacks, "boosts": cards}
    return Hint(f"{name}: {words}{caveat}", numbers=numbers)
