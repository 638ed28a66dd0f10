"""The expert's answer to each kind of decision."""

from collections.abc import Sequence
from statistics import fmean

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five
from touchline.domain.five_a_side.evaluation.boosting import (
    CARRIED_OVER,
    PitchEnd,
    keeping_prices,
    worth_kept,
)
from touchline.domain.five_a_side.managers.expert.drafting import Squad, best_pick
from touchline.domain.five_a_side.managers.expert.planning import Eligible, Rival, Standing, best_plan, trials
from touchline.domain.five_a_side.managers.scripted import ScriptedManager
from touchline.domain.five_a_side.model.commands import (
    DRAFT,
    ChooseTactic,
    DraftPlayer,
    Pass,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import Contest
from touchline.domain.five_a_side.pack.cards import POSITIONS, BoostKind, Player, Position
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.view import AttackView, FiveASideView
from touchline.domain.five_a_side.rules.lineups import Selection, outfield_places
from touchline.domain.five_a_side.rules.tactics import specialists
from touchline.domain.match.interface.managers import AiManager, Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import Side

RIVAL_TACTICS = 3
"""How many of the rival's likely tactics he prepares for."""


class Expert(AiManager[FiveASideView]):
    name = "The Expert"
    description = "Works out the odds of every head to head, and looks ahead. He rolls no dice."

    def __init__(self, deck: Deck, model: ScriptedManager) -> None:
        """For whatever is still secret, he supposes that his rival thinks like `model`."""
        self._deck, self._model = deck, model

    def answer(self, question: Question[FiveASideView], dice: Dice) -> Command:
        if question.view.shoot_out:
            return question.actions[0]  # the surest kicker first
        thinking = _Thinking(self._deck, self._model, question)
        if question.kind == DRAFT:
            return DraftPlayer(thinking.pick().id)
        view, side = question.view, question.side
        if view.attack:
            playable = [action.boost for action in question.actions if isinstance(action, PlayBoost)]
            return thinking.boost(view.attack, playable)
        if (ours := view.teams[side].tactic) and (theirs := view.teams[side.opponent].tactic):
            return SelectLineUp(thinking.line_up(ours, theirs))
        return ChooseTactic(thinking.tactic())


class _Thinking:
    """About one decision."""

    def __init__(self, deck: Deck, model: ScriptedManager, question: Question[FiveASideView]) -> None:
        view, side = question.view, question.side
        self._deck, self._model, self._view, self._side = deck, model, view, side
        self._us, self._them = view.teams[side], view.teams[side.opponent]
        self._chances = AttackOdds(deck, referee=view.referee)
        self._standing = Standing(view.score[side] - view.score[side.opponent], 2 if view.half == 1 else 1)

    def pick(self) -> Player:
        def prospects(ours: Squad, theirs: Squad) -> float:
            likeliest = max(self._deck.tactic, key=lambda tactic: specialists(theirs, tactic))
            return max(self._scores(Eligible(ours), self._rival(Eligible(theirs), likeliest)).values())

        return best_pick(self._us.squad, self._them.squad, self._view.pool, prospects)

    def tactic(self) -> str:
        """The tactic that does best on average, if each guess at the rival's meets its best line-up."""
        ours, theirs = self._eligible(self._side), self._eligible(self._side.opponent)
        guesses = self._model.best_tactics(theirs.players)[:RIVAL_TACTICS]
        scores = [self._scores(ours, self._rival(theirs, guess)) for guess in guesses]
        return max(self._deck.tactic, key=lambda tactic: fmean(score[tactic] for score in scores))

    def line_up(self, our_tactic: str, their_tactic: str) -> Selection:
        rival = self._rival(self._eligible(self._side.opponent), their_tactic)
        tried = trials(self._chances, self._eligible(self._side), rival.five)
        five = best_plan(tried, self._deck.tactic[our_tactic], rival, self._standing).five
        placed = {Position.GK: five.keeper, **five.outfield}
        return {at: placed[at].id if at in placed else None for at in POSITIONS}

    def boost(self, attack: AttackView, playable: Sequence[str]) -> Command:
        deck, us, them = self._deck, self._us, self._them
        held = [deck.boost[card] for card in us.hand or () if card in playable]
        if not (held and attack.attacker and us.lineup and them.lineup):
            return Pass()
        ours, theirs = Five.of(deck, us.lineup), Five.of(deck, them.lineup)
        their_end = PitchEnd(self._chances, ours, theirs, attacking=True)
        our_end = PitchEnd(self._chances, theirs, ours, attacking=False)
        for_us, for_them = self._attacks_to_come(attack, held[0].kind)
        prices = keeping_prices(held, [(their_end, for_us), (our_end, for_them)])
        end = their_end if attack.side is self._side else our_end
        attacker = deck.player[attack.attacker]
        defender = deck.player[attack.defender] if attack.defender else None

        def if_played(index: int) -> float:
            gain = end.gain(held[index], attacker, defender, attack.head_to_head)
            return gain + worth_kept(held[:index] + held[index + 1 :], prices)

        best = max(range(len(held)), key=if_played)
        return PlayBoost(held[best].id) if if_played(best) > worth_kept(held, prices) else Pass()

    def _attacks_to_come(self, attack: AttackView, kind: BoostKind) -> tuple[int, int]:
        """His, and the rival's. Luck that a beaten defender keeps may yet stop this attack's shot."""
        later = CARRIED_OVER if self._view.half == 1 else 0
        beaten = kind is BoostKind.LUCK and attack.side is not self._side
        roll = attack.head_to_head
        shot_follows = beaten and roll is not None and roll.contest is Contest.DUEL
        return self._us.attacks_left + later, self._them.attacks_left + later + shot_follows

    def _eligible(self, side: Side) -> Eligible:
        available = self._view.available(side)
        return Eligible(available, outfield_places(self._view.teams[side].squad, available))

    def _rival(self, eligible: Eligible, tactic: str) -> Rival:
        lineup = self._model.line_up(eligible.players, tactic, eligible.places)
        return Rival(self._deck.tactic[tactic], Five.of(self._deck, lineup))

    def _scores(self, eligible: Eligible, rival: Rival) -> dict[str, float]:
        """What each tactic should score with its best line-up."""
        tried = list(trials(self._chances, eligible, rival.five))
        return {t.id: best_plan(tried, t, rival, self._standing).score for t in self._deck.tactics}
