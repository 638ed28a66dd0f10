"""Lorenzo Galeano, and any other manager who follows a script from the deck."""

from collections.abc import Sequence

from touchline.domain.five_a_side.model.commands import (
    DRAFT,
    ChooseTactic,
    DraftPlayer,
    Pass,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import Contest
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import Moment, Script
from touchline.domain.five_a_side.reporting.view import AttackView, FiveASideView
from touchline.domain.five_a_side.rules.lineups import outfield_places
from touchline.domain.five_a_side.rules.scripts import ScriptFollower
from touchline.domain.match.interface.managers import AiManager, Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice


class ScriptedManager(ScriptFollower, AiManager[FiveASideView]):
    scripted = True

    def __init__(self, deck: Deck, script: Script) -> None:
        self.name, self.description = script.name, script.description
        super().__init__(deck, script)

    def answer(self, question: Question[FiveASideView], dice: Dice) -> Command:
        view, side = question.view, question.side
        team = view.teams[side]
        if question.kind == DRAFT:
            return DraftPlayer(self.draft(team.squad, view.pool, dice).id)
        if view.attack:
            return self.boost(view.attack, question.actions)
        if view.shoot_out:
            return question.actions[0]  # the surest kicker first
        available = view.available(side)
        if team.tactic is None:
            return ChooseTactic(dice.pick(self.best_tactics(available)))
        return SelectLineUp(self.line_up(available, team.tactic, outfield_places(team.squad, available)))

    def boost(self, attack: AttackView, actions: Sequence[Command]) -> Command:
        """The first card that fits, if his script plays that kind now."""
        first, script = actions[0], self._script.boosts
        shot = attack.head_to_head is not None and attack.head_to_head.contest is Contest.SHOT
        moment = Moment(attack.last_of_half, attack.head_to_heads == 1, shot)
        if isinstance(first, PlayBoost) and script.plays(self._deck.boost[first.boost].kind, moment):
            return first
        return Pass()
