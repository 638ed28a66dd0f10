from datetime import timedelta

from tests.support.table import ADA, KICK_OFF, Table, refused
from touchline.domain.five_a_side.model.commands import TACTIC
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import AddEntropy, Delegate
from touchline.domain.match.model.events import By, DecisionTimedOut, DiceRolled
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Clock, OnTimeout, Reason, Result
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import NotNow
from touchline.domain.simulation.headless import ai_seat

MINUTE = Clock(60)


def against_galeano(clock=MINUTE, **terms):
    return Table(FIVE_A_SIDE, ADA, ai_seat("galeano"), clock=clock, **terms)


def run_out(table, side=HOME, seconds=60):
    table.wait(seconds)
    return table.do(Play.time_out, side)


def test_each_decision_has_the_whole_allowance_from_when_it_opens():
    table = against_galeano()
    assert table.view(HOME).decision.deadline == KICK_OFF + timedelta(seconds=60)

    table.wait(45)
    table.send(HOME, table.actions(HOME)[0])
    assert table.view(HOME).decision.deadline == KICK_OFF + timedelta(seconds=105)


def test_neither_an_aside_nor_the_other_sides_answer_buys_time():
    table = Table(FIVE_A_SIDE, clock=MINUTE).play_until(TACTIC)
    table.wait(59)
    table.send(HOME, Delegate(()))
    table.send(AWAY, table.actions(AWAY)[0])

    assert table.view(HOME).decision.deadline == KICK_OFF + timedelta(seconds=60)


def test_a_second_early_is_not_overdue():
    with refused("not_overdue", NotNow):
        run_out(against_galeano(), seconds=59)


def test_a_side_with_no_decision_or_no_clock_is_never_overdue():
    with refused("not_overdue", NotNow):
        run_out(against_galeano(), AWAY)
    with refused("not_overdue", NotNow):
        run_out(against_galeano(clock=None), seconds=10**6)


def test_at_the_deadline_the_stand_in_answers_that_one_decision():
    table = against_galeano()
    timed_out, answer, *_ = run_out(table)

    assert timed_out == DecisionTimedOut(HOME, 1)
    assert (answer.by, answer.ai, answer.decision) == (By.CLOCK, "galeano", 1)
    assert table.view(HOME).decision.id == 2


def test_a_forfeit_clock_loses_the_match():
    table = against_galeano(Clock(60, OnTimeout.FORFEIT))
    run_out(table)

    assert table.view().result == Result(AWAY, Reason.FORFEIT)


def test_entropy_that_does_not_come_in_time_is_empty():
    answer = run_out(against_galeano(entropy=True))[1]

    assert (answer.by, answer.ai, answer.command) == (By.CLOCK, None, AddEntropy(""))


def test_a_match_left_to_the_clock_has_the_dice_of_one_where_the_same_choices_were_sent():
    absent, present = against_galeano(), against_galeano()
    for side in absent.turns():
        present.send(side, run_out(absent, side)[1].command)

    assert absent.events_of(DiceRolled) == present.events_of(DiceRolled)
    assert absent.view().result == present.view().result
    assert absent.view().result.reason is Reason.FULL_TIME
