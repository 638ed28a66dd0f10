"""What a commentator says of the events that both games share."""

from abc import abstractmethod
from collections.abc import Mapping

from touchline.domain.football.events import (
    Card,
    CardShown,
    FoulCommitted,
    GoalScored,
    HalfEnded,
    HalfStarted,
    KickResult,
    LineUp,
    LineUpsRevealed,
    LotsDrawn,
    ShootOutKickTaken,
    ShootOutStarted,
)
from touchline.domain.football.scoring import NIL_NIL, after_goal
from touchline.domain.football.shoot_out import MOST_ROUNDS, after_kick
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.commentary import Commentator, Remark
from touchline.domain.match.interface.statistics import OWN_GOAL
from touchline.domain.match.model.events import Event, MatchCreated
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Seat

_CARDS = {
    Card.YELLOW: "{} is booked.",
    Card.SECOND_YELLOW: "A second yellow: {} is sent off.",
    Card.RED: "A straight red: {} is sent off.",
}
_HALVES = ("first half", "second half", "first half of extra time", "second half of extra time")
_WHISTLES = ("Half time", "Full time", "Half time in extra time", "The end of extra time")
_KICKS = {
    KickResult.SCORED: "{player} scores past {keeper}.",
    KickResult.SAVED: "{keeper} saves from {player}.",
    KickResult.MISSED: "{player} misses.",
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
        self.penalties: Pair[int] | None = None
        self._needs_a_winner = False

    def hear(self, event: Event) -> Remark | None:
        if isinstance(event, MatchCreated):
            self._needs_a_winner = event.options.get("tiebreak", Tiebreak.NONE) != Tiebreak.NONE
        return super().hear(event)

    @abstractmethod
    def kick_dice(self, kick: ShootOutKickTaken) -> str:
        """The dice and sums behind a kick of a shoot-out."""

    def describe(self, event: Event) -> Remark | None:
        match event:
            case LineUpsRevealed():
                lines = (f"{self.sides()[side]}: {self._read_out(event.lineups[side])}." for side in SIDES)
                return Remark(" ".join(lines))
            case HalfStarted():
                return Remark(f"The {_HALVES[event.half - 1]} is under way.")
            case HalfEnded(half=2, score=score) if self._needs_a_winner and score.home == score.away:
                return Remark(f"Level at the end of normal time: {self.scoreline(score)}.")
            case HalfEnded():
                return Remark(f"{_WHISTLES[event.half - 1]}: {self.scoreline(event.score)}.")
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
        return self._shoot_out(event)

    def _shoot_out(self, event: Event) -> Remark | None:
        match event:
            case ShootOutStarted():
                self.penalties = NIL_NIL
                text = f"It goes to penalties, and the first kick falls to {self.sides()[event.first]}."
                return Remark(text, f"d6 {event.roll}")
            case ShootOutKickTaken():
                self.penalties = tally = after_kick(self.penalties or NIL_NIL, event)
                player, keeper = self.players[event.player], self.players[event.keeper]
                text = _KICKS[event.result].format(player=player, keeper=keeper)
                return Remark(f"{text} Penalties: {self.scoreline(tally)}.", self.kick_dice(event))
            case LotsDrawn():
                text = f"After {MOST_ROUNDS} kicks each a die decides, for {self.sides()[event.winner]}."
                return Remark(text, f"d6 {event.roll}")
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
