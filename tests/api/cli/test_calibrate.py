import json

from click.testing import CliRunner

from touchline.api.cli.data import calibrate
from touchline.api.cli.main import main
from touchline.domain.eleven_a_side.calibration import Target


def run(*arguments):
    return CliRunner().invoke(main, ["calibrate", "--jobs", "1", "--matches", "2", *arguments])


def test_the_table_has_real_ours_and_tolerance_and_a_miss_is_a_negative_verdict():
    result = run()

    assert result.exit_code == 1
    assert all(word in result.stdout for word in ("real", "ours", "tolerance", "24.95", "±1.50", "MISSED"))


def test_only_the_printed_pack_is_excused_the_cards():
    def excused(pack):
        targets = json.loads(run("--pack", pack, "--json").stdout)["targets"]
        return [line["target"] for line in targets if line["met"] is None]

    assert (excused("printed"), excused("calibrated")) == (["Yellow cards", "Red cards"], [])


def test_it_succeeds_when_every_target_is_met(monkeypatch):
    monkeypatch.setattr(calibrate, "TARGETS", [Target("Some fouls", "fouls", 25, 24)])

    assert run().exit_code == 0


def test_an_unknown_pack_is_unusable_input():
    result = run("--pack", "nowhere")

    assert result.exit_code == 2
    assert "printed, calibrated" in result.stderr
