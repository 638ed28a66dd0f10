"""Looking ahead to the end of the draft."""

from collections.abc import Callable, Sequence
from functools import cache

from touchline.domain.five_a_side.pack.cards import OUTFIELD, Player
from touchline.domain.five_a_side.rules.draft import draftable

CANDIDATES = 5
"""How many picks are followed to the end of the draft."""

Squad = tuple[Player, ...]


def best_pick(ours: Squad, theirs: Squad, pool: Squad, prospects: Callable[[Squad, Squad], float]) -> Player:
    """The pick that leads to the pair of squads with the best `prospects`.

    He expects the rival to go by salary, so he takes a dear player now and comes back for the bargain.
    """

    @cache
    def prospects_with(gained: frozenset[Player]) -> float:
        """Picks in another order often end in the same squads."""
        taken, left = (p for p in pool if p in gained), (p for p in pool if p not in gained)
        return prospects((*ours, *taken), (*theirs, *left))

    candidates = _by_need(ours, pool)[:CANDIDATES]
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates, key=lambda pick: prospects_with(_picks_from(pick, ours, theirs, pool)))


def _picks_from(first: Player, ours: Squad, theirs: Squad, pool: Squad) -> frozenset[Player]:
    """All that he ends up picking, if the rival always takes the dearest and he the one he needs most."""
    picks, left = [first], [player for player in pool if player is not first]
    while len(left) > 1:
        theirs = (*theirs, draftable(theirs, left)[0])
        left.remove(theirs[-1])
        picks.append(_by_need((*ours, *picks), left)[0])
        left.remove(picks[-1])
    return frozenset(picks)


def _by_need(squad: Squad, pool: Sequence[Player]) -> list[Player]:
    """The players he may take, by how much better each is than the starter whose place he would take."""
    keeper = max(_quality(player) for player in squad if player.keeper)
    starters = sorted((_quality(player) for player in squad if not player.keeper), reverse=True)
    weakest = starters[: len(OUTFIELD)][-1]
    return sorted(draftable(squad, pool), key=lambda p: (keeper if p.keeper else weakest) - _quality(p))


def _quality(player: Player) -> int:
    """A keeper faces every shot, while four outfielders share the rest of the work."""
    return (
        len(OUTFIELD) * player.saving if player.keeper else player.skill + player.tackling + player.shooting
    )
