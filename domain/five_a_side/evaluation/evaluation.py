"""The evaluation of five-a-side, from the deal to the shoot-out."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.five_a_side.evaluation.attack import GoalThreat
from touchline.domain.five_a_side.evaluation.forecast import Forecaster, script_of, to_come
from touchline.domain.five_a_side.model import events
from touchline.domain.five_a_side.model.commands import ChooseTactic, DraftPlayer, PlayBoost, SelectLineUp
from touchline.domain.five_a_side.model.state import (
    Attacking,
    BetweenAttacks,
    Drafting,
    FiveASideOptions,
    Game,
    HeadToHead,
    Selected,
    Team,
    Undealt,
    expect,
    start,
)
from touchline.domain.five_a_side.pack.cards import POSITIONS, Position
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.choices import in_words
from touchline.domain.five_a_side.rules import attacks, choices, draft, flow, halves
from touchline.domain.football import shoot_out_odds
from touchline.domain.football.discipline import Conduct, card_for, chance_of_sending_off
from touchline.domain.football.events import Card, CardShown, FoulCommitted
from touchline.domain.football.outlook import Outlook, for_home
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.match.interface.evaluation import HINDSIGHT, PACKS_REMEMBERED, Chances, Evaluation
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.identity import Same
from touchline.domain.match.model.secrecy import Viewer, known
from touchline.domain.match.model.sides import HOME, SIDES, Pair, Side
from touchline.domain.match.model.terms import Seat, SeatKind

_SAMPLE_DEALS = 6
"""Before the deal, the chances are the mean over this many imagined ones, each dealt both ways round."""

_DOUBT: dict[type[Command], float] = {DraftPlayer: 0.08, ChooseTactic: 0.04}
"""These rest on guesses at the rival's picks and tactic. Smaller costs were not borne out by playing on."""

_IN_AN_ATTACK = (
    events.PlayersSelected,
    events.HeadToHeadRolled,
    events.UnopposedRunRolled,
    events.FreeKickRolled,
)


class FiveASideEvaluation(Evaluation[Game]):
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._forecaster = lru_cache(None)(lambda referee: Forecaster(deck, referee=referee))
        self._undealt = lru_cache(64)(self._before_the_deal)
        self._in_play = lru_cache(256)(self._outlook_in_play)

    def chances(self, state: Game, viewer: Viewer) -> Chances:
        if result := halves.result(state):
            return Chances.certain(result.winner)
        if state.shoot_out:
            return shoot_out_odds.chances(state.shoot_out, viewer)
        match state.phase:
            case Attacking(side):
                return self._outlook(state, viewer).with_threat(side, self._threat(state, viewer).now())
            case Undealt():
                return self._undealt(
                    state.options, state.teams.map(lambda team: team.script and team.script.id)
                )
            case Drafting(pool, None):
                firsts = draft.scripted_first(state) or SIDES
                return Chances.mean(
                    [self.chances(replace(state, phase=Drafting(pool, s)), viewer) for s in firsts]
                )
        return self._outlook(state, viewer).stands

    def luck(self, state: Game, event: Event) -> float:
        if state.shoot_out:
            return shoot_out_odds.luck(state.shoot_out, event)
        if isinstance(event, _IN_AN_ATTACK):
            return for_home(
                event.side,
                self._goals_by_luck(state, event) * self._outlook(state, HINDSIGHT).swing(event.side),
            )
        match event:
            case events.BoostDealt():
                return for_home(event.side, self._luck_of_a_card(state, event))
            case FoulCommitted():
                return self._luck_of_a_card_check(state, event)
            case events.PlayersDealt():
                return (self._after(state, event) - self._after(state, _other_way_round(event))) / 2
            case events.DraftOpened() if event.rolls:
                return (
                    self._after(state, event) - self._after(state, replace(event, side=event.side.opponent))
                ) / 2
        return 0.0

    def values(self, state: Game, side: Side, commands: Sequence[Command]) -> list[float]:
        return [self._value(state, side, command) for command in commands]

    def alternatives(self, state: Game, side: Side, played: Command) -> Sequence[Command]:
        offered = choices.choices(state, side).actions
        if not isinstance(played, SelectLineUp):
            return offered
        forecaster = self._forecaster(state.options.referee)
        squad = replace(forecaster.squad(state, side, state.teams[side].squad), script=None)
        five = forecaster.selector.plan(squad, state.tactic_of(side).id).five
        placed = {Position.GK: five.keeper, **five.outfield}
        return (*offered, SelectLineUp({at: placed[at].id if at in placed else None for at in POSITIONS}))

    def doubt(self, played: Command) -> float:
        return _DOUBT.get(type(played), super().doubt(played))

    def in_words(self, state: Game, side: Side, command: Command) -> str:
        return in_words(self._deck, command)

    def _value(self, game: Game, side: Side, command: Command) -> float:
        viewer = Viewer(side)
        if isinstance(command, NameKickers) and game.shoot_out:
            return shoot_out_odds.value(game.shoot_out, side, command)
        if not isinstance(command, PlayBoost):
            (event,) = flow.decide(game, Move(side, command), Dice(b"", "unrolled"))
            return self.chances(flow.evolve(game, event), viewer).score(side)
        played = flow.evolve(game, events.BoostUsed(side, command.boost))
        attack, threat = expect(Attacking, played.phase), self._threat(played, viewer)
        if isinstance(step := attack.step, Selected):
            goal = threat.before_selection(
                step.selection, white=side is attack.side, red=side is not attack.side
            )
        else:
            step = expect(HeadToHead, step)
            goal = threat.before_roll(step.contest, *attacks.before_reroll(attack.side, step, side))
        return self._outlook(played, viewer).with_threat(attack.side, goal).score(side)

    def _outlook(self, game: Game, viewer: Viewer) -> Outlook:
        """It stays the same through the steps of an attack, and so is worked out once for them all."""
        if isinstance(game.phase, Attacking | BetweenAttacks):
            key = Same(game.teams), game.options, game.half, game.score, game.conduct
            return self._in_play(*key, Viewer(viewer.side, viewer.hindsight))
        return self._forecaster(game.options.referee).outlook(game, viewer)

    def _outlook_in_play(
        self,
        teams: Same[Pair[Team]],
        options: FiveASideOptions,
        half: int,
        score: Pair[int],
        conduct: Conduct,
        viewer: Viewer,
    ) -> Outlook:
        game = Game(self._deck, options, teams.thing, (), (), BetweenAttacks(), half, score, conduct)
        return self._forecaster(options.referee).outlook(game, viewer)

    def _before_the_deal(self, options: FiveASideOptions, scripts: Pair[str | None]) -> Chances:
        game, dice = (
            start(self._deck, options, scripts.map(lambda ai: Seat(SeatKind.AI, ai=ai))),
            Dice(b"", "deals"),
        )
        deals = [draft.deal(game, dice) for _ in range(_SAMPLE_DEALS)]
        deals += [_other_way_round(deal) for deal in deals]
        return Chances.mean([self.chances(flow.evolve(game, deal), HINDSIGHT) for deal in deals])

    def _threat(self, game: Game, viewer: Viewer) -> GoalThreat:
        return GoalThreat(self._forecaster(game.options.referee), game, expect(Attacking, game.phase), viewer)

    def _after(self, game: Game, event: Event) -> float:
        return self.chances(flow.evolve(game, event), HINDSIGHT).score(HOME)

    def _goals_by_luck(self, game: Game, event: Event) -> float:
        threat, after = self._threat(game, HINDSIGHT), self._threat(flow.evolve(game, event), HINDSIGHT)
        match event:
            case events.PlayersSelected():
                return after.now() - threat.before_selection(
                    event, white=bool(event.white_rolls), red=bool(event.red_rolls)
                )
            case events.HeadToHeadRolled():
                step = expect(HeadToHead, expect(Attacking, game.phase).step)
                return after.now() - threat.before_roll(
                    step.contest, *attacks.before_reroll(event.side, step, event.rerolled)
                )
            case events.UnopposedRunRolled():
                return event.through * threat.through(event.player) - threat.now()
        return after.now() - threat.now()

    def _luck_of_a_card(self, game: Game, dealt: events.BoostDealt) -> float:
        side, holdings = dealt.side, self._forecaster(game.options.referee).holdings
        holding, outlook = game.teams[side].boosts, self._outlook(game, HINDSIGHT)
        left = to_come(game, side, game.teams.map(lambda team: team.attacks_left))
        ours, theirs = outlook.swing(side), outlook.swing(side.opponent)

        def worth(card: str) -> float:
            made, stopped = holdings.help(script_of(holding), (*holding.cards, card), 0, left)
            return made * ours + stopped * theirs

        possible = Counter(game.boost_deck)
        return (
            worth(known(dealt.boost))
            - sum(n * worth(card) for card, n in possible.items()) / possible.total()
        )

    def _luck_of_a_card_check(self, game: Game, foul: FoulCommitted) -> float:
        referee, booked = game.deck.referee, foul.player in game.conduct.booked
        card = card_for(referee, foul.side, known(foul.card_roll), booked=booked)
        surprise = bool(card and card.sends_off) - chance_of_sending_off(referee, foul.side, booked=booked)
        sent_off = self._after(flow.evolve(game, foul), CardShown(foul.side, foul.player, Card.RED))
        return surprise * (sent_off - self._after(game, foul))


def _other_way_round(deal: events.PlayersDealt) -> events.PlayersDealt:
    """Each side has the other's players, which is just as likely."""
    return replace(deal, squads=Pair(deal.squads.away, deal.squads.home))


def evaluation_of(deck: Deck) -> FiveASideEvaluation:
    return _evaluation(Same(deck))


@lru_cache(PACKS_REMEMBERED)
def _evaluation(deck: Same[Deck]) -> FiveASideEvaluation:
    return FiveASideEvaluation(deck.thing)
