import json

import pytest
from click.testing import CliRunner

from tests.support.exports import AWKWARD_NAME, SAMPLES, Forgery, against_galeano, export_of, five_a_side
from touchline.api.cli.main import main
from touchline.domain.audit.export import SIZE_LIMIT
from touchline.domain.football.events import GoalScored
from touchline.domain.match.model.events import DecisionOpened


def run(command, export, *flags):
    return CliRunner().invoke(main, [command, "-", *map(str, flags)], input=export, catch_exceptions=False)


def with_a_stolen_goal():
    forgery = Forgery(against_galeano())
    seq, goal = forgery.first("GoalScored")
    goal["player"] = "\x9b2J[bold]"
    return seq, forgery.rehashed().file()


def test_verify_says_what_is_proved_and_what_is_not():
    result = run("verify", export_of(against_galeano()))
    assert result.exit_code == 0
    assert result.stdout.startswith(f"Origin unchecked, but legal: all {len(against_galeano().log)} events")
    assert "--receipt" in result.stdout
    assert "the host could have picked the seed" in result.stdout


def test_verify_says_how_far_a_receipt_reaches():
    table = five_a_side()
    result = run("verify", export_of(table), "--receipt", f" {table.log[19].receipt.upper()}")
    assert "vouches for events 1 to 20," in result.stdout
    assert "Entropy from home and away" in result.stdout


def test_verify_refuses_a_receipt_from_another_match_and_one_that_is_no_receipt():
    export = export_of(five_a_side())
    result = run("verify", export, "--receipt", against_galeano().record.receipt, "--json")
    assert (result.exit_code, json.loads(result.stdout)["first_mismatch"]["check"]) == (1, "receipt")
    assert run("verify", export, "--receipt", "abc").exit_code == 2


def test_verify_names_the_first_event_that_differs_and_keeps_its_text_harmless():
    seq, export = with_a_stolen_goal()
    result = run("verify", export)
    first, expected, found = result.stdout.splitlines()
    assert result.exit_code == 1
    assert first.startswith(f"Invalid at event {seq}.")
    assert against_galeano().events[seq - 1].player in expected
    assert "\\x9b2J[bold]" in found
    assert (
        json.loads(run("verify", export, "--json").stdout)["first_mismatch"]["found"]["player"][0] == "\x9b"
    )
    assert "\x9b" not in run("verify", export, "--json").stdout


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_an_unusable_file_is_one_message_and_exit_2(command, tmp_path):
    (tmp_path / "cut").write_bytes(export_of(five_a_side())[:-20])
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(SIZE_LIMIT + 1)
    for name, cause in {
        "cut": "truncated",
        "huge": "16 MB",
        "absent": "No such file",
        ".": "directory",
    }.items():
        result = CliRunner().invoke(main, [command, str(tmp_path / name)], catch_exceptions=False)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert cause in result.stderr


def test_replay_tells_every_goal_under_its_seq():
    table = five_a_side()
    result = run("replay", export_of(table))
    told = [int(line.split()[0]) for line in result.stdout.splitlines() if "Goal!" in line]
    assert told == [item.seq for item in table.log if isinstance(item.event, GoalScored)] != []
    assert AWKWARD_NAME in result.stdout


@pytest.mark.parametrize("sample", SAMPLES)
def test_replay_shows_the_position_at_an_event(sample):
    table = sample()
    export = export_of(table)
    opened = [item for item in table.log if isinstance(item.event, DecisionOpened)][-1]
    shown = run("replay", export, "--at", opened.seq).stdout
    assert f"After event {opened.seq} of {len(table.log)}" in shown
    assert f"is to decide: {opened.event.kind}" in shown
    assert shown.count("line-up    GK ") == 2
    assert "After event 1 of" in run("replay", export, "--at", 1).stdout
    view = json.loads(run("replay", export, "--at", opened.seq, "--json").stdout)
    assert (view["version"], view["audit"]["receipt"]) == (opened.seq, opened.receipt)


@pytest.mark.parametrize("at", [0, -1, 10**6])
def test_replay_refuses_an_event_that_the_match_does_not_have(at):
    result = run("replay", export_of(five_a_side()), "--at", at)
    assert result.exit_code == 2
    assert f"from 1 to {len(five_a_side().log)}" in result.stderr


def test_replay_tells_an_invalid_match_only_as_far_as_it_is_sound():
    seq, export = with_a_stolen_goal()
    result = run("replay", export)
    assert result.exit_code == 1
    assert 1 < int(result.stdout.splitlines()[-1].split()[0]) < seq
    assert f"Invalid at event {seq}" in result.stderr
    beyond = run("replay", export, "--at", seq)
    assert (beyond.exit_code, beyond.stdout) == (1, "")
