"""What playing a boost, or playing none, does to a side's chances if nobody plays anything more."""

from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from touchline.domain.five_a_side.model.events import Contest, Effort, PlayersSelected, Verdict
from touchline.domain.five_a_side.model.state import Attacking, Game, HeadToHead, Selected, expect
from touchline.domain.five_a_side.rules import attacks, boosts
from touchline.domain.five_a_side.rules.odds import D12, beating, chance_to_win
from touchline.domain.match.model.commands import Hint
from touchline.domain.match.model.sides import Side

Pairing = tuple[str, str | None]
"""An attacker, and the defender if his position is filled."""


def boost_hint(game: Game, attack: Attacking, side: Side, card: str | None) -> Hint:
    label = f"Play {game.deck.boost[card].name}" if card else "Play no boost"
    step = boosts.boosted(game, attack, side, card) if card else attack.step
    if isinstance(step, Selected):
        pairings = list(_pairings(game, step.selection, side if card else None))
        return _of_selection(game, label, pairings, attack.side, attacking=side is attack.side)

    step = expect(HeadToHead, step)
    efforts = attacks.before_reroll(attack.side, step, side if card and step.verdict else None)
    refereed = step.contest is Contest.DUEL and game.options.referee
    odds = dict(_odds(*_chances(*efforts), attacking=side is attack.side, refereed=refereed))
    # A foul is a way out of a lost duel, but not out of a foul.
    if card and not odds["win"] and (step.verdict is Verdict.FOUL or not odds.get("foul")):
        return Hint(f"{label} (it cannot help)", odds, "No roll of your d12 would win this.", futile=True)
    return Hint(label, odds)


def _pairings(game: Game, chosen: PlayersSelected, reroll: Side | None) -> Iterator[Pairing]:
    """Each as likely as the next. The white d8 is rolled until it names a player, and the red only once."""
    if reroll is None:
        yield chosen.attacker, chosen.defender
    elif reroll is chosen.side:
        attackers = filter(None, map(game.teams[reroll].at, game.deck.white_d8))
        yield from ((attacker, chosen.defender) for attacker in attackers)
    else:
        yield from ((chosen.attacker, game.teams[reroll].at(position)) for position in game.deck.red_d8)


def _of_selection(game: Game, label: str, pairings: list[Pairing], side: Side, *, attacking: bool) -> Hint:
    """The odds are the duel's. Who attacks also decides who shoots, so the note goes on to the goal."""
    cards, saving = game.deck.player, game.teams[side.opponent].keeper.saving
    chances = []
    for attacker, defender in pairings:
        won, tied = _duel(game, attacker, defender)
        chances.append((won, tied, won * beating(cards[attacker].shooting - saving)))
    through, level, goal = map(fmean, zip(*chances, strict=True))
    odds = dict(_odds(through, level, attacking=attacking, refereed=game.options.referee))
    note = f"The attacker gets through and scores {goal:.0%} of the time."
    return Hint(label, odds, note, numbers={"goal": round(goal, 4)})


def _duel(game: Game, attacker: str, defender: str | None) -> tuple[float, float]:
    if defender is None:
        return fmean(face >= game.deck.unopposed_from for face in D12), 0
    lead = game.deck.player[attacker].skill - game.deck.player[defender].tackling
    return beating(lead), beating(lead + 1) - beating(lead)


def _chances(attack: Effort, defence: Effort) -> tuple[float, float]:
    """That the attacker's total is the higher, and that the two are level."""
    ahead = chance_to_win(attack, defence)
    return ahead, chance_to_win(attack, defence, margin=0) - ahead


@lru_cache(4096)
def _odds(ahead: float, level: float, *, attacking: bool, refereed: bool) -> tuple[tuple[str, float], ...]:
    foul = level if refereed else 0
    win = ahead if attacking else 1 - ahead - foul
    odds = {"win": win, "foul": foul, "lose": 1 - win - foul} if refereed else {"win": win, "lose": 1 - win}
    return tuple((outcome, abs(round(chance, 4))) for outcome, chance in odds.items())
