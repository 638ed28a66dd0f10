"""Whatever is done to a competition's export is caught, even with every receipt worked out again."""

import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.archive.contents import unpacked
from tests.domain.audit import outside_checker as outside
from tests.domain.audit.test_tampering import chance, change_something, seeded
from tests.support.competitions import verdict_on
from tests.support.signatures import (
    HOST,
    JWKS,
    KEYS,
    STRANGER,
    ForgedCompetition,
    corrected_league,
    played_out,
)
from touchline.domain.audit.signing import MatchStatement, Signed
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import verify_competition
from touchline.domain.refusals import Malformed, Refusal

PUBLISHED = json.loads(JWKS)["keys"]
LEAGUE = unpacked("competition.v1.league")
"""A `corrected_league`, whose results are the same at every run."""


@pytest.fixture
def file():
    return ForgedCompetition(LEAGUE)


def outside_faults(file, keys=PUBLISHED):
    return [what for _, what in outside.competition_faults(file.header, file.lines(), keys)]


def id_of(match):
    return match[0]["match"]


def test_it_and_each_match_in_it_are_signed_while_it_runs_and_at_its_end():
    early, file = map(ForgedCompetition, corrected_league())
    for each, over in ((early, False), (file.rehashed(), True)):
        found = each.verdict(keys=KEYS).findings
        assert (found.origin, found.signed_with, found.seeds_checked) == ("signed", HOST.public.kid, over)
        assert outside_faults(each) == []
    del file.matches[1][0]["signature"]
    assert (file.caught(), file.caught(keys=KEYS)) == (None, (id_of(file.matches[1]), None, "signature"))


@pytest.mark.parametrize(
    ("count", "terms"), [(5, {"format": "cup"}), (7, {"format": "groups"}), (2, {"legs": 2})]
)
def test_the_outside_checker_follows_every_kind_of_draw_and_both_catch_a_changed_one(count, terms):
    file = ForgedCompetition(played_out(count, **terms))
    assert outside_faults(file, None) == []
    seq, draw = file.first("DrawMade")
    draw["lots"].reverse()
    assert (file.rehashed().caught(), outside_faults(file, None)) == ((None, seq, "rules"), ["draw"])


def test_fixtures_that_the_dice_did_not_draw_are_caught(file):
    seq, draw = file.first("DrawMade")
    first, second, _ = draw["fixtures"]
    first["entrants"], second["entrants"] = second["entrants"], first["entrants"]
    assert (file.rehashed().caught(), outside_faults(file, None)) == ((None, seq, "rules"), ["draw"])


def test_a_draw_from_another_seed_is_caught(file):
    seq, draw = file.first("DrawMade")
    draw["seed"] = "0" * 64
    assert file.rehashed().caught() == (None, seq, "commitment")


@pytest.mark.parametrize("secret", ["0" * 64, None])
def test_a_secret_that_is_wrong_or_kept_back_is_caught(file, secret):
    file.header["secret"] = secret
    assert file.caught() == (None, 1, "commitment")


def test_a_legal_match_whose_seed_the_host_picked_is_caught(monkeypatch):
    monkeypatch.setattr("touchline.service.competitions.processes.derived_seed", lambda *_: "7" * 64)
    file = ForgedCompetition(played_out(2, name="Loaded dice"))
    assert (file.caught(keys=KEYS), outside_faults(file)) == ((id_of(file.matches[0]), 1, "rules"), ["seed"])


def test_a_result_that_is_not_its_matchs_is_caught(file):
    _, reported = file.first("MatchReported")
    reported["report"]["players"].append({"side": "home", "player": "x", "name": "X", "goals": 1})
    assert file.rehashed().unsigned().caught() == (reported["match"], len(file.matches[0]) - 1, "rules")


def test_a_settlement_that_is_not_the_result_is_caught(file):
    seq, settled = file.first("FixtureSettled")
    settled["settlement"]["score"]["home"] += 1
    assert file.rehashed().caught() == (None, seq, "rules")


def test_a_result_changed_inside_its_match_is_caught_there(file):
    last = file.matches[2][-1]
    last["event"]["score"]["home"] += 1
    assert file.rehashed().unsigned().caught() == (id_of(file.matches[2]), last["seq"], "rules")


def test_a_changed_award_is_caught_by_the_rules_or_if_all_is_made_to_fit_by_the_signature(file):
    seq, awarded = file.first("FixtureAwarded")
    awarded["score"] = {"home": 3, "away": 1}
    assert file.rehashed().caught() == (None, seq + 1, "rules")
    file.log[seq]["event"]["settlement"]["score"] = awarded["score"]
    assert file.rehashed().caught() == (None, len(file.log), "rules")
    [sides] = (f["entrants"] for f in file.first("DrawMade")[1]["fixtures"] if f["id"] == awarded["fixture"])
    for row in file.header["table"]:
        row["goals_for"] += row["entrant"] == sides["home"]
        row["goals_against"] += row["entrant"] == sides["away"]
    assert file.caught() == (None, None, "signature")
    assert (file.caught(keys=KEYS), outside_faults(file)) == ((None, None, "signature"), ["signature"])


@pytest.mark.parametrize("bans", [[], [{"player": "feranti", "name": "Bastian Feranti"}] * 3])
def test_a_ban_that_is_dropped_or_made_up_is_caught(bans):
    file = ForgedCompetition(played_out(2, "random", ruleset="eleven-a-side", legs=2, seed="0"))
    seq, assigned = file.first("MatchAssigned", fixture="f2")
    assert assigned["suspended"]["away"]
    assigned["suspended"]["away"] = bans
    assert file.rehashed().caught() == (None, seq, "rules")


@pytest.mark.parametrize(
    "change",
    [
        list.reverse,
        list.pop,
        lambda table: table.append(table[0]),
        lambda table: table[0].update(points=9),
        lambda table: table[0].update(drawn=float(table[0]["drawn"]) + 0.5),
        lambda table: table[-1].update(won=bool(table[-1]["won"])),
    ],
)
def test_a_changed_table_is_caught(file, change):
    change(file.header["table"])
    assert file.caught() == (None, len(file.log), "rules")


@pytest.mark.parametrize(
    "forged", [{"name": "Ada\nSigned by the host"}, {"manager": "\n"}, {"ai": "galeano"}]
)
def test_an_entrant_that_no_server_would_take_is_caught(file, forged):
    file.log[0]["event"]["entrants"][0] |= forged
    assert file.rehashed().caught() == (None, 1, "rules")


@pytest.mark.parametrize(
    ("order", "culprit"),
    [("bacd", "b"), ("acd", "c"), ("aabcd", "a"), ("abcdd", "d"), ("axcd", "x"), ("abcdx", "x")],
)
def test_a_swapped_missing_doubled_or_foreign_match_is_caught(file, order, culprit):
    foreign = ForgedCompetition(played_out(2, legs=2)).matches[0]
    matches = dict(zip("abcdx", [*file.matches, foreign], strict=True))
    file.matches = [matches[letter] for letter in order]
    assert file.caught(keys=KEYS) == (id_of(matches[culprit]), 1, "completeness")
    assert "matches" in outside_faults(file, None)


def test_a_foreign_match_under_the_id_of_its_own_is_caught(file):
    foreign = ForgedCompetition(played_out(2, legs=2)).matches[0]
    foreign[0]["match"] = id_of(file.matches[0])
    file.matches[0] = foreign
    assert file.rehashed().unsigned().caught() == (id_of(foreign), 1, "rules")


def test_a_file_that_is_cut_short_anywhere_is_said_to_be_truncated(file):
    lines = file.file().splitlines(keepends=True)
    log, first = len(file.log), len(file.matches[0])
    for kept in (1, 5, log + 1, log + 2, log + 50, log + 1 + first, len(lines) - 1):
        mismatch = verdict_on(b"".join(lines[:kept])).first_mismatch
        assert (mismatch.check, "truncated" in mismatch.detail) == ("completeness", True), kept
        with pytest.raises(Malformed, match="truncated"):
            verdict_on(b"".join(lines[:kept])[:-9])
    with pytest.raises(Malformed, match="truncated"):
        verdict_on(file.file() + "⚽".encode()[:2])


def test_no_event_can_hide_between_the_log_and_the_matches(file):
    file.log.append(file.log[-1])
    with pytest.raises(Malformed, match="No match's header follows"):
        file.verdict()


@settings(seeded, max_examples=120)
@given(st.sampled_from(("header", "log", "log", "log", "match")), chance)
def test_any_change_is_caught_with_every_receipt_worked_out_again(where, random):
    file = ForgedCompetition(LEAGUE)
    if where == "header":
        field = random.choice(list(file.header))
        change_something(part := {field: file.header[field]}, random)
        file.header |= part
    else:
        change_something(
            random.choice(file.log if where == "log" else random.choice(file.matches)[1:]), random
        )
        with suppress(TypeError, ValueError, KeyError):  # what has lost its shape cannot be hashed
            file.rehashed()
    assume(file.file() != ForgedCompetition(LEAGUE).file())
    with suppress(Refusal):  # what is no export gets no verdict at all
        assert not file.verdict(keys=KEYS).valid


def test_an_earlier_exports_signature_is_a_signed_receipt():
    early, file = map(ForgedCompetition, corrected_league())
    then, now = Signed.read(early.header["signature"]), Signed.read(file.header["signature"])
    assert file.verdict((then,), KEYS).findings.receipt_covers == len(early.log)
    assert "Fetch a later one" in early.verdict((now,), KEYS).first_mismatch.detail

    file.log[0]["event"]["terms"]["name"] = "Summer League"
    receipt = file.rehashed().log[-1]["receipt"]
    file.header["signature"] = HOST.sign(
        type(now.statement)(**outside.signed(now.jws, PUBLISHED) | {"receipt": receipt})
    )
    assert file.verdict((then,), KEYS).first_mismatch.detail.startswith("The host has signed two histories")


def test_a_receipt_may_be_from_one_of_its_matches(file):
    header, *log = file.matches[1]
    id, hash = header["match"], log[4]["receipt"]

    def kept(receipt, key=HOST, match=id):
        return (Signed.read(key.sign(MatchStatement(match, 5, receipt, header["commitment"]))),)

    for receipt in (hash, kept(hash)):
        found = file.verdict(receipt, KEYS).findings
        assert (found.receipt_match, found.receipt_covers) == (id, 5)
    assert "two histories" in file.verdict(kept("0" * 64), KEYS).first_mismatch.detail
    assert file.caught(kept(hash, STRANGER), KEYS) == (id, None, "receipt")
    assert file.caught("0" * 64) == file.caught(kept(hash, match="0" * 32)) == (None, None, "receipt")


def test_only_one_match_is_in_memory_at_a_time(tmp_path):
    def peak(export):
        (path := tmp_path / "league.jsonl").write_bytes(export)
        tracemalloc.start()
        try:
            with path.open("rb") as stream:
                assert verify_competition(CompetitionExport(stream)).valid
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few, many = played_out(2, legs=2), played_out(7, format="groups")
    assert len(many) > 5 * len(few)
    # Only the competition's own log grows. Holding the matches would take several times their bytes.
    assert peak(many) - peak(few) < (len(many) - len(few)) / 2
