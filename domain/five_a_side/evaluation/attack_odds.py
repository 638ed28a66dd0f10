"""The chance that an attack ends in a goal, worked out from the dice."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec import Struct

from touchline.domain.five_a_side.pack.cards import OUTFIELD, POSITIONS, Player, Position
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.rules.odds import D12, beating


class Five(Struct, frozen=True):
    """A line-up as cards. An empty position is left out."""

    keeper: Player
    outfield: Mapping[Position, Player]

    @classmethod
    def of(cls, deck: Deck, lineup: Mapping[str, str | None] | Mapping[Position, str | None]) -> Self:
        placed = {at: deck.player[player] for at in POSITIONS if (player := lineup[at])}
        return cls(placed.pop(Position.GK), placed)

    @property
    def players(self) -> list[Player]:
        return [self.keeper, *self.outfield.values()]


class AttackOdds:
    """An attack's chances. It leaves out boosts, and takes an indirect free kick for the same duel again."""

    def __init__(self, deck: Deck, *, referee: bool) -> None:
        self.white = {at: deck.white_d8.count(at) / len(deck.white_d8) for at in OUTFIELD}
        self.red = {at: deck.red_d8.count(at) / len(deck.red_d8) for at in OUTFIELD}
        self._referee = referee
        self.direct = deck.referee.direct_free_kick / 100
        self.unopposed = sum(face >= deck.unopposed_from for face in D12) / len(D12)
        self._duels = {lead: self.duel(lead) for lead in range(-len(D12), len(D12) + 1)}

    def attackers(self, five: Five) -> Iterator[tuple[float, Player]]:
        """Each with his chance of being selected. The white d8 is rolled until it names a player."""
        filled = sum(self.white[at] for at in five.outfield)
        return ((self.white[at] / filled, player) for at, player in five.outfield.items())

    def defenders(self, five: Five) -> Iterator[tuple[float, Player | None]]:
        return ((chance, five.outfield.get(at)) for at, chance in self.red.items())

    def duel(self, lead: int, attack_die: int | None = None, defence_die: int | None = None) -> float:
        """The chance that a duel leads to a shot, for an attacker whose rating is `lead` ahead."""
        win = beating(lead, attack_die, defence_die)
        if not self._referee:
            return win
        foul = beating(lead + 1, attack_die, defence_die) - win
        return win + foul * (self.direct + (1 - self.direct) * beating(lead))

    def through(self, attacker: Player, defender: Player | None) -> float:
        return self._duels[attacker.skill - defender.tackling] if defender else self.unopposed

    def goal(self, attacker: Player, defender: Player | None, keeper: Player) -> float:
        return self.through(attacker, defender) * shot(attacker, keeper)

    def threat(self, attacker: Player, defence: Five) -> float:
        """The chance of a goal once the white d8 has named this attacker."""
        through, duels, skill = 0.0, self._duels, attacker.skill
        for at, chance in self.red.items():
            defender = defence.outfield.get(at)
            through += chance * (duels[skill - defender.tackling] if defender else self.unopposed)
        return through * shot(attacker, defence.keeper)

    def scoring(self, attack: Five, defence: Five) -> float:
        """The chance of a goal in an attack that has yet to begin."""
        return sum([chance * self.threat(attacker, defence) for chance, attacker in self.attackers(attack)])

    def danger(self, attack: Five, defender: Player | None, keeper: Player) -> float:
        """The chance of a goal once the red d8 has named this defender."""
        return sum(chance * self.goal(other, defender, keeper) for chance, other in self.attackers(attack))


def shot(attacker: Player, keeper: Player) -> float:
    return beating(attacker.shooting - keeper.saving)
