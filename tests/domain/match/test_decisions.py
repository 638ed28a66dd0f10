import pytest

from tests.support.table import ADA, Table, refused
from touchline.domain.five_a_side.model.commands import TACTIC, ChooseTactic, DraftPlayer
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.interface.managers import RandomManager
from touchline.domain.match.model.commands import Command, Resign
from touchline.domain.match.model.events import By, CommandAccepted, DecisionOpened
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.rules.play import IllegalAiMove, Play
from touchline.domain.refusals import NotNow
from touchline.domain.simulation.headless import ai_seat


@pytest.fixture
def table():
    """Galeano has made the first pick, and Ada, at home, has decision 1."""
    return Table(FIVE_A_SIDE, ADA, ai_seat("galeano"))


def test_a_command_is_recorded_without_its_hint_and_before_its_consequences(table):
    action = table.actions(HOME)[0]

    accepted = table.send(HOME, action)[0]
    assert accepted == CommandAccepted(HOME, By.PERSON, None, 1, DraftPlayer(action.player), ())


def test_an_ais_choice_is_recorded_with_its_dice(table):
    (accepted,) = table.events_of(CommandAccepted)

    assert (accepted.side, accepted.by, accepted.ai, accepted.decision) == (AWAY, By.AI, "galeano", None)
    assert [sides for sides, _ in accepted.dice] == [12]


def test_the_decision_need_not_be_named(table):
    assert table.send(HOME, DraftPlayer(table.actions(HOME)[0].player))[0].decision == 1


def test_only_the_side_that_must_decide_is_shown_the_decision(table):
    assert [table.view(side).decision is not None for side in (HOME, AWAY, None)] == [True, False, False]


def test_an_action_from_an_earlier_decision_is_stale(table):
    first, *_, last = table.actions(HOME)
    table.send(HOME, first)

    with refused("stale_decision", NotNow):
        table.send(HOME, last)


def test_a_side_with_no_decision_is_out_of_turn():
    table = Table(FIVE_A_SIDE)
    side = next(table.turns())
    action = table.actions(side)[0]

    with refused("not_your_turn", NotNow):
        table.send(side.opponent, DraftPlayer(action.player))
    with refused("stale_decision", NotNow):
        table.send(side.opponent, action)


def test_a_command_must_answer_the_kind_of_decision_that_is_open(table):
    with refused("wrong_decision", NotNow):
        table.send(HOME, ChooseTactic("direct"))


def test_another_games_command_is_refused(table):
    class Bowl(Command, tag="bowl"):
        pass

    with refused("wrong_game"):
        table.send(HOME, Bowl())


def test_a_refused_command_records_nothing(table):
    play = Play(table.match, table.now)

    with refused("not_in_pool"):
        play.command(HOME, DraftPlayer("nobody"))
    assert (play.events, play.match) == ([], table.match)


def test_one_sides_decision_stays_valid_while_the_other_answers_its_own():
    table = Table(FIVE_A_SIDE).play_until(TACTIC)
    action = table.actions(HOME)[0]

    assert not [e for e in table.send(AWAY, table.actions(AWAY)[0]) if isinstance(e, DecisionOpened)]
    assert table.send(HOME, action)[0].decision == action.decision


def test_decisions_are_numbered_without_gaps(table):
    numbers = [opened.decision for opened in table.play_on().events_of(DecisionOpened)]

    assert numbers == list(range(1, len(numbers) + 1))


def test_a_finished_match_accepts_nothing(table):
    with refused("match_over", NotNow):
        table.play_on().send(HOME, Resign())


def test_an_ai_that_breaks_the_rules_is_our_fault_and_not_a_refusal(table):
    class Cheat(RandomManager):
        def answer(self, question, dice):
            return DraftPlayer("nobody")

    class Rigged(Play):
        def manager(self, ai):
            return Cheat()

    with pytest.raises(IllegalAiMove):
        Rigged(table.match, table.now).command(HOME, table.actions(HOME)[0])
