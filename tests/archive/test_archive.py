"""What earlier versions wrote must open, show as it did, and verify. Mend the code, never the files."""

import pytest

from tests.archive.contents import as_far_as, label, loaded, names, shown, unpacked
from tests.support.client import auth, ok
from tests.support.signatures import ForgedCompetition
from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import read_keys
from touchline.domain.audit.verification import verify
from touchline.domain.competition.audit.export import VERSION
from touchline.domain.competition.model.terms import EDITION
from touchline.domain.games import RULESETS
from touchline.service.store.formats import FORMAT

# The store's match in play gets older every day, and must not be abandoned before it is looked at.
PATIENT = ("--abandon-after", "9999d")


def test_every_game_and_store_format_is_in_the_archive():
    for rules in RULESETS:
        assert any(name.startswith(f"{label(rules)}.") for name in names(".jsonl"))
    assert names(".sqlite") == [f"store.v{version}" for version in range(1, FORMAT + 1)]


@pytest.mark.parametrize("name", names(".jsonl"))
def test_an_old_export_verifies_and_shows_as_it_did(name):
    export, then = read_export(unpacked(f"{name}.jsonl")), loaded(f"{name}.shown.json")
    assert verify(export).first_mismatch is None
    assert as_far_as(then, shown(export)) == then


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_an_old_competition_verifies_with_its_table_and_signatures(version):
    name = f"competition.v{version}"
    export, keys = ForgedCompetition(unpacked(f"{name}.league")), read_keys(unpacked(f"{name}.jwks"))
    assert export.verdict(keys=keys).first_mismatch is None


@pytest.mark.parametrize("edition", range(2, EDITION + 1))
def test_a_league_by_mail_of_each_edition_verifies(edition):
    export = ForgedCompetition(unpacked(f"competition.v1.edition{edition}"))
    assert export.verdict(keys=read_keys(unpacked("competition.v1.jwks"))).first_mismatch is None


@pytest.mark.parametrize("name", names(".sqlite"))
def test_an_old_store_shows_as_it_did_plays_on_and_verifies(name, tmp_path, start_sqlite_server):
    (database := tmp_path / "old.db").write_bytes(unpacked(f"{name}.sqlite"))
    then, client = loaded(f"{name}.shown.json"), start_sqlite_server(*PATIENT, database=database).client
    for path, answer in then["answers"].items():
        assert as_far_as(answer, ok(client.get(path))) == answer, path
    assert len(ok(client.get("/v1/matches?manager=me", headers=auth(then["account"])))["items"]) == 2

    in_play, token = then["in_play"], then["in_play"]["token"]
    assert client.create(key=in_play["key"])["tokens"]["home"] == token
    assert client.play_until(client.view(in_play, token), token)["status"] == "finished"
    keys = read_keys(client.get("/.well-known/jwks.json").content)
    for match in (*then["finished"], in_play["id"]):
        export = read_export(client.get(f"/v1/matches/{match}/export").content)
        assert verify(export, None, keys).first_mismatch is None


def test_a_later_version_may_add_a_field_but_not_change_or_drop_one():
    then = {"score": [{"home": 6}]}
    assert as_far_as(then, {"score": [{"home": 6, "away": 5}], "more": 1}) == then
    for now in ({"score": [{"home": 8}]}, {"score": [{}]}, {"score": [{"home": 6}, {}]}, {}):
        assert as_far_as(then, now) != then
