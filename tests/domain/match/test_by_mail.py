"""What can be handed in before the opponent arrives, and what becomes of a manager who stays away."""

import pytest
from msgspec.structs import replace

from tests.support.exports import GALEANO, OPEN, Forgery, fork_of, hosted
from tests.support.table import ADA, BEN, refused
from touchline.domain.eleven_a_side.model.commands import (
    CancelOrders,
    ChangeFormation,
    Condition,
    Marking,
    PlannedOrder,
    SetMarking,
    SetPlan,
)
from touchline.domain.eleven_a_side.model.events import OrderGiven
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.football.events import LineUpsRevealed
from touchline.domain.match.model.commands import ENTROPY, AddEntropy, Delegate, Pause, Resign
from touchline.domain.match.model.events import (
    DecisionOpened,
    DecisionsDelegated,
    DecisionTimedOut,
    DiceRolled,
)
from touchline.domain.match.model.secrecy import SPECTATOR
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Clock, OnTimeout, Status
from touchline.domain.match.reporting.scoresheet import statistics_of
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import NotNow

PLAN = SetPlan((PlannedOrder(Condition(minute=30), ChangeFormation("4-2-3-1")),))
MARKING = SetPlan((PlannedOrder(Condition(), SetMarking((Marking("lomander", "ashworth"),))),))


def sheet_of(table, side=HOME):
    return table.rules.choices(table.match.game, side).actions[1]


def posted(**terms):
    """Ada has handed in a sheet, a plan and a delegation, and nobody has joined."""
    table = hosted(ELEVEN_A_SIDE, ADA, OPEN, **terms)
    for command in (sheet := sheet_of(table), PLAN, Delegate()):
        table.send(HOME, command)
    return table, sheet


def join(table, team=None, side=AWAY):
    table.do(Play.take_seat, side, "Ben", None, team)
    return table


class TestBeforeTheOpponentArrives:
    @pytest.mark.parametrize("team", [None, "dunmarrow"])
    def test_a_sheet_a_plan_and_a_delegation_play_the_whole_match(self, team):
        table, sheet = posted()
        assert (table.view().status, table.events_of(DiceRolled)) == (Status.WAITING, [])

        join(table, team).send(AWAY, Delegate())

        assert table.view().status is Status.FINISHED
        assert table.events_of(LineUpsRevealed)[0].lineups.home == sheet.lineup
        assert OrderGiven(HOME, PLAN.orders[0].do, PLAN.orders[0].when) in table.events
        assert [opened.side for opened in table.events_of(DecisionOpened)] == [AWAY]
        assert Forgery(table).caught() is None
        name = "Dunmarrow" if team else "Brackwater"
        assert name in list(table.commentary(SPECTATOR))[-1][2].text
        assert name in statistics_of(table.match, table.events).away.name

    def test_the_joiner_learns_nothing_of_the_sheet_or_the_plan(self):
        other = hosted(ELEVEN_A_SIDE, ADA, OPEN)
        for command in (other.rules.choices(other.match.game, HOME).actions[2], SetPlan(()), Delegate()):
            other.send(HOME, command)

        assert join(posted()[0]).seen_by(AWAY) == join(other).seen_by(AWAY)

    def test_entropy_is_still_asked_for_before_any_die(self):
        table = join(posted(entropy=True)[0])
        assert table.view(HOME).decision.kind == ENTROPY

        table.send(AWAY, AddEntropy("his"))
        table.send(AWAY, Delegate())
        assert table.events_of(DiceRolled) == []

        table.send(HOME, AddEntropy("hers"))
        assert table.view().status is Status.FINISHED

    def test_a_five_a_side_seat_can_delegate_and_ask_for_pauses(self):
        table = hosted(FIVE_A_SIDE, ADA, OPEN)
        table.send(HOME, Delegate(pause=Pause.STOPPAGES))
        join(table).send(AWAY, Delegate())

        assert table.view(HOME).decision.cause == "stoppage"

    def test_a_sheet_is_final(self):
        table, sheet = posted()
        with refused("already_handed_in", NotNow):
            table.send(HOME, sheet)

    @pytest.mark.parametrize("command", [ChangeFormation("4-3-3"), CancelOrders(), AddEntropy("early")])
    def test_nothing_else_is_taken(self, command):
        with refused("not_started", NotNow):
            hosted(ELEVEN_A_SIDE, ADA, OPEN).send(HOME, command)

    def test_the_joiner_cannot_take_away_the_team_that_the_sheet_is_for(self):
        with refused("team_taken"):
            join(posted()[0], "ashcombe")

    def test_he_can_have_the_same_team_if_that_changes_no_player(self):
        table = hosted(ELEVEN_A_SIDE, replace(ADA, team="ashcombe"), OPEN)
        table.send(HOME, sheet_of(table))

        assert join(table, "ashcombe").view().waiting_for == (AWAY,)

    def test_a_plan_can_name_opponents_only_once_their_team_is_known(self):
        table = hosted(ELEVEN_A_SIDE, ADA, OPEN)
        with refused("team_not_chosen"):
            table.send(HOME, MARKING)

        for settled in (join(table), hosted(ELEVEN_A_SIDE, ADA, replace(OPEN, team="brackwater"))):
            settled.send(HOME, MARKING)
            assert settled.view(HOME).state.plans.home == MARKING.orders


def test_a_plan_stays_with_the_old_manager_in_a_fork():
    table = join(posted()[0])
    table.send(AWAY, Resign())

    assert fork_of(table, len(table.log), ADA, BEN).view(HOME).state.plans == Pair((), None)


def miss(table, deadlines=1):
    for _ in range(deadlines):
        table.wait(60)
        table.do(Play.time_out, HOME)
    return table


class TestHandingOver:
    @pytest.fixture
    def table(self):
        return hosted(FIVE_A_SIDE, ADA, GALEANO, clock=Clock(60, hand_over_after=2))

    def test_after_so_many_timeouts_in_a_row_the_stand_in_plays_on(self, table):
        assert miss(table).view().delegations.home is None

        assert miss(table).view().delegations.home.handed_over
        assert (table.view().status, len(table.events_of(DecisionTimedOut))) == (Status.FINISHED, 2)
        assert Forgery(table).caught() is None

    def test_a_command_starts_the_count_again(self, table):
        miss(table).send(HOME, table.actions(HOME)[0])

        assert miss(table).events_of(DecisionsDelegated) == []

    def test_the_seat_can_be_taken_back(self):
        table = miss(hosted(ELEVEN_A_SIDE, ADA, BEN, clock=Clock(60, hand_over_after=1)))
        assert table.view().delegations.home.ai == "coach"

        table.send(HOME, Delegate(()))
        table.send(AWAY, Delegate())
        assert table.view().waiting_for == (HOME,)

    def test_pauses_end_with_it(self, table):
        table.send(HOME, Delegate(pause=Pause.STOPPAGES))

        assert miss(table, 2).view().status is Status.FINISHED

    def test_it_makes_no_sense_with_a_forfeit(self):
        with pytest.raises(ValueError, match="autoplay"):
            Clock(60, OnTimeout.FORFEIT, hand_over_after=2)
