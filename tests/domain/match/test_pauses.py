"""A manager who has delegated can have play wait for him."""

from functools import cache
from itertools import pairwise

import pytest

from tests.support.exports import Forgery, fork_of, hosted
from tests.support.table import ADA, BEN, refused
from touchline.domain.eleven_a_side.model.commands import PLAY, Substitute
from touchline.domain.eleven_a_side.model.events import (
    FreeKickAwarded,
    InjuryChecked,
    KickedOff,
    OffsideCalled,
    SubstitutionMade,
)
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.model.events import AttackEnded, AttackStarted
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.football.events import CardShown, FoulCommitted, GoalScored, HalfEnded
from touchline.domain.games import CURRENT
from touchline.domain.match.model.commands import CONTINUE, ORDERS, Continue, Delegate, Pause
from touchline.domain.match.model.events import By, CommandAccepted, DecisionOpened, DiceRolled, MatchEvent
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.model.terms import Clock, OnTimeout, Status
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import NotNow
from touchline.domain.simulation.headless import ai_seat

ALL_BUT_ORDERS = tuple(kind for kind in ELEVEN_A_SIDE.delegable if kind != ORDERS)


def watching(rules=ELEVEN_A_SIDE, pause=Pause.STOPPAGES, kinds=None, seed="bench", **terms):
    table = hosted(rules, ADA, ai_seat("random"), seed=seed, **terms)
    table.send(HOME, Delegate(kinds, pause=pause))
    return table


@cache
def watched(game, pause):
    """The finished match, and the manager's view at each pause."""
    table, views = watching(CURRENT[game], pause), []
    for side in table.turns():
        views.append(table.view(side))
        table.send(side, Continue())
    return table, views


def play_of(table):
    """The game's events, and every die."""
    dice = [roll for event in table.events_of(DiceRolled) for roll in event.dice]
    return [event for event in table.events if not isinstance(event, MatchEvent)], dice


def is_paused_after(table, index):
    """Whether a pause comes before the ball is next played."""
    played = (KickedOff, FreeKickAwarded, AttackStarted, DecisionOpened)
    return isinstance(next((e for e in table.events[index:] if isinstance(e, played)), None), DecisionOpened)


@pytest.mark.parametrize("game", CURRENT)
@pytest.mark.parametrize("pause", Pause)
class TestInBothGames:
    def test_pauses_never_shift_the_dice(self, game, pause):
        table, views = watched(game, pause)

        assert {view.decision.kind for view in views} == {CONTINUE}
        assert play_of(table) == play_of(watching(CURRENT[game], pause=None))

    def test_play_waits_at_each_goal_and_card_and_at_half_time(self, game, pause):
        table, views = watched(game, pause)
        key = [
            index
            for index, event in enumerate(table.events)
            if isinstance(event, (GoalScored, CardShown))
            or (isinstance(event, InjuryChecked) and event.must_leave)
        ]
        causes = [view.decision.cause for view in views]

        assert key
        assert all(is_paused_after(table, index) for index in key)
        assert (causes.count("goal"), causes.count("half_time")) == (len(table.events_of(GoalScored)), 1)

    def test_continuing_is_no_decision_of_the_game(self, game, pause):
        paused, unpaused = watched(game, pause)[0].match, watching(CURRENT[game], pause=None).match

        assert (paused.played, paused.stood_in, paused.orders_sent) == (
            Pair(0, 0),
            unpaused.stood_in,
            Pair(1, 0),
        )


@pytest.mark.parametrize(
    ("game", "stoppages"),
    [("eleven-a-side", (FoulCommitted, OffsideCalled)), ("five-a-side", (FoulCommitted, AttackEnded))],
)
def test_only_stoppages_pauses_at_every_one(game, stoppages):
    def paused(pause):
        table, _ = watched(game, pause)
        return {is_paused_after(table, n) for n, e in enumerate(table.events) if isinstance(e, stoppages)}

    assert paused(Pause.STOPPAGES) == {True}
    assert False in paused(Pause.KEY_MOMENTS)


def test_key_moments_are_never_more_than_ten_minutes_apart():
    table, views = watched("eleven-a-side", Pause.KEY_MOMENTS)
    clocks = [*(view.state.clock for view in views), table.view().state.clock]
    for half in (1, 2):
        times = [0, *(clock.seconds for clock in clocks if clock.half == half)]

        assert times[-1] >= 45 * 60
        assert max(later - earlier for earlier, later in pairwise(times)) <= 10 * 60


def test_at_a_pause_the_log_ends_with_what_caused_it():
    table, views = watched("eleven-a-side", Pause.KEY_MOMENTS)
    causes = {"goal": GoalScored, "card": CardShown, "half_time": HalfEnded}
    for view in (view for view in views if view.decision.cause in causes):
        *before, last = (event for event in table.events[: view.version] if not isinstance(event, MatchEvent))
        if isinstance(last, InjuryChecked):  # A challenge's card and its injury check are one step.
            last = before[-1]

        assert isinstance(last, causes[view.decision.cause])


@pytest.mark.parametrize("cause", ["stoppage", "goal", "half_time"])
def test_a_substitution_ordered_at_a_pause_is_made_before_the_ball_is_played(cause):
    table = watching(kinds=ALL_BUT_ORDERS)
    while (view := table.view(HOME)).decision.cause != cause:
        table.send(HOME, Continue())
    team = view.state.teams.home
    order = Substitute(team.lineup[10].id, team.bench[-1].id)

    table.send(HOME, order)
    assert table.view(HOME).decision == view.decision

    events = table.send(HOME, Continue())
    first = next(e for e in events if hasattr(e, "seconds") or getattr(e, "player_on", "") == order.player_on)
    assert isinstance(first, SubstitutionMade)


def test_taking_the_plays_back_ends_the_pause_and_gives_the_very_next_play():
    table = watching()
    pause = table.view(HOME).decision.id

    accepted, *events = table.send(HOME, Delegate(()))

    assert accepted.decision == pause
    assert not [event for event in events if isinstance(event, CommandAccepted) and event.side is HOME]
    assert table.view(HOME).decision.kind in ELEVEN_A_SIDE.answers
    assert table.match.orders_sent.home == 2


def test_a_delegation_without_pauses_plays_the_match_out():
    table = watching(FIVE_A_SIDE)
    table.send(HOME, Delegate())

    assert table.view().status is Status.FINISHED


def test_a_delegation_that_still_pauses_leaves_play_where_it_is():
    table = watching()
    decision = table.view(HOME).decision
    table.send(HOME, Delegate((), pause=Pause.KEY_MOMENTS))

    assert table.view(HOME).decision == decision
    assert table.view().delegations.home.pause is Pause.KEY_MOMENTS


def test_a_pause_takes_only_continue_and_continue_answers_only_a_pause():
    table = hosted(ELEVEN_A_SIDE, ADA, ai_seat("coach")).play_until(PLAY)
    play = table.match.choices(HOME, PLAY).actions[0]
    with refused("wrong_decision", NotNow):
        table.send(HOME, Continue())
    table.send(HOME, Delegate(pause=Pause.STOPPAGES))
    with refused("wrong_decision", NotNow):
        table.send(HOME, play)


def test_when_both_pause_play_waits_for_both():
    table = hosted(ELEVEN_A_SIDE, ADA, BEN)
    for side in SIDES:
        table.send(side, Delegate(pause=Pause.STOPPAGES))
    game = table.match.game
    assert table.view().waiting_for == SIDES

    table.send(AWAY, Continue())
    assert (table.view().waiting_for, table.match.game) == ((HOME,), game)

    table.send(HOME, Continue())
    assert table.match.game.clock.seconds > game.clock.seconds


@pytest.mark.parametrize("on_timeout", OnTimeout)
def test_a_timeout_at_a_pause_just_continues(on_timeout):
    table = watching(clock=Clock(30, on_timeout))
    by_hand = table.branch()
    by_hand.send(HOME, Continue())
    table.wait(30)

    _, answer, *_ = table.do(Play.time_out, HOME)

    assert (answer.by, answer.ai, answer.command) == (By.CLOCK, None, Continue())
    assert (table.match.game, table.match.result) == (by_hand.match.game, None)


def test_a_fork_from_a_pause_plays_on_without_pauses_and_verifies():
    table, views = watched("five-a-side", Pause.STOPPAGES)
    for at in (views[2].version - 1, views[2].version):
        fork = fork_of(table, at, ADA, ai_seat("galeano")).play_on()

        assert CONTINUE not in {event.kind for event in fork.events[at:] if isinstance(event, DecisionOpened)}
        assert Forgery(fork).caught() is None
