"""However a match is made to grow, its export verifies. Most of these tests lower the limit, to be quick."""

import json

import pytest
from click.testing import CliRunner

from tests.support.exports import GALEANO, SAMPLES, answer, export_of, fork_of, hosted, stored
from tests.support.signatures import signed
from tests.support.table import ADA, BEN, refused
from touchline.api.cli.main import main
from touchline.domain.audit.export import SIZE_LIMIT, read_export, write_export
from touchline.domain.audit.verification import verify
from touchline.domain.eleven_a_side.model.commands import (
    Condition,
    Marking,
    PlannedOrder,
    SetMarking,
    SetPlan,
)
from touchline.domain.eleven_a_side.model.events import OrderGiven
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.games import CURRENT
from touchline.domain.match.model.commands import Delegate, Resign
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Clock, OnTimeout, Reason
from touchline.domain.match.rules import size
from touchline.domain.match.rules.legality import ORDER_LIMIT
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.packs.vetting import vetted
from touchline.domain.simulation.headless import ai_seat

COACH = ai_seat("coach")
SMALL = 2**14


def printed(longest_ids=False):
    pack = json.loads(ELEVEN_A_SIDE.packs()["printed"].document)
    for player in pack["players"] if longest_ids else ():
        player["id"] = player["id"].ljust(64, "x")
    return pack


def goal_rush(added_per_delay):
    """Charts take a second, nearly every play is a shot, and every shot is a goal."""
    pack = printed(longest_ids=True)
    for chart in pack["charts"].values():
        if "seconds" in chart:
            chart["seconds"] = 1
    always = {"d100": [1, 100], "text": "Always."}
    pack["charts"]["shot"] = {"seconds": 1, "rows": [always | {"result": "goal"}]}
    for formation in pack["formations"].values():
        formation["chart"] = {"seconds": 1, "rows": [always | {"result": "shot"}]}
    pack["numbers"]["basic_roll"].update(normal=1, formation_from=2)
    for option in ("keep", "aggressive_keep", "short_pass", "long_pass", "kill_time"):
        pack["numbers"]["plays"][option]["seconds"] = 5
    pack["numbers"]["time"].update(
        kick_off=5, free_kick=5, added_to_halves=[300, 300], added_per_delay=added_per_delay
    )
    return vetted(pack, CURRENT)


def assert_verifies(table):
    export = export_of(table)
    assert len(export) <= size.EXPORT_LIMIT
    assert verify(read_export(export)).first_mismatch is None


@pytest.fixture
def full(monkeypatch):
    """Makes a match of two people that has no room for its next command."""

    def make(rules, **terms):
        pack = next(iter(rules.packs().values()))
        monkeypatch.setattr(size, "EXPORT_LIMIT", len(pack.document) + SMALL)
        table = hosted(rules, ADA, BEN, **terms)
        with refused("match_too_long"):
            answer(table, 1000)
        return table

    return make


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_record_knows_the_size_of_its_export_however_it_was_made(sample):
    table = sample()
    signature = signed(table).header["signature"]
    assert 0 <= table.record.size - len(write_export(table.record, stored(table), signature)) < 512
    assert MatchRecord.fold(table.record.id, table.rules, table.pack, table.log).size == table.record.size


def test_a_match_between_ais_that_would_be_too_long_is_not_created():
    with pytest.raises(size.TooLong, match=r"past 16 MB.* plays take too little time"):
        hosted(ELEVEN_A_SIDE, COACH, COACH, pack=goal_rush(60))


def test_pack_check_warns_of_it(tmp_path):
    (file := tmp_path / "pack.json").write_bytes(goal_rush(60).document)
    assert "past 16 MB" in CliRunner().invoke(main, ["pack", "check", str(file)]).stderr


def test_one_that_release_1_created_is_verified_on_the_command_line(monkeypatch):
    monkeypatch.setattr(size, "EXPORT_LIMIT", 2**40)
    export = export_of(hosted(ELEVEN_A_SIDE, COACH, COACH, pack=goal_rush(60)))
    monkeypatch.undo()

    assert len(export) > SIZE_LIMIT
    assert CliRunner().invoke(main, ["verify", "-"], input=export).stdout.startswith("Origin unchecked, but")


def test_an_ai_may_give_more_orders_in_a_long_match_than_a_person():
    table = hosted(ELEVEN_A_SIDE, COACH, COACH, pack=goal_rush(25))
    assert sum(order.side is HOME for order in table.events_of(OrderGiven)) > ORDER_LIMIT
    assert_verifies(table)


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
class TestAFullMatch:
    def test_can_be_resigned(self, full, rules):
        table = full(rules)
        table.send(AWAY, Resign())
        assert table.match.result.winner is HOME
        assert_verifies(table)

    @pytest.mark.parametrize(
        ("on_timeout", "reason"),
        [(OnTimeout.FORFEIT, Reason.FORFEIT), (OnTimeout.AUTOPLAY, Reason.ABANDONED)],
    )
    def test_is_ended_by_its_clock(self, full, rules, on_timeout, reason):
        table = full(rules, clock=Clock(60, on_timeout))
        table.wait(61)
        table.do(Play.time_out, next(table.turns()))
        assert table.match.result.reason is reason
        assert_verifies(table)

    def test_can_be_resigned_even_if_release_1_let_it_pass_the_limit(self, full, rules, monkeypatch):
        table = full(rules)
        monkeypatch.setattr(size, "EXPORT_LIMIT", table.record.size // 2)
        table.send(AWAY, Resign())
        assert table.match.result.winner is HOME


def test_a_line_of_forks_stops_at_the_limit(monkeypatch):
    table = hosted(FIVE_A_SIDE, ADA, GALEANO)
    monkeypatch.setattr(size, "EXPORT_LIMIT", table.record.size + SMALL)

    def fork_for_ever(table):
        for number in range(100):
            table.send(HOME, Resign())
            assert_verifies(table)
            table = fork_of(table, len(table.log), ADA, GALEANO, seed=f"fork {number}")

    with refused("match_too_long"):
        fork_for_ever(table)


def test_a_fork_of_a_match_that_is_past_the_limit_is_refused_however_soon_it_would_end(monkeypatch):
    table = hosted(FIVE_A_SIDE, ADA, GALEANO)
    monkeypatch.setattr(size, "ENDING", 2**20)
    monkeypatch.setattr(size, "EXPORT_LIMIT", table.record.size)
    table.send(HOME, Resign())
    with refused("match_too_long"):
        fork_of(table, len(table.log), GALEANO, GALEANO)


def test_the_pack_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(size, "EXPORT_LIMIT", 2**19)
    assert_verifies(hosted(ELEVEN_A_SIDE, COACH, COACH))
    with refused("match_too_long"):
        hosted(ELEVEN_A_SIDE, COACH, COACH, pack=vetted(printed() | {"description": "x" * 2**18}, CURRENT))


def test_a_padded_command_is_refused():
    with refused("command_too_long"):
        hosted(ELEVEN_A_SIDE, ADA, BEN).send(HOME, Delegate(kinds=("challenge",) * 1000))


def test_the_longest_command_that_means_anything_is_accepted():
    pack = printed(longest_ids=True)
    pack["numbers"]["markers"] = 11
    table = hosted(ELEVEN_A_SIDE, ADA, BEN, pack=vetted(pack, CURRENT)).play_until("play")
    teams = table.match.game.teams.map(lambda team: [card.id for card in team.outfielders()])
    order = SetMarking(tuple(map(Marking, teams.home, teams.away)))
    assert table.send(HOME, order)[-1] == OrderGiven(HOME, order)

    plan = SetPlan((PlannedOrder(Condition(120, booked=teams.home[0]), order),) * 20)
    for _ in range(ORDER_LIMIT // 10 - 1):
        table.send(HOME, plan)
    with refused("too_many_orders"):
        table.send(HOME, plan)
    assert table.record.size < size.EXPORT_LIMIT / 4
