"""How a script from the deck picks its players, its tactic and its line-up."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from statistics import mode

from touchline.domain.five_a_side.pack.cards import POSITIONS, Player, Position
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import Criteria, Criterion, Script
from touchline.domain.five_a_side.rules.draft import draftable, has_enough_keepers
from touchline.domain.five_a_side.rules.lineups import Selection
from touchline.domain.five_a_side.rules.tactics import specialists
from touchline.domain.match.model.dice import Dice

_RATINGS: dict[Criterion, Callable[[Player], int]] = {
    Criterion.HIGHEST_SALARY: attrgetter("salary"),
    Criterion.HIGHEST_SKILL: attrgetter("skill"),
    Criterion.HIGHEST_TACKLING: attrgetter("tackling"),
    Criterion.HIGHEST_SHOOTING: attrgetter("shooting"),
    Criterion.HIGHEST_SAVING: attrgetter("saving"),
    Criterion.HIGHEST_ATTACK: lambda player: player.skill + player.shooting,
    Criterion.HIGHEST_DEFENCE: lambda player: player.saving if player.keeper else player.tackling,
    Criterion.LOWEST_SALARY: lambda player: -player.salary,
    Criterion.LOWEST_SKILL: lambda player: -player.skill,
    Criterion.LOWEST_TACKLING: lambda player: -player.tackling,
    Criterion.LOWEST_SHOOTING: lambda player: -player.shooting,
}


class ScriptFollower:
    def __init__(self, deck: Deck, script: Script) -> None:
        self._deck, self._script = deck, script

    def draft(self, squad: Sequence[Player], pool: Sequence[Player], dice: Dice) -> Player:
        """A d12 names a rank in the pool, or the top card if the pool is not that long.

        A roll that would give him a third keeper is rolled again. If every face would, he takes the best
        outfielder without rolling, and failing that the best keeper.
        """
        script = self._script.draft
        ranked = self._ranked(pool, script.order)

        def at(rank: int) -> Player:
            return ranked[rank - 1] if rank <= len(ranked) else ranked[0]

        no_keepers = has_enough_keepers(squad)
        if no_keepers and all(at(rank).keeper for rank in script.table):
            return draftable(squad, ranked)[0]
        while True:
            player = at(script.table[dice.roll(12) - 1])
            if not (no_keepers and player.keeper):
                return player

    def best_tactics(self, squad: Sequence[Player]) -> list[str]:
        """Those with the most specialists: counts of 5, 4, 4 give Galeano three, and 5, 5, 4 give him two."""
        script = self._script.tactic
        counts = {tactic: specialists(squad, tactic) for tactic in script.among or self._deck.tactic}
        fewest = sorted(counts.values(), reverse=True)[: script.best][-1]
        return [tactic for tactic, count in counts.items() if count >= fewest]

    def line_up(self, squad: Sequence[Player], tactic: str, places: int) -> Selection:
        script = self._script.lineup
        lineup: Selection = dict.fromkeys(POSITIONS)
        lineup[Position.GK] = self._ranked((p for p in squad if p.keeper), script.keeper, tactic)[0].id
        starters = self._ranked((p for p in squad if not p.keeper), script.outfield, tactic)[:places]
        for place in script.places[:places]:
            player, *starters = self._ranked(starters, place.by, tactic)
            lineup[place.position] = player.id
        return lineup

    def likeliest_pick(self, squad: Sequence[Player], pool: Sequence[Player]) -> Player:
        script = self._script.draft
        ranked, rank = draftable(squad, self._ranked(pool, script.order)), mode(script.table)
        return ranked[rank - 1] if rank <= len(ranked) else ranked[0]

    def _ranked(self, players: Iterable[Player], by: Criteria, tactic: str | None = None) -> list[Player]:
        """Each sort is stable, so a tie goes to the next criterion, and at last to the highest salary."""

        def is_specialist(player: Player) -> int:
            return tactic in player.tactics

        ranked = self._deck.by_salary(players)
        for criterion in reversed(by):
            merit = is_specialist if criterion is Criterion.SPECIALIST else _RATINGS[criterion]
            ranked.sort(key=merit, reverse=True)
        return ranked
