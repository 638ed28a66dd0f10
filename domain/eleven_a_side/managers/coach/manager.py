"""The coach's answer to each kind of decision."""

from typing import cast

from touchline.domain.eleven_a_side.managers.coach.dugout import Dugout
from touchline.domain.eleven_a_side.managers.coach.judgement import Judgement
from touchline.domain.eleven_a_side.managers.coach.mood import Mood, mood_of
from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.commands import MakePlay
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, OPPOSING_BOX, OWN_5, Ball
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.eleven_a_side.rules.play.free_kicks import scoring_chance
from touchline.domain.match.interface.managers import AiManager, Allowed, Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import Side

_KILL_TIME = MakePlay(PlayOption.KILL_TIME)
_GOOD_PASSER = 38
_SURE_TACKLER = 3
_TRAP_FROM_ZONE = OPPOSING_BOX - 1


class Coach(AiManager[ElevenASideView]):
    name = "Coach"
    description = "Weighs each option's odds by the score and the clock, uses his bench, marks and traps."

    def __init__(self, pack: ElevenASidePack) -> None:
        self._pack = pack
        self._judgements = {mood: Judgement(pack, mood) for mood in Mood}
        self._dugout = Dugout(pack)

    def order(self, side: Side, view: ElevenASideView, dice: Dice) -> Command | None:
        return self.order_as_stand_in(side, view, dice, lambda _: True)

    def order_as_stand_in(
        self, side: Side, view: ElevenASideView, dice: Dice, allowed: Allowed
    ) -> Command | None:
        if view.ball is None or view.orders[side]:
            return None
        return self._dugout.order(side, view, allowed)

    def answer(self, question: Question[ElevenASideView], dice: Dice) -> Command:
        view, ball = question.view, question.view.ball
        if ball is None:
            return question.actions[0]
        mood = mood_of(question.side, view)
        match question.kind:
            case commands.PLAY:
                return self._play(question, ball, mood)
            case commands.CHALLENGE:
                return _challenge(question, ball, mood)
            case commands.OFFSIDE_TRAP:
                # The trap is a fair bet on this shot, and an offside also rules out a rebound or a corner.
                return commands.SetOffsideTrap(ball.zone >= _TRAP_FROM_ZONE or mood is Mood.CHASING)
        best = max(commands.Delivery, key=lambda chart: scoring_chance(self._pack, view.teams, ball, chart))
        return commands.TakeFreeKick(best)

    def _play(self, question: Question[ElevenASideView], ball: Ball, mood: Mood) -> Command:
        view, judgement = question.view, self._judgements[mood]
        team = view.teams[ball.side]
        worths = judgement.worths(team.card(ball.player), ball, view.teams)
        options = [play.option for play in cast("tuple[MakePlay, ...]", question.actions)]
        if mood is Mood.PROTECTING and PlayOption.KILL_TIME in options:
            if legs := self._pack.numbers.tiredness:
                breather = judgement.breather(legs, team, ball, view.clock.minutes_left)
                worths = {**worths, PlayOption.KILL_TIME: breather}
            elif _can_dawdle(view, ball):
                return _KILL_TIME
        return MakePlay(max(options, key=worths.__getitem__))


def _can_dawdle(view: ElevenASideView, ball: Ball) -> bool:
    """Where it rests nobody, killing time needs a harmless zone, and a good passer or a safe lead."""
    if not OWN_5 < ball.zone <= OPPOSING_4:
        return False
    safe_lead = view.score[ball.side] > view.score[ball.side.opponent] + 1
    return safe_lead or view.teams[ball.side].card(ball.player).short_2 >= _GOOD_PASSER


def _challenge(question: Question[ElevenASideView], ball: Ball, mood: Mood) -> Command:
    """Never with a booked player or in the box, and with a poor tackler only when chasing the game."""
    team, booked = question.view.teams[question.side], question.view.conduct.booked
    offered = (action.player for action in question.actions if isinstance(action, commands.Challenge))
    cards = [team.card(player) for player in offered if player not in booked]
    best = max(cards, key=lambda card: card.defence, default=None)
    if best is None or ball.zone == OPPOSING_BOX:
        return commands.StandOff()
    bold = best.defence >= _SURE_TACKLER - (mood is Mood.CHASING)
    return commands.Challenge(best.id) if bold else commands.StandOff()
