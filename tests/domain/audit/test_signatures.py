"""With its host's keys, a signed export can be changed in no way, and a signed receipt binds him."""

import json
from contextlib import suppress

import jwt
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from jwt.utils import base64url_decode, base64url_encode

from tests.domain.audit import outside_checker as outside
from tests.domain.audit.test_tampering import add, chance, change, change_something, drop, seeded, swap
from tests.support.exports import (
    ADA,
    GALEANO,
    Forgery,
    against_galeano,
    five_a_side,
    fork_of_a_fork,
    from_the_bench,
    hosted,
    id_for,
)
from tests.support.signatures import HOST, JWKS, KEYS, STRANGER, sign, signed, statement, with_names_swapped
from touchline.domain.audit.export import read_export
from touchline.domain.audit.signing import Signed, SigningKey, read_keys
from touchline.domain.audit.verification import verify
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.sides import HOME
from touchline.domain.refusals import Refusal

PUBLISHED = json.loads(JWKS)["keys"]
samples = st.sampled_from((against_galeano, five_a_side, fork_of_a_fork))


def verdict(file, receipt=None, keys=KEYS):
    return verify(read_export(file.file()), receipt and (Signed.read(receipt),), keys)


def in_the_log(trick):
    return lambda file, random: trick(file.log, random.randrange(len(file.log)), random)


def in_the_header(file, random):
    field = random.choice(list(file.header))
    change_something(part := {field: file.header[field]}, random)
    file.header |= part


def in_the_signature(file, random):
    jws = file.header["signature"]
    at = random.randrange(len(jws) - 1)
    file.header["signature"] = jws[:at] + random.choice([c for c in "Aa0-." if c != jws[at]]) + jws[at + 1 :]


@seeded
@given(
    samples,
    st.sampled_from([*map(in_the_log, (change, drop, add, swap)), in_the_header, in_the_signature]),
    chance,
)
def test_any_change_is_caught_with_every_receipt_worked_out_again(sample, trick, random):
    file = signed(sample())
    before = file.file()
    trick(file, random)
    with suppress(TypeError, ValueError, AttributeError):  # with no id or seed, nothing can be hashed
        file.rehashed()
    assume(list(map(json.loads, file.file().splitlines())) != list(map(json.loads, before.splitlines())))
    with suppress(Refusal):  # what is no export gets no verdict at all
        assert not verdict(file).valid


def rename(file, random):
    file.log[0]["event"]["seats"]["home"]["name"] = f"Player {random.random()}"


def give_an_account(file, random):
    file.log[0]["event"]["seats"]["home"]["manager"] = random.randbytes(16).hex()


def give_another_id(file, random):
    file.header["match"] = random.randbytes(16).hex()


def backdate(file, random):
    year = str(random.randrange(1990, 2030))
    for envelope in file.log:
        envelope["time"] = year + envelope["time"][4:]


@settings(seeded, max_examples=16)
@given(st.sampled_from((rename, give_an_account, give_another_id, backdate)), chance)
def test_a_change_that_leaves_the_match_legal_is_caught_by_the_signature_alone(trick, random):
    trick(file := signed(against_galeano()), random)
    file.rehashed()
    assert verdict(file, keys=None).first_mismatch.check == "signature"
    assert verdict(file).first_mismatch.check == "signature"
    assert list(outside.faults(file.header, file.log, PUBLISHED)) == [(len(file.log), "signature")]


def test_origin_is_known_only_with_keys():
    file = signed(five_a_side())
    found = [verdict(file), verdict(file, keys=None), verdict(Forgery(five_a_side()), keys=None)]
    assert [(each.findings.origin, each.findings.signed_with) for each in found] == [
        ("signed", HOST.public.kid),
        ("unchecked", None),
        ("unsigned", None),
    ]
    assert list(outside.faults(file.header, file.log, PUBLISHED)) == []


def with_part(jws, index, value):
    parts = jws.split(".")
    parts[index] = base64url_encode(
        value if isinstance(value, bytes) else json.dumps(value).encode()
    ).decode()
    return ".".join(parts)


def claims(jws):
    return jwt.decode(jws, options={"verify_signature": False})


KID = {"kid": HOST.public.kid}
BAD_SIGNATURES = {
    "has no signature": lambda _: None,
    "three parts": lambda jws: jws.rpartition(".")[0],
    "three parts in base64url": lambda jws: f"{jws}==",
    "malformed: Invalid header": lambda jws: with_part(jws, 0, b"\xff{"),
    "no `kid`": lambda jws: with_part(jws, 0, {"alg": "EdDSA"}),
    "malformed: JSON": lambda jws: with_part(jws, 1, b"words"),
    "missing required field `seq`": lambda jws: with_part(jws, 1, {"match": claims(jws)["match"]}),
    "algorithm 'none'": lambda jws: jwt.encode(claims(jws), None, "none", KID),
    "algorithm 'HS256'": lambda jws: jwt.encode(claims(jws), base64url_decode(HOST.public.x), "HS256", KID),
    "unknown `kid`": lambda _: STRANGER.sign(statement(signed(five_a_side()))),
    "forged or damaged": lambda jws: with_part(jws, 2, bytes(64)),
    f"something else: the match {id_for('against Galeano')}": lambda _: signed(against_galeano()).header[
        "signature"
    ],
    "another history": lambda _: HOST.sign(statement(signed(five_a_side()), 20)),
}


@pytest.mark.parametrize("cause", BAD_SIGNATURES)
def test_a_bad_signature_fails_with_its_cause(cause):
    file = signed(five_a_side())
    file.header["signature"] = BAD_SIGNATURES[cause](file.header["signature"])
    mismatch = verdict(file).first_mismatch
    assert (mismatch.seq, mismatch.check) == (None, "signature")
    assert cause in mismatch.detail


def test_a_key_inside_the_signature_counts_for_nothing():
    file = with_names_swapped(signed(against_galeano()))
    own = {"kty": "OKP", "crv": "Ed25519", "x": STRANGER.public.x}
    key = jwt.PyJWK(own | {"d": base64url_encode(STRANGER.secret).decode()}).key
    file.header["signature"] = jwt.encode(
        claims(HOST.sign(statement(file))), key, "EdDSA", KID | {"jwk": own}
    )
    assert "forged" in verdict(file).first_mismatch.detail
    assert list(outside.faults(file.header, file.log, PUBLISHED)) == [(len(file.log), "signature")]


def test_the_algorithm_may_go_by_its_newer_name():
    file, signer = signed(against_galeano()), jwt.PyJWS()
    signer.register_algorithm("Ed25519", jwt.algorithms.OKPAlgorithm())
    key = jwt.PyJWK(
        {"kty": "OKP", "crv": "Ed25519", "x": HOST.public.x, "d": base64url_encode(HOST.secret).decode()}
    )
    file.header["signature"] = signer.encode(
        json.dumps(claims(file.header["signature"])).encode(), key.key, "Ed25519", KID
    )
    assert verdict(file).findings.origin == "signed"


def test_a_signed_receipt_vouches_up_to_its_event():
    file = signed(five_a_side())
    assert verdict(file, HOST.sign(statement(file, 20))).findings.receipt_covers == 20


def test_a_signed_receipt_that_a_signed_export_lacks_shows_two_histories():
    played, rewritten = signed(against_galeano()), sign(with_names_swapped(signed(against_galeano())))
    receipt = HOST.sign(statement(played, 20))
    assert verdict(rewritten).valid
    assert verdict(rewritten, receipt).first_mismatch.detail.startswith("The host has signed two histories")
    assert "If both signatures are the host's" in verdict(rewritten, receipt, None).first_mismatch.detail


def test_so_does_one_from_beyond_its_end():
    cut_short = hosted(FIVE_A_SIDE, ADA, GALEANO, seed="against Galeano")
    cut_short.send(HOME, Resign())
    mismatch = verdict(signed(cut_short), signed(against_galeano()).header["signature"]).first_mismatch
    assert mismatch.detail.startswith("The host has signed two histories")


def test_nobody_else_can_make_it_seem_that_the_host_has_signed_two():
    honest, forged = signed(against_galeano()), with_names_swapped(signed(against_galeano()))
    genuine, made_up = HOST.sign(statement(honest, 20)), STRANGER.sign(statement(forged, 20))
    for file, receipt, cause in (
        (honest, made_up, "Your receipt has an unknown `kid`"),
        (honest, with_part(genuine, 1, claims(made_up)), "Your receipt is forged"),
        (honest, signed(five_a_side()).header["signature"], "Your receipt is for something else"),
        (forged, genuine, "changed after it was signed"),
    ):
        detail = verdict(file, receipt).first_mismatch.detail
        assert cause in detail
        assert "two histories" not in detail


def test_the_findings_tell_of_timeouts_and_delegations_and_in_a_fork_only_of_its_own_seats():
    file = Forgery(from_the_bench())
    seats = file.verdict().findings.seats
    assert (seats.home.timeouts, seats.away.timeouts) == ([], [file.first("DecisionTimedOut")[0]])
    assert [(made.seq, made.event.handed_over) for made in seats.away.delegations] == [
        (file.first("DecisionsDelegated", side="away")[0], True)
    ]
    fork = Forgery(fork_of_a_fork())
    found = fork.verdict().findings
    assert found.opened_at == fork.first("MatchForked", entropy=True)[0]
    later = [item["event"] for item in fork.log[found.opened_at :]]
    assert found.seats.home.decisions + 1 == sum(
        event.get("by") == "person" for event in later
    )  # and entropy


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"<html>", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "no list of `keys`"),
        (PUBLISHED[0], "no list of `keys`"),
        ({"keys": [7, {"kty": "RSA"}, PUBLISHED[0] | {"crv": "Ed448"}]}, "no Ed25519 key"),
        ({"keys": [PUBLISHED[0] | {"x": "AAAA"}]}, "key 1 .* 32 bytes"),
        ({"keys": [PUBLISHED[0] | {"x": 7}]}, "key 1 .* 32 bytes"),
        ({"keys": [PUBLISHED[0], PUBLISHED[0] | {"kid": None}]}, "key 2 .* `kid`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_key_set_fails_with_its_cause(document, cause):
    with pytest.raises(ValueError, match=cause):
        read_keys(document if isinstance(document, bytes) else json.dumps(document).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_set_may_be_saved_by_windows_and_hold_other_kinds_of_key(encoding):
    text = json.dumps({"keys": [{"kty": "RSA", "kid": "theirs"}, *PUBLISHED]}, indent=2)
    assert list(read_keys(text.encode(encoding))) == [HOST.public.kid]


def test_the_key_of_rfc_8037_has_its_thumbprint_and_keeps_its_secret_out_of_logs():
    key = SigningKey(base64url_decode("nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A"))
    assert repr(key) == "SigningKey(kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k)"
