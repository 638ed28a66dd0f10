"""What a host signs, with which key, and what he will not put his name to."""

import asyncio
import json

import jwt
import pytest
from click.testing import CliRunner

from tests.support.client import ADA, GALEANO, auth, ok, refusal
from tests.support.competitions import register
from tests.support.exports import Forgery, against_galeano, fork_of_a_fork
from tests.support.service import act, create, served, tell
from tests.support.signatures import HOST, STRANGER, sign, signed
from touchline.api.cli.main import main
from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import Signed, read_keys
from touchline.domain.audit.verification import verify
from touchline.domain.refusals import NotNow
from touchline.service.admin.commands import AdminCommands
from touchline.service.audit.commands import AuditCommands
from touchline.service.audit.queries import AuditQueries
from touchline.service.signing.streams import KEYRING

JWKS = "/.well-known/jwks.json"
AIS = {"home": GALEANO, "away": GALEANO}


def touchline(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


async def a_match(_, client):
    return ok(await create(client, **AIS))["match"]["id"]


def evidence(database, match, **how):
    """The published `kid`s, and the one that the match's export is signed with."""

    async def story(_, client):
        export, keys = await client.get(f"/v1/matches/{match}/export"), await client.get(JWKS)
        keys = read_keys(keys.content)
        return list(keys), verify(read_export(export.content), None, keys).findings.signed_with

    return tell(story, database, **how)


def test_a_jose_library_checks_a_receipt_from_play_and_the_export_holds_it(run):
    async def story(_, client):
        created = ok(await create(client))
        view, url = created["match"], f"/v1/matches/{created['match']['id']}"
        jws = ok(await client.get(f"{url}/receipt"))["jws"]
        ok(await act(client, created, {"type": "resign"}))
        keys, export = await client.get(JWKS), await client.get(f"{url}/export")

        [key] = keys.json()["keys"]
        assert set(key) == {"kty", "crv", "x", "kid", "alg", "use"}
        assert jwt.get_unverified_header(jws)["kid"] == key["kid"]
        assert jwt.decode(jws, jwt.PyJWK(key).key, ["EdDSA"]) == {
            "match": view["id"],
            "seq": view["version"],
            "receipt": view["audit"]["receipt"],
            "commitment": view["audit"]["commitment"],
        }
        export = read_export(export.content)
        found = verify(export, (Signed.read(jws),), read_keys(keys.content)).findings
        assert (found.origin, found.receipt_covers) == ("signed", view["version"])
        assert ok(await client.get(f"{url}/receipt?at={view['version']}"))["jws"] == jws
        assert ok(await client.get(f"{url}/receipt"))["jws"] == export.header.signature
        for at in (0, len(export.log) + 1):
            assert refusal(await client.get(f"{url}/receipt?at={at}")) == (400, "out_of_range")
        assert refusal(await client.get(f"/v1/matches/{'0' * 32}/receipt")) == (404, "match_not_found")

    run(story)


def test_playing_signs_nothing(tmp_path, monkeypatch):
    monkeypatch.delattr(type(HOST), "sign")

    async def story(_, client):
        created = ok(await create(client))
        return ok(await act(client, created, {"type": "delegate"}))["match"]["status"]

    assert tell(story, tmp_path / "store.db") == "finished"


def test_processes_that_race_for_the_first_key_share_one_and_both_hear_of_the_next(postgres):
    async def story(database):
        async with served(database) as (service, one), served(database) as (_, other):
            answers = await asyncio.gather(*(client.get(JWKS) for client in (one, other) * 4))
            [[first]] = {tuple(read_keys(answer.content)) for answer in answers}
            receipt = f"/v1/matches/{await a_match(service, one)}/receipt"
            assert Signed.read(ok(await other.get(receipt))["jws"]).kid == first
            second = await service[AdminCommands].rotate_key("Yearly")
            assert Signed.read(ok(await other.get(receipt))["jws"]).kid == second != first

    asyncio.run(story(postgres.new_database()))


def test_a_key_survives_a_restart_a_rotation_a_copy_and_a_backup(new_database, tmp_path):
    database, copy, backup = new_database(), tmp_path / "copy.db", tmp_path / "backup.db"
    match = tell(a_match, database)
    [old], used = evidence(database, match)
    assert used == old

    said = touchline("admin", "rotate-key", "--reason", "Yearly", "--database", database)
    touchline("copy", database, copy)
    touchline("backup", backup, "--database", copy)

    [new, _], _ = evidence(database, match)
    assert evidence(backup, match) == ([new, old], new)
    assert new in said
    assert touchline("admin", "log", "--database", copy).split()[2:] == ["rotate-key", new, "Yearly"]
    assert "Not checked" not in touchline("check", "--jobs", 1, "--database", backup)


def test_a_key_from_outside_is_published_for_good_and_never_stored(tmp_path):
    database, host, stranger = tmp_path / "store.db", HOST.public.kid, STRANGER.public.kid
    match = tell(a_match, database)
    assert evidence(database, match, signing_key=HOST) == ([host], host)
    assert evidence(database, match, signing_key=STRANGER) == ([stranger, host], stranger)
    assert evidence(database, match, signing_key=HOST) == ([stranger, host], host)

    async def stored(service, _):
        with pytest.raises(NotNow, match="--signing-key"):  # a command must not slip a key into the store
            await service[AuditQueries].unmasked_export(match)
        return [json.loads(row)["private"] for row in await service.repository.documents(KEYRING, "host")]

    assert tell(stored, database, serving=False, process_managers=False) == [None, None]
    [own, *older], used = evidence(database, match)
    assert (older, used) == ([stranger, host], own)


def test_an_import_keeps_its_signature_and_never_gets_the_hosts(run):
    async def story(service, client):
        for file in (signed(against_galeano()), Forgery(fork_of_a_fork())):
            await service[AuditCommands].take_in(brought := read_export(file.file()))
            url = f"/v1/matches/{brought.header.match}"
            assert read_export((await client.get(f"{url}/export")).content) == brought
            assert refusal(await client.get(f"{url}/receipt")) == (409, "match_imported")

    run(story)


def test_imports_and_forks_are_marked_and_only_a_fork_made_here_is_signed(run):
    async def story(service, client):
        native, brought = await a_match(service, client), read_export(Forgery(fork_of_a_fork()).file())
        await service[AuditCommands].take_in(brought)
        imported, body = brought.header.match, {"at": 30, "nearest": True, "seats": AIS}
        fork = ok(await client.post(f"/v1/matches/{imported}/forks", json=body))["match"]["id"]

        marks = [
            (fork, False, imported),
            (imported, True, fork_of_a_fork().match.opening.parent),
            (native, False, None),
        ]
        views = [ok(await client.get(f"/v1/matches/{id}")) for id, *_ in marks]
        for shown in (views, ok(await client.get("/v1/matches"))["items"]):
            assert [(each["id"], each["imported"], each["parent"]) for each in shown] == marks
        assert ok(await client.get(f"/v1/matches/{imported}?at=5"))["imported"]
        export, keys = await client.get(f"/v1/matches/{fork}/export"), await client.get(JWKS)
        assert verify(read_export(export.content), None, read_keys(keys.content)).findings.parent == imported

    run(story)


def test_an_imports_seats_are_nobodys_here(run):
    async def story(service, client):
        victim, file = await register(client, "Grace"), Forgery(against_galeano())
        file.log[0]["event"]["seats"]["home"]["manager"] = victim["id"]
        file.log[0]["event"]["competition"] = "c" * 32
        await service[AuditCommands].take_in(read_export(sign(file.rehashed()).file()))
        await service[AdminCommands].rename(victim["id"], "Renamed", None, "Rude")
        url, his = f"/v1/matches/{file.header['match']}", auth(victim["token"])

        view, [listed] = ok(await client.get(url, headers=his)), ok(await client.get("/v1/matches"))["items"]
        for shown in (view, listed):
            seat = shown["seats"]["home"]
            assert (seat["name"], "handle" in seat, shown["competition"]) == (ADA["name"], False, None)
        assert view["you"] is None
        for path in (
            "matches?manager=me",
            f"matches?manager={victim['id']}",
            "managers/me/turns",
            "standings",
        ):
            assert ok(await client.get(f"/v1/{path}", headers=his))["items"] == [], path
        for route in ("rematch", "seats/home/token", "seats/home/tickets"):
            assert refusal(await client.post(f"{url}/{route}", headers=his)) == (403, "not_your_seat"), route

    run(story)
