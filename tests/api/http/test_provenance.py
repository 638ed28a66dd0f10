"""What a host's own keys and store add to a verdict, and revoking a key."""

import json

import pytest
from click.testing import CliRunner

from tests.support.client import GALEANO, ok
from tests.support.competitions import Contest
from tests.support.exports import Forgery, against_galeano, five_a_side
from tests.support.service import create, tell
from tests.support.signatures import HOST, STRANGER, sign, signed, with_names_swapped
from touchline.api.cli.main import main
from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import SigningKey
from touchline.service.admin.commands import AdminCommands
from touchline.service.audit.commands import AuditCommands

JWKS = "/.well-known/jwks.json"
NAMED = {"home": GALEANO, "away": {"ai": "random"}, "seed": "provenance"}


def touchline(*arguments, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    return result.exit_code, result.output


def copy_of(export):
    file = Forgery(against_galeano())
    file.header, *file.log = map(json.loads, export.splitlines())
    return file


async def played_here(client):
    match = ok(await create(client, **NAMED))["match"]["id"]
    return (await client.get(f"/v1/matches/{match}/export")).content


async def verdict(client, file):
    """The check that fails, or else the origin and what the store has."""
    answer = ok(await client.post("/v1/verifications", content=file.file()))
    found = answer["findings"]
    assert answer["valid"] is bool(found)
    return (found["origin"], found["stored"]) if found else answer["first_mismatch"]["check"]


def test_a_server_knows_its_own_match_from_every_forgery_of_it(tmp_path):
    async def story(_, client):
        export = await played_here(client)
        assert await verdict(client, copy_of(export)) == ("signed", "same")
        forged = with_names_swapped(copy_of(export))
        assert await verdict(client, forged) == "signature"
        for key in (STRANGER, HOST):
            assert await verdict(client, sign(forged, key)) == "store"
        del forged.header["signature"]
        assert await verdict(client, forged) == "store"

    tell(story, tmp_path / "store.db", signing_key=HOST)


def test_a_server_checks_a_signature_that_names_its_key_and_no_other(tmp_path):
    async def story(_, client):
        ok(await client.get(JWKS))
        file = Forgery(against_galeano())
        assert await verdict(client, file) == ("unsigned", None)
        assert await verdict(client, sign(file, STRANGER)) == ("unchecked", None)
        strangers = file.header["signature"].rpartition(".")[2]
        assert await verdict(client, sign(file)) == ("signed", None)
        file.header["signature"] = f"{file.header['signature'].rpartition('.')[0]}.{strangers}"
        assert await verdict(client, file) == "signature"

    tell(story, tmp_path / "store.db", signing_key=HOST)


def test_an_import_in_the_store_is_mentioned_but_condemns_no_file(run):
    async def story(service, client):
        forged = with_names_swapped(Forgery(against_galeano()))
        await service[AuditCommands].take_in(read_export(forged.file()))
        assert await verdict(client, signed(against_galeano())) == ("unchecked", "another")

    run(story)


def test_a_verdict_tells_nothing_of_a_live_or_hidden_match_under_the_same_id(run):
    async def story(service, client):
        live = ok(await create(client, visibility="unlisted"))["match"]["id"]
        hidden = ok(await create(client, **NAMED))["match"]["id"]
        await service[AdminCommands].set_hidden(hidden, "Rude", hidden=True)
        answers = []
        for id in (live, hidden):
            file = Forgery(five_a_side())
            file.header["match"] = id
            answer = await client.post("/v1/verifications", content=file.rehashed().file())
            answers.append(answer.text.replace(id, "").replace(file.log[-1]["receipt"], ""))
        assert answers[0] == answers[1]
        assert json.loads(answers[0])["first_mismatch"]["check"] == "store"

    run(story)


@pytest.mark.parametrize("rotated", [False, True])
def test_a_revoked_key_vouches_for_nothing_and_the_hosts_matches_are_signed_anew(tmp_path, rotated):
    keys, database = tmp_path / "jwks.json", tmp_path / "store.db"

    async def story(service, client):
        before, thiefs = await played_here(client), signed(five_a_side())
        if rotated:
            await service[AdminCommands].rotate_key("Stolen")
        assert await verdict(client, thiefs) == ("signed", None)

        await service[AdminCommands].revoke_key(HOST.public.kid, "Stolen")
        assert await verdict(client, thiefs) == "signature"
        assert await verdict(client, copy_of(before)) == ("unchecked", "same")
        after = (await client.get(f"/v1/matches/{copy_of(before).header['match']}/export")).content
        keys.write_bytes((await client.get(JWKS)).content)
        return thiefs.file(), after

    thiefs, after = tell(story, database, signing_key=HOST)
    assert touchline("verify", "-", "--key", keys, input=after)[0] == 0
    assert touchline("verify", "-", "--key", keys, input=thiefs)[0] == 1
    assert touchline("import", "-", "--database", database, input=thiefs)[0] == 1

    async def published(_, client):
        return ok(await client.get(JWKS))

    assert tell(published, database, signing_key=HOST) == json.loads(keys.read_text())
    assert HOST.public.kid not in keys.read_text()


def test_revoke_key_takes_a_kid_that_looks_like_flags_and_never_goes_back_to_an_older_key(new_database):
    candidates = (SigningKey(number.to_bytes(32)) for number in range(10_000))
    key = next(key for key in candidates if key.public.kid[0] == "-" and "h" in key.public.kid)
    database = new_database()

    async def kids(_, client):
        return [key["kid"] for key in ok(await client.get(JWKS))["keys"]]

    def admin(*arguments):
        return touchline("admin", *arguments, "--database", database)

    [oldest] = tell(kids, database)
    tell(kids, database, signing_key=key)
    code, said = admin("revoke-key", key.public.kid, "--reason", "Stolen")
    newest, *others = tell(kids, database)
    assert (code, newest in said, others) == (0, True, [oldest])
    assert admin("log")[1].split()[2:] == ["revoke-key", key.public.kid, "Stolen"]
    for kid, cause in ((key.public.kid, "already revoked"), ("mistyped", f"It has {newest}, {oldest}.")):
        code, said = admin("revoke-key", kid)
        assert (code, cause in said) == (2, True)
    assert admin("revoke-key", oldest) == (0, "The key is revoked.\n")
    assert tell(kids, database) == [newest]


def test_a_competitions_row_says_that_its_seed_was_chosen(run):
    async def story(_, client):
        for seed in ("chosen", None):
            await Contest.start(client, ais=[GALEANO] * 2, seed=seed)
        return [row["seeded"] for row in ok(await client.get("/v1/competitions"))["items"]]

    assert run(story) == [False, True]
