"""Reading an export as other programs may have saved it, and refusing what is not one."""

import gzip
import json
import re

import pytest

from tests.support.exports import export_of, five_a_side
from touchline.domain.audit.export import SIZE_LIMIT, read_export
from touchline.domain.audit.verification import verify
from touchline.domain.refusals import Malformed


def rewritten(text, **style):
    lines = text.split("\n")[:-1]
    values = (json.loads(line, object_pairs_hook=lambda pairs: dict(reversed(pairs))) for line in lines)
    return "".join(f"{json.dumps(value, **style)}\n" for value in values)


SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "other key order, and escapes": lambda text: rewritten(text).replace("/", "\\/").encode(),
    "pretty-printed": lambda text: rewritten(text, indent=2, ensure_ascii=False).encode(),
    "one array": lambda text: ("[" + text.rstrip().replace("\n", ",") + "]").encode(),
    "numbers with a point": lambda text: re.sub(r'("(?:seq|half|salary)":\d+)', r"\1.0", text).encode(),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_another_spelling_verifies_like_the_original(spell):
    original = export_of(five_a_side())
    respelled = spell(original.decode())
    assert respelled != original
    verdict = verify(read_export(respelled))
    assert verdict.valid
    assert verdict == verify(read_export(original))


def on_line_3(export, text):
    lines = export.split(b"\n")
    return b"\n".join([*lines[:2], text, *lines[2:]])


DAMAGE = {
    "empty": (lambda export: b" \n", "not_an_export", "empty"),
    "CSV": (lambda export: b"Date,HomeTeam\n", "not_an_export", "does not begin with a JSON object"),
    "gzip": (gzip.compress, "not_an_export", "gzip"),
    "no header": (lambda export: export.split(b"\n", 1)[1], "not_an_export", "header"),
    "an error page": (lambda export: b'{"status": 409}', "not_an_export", "header"),
    "Latin-1": (lambda export: export.decode().encode("latin-1", "replace"), "invalid_export", "UTF-8"),
    "cut in the header": (lambda export: export[:300], "truncated", "truncated"),
    "cut in a character": (
        lambda export: export[: export.index("⚽".encode()) + 1],
        "truncated",
        "truncated",
    ),
    "newer": (
        lambda export: export.replace(b'"version":1', b'"version":2,"x":0', 1),
        "newer_export",
        "Upgrade",
    ),
    "no version": (lambda export: export.replace(b'"version":1,', b"", 1), "invalid_export", "`version`"),
    "no seed": (lambda export: export.replace(b'"seed"', b'"seat"', 1), "invalid_export", "header"),
    "a stray line": (lambda export: b"\n" + on_line_3(export, b"<html>"), "invalid_json", "line 4"),
    "a number for an event": (lambda export: on_line_3(export, b"7"), "invalid_export", "Event 2"),
    "two in one file": (lambda export: export * 2, "invalid_export", "more than one"),
    "deep": (lambda export: b"[" * 100_000, "too_deep", "nested"),
    "too large": (lambda export: export.ljust(SIZE_LIMIT + 1), "too_large", "16 MB"),
}


@pytest.mark.parametrize(("damage", "code", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_an_unusable_file_is_refused_with_its_cause(damage, code, cause):
    with pytest.raises(Malformed, match=cause) as refusal:
        read_export(damage(export_of(five_a_side())))
    assert refusal.value.code == code


def test_a_file_of_exactly_the_limit_is_read():
    assert verify(read_export(export_of(five_a_side()).ljust(SIZE_LIMIT))).valid


def test_a_cut_anywhere_in_a_line_is_called_truncation():
    header, first, _ = export_of(five_a_side()).split(b"\n", 2)
    for kept in range(1, len(first)):
        for line_end in (b"", b"\n"):
            with pytest.raises(Malformed, match="truncated"):
                read_export(header + b"\n" + first[:kept] + line_end)
