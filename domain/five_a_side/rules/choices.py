"""The actions offered for a decision, and the hints that go with them."""

from touchline.domain.five_a_side.model.commands import (
    ChooseTactic,
    DraftPlayer,
    Pass,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import BonusesEarned, Contest
from touchline.domain.five_a_side.model.state import (
    Attacking,
    ChoosingTactics,
    Drafting,
    Game,
    HeadToHead,
    NamingLineUps,
    expect,
)
from touchline.domain.five_a_side.pack.cards import Player
from touchline.domain.five_a_side.rules import attacks, boosts, draft, lineups, tactics
from touchline.domain.five_a_side.rules.odds import chance_to_win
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
    cards = boosts.playable(game, expect(Attacking, game.phase), side)
    return Choices((*map(PlayBoost, cards), Pass()))


def hint(game: Game, side: Side, action: Command) -> Hint:
    match action:
        case DraftPlayer(player=player):
            return Hint(_card_label(game.deck.player[player]))
        case ChooseTactic(tactic=tactic):
            # The rival's tactic is still a secret, so this leaves out the versus bonus.
            earned = _earned(game, side, tactic, lineups.suggestions(game, side, tactic)[0], rival=None)
            return Hint(f"{game.deck.tactic[tactic].name}: {_earnings(earned)}, before any versus bonus")
        case SelectLineUp(lineup=lineup):
            tactic, rival = game.tactic_of(side).id, game.teams[side.opponent].tactic
            names = ", ".join(f"{at} {game.deck.player[p].name}" for at, p in lineup.items() if p)
            return Hint(f"{names}: {_earnings(_earned(game, side, tactic, lineup, rival))}")
        case PlayBoost(boost=card):
            return Hint(f"Play {game.deck.boost[card].name}", _odds(game, side, card))
    return Hint("Play no boost", _odds(game, side, None))


def _card_label(player: Player) -> str:
    if player.keeper:
        return f"{player.name}: keeper, saving {player.saving}"
    return f"{player.name}: skill {player.skill}, tackling {player.tackling}, shooting {player.shooting}"


def _earned(
    game: Game, side: Side, tactic: str, lineup: lineups.Selection, rival: str | None
) -> BonusesEarned:
    starters = [game.deck.player[player] for player in lineup.values() if player]
    return tactics.bonuses(side, game.deck.tactic[tactic], tactics.specialists(starters, tactic), rival)


def _earnings(earned: BonusesEarned) -> str:
    counts = {"specialist": earned.specialists, "attack": earned.attacks, "boost": earned.boosts}
    return ", ".join(counted(count, thing) for thing, count in counts.items())


def _odds(game: Game, side: Side, card: str | None) -> dict[str, float] | None:
    """The side's chances in the head to head, if neither side plays anything more."""
    attack = expect(Attacking, game.phase)
    step = boosts.boosted(game, attack, side, card) if card else attack.step
    if not isinstance(step, HeadToHead):
        return None
    efforts = attacks.before_reroll(attack.side, step, side if card and step.verdict else None)
    ahead = chance_to_win(*efforts)
    refereed = step.contest is Contest.DUEL and game.options.referee
    foul = chance_to_win(*efforts, margin=0) - ahead if refereed else 0
    win = ahead if side is attack.side else 1 - ahead - foul
    odds = {"win": win, "foul": foul, "lose": 1 - win - foul} if refereed else {"win": win, "lose": 1 - win}
    return {outcome: abs(round(chance, 4)) for outcome, chance in odds.items()}
