"""The `random` manager."""

from touchline.domain.five_a_side.model.commands import LINEUP, SelectLineUp
from touchline.domain.five_a_side.pack.cards import OUTFIELD, POSITIONS, Position
from touchline.domain.five_a_side.reporting.view import FiveASideView
from touchline.domain.five_a_side.rules.lineups import Selection, outfield_places
from touchline.domain.match.interface.managers import Question, RandomManager
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice


class RandomFiveASide(RandomManager):
    """Draws his line-up from all the legal ones, not from the few sensible ones on offer."""

    def answer(self, question: Question[FiveASideView], dice: Dice) -> Command:
        if question.kind != LINEUP:
            return super().answer(question, dice)
        available = question.view.available(question.side)
        places = outfield_places(question.view.teams[question.side].squad, available)
        lineup: Selection = dict.fromkeys(POSITIONS)
        lineup[Position.GK] = dice.pick([player.id for player in available if player.keeper])
        starters = dice.draw([player.id for player in available if not player.keeper], places)
        return SelectLineUp(lineup | dict(zip(dice.draw(OUTFIELD, places), starters, strict=True)))
