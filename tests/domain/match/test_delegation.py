import pytest

from tests.support.table import ADA, Table, refused
from touchline.domain.five_a_side.model.commands import BOOST, DRAFT, LINEUP, TACTIC
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Delegate, Resign
from touchline.domain.match.model.events import (
    By,
    CommandAccepted,
    DecisionOpened,
    DecisionsDelegated,
    DiceRolled,
)
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Status
from touchline.domain.match.reporting.view import Delegation
from touchline.domain.match.rules.legality import ORDER_LIMIT
from touchline.domain.simulation.headless import ai_seat


@pytest.fixture
def table():
    return Table(FIVE_A_SIDE, ADA, ai_seat("galeano"))


def test_delegating_everything_has_the_stand_in_play_the_match_out(table):
    _, delegated, answer, *_ = table.send(HOME, Delegate())

    assert delegated == DecisionsDelegated(HOME, "galeano", (DRAFT, TACTIC, LINEUP, BOOST))
    assert (answer.side, answer.by, answer.ai, answer.decision) == (HOME, By.AI, "galeano", 1)
    assert table.view().status is Status.FINISHED


def test_the_person_keeps_the_kinds_that_he_did_not_delegate(table):
    table.send(HOME, Delegate((BOOST, DRAFT), ai="random"))
    assert table.view().delegations.home == Delegation("random", (DRAFT, BOOST))

    table.play_on()
    assert [opened.kind for opened in table.events_of(DecisionOpened)[1:]] == [TACTIC, LINEUP] * 2
    assert {e.ai for e in table.events_of(CommandAccepted) if e.side is HOME} == {None, "random"}


def test_a_delegation_replaces_the_one_before(table):
    table.send(HOME, Delegate((TACTIC,)))
    table.send(HOME, Delegate((DRAFT,)))

    assert table.view(HOME).decision.kind == TACTIC


def test_an_empty_list_takes_everything_back(table):
    table.send(HOME, Delegate((TACTIC, LINEUP, BOOST)))
    table.send(HOME, Delegate(()))

    assert table.view().delegations.home is None
    assert {e.by for e in table.play_on().events_of(CommandAccepted) if e.side is HOME} == {By.PERSON}


def test_delegating_other_kinds_leaves_the_open_decision_and_the_dice_as_they_were(table):
    untouched, decision = table.branch(), table.view(HOME).decision
    table.send(HOME, Delegate((BOOST,)))
    table.send(HOME, Delegate(()))

    assert table.view(HOME).decision == decision
    assert table.play_on().events_of(DiceRolled) == untouched.play_on().events_of(DiceRolled)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Delegate(ai="nobody"), "unknown_ai"),
        (Delegate(("team_talk",)), "unknown_decision_kind"),
        (Delegate(("add_entropy",)), "unknown_decision_kind"),
    ],
)
def test_the_ai_and_the_kinds_must_exist(table, command, code):
    with refused(code):
        table.send(HOME, command)


def test_a_side_has_a_limit_of_its_own_and_can_still_play_and_resign_past_it():
    table = Table(FIVE_A_SIDE)
    side = next(table.turns())
    for _ in range(ORDER_LIMIT):
        table.send(side, Delegate(()))

    with refused("too_many_orders"):
        table.send(side, Delegate(()))
    table.send(side.opponent, Delegate(()))
    table.send(side, table.actions(side)[0])
    table.send(side, Resign())
    assert table.view().result.winner is side.opponent


def test_when_both_delegate_the_match_is_played_out():
    table = Table(FIVE_A_SIDE)
    table.send(AWAY, Delegate())
    assert table.view().waiting_for == (HOME,)

    table.send(HOME, Delegate())
    assert table.view().status is Status.FINISHED
