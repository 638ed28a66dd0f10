"""What a commentator keeps in mind about the two benches, so that he can say whose an order was."""

from touchline.domain.eleven_a_side.model import events
from touchline.domain.football.events import Card, CardShown, LineUpsRevealed, TacticChosen
from touchline.domain.match.model.events import CommandAccepted, Event, MatchForked
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Seat


class Benches:
    """`outfield` are the players whom a marking order can name. `changes` are who went off, and who came on.

    `by_stand_in` says whether the order that was last given or settled was an AI's, for a person.
    """

    def __init__(self, seats: Pair[Seat]) -> None:
        self.outfield: set[str] = set()
        self.changes: set[tuple[str, str]] = set()
        self.by_stand_in = False
        self._seats = seats
        self._stand_in_spoke = False
        self._waiting: Pair[list[bool]] = Pair([], [])

    def hear(self, event: Event) -> None:
        self._follow_orders(event)
        self._follow_players(event)

    def _follow_orders(self, event: Event) -> None:
        match event:
            case MatchForked():
                self._seats = event.seats
            case CommandAccepted():
                self._stand_in_spoke = bool(event.ai) and not self._seats[event.side].ai
            case events.OrderGiven():
                # An order from a plan has no command of its own, and to others it has no `when` either.
                self.by_stand_in = self._stand_in_spoke
                self._waiting[event.side].append(self.by_stand_in)
            case events.OrdersCancelled():
                self._waiting[event.side].clear()
            case events.SubstitutionMade(forced=True):
                self.by_stand_in = False
            case events.SubstitutionMade() | events.MarkingChanged() | events.OrderLapsed() | TacticChosen():
                self._settle(event.side)
        if not isinstance(event, CommandAccepted):
            self._stand_in_spoke = False

    def _settle(self, side: Side) -> None:
        self.by_stand_in = bool(self._waiting[side]) and self._waiting[side].pop(0)

    def _follow_players(self, event: Event) -> None:
        match event:
            case LineUpsRevealed():
                places = (place for side in SIDES for place in event.lineups[side].items())
                self.outfield = {player for key, player in places if player and key != "GK"}
            case events.SubstitutionMade():
                self.changes.add((event.player_off, event.player_on))
                self.outfield.discard(event.player_off)
                if event.slot:
                    self.outfield.add(event.player_on)
            case CardShown(card=Card.YELLOW):
                pass
            case CardShown() | events.PlayerWithdrawn() | events.OutfielderWentInGoal():
                self.outfield.discard(event.player)
