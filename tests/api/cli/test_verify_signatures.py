"""`touchline verify` with keys, signed receipts and competitions, and `serve --signing-key`."""

import json

import httpx
import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric.ed448 import Ed448PrivateKey
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
)
from jwt import PyJWS

from tests.support.client import GALEANO
from tests.support.exports import ADA, AWKWARD_NAME, Forgery, against_galeano, five_a_side, hosted, id_for
from tests.support.signatures import (
    HOST,
    JWKS,
    ForgedCompetition,
    corrected_league,
    played_out,
    sign,
    signed,
    statement,
    with_names_swapped,
)
from touchline.api.cli.main import main
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import AddEntropy, Resign
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Seat, SeatKind

PRIVATE = Ed25519PrivateKey.from_private_bytes(HOST.secret)


def touchline(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def verify(export, *flags):
    result = touchline("verify", "-", *flags, input=export)
    return result.exit_code, result.output


def pem(key, encryption=None):
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, encryption or NoEncryption())


@pytest.fixture
def key(tmp_path):
    (file := tmp_path / "jwks.json").write_bytes(JWKS)
    return "--key", file


@pytest.fixture
def web(monkeypatch):
    """Stands in for the network, and gives the URLs that were asked for."""
    asked = []

    def answer(_, request):
        asked.append(str(request.url))
        if request.url.host == "down.test":
            raise httpx.ConnectError("Connection refused")
        if request.url.host == "moved.test":
            return httpx.Response(302, headers={"location": "https://club.test/.well-known/jwks.json"})
        return httpx.Response(200, content=b" " * 2**21 if request.url.host == "huge.test" else JWKS)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    return asked


def test_only_with_a_key_is_a_file_called_valid(key):
    honest, unsigned = signed(against_galeano()).file(), Forgery(against_galeano()).file()
    for file, why in ((honest, "Give the host's keys with --key"), (unsigned, "it has no signature")):
        code, said = verify(file)
        assert (code, said.startswith("Origin unchecked"), why in said) == (0, True, True)
        assert "valid" not in said.lower()
        told = touchline("replay", "-", input=file)
        assert (told.exit_code, "Origin unchecked" in told.stderr) == (0, True)
    code, said = verify(honest, *key)
    assert (code, said[:6]) == (0, "Valid:")
    assert f"Signed by the host, with the key '{HOST.public.kid}'" in said
    assert touchline("replay", "-", *key, input=honest).stderr == ""
    code, said = verify(unsigned, *key)
    assert (code, said.startswith("Invalid. The file has no signature")) == (1, True)


@pytest.mark.parametrize("command", [["verify"], ["replay"], ["replay", "--at", 5], ["import"]], ids=str)
def test_a_file_that_its_own_signature_does_not_fit_is_invalid(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = touchline(*command, "-", input=with_names_swapped(signed(against_galeano())).file())
    assert (result.exit_code, "changed after it was signed" in result.output) == (1, True)
    assert "Galeano" not in result.output
    assert touchline(*command, "-", input=signed(against_galeano()).file()).exit_code == 0


def test_a_signed_receipt_vouches_or_shows_two_histories(key):
    honest, rewritten = signed(against_galeano()), sign(with_names_swapped(signed(against_galeano())))
    receipt = "--receipt", f"{HOST.sign(statement(honest, 20))}\r\n"
    assert "Your signed receipt vouches for events 1 to 20," in verify(honest.file(), *key, *receipt)[1]
    assert "whose signature is unchecked, vouches" in verify(honest.file(), *receipt)[1]
    code, said = verify(rewritten.file(), *key, *receipt)
    assert (code, said.startswith("Invalid. The host has signed two histories")) == (1, True)


def test_a_file_of_receipts_shows_a_rewrite_that_the_last_of_them_would_hide(key, tmp_path):
    honest, rewritten = signed(against_galeano()), sign(with_names_swapped(signed(against_galeano())))

    def with_saved(*statements):
        (tmp_path / "saved.txt").write_text("\r\n".join(map(HOST.sign, statements)), "utf-16")
        return verify(rewritten.file(), *key, "--receipt", tmp_path / "saved.txt")[1]

    assert "vouches for events 1 to 30," in with_saved(statement(rewritten, 30), statement(rewritten, 20))
    assert "has signed two histories" in with_saved(statement(honest, 20), statement(rewritten, 30))
    assert "for something else" in with_saved(statement(rewritten, 20), statement(signed(five_a_side())))
    assert "must hold signed receipts" in with_saved()


def test_every_receipt_that_is_given_is_checked(key, tmp_path):
    honest, rewritten = signed(against_galeano()), sign(with_names_swapped(signed(against_galeano())))
    hers, his = HOST.sign(statement(honest, 20)), HOST.sign(statement(rewritten, 30))
    (answer := tmp_path / "answer.json").write_text(json.dumps({"jws": hers}, indent=2))

    def given(*receipts):
        return verify(rewritten.file(), *key, *(f"--receipt={receipt}" for receipt in receipts))

    for kept in (hers, answer, answer.read_text()):
        code, said = given(kept, his)
        assert (code, "has signed two histories: this file, and another up to event 20." in said) == (1, True)
    tenth = rewritten.log[9]["receipt"]
    for good in (his, tenth):
        code, said = given("0" * 64, good)
        assert (code, "No event has your receipt" in said) == (1, True)
    code, said = given(his, tenth)
    assert (code, "events 1 to 30" in said) == (0, True)
    assert (
        "proves nothing against the file" in given(f"{hers.rpartition('.')[0]}.{his.rpartition('.')[2]}")[1]
    )


def test_an_import_says_when_its_origin_is_unchecked_and_a_key_keeps_a_forgery_out(key, tmp_path):
    honest, forged = signed(against_galeano()), with_names_swapped(Forgery(against_galeano()))

    def bring(file, store, *flags):
        result = touchline("import", "-", "--database", tmp_path / store, *flags, input=file.file())
        return result.exit_code, "Origin unchecked" in result.output

    assert bring(forged, "trusting.db") == (0, True)
    assert [bring(file, "careful.db", *key) for file in (forged, honest)] == [(1, False), (0, False)]


def test_the_report_has_what_a_dispute_needs():
    file = Forgery(five_a_side())
    said = verify(file.file())[1]
    home, away = said.partition("  home  ")[2].split("  away  ")
    assert ("'Ada', a guest" in home, "0 timeouts" in home, "delegated" in home) == (True, True, False)
    assert f"{AWKWARD_NAME!r}, account {id_for('an account')}" in away
    assert f"1 timeout, at event {file.first('DecisionTimedOut')[0]}" in away
    assert f"at event {file.first('DecisionsDelegated')[0]}, delegated to `random`: draft_player" in away


def test_an_empty_entropy_is_none_and_a_name_cannot_turn_the_report_round():
    table = hosted(FIVE_A_SIDE, ADA, Seat(SeatKind.PERSON, "Ben\u202e"), entropy=True)
    for side, command in ((HOME, AddEntropy("")), (AWAY, AddEntropy("salt")), (HOME, Resign())):
        table.send(side, command)
    export = Forgery(table).file()
    said, told = verify(export)[1], touchline("replay", "-", input=export).output
    assert "Entropy from away went into the dice after the commitment. The home side added none." in said
    assert "resignation: won by 'Ben\\u202e' (away)" in said
    assert ("Ada adds nothing to the dice." in told, told.count("shakes the dice")) == (True, 1)


def test_keys_are_fetched_only_from_where_the_user_says(web):
    file = signed(against_galeano())
    header = {"kid": HOST.public.kid, "jku": "https://forger.test/keys", "x5u": "https://forger.test/chain"}
    claims = PyJWS().decode(file.header["signature"], options={"verify_signature": False})
    file.header["signature"] = PyJWS().encode(claims, PRIVATE, "EdDSA", header)
    assert (verify(file.file())[0], web) == (0, [])
    assert "plain HTTP" not in verify(file.file(), "--key", "https://club.test")[1]
    assert "plain HTTP" in verify(file.file(), "--key", "http://club.test/our/keys")[1]
    assert verify(file.file(), "--key", "https://moved.test/keys")[0] == 2
    assert web == [
        "https://club.test/.well-known/jwks.json",
        "http://club.test/our/keys",
        "https://moved.test/keys",
    ]


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--key", "absent.json", "No such file"),
        ("--key", __file__, "not JSON"),
        ("--key", "https://down.test", "Connection refused"),
        ("--key", "https://huge.test", "larger than 1 MB"),
        ("--key", "https://club.test:port", "cannot fetch"),
        ("--receipt", "a.b.c.d", "three parts"),
        ("--receipt", "absent.txt", "64 hexadecimal digits"),
        ("--receipt", "absent.receipts.txt", "no file has that name"),
        ("--receipt", __file__, "receipt 1 of the file is malformed"),
        ("--receipt", PyJWS().encode(b"{}", None, "none"), "only EdDSA"),
    ],
)
def test_an_unusable_key_set_or_receipt_is_exit_2_with_its_cause(web, flag, value, cause):
    code, said = verify(signed(against_galeano()).file(), flag, value)
    assert (code, cause in said) == (2, True), said


def test_a_competition_verifies_from_a_file_and_from_standard_input(key, tmp_path):
    export = corrected_league()[1]
    (path := tmp_path / "league.jsonl").write_bytes(export)
    file, result = ForgedCompetition(export), touchline("verify", path, *key)
    assert (result.exit_code, result.output) == verify(export, *key)
    assert result.output.startswith(
        "Valid: the draw, 4 matches and all that follows from them keep the rules.\nSigned"
    )
    assert f"'Ada', account {file.log[0]['event']['organiser']}" in result.output
    assert json.loads(verify(export, "--json")[1])["findings"]["origin"] == "unchecked"
    for saved in (
        f"\n{export.decode()}\n".replace("\n", "\r\n").encode("utf-8-sig"),
        export.decode().encode("utf-16"),
        json.dumps(dict(reversed(file.header.items()))).encode() + export[export.index(b"\n") :],
    ):
        assert verify(saved, *key) == (0, result.output)

    del file.matches[0][7]
    code, said = verify(file.file())
    assert (code, said.startswith(f"Invalid in the match {file.matches[0][0]['match']} at event 7.")) == (
        1,
        True,
    )
    code, said = verify(json.dumps(file.header, indent=1))
    assert (code, "one JSON object on each line" in said) == (2, True)


def test_a_competitions_verdict_says_that_its_seed_was_chosen():
    for export, seeded in ((played_out(2), True), (played_out(2, seed=None), False)):
        assert json.loads(verify(export, "--json")[1])["findings"]["seeded"] is seeded
        assert ("The organiser chose the seed" in verify(export)[1]) is seeded


def test_a_server_signs_with_the_key_in_a_file_and_verify_fetches_it(start_sqlite_server, tmp_path):
    (file := tmp_path / "host.pem").write_bytes(pem(PRIVATE))
    server = start_sqlite_server("--signing-key", str(file))
    export = server.client.get(f"/v1/matches/{server.client.create(GALEANO)['match']['id']}/export").content
    code, said = verify(export, "--key", server.url)
    assert (code, HOST.public.kid in said) == (0, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (JWKS, "not a private key in PEM"),
        (pem(Ed448PrivateKey.from_private_bytes(bytes(57))), "not an Ed25519 key"),
        (pem(PRIVATE, BestAvailableEncryption(b"oranges")), "passphrase"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_signing_key_is_exit_2_with_its_cause(tmp_path, content, cause):
    file = tmp_path / "host.pem"
    if content:
        file.write_bytes(content)
    result = touchline(
        "serve", "--signing-key", file, "--port", 0, "--database", tmp_path / "absent" / "store.db"
    )
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output
