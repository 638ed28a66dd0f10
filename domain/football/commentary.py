"""What a commentator says of the events that both games share."""

from collections.abc import Mapping

from touchline.domain.football.events import (
    Card,
    CardShown,
    FoulCommitted,
    GoalScored,
    HalfEnded,
    HalfStarted,
    LineUp,
    LineUpsRevealed,
)
from touchline.domain.football.scoring import NIL_NIL, after_goal
from touchline.domain.match.commentary import Commentator, Remark
from touchline.domain.match.events import Event
from touchline.domain.match.sides import SIDES, Pair, Side
from touchline.domain.match.statistics import OWN_GOAL
from touchline.domain.match.terms import Seat

_CARDS = {
    Card.YELLOW: "{} is booked.",
    Card.SECOND_YELLOW: "A second yellow: {} is sent off.",
    Card.RED: "A straight red: {} is sent off.",
}


def d100(roll: int) -> str:
    """As percentile dice show it, with 00 for 100."""
    return f"d100 {roll % 100:02}"


class FootballCommentator(Commentator):
    positions: tuple[str, ...]
    """The keys of a line-up, from the keeper forwards."""

    def __init__(self, seats: Pair[Seat], players: Mapping[str, str]) -> None:
        super().__init__(seats)
        self.players = players
        self.score = NIL_NIL

    def describe(self, event: Event) -> Remark | None:
        match event:
            case LineUpsRevealed():
                lines = (f"{self.sides()[side]}: {self._read_out(event.lineups[side])}." for side in SIDES)
                return Remark(" ".join(lines))
            case HalfStarted():
                return Remark(f"The {'first' if event.half == 1 else 'second'} half is under way.")
            case HalfEnded():
                return Remark(f"{'Half' if event.half == 1 else 'Full'} time: {self.scoreline(event.score)}.")
            case GoalScored():
                self.score = after_goal(self.score, event)
                deed = "turns it into his own net" if event.own_goal else "scores"
                return Remark(f"Goal! {self.players[event.player]} {deed}. {self.scoreline(self.score)}.")
            case FoulCommitted():
                check = f"card check: {d100(event.card_roll)}" if event.card_roll else None
                return Remark(
                    f"{self.players[event.player]} brings down {self.players[event.victim]}.", check
                )
            case CardShown():
                return Remark(_CARDS[event.card].format(self.players[event.player]))
        return None

    def incident(self, event: Event) -> tuple[str, Side, str] | None:
        match event:
            case GoalScored():
                return OWN_GOAL if event.own_goal else "goal", event.side, event.player
            case CardShown():
                return event.card.value, event.side, event.player
        return None

    def _read_out(self, lineup: LineUp) -> str:
        return ", ".join(self.players[player] for position in self.positions if (player := lineup[position]))
