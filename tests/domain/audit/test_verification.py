"""What verifies, and one forgery for each check."""

from hashlib import sha256

import pytest

from tests.support.exports import (
    GALEANO,
    OPEN,
    SAMPLES,
    Forgery,
    against_galeano,
    answer,
    eleven_a_side,
    five_a_side,
    fork_of_a_fork,
    hosted,
)
from tests.support.table import ADA, BEN, refused
from touchline.domain.eleven_a_side.managers.coach.manager import Coach
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.games import CURRENT
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.dice import commitment_to, seed_from
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Clock, OnTimeout
from touchline.domain.match.rules.legality import ORDER_LIMIT
from touchline.domain.match.rules.play import Play
from touchline.domain.simulation.headless import ai_seat

OTHER_SEED = seed_from("another")


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_honest_export_is_valid(sample):
    table = sample()
    verdict = Forgery(table).verdict()
    assert (verdict.valid, verdict.match, verdict.events) == (True, table.record.id, len(table.log))
    assert (verdict.findings.score, verdict.findings.result) == (table.match.score, table.match.result)
    assert verdict.findings.receipt == table.record.receipt


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_a_match_of_any_ai_is_valid(rules):
    for ai in rules.managers(next(iter(rules.packs().values())).content):
        assert Forgery(hosted(rules, ai_seat(ai), ai_seat("random"))).caught() is None, ai


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_every_early_ending_is_valid(rules):
    def timed_out(decisions):
        table = answer(hosted(rules, ADA, BEN, clock=Clock(5, OnTimeout.FORFEIT)), decisions)
        table.wait(5)
        return table, Play.time_out, next(table.turns())

    for table, *ending in (
        (hosted(rules, ADA, OPEN), Play.abandon),
        (hosted(rules, ADA, OPEN), Play.command, HOME, Resign()),
        (answer(hosted(rules), 3), Play.abandon),
        timed_out(0),
        timed_out(3),
    ):
        table.do(*ending)
        assert Forgery(table).caught() is None


def test_the_findings_say_whose_entropy_is_in_the_dice():
    assert Forgery(against_galeano()).verdict().findings.entropy == Pair(False, False)
    assert Forgery(fork_of_a_fork()).verdict().findings.entropy == Pair(True, False)


def test_verifying_never_runs_an_unscripted_ai(monkeypatch):
    forgery = Forgery(eleven_a_side())
    assert forgery.first("CommandAccepted", ai="coach")
    for method in ("answer", "order"):
        monkeypatch.setattr(Coach, method, lambda *_: pytest.fail("the coach was asked"))
    assert forgery.caught() is None


class TestTheSeedPackAndOptions:
    def test_another_seed_does_not_fit_the_commitment(self):
        forgery = Forgery(against_galeano())
        forgery.header["seed"] = forgery.log[0]["event"]["seed"] = OTHER_SEED
        assert forgery.caught() == forgery.rehashed().caught() == (1, "commitment")

    def test_another_seed_with_its_own_commitment_deals_other_cards(self):
        forgery = Forgery(against_galeano())
        for holder in (forgery.header, forgery.log[0]["event"]):
            holder.update(seed=OTHER_SEED, commitment=commitment_to(OTHER_SEED))
        assert forgery.caught() == (1, "running_hash")
        assert forgery.rehashed().caught() == (forgery.first("PlayersDealt")[0], "rules")

    def test_the_hash_must_be_keyed_with_the_seed_that_was_played(self):
        forgery = Forgery(against_galeano())
        forgery.header.update(seed=OTHER_SEED, commitment=commitment_to(OTHER_SEED))
        assert forgery.rehashed().caught() == (1, "commitment")

    def test_another_id_breaks_the_hash_from_the_start(self):
        forgery = Forgery(against_galeano())
        forgery.header["match"] = "0" * 32
        assert forgery.caught() == (1, "running_hash")

    def test_an_option_is_under_the_hash_and_then_under_the_rules(self):
        forgery = Forgery(eleven_a_side())
        options = forgery.log[0]["event"]["options"]
        options["substitutes"] = 3
        assert forgery.caught() == (1, "running_hash")
        options["substitutes"] = 300
        assert forgery.rehashed().caught() == (1, "rules")

    def test_a_pack_with_flaws_is_not_played(self):
        forgery = Forgery(against_galeano())
        del forgery.header["pack"]["players"][3:]
        forgery.log[0]["event"]["pack"] = sha256(canonical(forgery.header["pack"])).hexdigest()
        assert forgery.rehashed().caught() == (1, "pack")

    def test_a_pack_is_built_in_by_its_content_and_not_by_what_the_log_calls_it(self):
        forgery = Forgery(against_galeano())
        assert forgery.verdict().findings.built_in_pack == "standard"
        forgery.header["pack"]["description"] = "Not quite the standard deck."
        forgery.log[0]["event"]["pack"] = sha256(canonical(forgery.header["pack"])).hexdigest()
        assert forgery.rehashed().verdict().findings.built_in_pack is None

    def test_newer_rules_get_no_verdict_unless_the_hash_shows_them_to_be_damage(self):
        forgery = Forgery(against_galeano())
        forgery.log[0]["event"].update(rules_version=99, something_new=True)
        assert forgery.caught() == (1, "running_hash")
        with refused("unknown_rules_version"):
            forgery.rehashed().verdict()


class TestAForgerWhoMakesTheHashFit:
    def test_cannot_give_a_goal_to_the_other_side(self):
        forgery = Forgery(against_galeano())
        seq, goal = forgery.first("GoalScored")
        honest = dict(goal)
        goal["side"] = "home" if goal["side"] == "away" else "away"
        mismatch = forgery.rehashed().verdict().first_mismatch
        assert (mismatch.seq, mismatch.check, mismatch.expected, mismatch.found) == (
            seq,
            "rules",
            honest,
            goal,
        )

    def test_cannot_change_what_galeano_chose(self):
        forgery = Forgery(against_galeano())
        seq, choice = forgery.first("CommandAccepted", ai="galeano")
        drafted = [
            item["event"]["player"] for item in forgery.log if item["event"]["type"] == "PlayerDrafted"
        ]
        choice["command"]["player"] = forgery.log[seq]["event"]["player"] = drafted[-1]
        assert forgery.rehashed().caught() == (seq, "rules")

    def test_cannot_pass_galeanos_choice_off_as_a_persons(self):
        forgery = Forgery(against_galeano())
        seq, choice = forgery.first("CommandAccepted", ai="galeano")
        choice.update(by="person", ai=None, dice=[])
        assert forgery.rehashed().caught() == (seq, "rules")

    @pytest.mark.parametrize("chooser", [{"by": "person", "side": "home"}, {"ai": "random"}])
    @pytest.mark.parametrize(
        "command", [{"type": "draft_player", "player": "nobody"}, {"type": "pass"}, None]
    )
    def test_cannot_make_anyone_choose_what_the_rules_forbid(self, chooser, command):
        forgery = Forgery(hosted(FIVE_A_SIDE, ADA, ai_seat("random")).play_on())
        seq, choice = forgery.first("CommandAccepted", **chooser)
        choice["command"] = command
        assert forgery.rehashed().caught() == (seq, "rules")

    def test_cannot_resign_for_an_ai(self):
        table = hosted(FIVE_A_SIDE, GALEANO, ADA)
        table.send(HOME, Resign())
        assert Forgery(table).caught() == (len(table.log) - 1, "rules")

    @pytest.mark.parametrize("die", [[0, 1], [2**64 + 1, 1], [1000, 0]])
    def test_cannot_give_an_ai_other_dice(self, die):
        forgery = Forgery(five_a_side())
        seq, choice = forgery.first("CommandAccepted", ai="random")
        choice["dice"] = [die]
        assert forgery.rehashed().caught() == (seq, "rules")

    def test_cannot_give_an_ai_more_orders_than_a_person_may_give(self):
        forgery = Forgery(hosted(ELEVEN_A_SIDE, ai_seat("random"), ai_seat("random")))
        seq, given = forgery.first("OrderGiven")
        choice = forgery.log[seq - 2]["event"]
        order = {"type": "change_formation", "formation": "4-4-2"}
        choice.update(command=order, dice=[])
        given["order"] = order
        forgery.log[seq - 2 :] = forgery.log[seq - 2 : seq] * (ORDER_LIMIT + 1)
        assert forgery.rehashed().caught() == (seq - 1 + 2 * ORDER_LIMIT, "rules")

    def test_cannot_time_a_player_out_early(self):
        forgery = Forgery(five_a_side())
        seq, _ = forgery.first("DecisionTimedOut")
        forgery.log[seq - 1]["time"] = forgery.log[seq - 2]["time"]
        assert forgery.rehashed().caught() == (seq, "rules")

    @pytest.mark.parametrize("time", ["2020-01-01T00:00:00Z", "2040-01-01T00:00:00", "9999-12-31T23:59:59Z"])
    def test_cannot_use_a_time_that_no_server_would(self, time):
        forgery = Forgery(five_a_side())
        seq, _ = forgery.first("SeatTaken")
        for envelope in forgery.log[seq - 1 :]:
            envelope["time"] = time
        assert forgery.rehashed().caught() == (seq, "rules")

    def test_cannot_put_control_codes_in_a_name(self):
        forgery = Forgery(five_a_side())
        seq, taken = forgery.first("SeatTaken")
        taken["name"] = "\x1b[2J"
        assert forgery.rehashed().caught() == (seq, "rules")

    def test_cannot_add_to_a_finished_match(self):
        forgery = Forgery(against_galeano())
        forgery.log.append(forgery.log[-1])
        assert forgery.rehashed().caught() == (len(forgery.log), "rules")

    def test_gets_only_a_short_answer_to_a_huge_event(self):
        forgery = Forgery(against_galeano())
        forgery.log[5]["event"] = {"type": "x" * 100_000}
        assert len(canonical(forgery.rehashed().verdict())) < 20_000


class TestAReceipt:
    def test_vouches_for_the_events_up_to_its_own(self):
        table = against_galeano()
        assert Forgery(table).verdict(table.log[29].receipt).findings.receipt_covers == 30

    def test_catches_a_changed_name(self):
        forgery = Forgery(against_galeano())
        forgery.log[0]["event"]["seats"]["home"]["name"] = "Mallory"
        self.assert_only_the_receipt_tells(forgery.rehashed())

    def test_catches_a_changed_time(self):
        forgery = Forgery(against_galeano())
        for envelope in forgery.log:
            envelope["time"] = "2031-01-01T00:00:00Z"
        self.assert_only_the_receipt_tells(forgery.rehashed())

    def test_catches_a_match_played_again_with_other_choices(self):
        again = hosted(FIVE_A_SIDE, ADA, GALEANO, seed="against Galeano").play_on("other choices")
        assert again.log[0] == against_galeano().log[0]
        self.assert_only_the_receipt_tells(Forgery(again))

    def assert_only_the_receipt_tells(self, forgery):
        assert forgery.caught() is None
        assert forgery.caught(against_galeano().record.receipt) == (None, "receipt")


@pytest.mark.parametrize("kept", [0, 1, 50])
def test_a_file_that_ends_between_lines_is_called_truncated(kept):
    forgery = Forgery(against_galeano())
    del forgery.log[kept:]
    assert forgery.caught() == (kept + 1, "completeness")
    assert "truncated" in forgery.verdict().first_mismatch.detail
