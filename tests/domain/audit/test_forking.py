import pytest

from tests.support.exports import (
    GALEANO,
    OPEN,
    Forgery,
    against_galeano,
    eleven_a_side,
    five_a_side,
    fork_of,
    fork_of_a_fork,
    hosted,
    id_for,
    parent_of,
)
from tests.support.table import ADA, BEN, refused
from touchline.domain.audit.chain import chained
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.events import CommandAccepted, DecisionOpened, MatchForked
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Status, Visibility
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.simulation.headless import ai_seat

RANDOM = ai_seat("random")


def between_ais():
    return hosted(FIVE_A_SIDE, GALEANO, RANDOM)


def test_the_decision_points_are_where_a_choice_was_awaited():
    table = five_a_side()
    points = parent_of(table).decision_points
    opened = {item.seq for item in table.log if isinstance(item.event, DecisionOpened)}
    before_a_choice = {item.seq - 1 for item in table.log if isinstance(item.event, CommandAccepted)}
    assert opened | before_a_choice <= set(points)
    assert all(match.prompts() and match.status is Status.PLAYING for match in points.values())


@pytest.mark.parametrize("sample", [between_ais, five_a_side, eleven_a_side, fork_of_a_fork])
def test_a_fork_at_any_decision_verifies_alone(sample):
    table = sample()
    points = list(parent_of(table).decision_points)
    for at in points[:: max(1, len(points) // 12)]:
        fork = fork_of(table, at, ADA, RANDOM)
        assert isinstance(fork.events[at], MatchForked)
        assert fork.events[:at] == table.events[:at]
        assert MatchRecord.fold(fork.record.id, fork.rules, fork.pack, fork.log).match.game == fork.match.game
        if not fork.match.result:
            fork.send(HOME, Resign())
        assert Forgery(fork).verdict().findings.parent == table.record.id, at


def test_forks_from_one_point_have_fresh_dice():
    table = between_ais()
    one, other = (fork_of(table, 30, GALEANO, RANDOM, seed=seed) for seed in ("one", "other"))
    at = one.events.index(one.events_of(MatchForked)[0]) + 1
    assert one.events[at:] != other.events[at:]
    assert table.events[at - 1 :] not in (one.events[at:], other.events[at:])


def test_a_fork_waits_for_an_open_seat():
    fork = fork_of(between_ais(), 30, ADA, OPEN)
    assert fork.match.status is Status.WAITING
    fork.do(Play.take_seat, AWAY, "Ben", None)
    assert Forgery(fork.play_on()).caught() is None


def test_a_fork_keeps_its_teams():
    teams = ELEVEN_A_SIDE.teams(eleven_a_side().pack.content)
    table = hosted(ELEVEN_A_SIDE, ai_seat("random", teams[3]), BEN)
    table.do(Play.abandon)
    assert fork_of(table, 1, ADA, BEN).match.seats.home.team == teams[3]
    with refused("team_fixed"):
        fork_of(table, 1, ai_seat("coach", teams[4]), BEN)


def test_a_fork_of_an_unlisted_match_is_unlisted():
    table = hosted(FIVE_A_SIDE, GALEANO, RANDOM, visibility=Visibility.UNLISTED)
    assert fork_of(table, 30, ADA, BEN).match.opening.visibility is Visibility.UNLISTED


def test_between_decisions_there_is_no_fork():
    table = against_galeano()
    goal, _ = Forgery(table).first("GoalScored")
    parent = parent_of(table)
    with refused("not_a_decision"):
        parent.fork(goal, id_for("fork"), Setup(Pair(ADA, BEN), seed_from("fork")), table.now)
    assert parent.nearest(goal) == max(point for point in parent.decision_points if point < goal)
    assert parent.nearest(1) == min(parent.decision_points)


def test_a_match_that_never_started_has_no_decision():
    table = hosted(FIVE_A_SIDE, ADA, OPEN)
    table.send(HOME, Resign())
    with refused("not_a_decision"):
        parent_of(table).nearest(1)


class TestAForgedFork:
    @pytest.fixture
    def forgery(self):
        return Forgery(fork_of(against_galeano(), 60, GALEANO, RANDOM))

    def test_cannot_change_an_input_of_its_parent(self, forgery):
        forgery.log[0]["event"]["seats"]["home"]["name"] = "Mallory"
        assert forgery.rehashed().caught() == (forgery.first("MatchForked")[0], "running_hash")

    def test_cannot_name_another_parent(self, forgery):
        seq, forked = forgery.first("MatchForked")
        forked["parent"] = id_for("another")
        assert forgery.rehashed().caught() == (seq, "running_hash")

    def test_cannot_hide_its_parents_seed(self, forgery):
        seq, forked = forgery.first("MatchForked")
        forked["parent_seed"] = "secret"
        assert forgery.rehashed().caught() == (seq, "commitment")

    def test_cannot_take_fresh_dice_just_before_a_goal(self, forgery):
        parent = Forgery(against_galeano())
        goal, _ = parent.first("GoalScored")
        seq, forked = forgery.first("MatchForked")
        *_, last = chained(forked["parent"], forked["parent_seed"], parent.log[: goal - 1])
        forked["parent_receipt"] = last["receipt"]
        forgery.log[: seq - 1] = parent.log[: goal - 1]
        assert forgery.rehashed().caught() == (goal, "rules")
