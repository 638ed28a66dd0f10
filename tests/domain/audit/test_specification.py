"""docs/export-format.md, a checker that follows it, and Touchline agree."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.domain.audit import outside_checker as outside
from tests.support.exports import SAMPLES, Forgery, export_of, five_a_side, fork_of_a_fork
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.dice import Dice, commitment_to, dice_key, seed_from
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.rules.record import next_receipt

PAGE = (Path(__file__).parents[3] / "docs" / "export-format.md").read_text(encoding="utf-8")
SEED, COMMITMENT, KEY, X, D12, D100, D6, MATCH, LINK, RECEIPT = re.findall(
    r"\| `([^`]+)` \|$", PAGE.partition("## Test vectors")[2], re.MULTILINE
)


def cup():
    cup = outside.Cup(SEED)
    cup.entropy["home"] = "añejo"
    return cup


def test_the_vectors_of_the_seed_and_the_key():
    assert seed_from("touchline") == SEED
    assert commitment_to(SEED) == outside.commitment(SEED) == COMMITMENT
    assert dice_key(SEED, Pair("añejo", None)).hex() == cup().key().hex() == KEY
    assert cup().number("play", 0) == int(X)


@pytest.mark.parametrize(
    ("stream", "sides", "faces"), [("play", 12, D12), ("play", 100, D100), ("away", 6, D6)]
)
def test_the_vectors_of_the_dice(stream, sides, faces):
    ours, theirs, faces = Dice(bytes.fromhex(KEY), stream), cup(), json.loads(faces)
    assert [ours.roll(sides) for _ in faces] == [theirs.roll(stream, sides) for _ in faces] == faces


def test_both_reject_the_same_numbers():
    ours, theirs, sides = Dice(bytes.fromhex(KEY), "play"), cup(), 2**63 + 1
    assert [ours.roll(sides) for _ in range(50)] == [theirs.roll("play", sides) for _ in range(50)]


def test_the_vector_of_the_running_hash():
    link = json.loads(LINK)
    assert canonical(link) == outside.canonical(link) == LINK.encode()
    assert next_receipt(SEED, MATCH, **link) == next(outside.receipts(MATCH, SEED, [link])) == RECEIPT


def test_both_spell_every_character_alike():
    text = "".join(chr(point) for point in range(0x11000) if not 0xD800 <= point <= 0xDFFF)
    assert canonical(text) == outside.canonical(text)


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_checker_accepts_an_export_with_no_touchline_to_import(sample, tmp_path):
    (file := tmp_path / "match.jsonl").write_bytes(export_of(sample()))
    command = [sys.executable, "-I", "-S", outside.__file__, file]
    assert subprocess.run(command, capture_output=True, text=True, timeout=120).stdout == "valid\n"


@pytest.mark.parametrize("sample", [five_a_side, fork_of_a_fork])
@pytest.mark.parametrize("kind", ["DiceRolled", "CommandAccepted"])
def test_both_catch_a_loaded_die_at_the_same_event(sample, kind):
    forgery = Forgery(sample())
    *_, last = (item for item in forgery.log if item["event"]["type"] == kind and item["event"]["dice"])
    last["event"]["dice"][0][1] += 1
    assert next(outside.faults(forgery.header, forgery.log)) == (last["seq"], "running hash")
    forgery.rehashed()
    assert next(outside.faults(forgery.header, forgery.log)) == (forgery.caught()[0], "dice")
