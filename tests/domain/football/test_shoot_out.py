"""The shoot-out that both games share. A story gives the kicks in turn: `x` is scored, and `.` is not."""

import pytest

from tests.support.dice import ScriptedDice
from tests.support.exports import Forgery, at_the_spot, cup_tie, fork_of, hosted
from tests.support.table import refused
from touchline.domain.football import shoot_out
from touchline.domain.football.events import GoalScored, Kicker, KickResult, ShootOutKickTaken
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.games import CURRENT
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.events import DecisionOpened, DecisionsDelegated
from touchline.domain.match.model.secrecy import SPECTATOR
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.model.terms import Reason, Result
from touchline.domain.match.reporting.scoresheet import statistics_of
from touchline.domain.rating.judging import MatchJudged, judge
from touchline.domain.simulation.headless import ai_seat


def lined_up(home=11, away=11, toss=1):
    """Home's kickers are `h1`, `h2`, …, the surest first."""

    def kickers(side):
        return [Kicker(f"{side[0]}{n}", 9000 - n) for n in range(Pair(home, away)[side], 0, -1)]

    return shoot_out.evolve(None, shoot_out.start(kickers, ScriptedDice(toss)))


def played(story, **terms):
    state = lined_up(**terms)
    for side in SIDES:
        order = shoot_out.choices(state, side).actions[0].players
        state = shoot_out.evolve(state, shoot_out.name_order(state, side, order))
    for mark in story.replace(" ", ""):
        assert state.result is None
        result = KickResult.SCORED if mark == "x" else KickResult.SAVED

        def kick(side, player, result=result):
            return ShootOutKickTaken(side, player, "keeper", (), result)

        state = shoot_out.evolve(state, shoot_out.advance(state, kick, ScriptedDice()))
    return state


@pytest.mark.parametrize(("toss", "kickers"), [(3, ["h1", "a1", "h2"]), (4, ["a1", "h1", "a2"])])
def test_a_die_says_who_starts_and_the_sides_kick_in_turn(toss, kickers):
    assert [kick.player for kick in played("xx x", toss=toss).kicks] == kickers


@pytest.mark.parametrize(
    ("story", "winner", "score"),
    [
        ("x. x. x.", HOME, (3, 0)),
        (".x .x .x", AWAY, (0, 3)),
        ("xx x. x. x", HOME, (4, 1)),
        ("xx xx xx .x .", AWAY, (3, 4)),
        ("xx xx xx xx x.", HOME, (5, 4)),
        ("xx xx xx xx xx x.", HOME, (6, 5)),
        (".. .. .. .. .. .. xx .x", AWAY, (1, 2)),
    ],
)
def test_it_ends_as_soon_as_a_side_cannot_catch_up(story, winner, score):
    assert played(story).result == Result(winner, Reason.FULL_TIME, shoot_out=Pair(*score))


def test_the_larger_side_drops_players_and_nobody_kicks_twice_until_all_have():
    kicks = played("xx" * 10, home=11, away=9).kicks

    assert [kick.player for kick in kicks[::2]] == [*(f"h{n}" for n in range(1, 10)), "h1"]


@pytest.mark.parametrize(("face", "winner"), [(3, HOME), (4, AWAY)])
def test_after_thirty_kicks_each_a_die_decides(face, winner):
    state = played("xx" * 30)
    assert state.result is None

    state = shoot_out.evolve(state, shoot_out.advance(state, None, ScriptedDice(face)))
    assert state.result == Result(winner, Reason.FULL_TIME, shoot_out=Pair(30, 30))


@pytest.mark.parametrize(
    ("players", "code"),
    [
        ("h1 h2 a3", "cannot_kick"),
        ("h1 h2 h2", "player_named_twice"),
        ("h1 h2", "wrong_number_of_kickers"),
        ("h1 h2 h3 h4", "wrong_number_of_kickers"),
    ],
)
def test_an_order_names_each_of_so_many_eligible_players_once(players, code):
    with refused(code):
        shoot_out.name_order(lined_up(home=4, away=3), HOME, tuple(players.split()))


def test_ratings_count_it_as_a_win():
    ties = (
        hosted(CURRENT["five-a-side"], seed=f"tie {n}", options={"tiebreak": "penalties"}) for n in range(50)
    )
    match = next(table.match for table in ties if table.play_on().match.result.shoot_out)

    assert judge(match, match) == MatchJudged(None, match.game.shoot_out.winner)


@pytest.mark.parametrize("game", CURRENT)
class TestInBothGames:
    def test_its_goals_count_for_neither_the_score_nor_the_scorers(self, game):
        table = cup_tie(game)
        result, statistics = table.view().result, statistics_of(table.match, table.events)

        assert table.match.score == Pair(*[len(table.events_of(GoalScored)) // 2] * 2)
        assert result.reason is Reason.FULL_TIME
        assert result.shoot_out[result.winner] > result.shoot_out[result.winner.opponent]
        assert statistics.home.totals["goals"] == table.match.score.home
        assert statistics.home.totals["shoot_out_goals"] == result.shoot_out.home
        assert "on penalties" in list(table.commentary(SPECTATOR))[-1][2].text
        assert Forgery(table).verdict().findings.result == result

    def test_play_pauses_at_its_start_and_after_each_kick_but_the_last(self, game):
        table = cup_tie(game)
        causes = [opened.cause for opened in table.events_of(DecisionOpened)]

        assert causes.count("shoot_out") == 1
        assert causes.count("kick") == len(table.events_of(ShootOutKickTaken)) - 1

    def test_every_ai_can_take_it_over_in_a_fork(self, game):
        table, at = cup_tie(game), len(at_the_spot(game).log)
        for ai in table.match.managers:
            fork = fork_of(table, at, ai_seat(ai), ai_seat("random"))

            assert fork.match.result.shoot_out
        assert Forgery(fork).caught() is None

    @pytest.mark.parametrize("tiebreak", ["none", "penalties"])
    def test_only_a_match_that_has_a_tiebreak_delegates_its_kicks(self, game, tiebreak):
        table = hosted(CURRENT[game], options={"tiebreak": tiebreak})
        table.send(HOME, Delegate())

        assert table.view().options["tiebreak"] == tiebreak
        assert table.events[0].options["tiebreak"] == tiebreak
        assert (KICKING_ORDER in table.events_of(DecisionsDelegated)[0].kinds) is (tiebreak != "none")
