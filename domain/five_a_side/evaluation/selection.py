"""The picks, tactics and line-ups that a side can be expected to choose.

A scripted manager follows his script. Anybody else is taken to choose well.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean

from msgspec import Struct

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five
from touchline.domain.five_a_side.evaluation.boosting import BOOST_IN_GOALS
from touchline.domain.five_a_side.pack.cards import OUTFIELD, Player, Tactic
from touchline.domain.five_a_side.pack.deck import SQUAD_SIZE, Deck
from touchline.domain.five_a_side.pack.scripts import Script
from touchline.domain.five_a_side.rules.draft import draftable
from touchline.domain.five_a_side.rules.lineups import arrange
from touchline.domain.five_a_side.rules.scripts import ScriptFollower
from touchline.domain.five_a_side.rules.tactics import MOST_ATTACKS, specialists
from touchline.domain.match.model.sides import Pair, Side

_MOST_TACTICS = 3
"""How many of a script's equally likely tactics are looked at."""


class Squad(Struct, frozen=True):
    """The players that a side can choose from, the outfield places that it may fill, and its script's id."""

    players: frozenset[str]
    places: int
    script: str | None


class Plan(Struct, frozen=True):
    """A tactic, with its line-up and the number of specialists in that."""

    tactic: Tactic
    five: Five
    specialists: int

    @classmethod
    def of(cls, tactic: Tactic, five: Five) -> "Plan":
        return cls(tactic, five, specialists(five.players, tactic.id))


def typical_five(deck: Deck) -> Five:
    """The better players are the ones who play, so these are spread through the dearer half of the deck."""
    ranked = deck.by_salary(deck.players)
    keepers, others = [p for p in ranked if p.keeper], [p for p in ranked if not p.keeper]
    step = max(1, len(others) // (SQUAD_SIZE - 1))
    return Five.of(deck, arrange([keepers[len(keepers) // 3], *others[step // 2 :: step]], len(OUTFIELD)))


class Selector:
    def __init__(self, deck: Deck, odds: AttackOdds, typical: Five) -> None:
        self._deck, self._odds = deck, odds
        self._scripts = {script.id: ScriptFollower(deck, script) for script in deck.managers}
        self._attacks = min(MOST_ATTACKS, fmean(tactic.attacks[3] for tactic in deck.tactics))
        self._scores = {p.id: 0.0 if p.keeper else odds.threat(p, typical) for p in deck.players}
        self._lets_in = {
            p.id: odds.scoring(typical, Five(p, typical.outfield))
            if p.keeper
            else odds.danger(typical, p, typical.keeper)
            for p in deck.players
        }
        self._merit = {
            p.id: (self._scores[p.id] - self._lets_in[p.id]) / (1 if p.keeper else len(OUTFIELD))
            for p in deck.players
        }
        self.plans = lru_cache(512)(self._plans)
        self.plan = lru_cache(512)(self._plan)

    def drafted(
        self, squads: Pair[Sequence[Player]], scripts: Pair[Script | None], pool: Sequence[Player], side: Side
    ) -> Pair[Sequence[Player]]:
        """The squads at the end of the draft, if it is this side's turn."""
        picked, left = squads.map(list), list(pool)
        while left:
            script, squad = scripts[side], picked[side]
            pick = (
                self._scripts[script.id].likeliest_pick(squad, left)
                if script
                else self._most_needed(squad, left)
            )
            squad.append(pick)
            left, side = [player for player in left if player is not pick], side.opponent
        return Pair(picked.home, picked.away)

    def _most_needed(self, squad: Sequence[Player], pool: Sequence[Player]) -> Player:
        """Whoever is furthest above the starter whose place he would take."""
        merit = self._merit
        keeper = max(merit[player.id] for player in squad if player.keeper)
        weakest = sorted([merit[p.id] for p in squad if not p.keeper], reverse=True)[: len(OUTFIELD)][-1]
        return max(draftable(squad, pool), key=lambda p: merit[p.id] - (keeper if p.keeper else weakest))

    def _plans(self, squad: Squad) -> list[Plan]:
        """Those that a script may draw, or else one for each tactic, the best first."""
        players = self._cards(squad)
        if squad.script:
            tactics = self._scripts[squad.script].best_tactics(players)[:_MOST_TACTICS]
            return [self.plan(squad, tactic) for tactic in tactics]
        rated = [
            (*self._best_starters(players, squad.places, tactic), tactic) for tactic in self._deck.tactics
        ]
        rated.sort(key=lambda each: -each[0])
        return [Plan.of(tactic, self._placed(starters)) for _, starters, tactic in rated]

    def _plan(self, squad: Squad, tactic: str) -> Plan:
        if squad.script is None:
            return next(plan for plan in self.plans(squad) if plan.tactic.id == tactic)
        lineup = self._scripts[squad.script].line_up(self._cards(squad), tactic, squad.places)
        return Plan.of(self._deck.tactic[tactic], Five.of(self._deck, lineup))

    def _cards(self, squad: Squad) -> list[Player]:
        """The best first."""
        return [self._deck.player[id] for id in sorted(squad.players, key=lambda id: (-self._merit[id], id))]

    def _best_starters(
        self, ranked: Sequence[Player], places: int, tactic: Tactic
    ) -> tuple[float, list[Player]]:
        """Their goal difference over a half against a typical side, and the starters, the keeper first."""
        return max(self._starters(ranked, places, tactic), key=lambda each: each[0])

    def _starters(
        self, ranked: Sequence[Player], places: int, tactic: Tactic
    ) -> Iterator[tuple[float, list[Player]]]:
        """For each number of specialists, only the best of them and the best of the rest are worth trying."""
        suited = [p for p in ranked if not p.keeper and tactic.id in p.tactics]
        others = [p for p in ranked if not p.keeper and tactic.id not in p.tactics]
        keepers = [p for p in ranked if p.keeper]
        for count in range(max(0, places - len(others)), min(places, len(suited)) + 1):
            outfield = suited[:count] + others[: places - count]
            scores = sum([self._scores[p.id] for p in outfield]) / places
            lets_in = sum([self._lets_in[p.id] for p in outfield]) / len(OUTFIELD)
            for keeper in keepers:
                earned = count + (tactic.id in keeper.tactics)
                gained = (
                    min(MOST_ATTACKS, tactic.attacks[earned]) * scores
                    + BOOST_IN_GOALS * tactic.boosts[earned]
                )
                yield gained - self._attacks * (lets_in + self._lets_in[keeper.id]), [keeper, *outfield]

    def _placed(self, starters: Sequence[Player]) -> Five:
        """A player who both scores and lets in more than another belongs further forward."""
        keeper, *outfield = starters
        white, red = self._odds.white, self._odds.red
        filled = sorted(OUTFIELD, key=lambda at: -red[at])[: len(outfield)]
        filled.sort(key=lambda at: white[at] - red[at])
        outfield.sort(key=lambda player: self._scores[player.id] + self._lets_in[player.id])
        return Five(keeper, dict(zip(filled, outfield, strict=True)))
