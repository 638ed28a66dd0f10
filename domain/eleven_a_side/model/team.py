"""A team in a match: who is on the pitch, and its ratings as they now stand."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import Marking
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL, UP_FRONT


class TeamRatings(Struct, frozen=True):
    """A team's numbers now. `defence` is for zones P to 4; there and in `keeper`, more negative is better."""

    power: int
    defence: tuple[int, ...]
    keeper: int
    box_on_target: int
    box_in_goal: int
    aggression: int

    def shifted(self, *, power: int = 0, defence: int = 0, keeper: int = 0, box: int = 0) -> "TeamRatings":
        return TeamRatings(
            self.power + power,
            tuple(number + defence for number in self.defence),
            self.keeper + keeper,
            self.box_on_target + box,
            self.box_in_goal + box,
            self.aggression,
        )


class Cause(StrEnum):
    SUBSTITUTED = "substituted"
    INJURED = "injured"
    SENT_OFF = "sent_off"


class Departure(Struct, frozen=True):
    """Why a player left the pitch, at what `moment`, such as `45+2'`, and who came on for him."""

    player: str
    cause: Cause
    moment: str
    replaced_by: str | None


class Team(Struct, frozen=True):
    """A team now. `lineup` is the keeper and slots 1-10, null where empty; `gone` have left for good.

    `departures` say why each of them left.
    `tiredness` is from 0 to 100, by player. Anybody on the pitch whom it leaves out is fresh.
    """

    id: str
    name: str
    formation: str
    x_chart: str
    ratings: TeamRatings
    bench: tuple[Footballer, ...]
    lineup: tuple[Footballer | None, ...] = (None,) * (UP_FRONT + 1)
    gone: tuple[Footballer, ...] = ()
    came_on: tuple[str, ...] = ()
    marking: tuple[Marking, ...] = ()
    tiredness: dict[str, int] = {}
    unavailable: tuple[Footballer, ...] = ()
    departures: tuple[Departure, ...] = ()

    @property
    def substitutions(self) -> int:
        return len(self.came_on)

    def playing(self) -> Iterator[Footballer]:
        return filter(None, self.lineup)

    def outfielders(self) -> Iterator[Footballer]:
        return filter(None, self.lineup[IN_GOAL + 1 :])

    def slot_of(self, player: str | None) -> int | None:
        for slot, card in enumerate(self.lineup):
            if card is not None and card.id == player:
                return slot
        return None

    def card(self, player: str | None) -> Footballer:
        """The card of a player who is on the pitch."""
        for card in self.lineup:
            if card is not None and card.id == player:
                return card
        raise LookupError(f"{player} is not on the pitch")

    def on_bench(self, player: str) -> Footballer | None:
        return next((card for card in self.bench if card.id == player), None)

    def bench_card(self, player: str) -> Footballer:
        if card := self.on_bench(player):
            return card
        raise LookupError(f"{player} is not on the bench")

    def name_of(self, player: str) -> str | None:
        return next(
            (card.name for card in (*self.playing(), *self.bench, *self.gone) if card.id == player), None
        )

    def nearest(self, slot: int) -> Footballer:
        """The player in a slot or else the nearest outfielder, and of two the one further back."""
        if card := self.lineup[slot]:
            return card
        filled = ((abs(other - slot), card) for other, card in enumerate(self.lineup) if other and card)
        return min(filled, key=lambda found: found[0])[1]

    def marker_of(self, opponent: str) -> Footballer | None:
        return next((self.card(job.marker) for job in self.marking if job.opponent == opponent), None)

    def without(self, player: str) -> "Team":
        """The team once a player has left. His slot is empty, and a keeper takes his GK number with him."""
        card = self.card(player)
        return replace(
            self,
            lineup=tuple(None if other is card else other for other in self.lineup),
            ratings=self.ratings.shifted(keeper=-card.gk),
        ).unmarked(player)

    def with_player(self, card: Footballer, slot: int) -> "Team":
        return replace(
            self,
            lineup=(*self.lineup[:slot], card, *self.lineup[slot + 1 :]),
            bench=tuple(other for other in self.bench if other.id != card.id),
            ratings=self.ratings.shifted(keeper=card.gk),
        )

    def unmarked(self, player: str) -> "Team":
        """The team without any marking in which this player takes part."""
        return replace(self, marking=tuple(j for j in self.marking if player not in (j.marker, j.opponent)))
