"""A commit as one row."""

import json
from hashlib import sha256
from importlib.resources import files

import pytest
from eventsourcing.persistence import MapperDeserialisationError

from tests.archive.contents import unpacked
from tests.support.client import GALEANO, ok
from tests.support.rows import rows_of
from tests.support.service import act, create, opened, tell
from touchline.service.store.rows import MOST_ENTRIES, Commit, CommitMapper, Row, extent_of

MAPPER = CommitMapper()
HEADER, *LOG = unpacked("five-a-side.v1.galeano.jsonl").splitlines()
KEY = bytes.fromhex(json.loads(HEADER)["seed"])


def stored(documents, key):
    return MAPPER.to_stored_event(Commit("match:1", 1, ["match:A.v1"] * len(documents), documents, key))


def test_the_dictionary_is_part_of_the_format_and_never_changes():
    dictionary = files("touchline.service.store").joinpath("dictionary.txt").read_bytes()
    assert (
        sha256(dictionary).hexdigest() == "7835f379e79f02a5fbfb37b5e436c17ce7ef2428555dd13e31abf7b2cc016747"
    )


def test_receipts_are_left_out_and_come_back():
    with_key, without = stored(LOG[:60], KEY), stored(LOG[:60], b"")

    assert len(without.state) - len(with_key.state) > 58 * 30
    assert MAPPER.to_domain_event(with_key).documents == LOG[:60]


@pytest.mark.parametrize("documents", [LOG[:9], [LOG[0], LOG[2]], [b"", b"\xff"], [LOG[0], LOG[1][:-30]]])
def test_whatever_does_not_fit_its_key_is_kept_as_it_is(documents):
    assert MAPPER.to_domain_event(stored(documents, b"another key")).documents == documents


def test_a_change_to_any_byte_or_column_shows():
    row = Row(3, "match:1", 1, "match", state := stored(LOG[:3], KEY).state)
    flipped = (state[:n] + bytes([state[n] ^ 1]) + state[n + 1 :] for n in range(len(state)))
    others = {"originator_id": "match:2"}, {"originator_version": 2}, {"topic": "keys"}, {"state": None}

    for change in (*others, *({"state": each} for each in flipped)):
        with pytest.raises(MapperDeserialisationError):
            MAPPER.to_domain_event(row._replace(**change))


def test_a_command_is_one_row_and_a_long_commit_is_several(tmp_path):
    async def story(_, client):
        played = ok(await act(client, created := ok(await create(client))))
        return created["match"], played["match"], ok(await create(client, GALEANO, GALEANO))["match"]

    created, played, whole = tell(story, database := tmp_path / "touchline.db")

    def sizes(match):
        return [extent_of(row.state).entries for row in rows_of(database, f"match:{match['id']}")]

    assert sizes(played) == [created["version"], played["version"] - created["version"]]
    assert (max(sizes(whole)), sum(sizes(whole))) == (MOST_ENTRIES, whole["version"])
    with opened(database) as store:
        stream = f"match:{whole['id']}"
        entries = store.read(stream)
        for after, until in ((0, 1), (63, 64), (64, 65), (10, 140), (127, 129), (len(entries), None)):
            assert store.read(stream, after, until) == entries[after:until]
