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
    expect,
)
from touchline.domain.five_a_side.pack.cards import Player
from touchline.domain.five_a_side.rules import boosts, draft, lineups, tactics
from touchline.domain.five_a_side.rules.boost_hints import boost_hint
from touchline.domain.football import shoot_out
from touchline.domain.match.commands import Command, Hint
from touchline.domain.match.ruleset import Choices
from touchline.domain.match.sides import Side
from touchline.domain.match.text import counted


def choices(game: Game, side: Side) -> Choices:
    team = game.teams[side]
    match game.phase:
        case Drafting(pool=pool):
            return Choices(tuple(DraftPlayer(player.id) for player in draft.draftable(team.squad, pool)))
        case ChoosingTactics():
            return Choices(tuple(map(ChooseTactic, game.deck.tactic)))
        case NamingLineUps():
            suggested = lineups.suggestions(game, side, game.tactic_of(side).id)
            return Choices(tuple(map(SelectLineUp, suggested)), exhaustive=False)
    if game.shoot_out:
        return shoot_out.choices(game.shoot_out, side)
    cards = boosts.playable(game, expect(Attacking, game.phase), side)
    return Choices((*map(PlayBoost, cards), Pass()))


def hint(game: Game, side: Side, action: Command) -> Hint:
    match action:
        case DraftPlayer(player=player):
            return _card_hint(game.deck.player[player])
        case ChooseTactic(tactic=tactic):
            # The rival's tactic is still a secret, so this leaves out the versus bonus.
            earned = _earned(game, side, tactic, lineups.suggestions(game, side, tactic)[0], rival=None)
            return _earnings_hint(game.deck.tactic[tactic].name, earned, ", before any versus bonus")
        case SelectLineUp(lineup=lineup):
            tactic, rival = game.tactic_of(side).id, game.teams[side.opponent].tactic
            names = ", ".join(f"{at} {game.deck.player[p].name}" for at, p in lineup.items() if p)
            return _earnings_hint(names, _earned(game, side, tactic, lineup, rival))
        case shoot_out.NameKickers() if game.shoot_out:
            return shoot_out.hint(game.shoot_out, side, action)
        case PlayBoost(boost=card):
            return boost_hint(game, side, card)
    return boost_hint(game, side, None)


def _card_hint(player: Player) -> Hint:
    if player.keeper:
        return Hint(f"{player.name}: keeper, saving {player.saving}", numbers={"saving": player.saving})
    return Hint(
        f"{player.name}: skill {player.skill}, tackling {player.tackling}, shooting {player.shooting}",
        numbers={"skill": player.skill, "tackling": player.tackling, "shooting": player.shooting},
    )


def _earned(
    game: Game, side: Side, tactic: str, lineup: lineups.Selection, rival: str | None
) -> BonusesEarned:
    starters = [game.deck.player[player] for player in lineup.values() if player]
    return tactics.bonuses(side, game.deck.tactic[tactic], tactics.specialists(starters, tactic), rival)


def _earnings_hint(name: str, earned: BonusesEarned, caveat: str = "") -> Hint:
    counts = {"specialist": earned.specialists, "attack": earned.attacks, "boost": earned.boosts}
    words = ", ".join(counted(count, thing) for thing, count in counts.items())
    return Hint(f"{name}: {words}{caveat}", numbers={f"{thing}s": n for thing, n in counts.items()})
