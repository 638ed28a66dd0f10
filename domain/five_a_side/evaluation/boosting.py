"""Whether a boost does more good now, or kept for the attacks to come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five, shot
from touchline.domain.five_a_side.model.events import Contest
from touchline.domain.five_a_side.pack.cards import Boost, BoostKind, Player
from touchline.domain.five_a_side.reporting.view import HeadToHeadView
from touchline.domain.five_a_side.rules.boosts import RATINGS
from touchline.domain.five_a_side.rules.odds import D12, beating

BOOST_IN_GOALS = 0.11
"""Roughly what a card is worth: +3 moves a duel by a fifth or so, and a duel won is half a goal."""

CARRIED_OVER = 2
"""How many second-half attacks a side can count on for a card kept. New cards will want the others."""

Opening = tuple[float, float]
"""The chance that an attack gives a certain use for a card, and the goals gained by that use."""

REROLLS = (BoostKind.LUCK, BoostKind.TEAM_SHAPE)
_GRAIN = 200
"""Gains within a two-hundredth of a goal are taken as one, which bounds the work of looking ahead."""


def strength(card: Boost) -> int:
    """How much a card is worth beside others of its kind: its bonus, or 1 for a reroll."""
    return 1 if card.kind in REROLLS else card.bonus


class PitchEnd(Struct, frozen=True):
    """One end of the pitch, as seen by a manager who is either `attacking` or defending it."""

    chances: AttackOdds
    attack: Five
    defence: Five
    attacking: bool

    def gain(
        self, card: Boost, attacker: Player, defender: Player | None, roll: HeadToHeadView | None
    ) -> float:
        """The goals that he gains, or saves, by playing the card now."""
        if roll is None:
            return self._team_shape_gain(attacker, defender)
        lead = roll.attack.rating + roll.attack.boost - roll.defence.rating - roll.defence.boost
        duel, attack_die, defence_die = roll.contest is Contest.DUEL, roll.attack.die, roll.defence.die
        chance = self.chances.duel if duel else beating
        if card.kind is not BoostKind.LUCK:
            after = chance(lead + self._sign * card.bonus)
        else:
            after = chance(lead, None, defence_die) if self.attacking else chance(lead, attack_die, None)
        stake = shot(attacker, self.defence.keeper) if duel else 1
        return self._sign * (after - chance(lead, attack_die, defence_die)) * stake

    def openings(self, card: Boost) -> Iterator[Opening]:
        """The uses that one attack at this end may give for the card."""
        keeper = self.defence.keeper
        for selected, attacker in self.chances.attackers(self.attack):
            shooting = 0.0
            for marked, defender in self.chances.defenders(self.defence):
                shooting += selected * marked * self.chances.through(attacker, defender)
                if card.kind is BoostKind.TEAM_SHAPE:
                    yield selected * marked, self._team_shape_gain(attacker, defender)
                elif defender:
                    for chance, gain in self.in_roll(card, Contest.DUEL, attacker.skill - defender.tackling):
                        yield selected * marked * chance, gain * shot(attacker, keeper)
            for chance, gain in self.in_roll(card, Contest.SHOT, attacker.shooting - keeper.saving):
                yield shooting * chance, gain

    def in_roll(self, card: Boost, contest: Contest, lead: int) -> Iterator[Opening]:
        """The uses in one head to head, with gains as chances of winning it."""
        if card.kind is BoostKind.LUCK:
            for die in D12:
                win = beating(lead, None, die) if self.attacking else 1 - beating(lead, die, None)
                yield (1 - win) / len(D12), win
        elif card.kind is RATINGS[contest][not self.attacking]:
            chance = self.chances.duel if contest is Contest.DUEL else beating
            yield 1, abs(chance(lead + self._sign * card.bonus) - chance(lead))

    def _team_shape_gain(self, attacker: Player, defender: Player | None) -> float:
        chances, keeper = self.chances, self.defence.keeper
        now = chances.goal(attacker, defender, keeper)
        if self.attacking:
            return chances.danger(self.attack, defender, keeper) - now
        return now - chances.threat(attacker, self.defence)

    @property
    def _sign(self) -> int:
        return 1 if self.attacking else -1


def keeping_prices(held: Sequence[Boost], to_come: Sequence[tuple[PitchEnd, int]]) -> list[float]:
    """What the best, second best, … use for these cards of one kind should gain, per point of strength.

    `to_come` counts the attacks left at each end. This is the sequential assignment problem, solved backwards
    from the last attack: a use takes its rank among those expected after it, and pushes the lower ones down.
    """
    strongest, attacks = max(held, key=strength), sum(count for _, count in to_come)
    openings = merged(
        (chance * count / attacks, gain)
        for end, count in to_come
        if count
        for chance, gain in end.openings(strongest)
    )
    prices = [0.0] * len(held)
    for _ in range(attacks):
        prices = with_one_more_attack(prices, openings)
    return [price / (strength(strongest) or 1) for price in prices]


def with_one_more_attack(prices: Sequence[float], openings: Sequence[Opening]) -> list[float]:
    return [
        price + sum(chance * (min(gain, above) - price) for chance, gain in openings if gain > price)
        for above, price in zip([1.0, *prices], prices, strict=False)
    ]


def worth_kept(cards: Iterable[Boost], prices: Sequence[float]) -> float:
    """What these cards should gain if they are kept, with the strongest for the best use."""
    strengths = sorted(map(strength, cards), reverse=True)
    return sum(each * price for each, price in zip(strengths, prices, strict=False))


def merged(openings: Iterable[Opening]) -> list[Opening]:
    chances = defaultdict[int, float](float)
    for chance, gain in openings:
        chances[round(gain * _GRAIN)] += chance
    return [(chance, grains / _GRAIN) for grains, chance in chances.items() if grains > 0]
