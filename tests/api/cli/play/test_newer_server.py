"""The terminal client against a server that says more than it knows."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from touchline.api.cli.main import main
from touchline.api.python import transport
from touchline.api.python.lenient import read_leniently
from touchline.domain.match.model.terms import Clock


def with_new_fields(value):
    """Adds one to every struct, however deep. It goes by the types, since a map's keys are not fields."""
    if isinstance(value, msgspec.Struct):
        written = json.loads(msgspec.json.encode(value))
        fields = [field for field in msgspec.structs.fields(value) if field.encode_name in written]
        parts = {field.encode_name: with_new_fields(getattr(value, field.name)) for field in fields}
        return written | parts | {"novelty": {"of": [1]}}
    if isinstance(value, dict):
        return {key: with_new_fields(item) for key, item in value.items()}
    return [with_new_fields(item) for item in value] if isinstance(value, list | tuple) else value


def from_a_newer_server(content, kind):
    answer = json.loads(msgspec.json.encode(with_new_fields(msgspec.json.decode(content, type=kind))))
    match = answer.get("match", answer)
    if "audit" in match:
        match |= {
            "visibility": "friends",
            "status": "suspended",
            "clock": {"seconds": 9, "on_timeout": "fine"},
        }
        match["seats"]["away"]["kind"] = "robot"
        if match["result"]:
            match["result"]["reason"] = "floodlight_failure"
        if match["decision"]:
            match["decision"]["actions"].insert(0, {"type": "pray"})
        answer["events"] = [{"event": {"type": "PitchInvaded"}}]
    return answer


@pytest.fixture
def play(sqlite_server, tmp_path, monkeypatch):
    """Plays a seeded match, while `alter` changes each answer before it is read."""

    def run(alter, ruleset, *typing):
        def read(content, kind):
            return read_leniently(json.dumps(alter(content, kind)).encode(), kind)

        monkeypatch.setattr(transport, "read_leniently", read)
        return CliRunner().invoke(
            main,
            ["play", ruleset, "--server", sqlite_server.url, "--seed", "newer", "--new"],
            input="".join(f"{line}\n" for line in typing),
            env={"XDG_STATE_HOME": str(tmp_path)},
            catch_exceptions=False,
        )

    return run


@pytest.mark.parametrize(("ruleset", "choices"), [("five-a-side", 12), ("eleven-a-side", 3)])
def test_new_fields_values_and_types_change_nothing_on_the_screen(play, ruleset, choices):
    typing = [*["1"] * choices, "teams", "resign", "y"]
    today = play(lambda content, _: json.loads(content), ruleset, *typing)
    later = play(from_a_newer_server, ruleset, *typing)

    assert (later.exit_code, later.stderr) == (0, "")
    assert "Result · " in later.stdout
    assert later.stdout.rpartition("Match ")[0] == today.stdout.rpartition("Match ")[0]


def test_a_decision_with_no_known_action_asks_for_an_upgrade(play):
    def alter(content, _):
        answer = json.loads(content)
        if "match" in answer:
            answer["match"]["decision"] |= {"kind": "prayer", "actions": [{"type": "pray"}]}
        return answer

    result = play(alter, "five-a-side")
    assert result.exit_code == 2
    assert "cannot answer the decision `prayer`. Upgrade it." in result.stderr


@pytest.mark.parametrize("text", [b'{"new": 1}', b'{"seconds": "9", "new": 1}', b"[]", b"<html>"])
def test_what_is_missing_or_of_another_type_is_still_refused(text):
    with pytest.raises(msgspec.DecodeError):
        read_leniently(text, Clock)
