"""Deliveries over real TLS, to a receiver on loopback whose name only the test's resolver knows."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from threading import Event

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.client import auth, ok
from tests.support.competitions import register
from tests.support.receiver import Receiver
from tests.support.service import act, create, soon, tell
from touchline.service.webhooks import sender
from touchline.service.webhooks.streams import DELIVERY, AttemptEnded

NAME = "relay.invalid"
LOOPBACK = {"webhook_networks": [ip_network("127.0.0.1/32")]}


@pytest.fixture(autouse=True)
def _resolver(monkeypatch, _no_look_ups):
    async def look_up(host):
        return {NAME: ["127.0.0.1"]}[host]

    monkeypatch.setattr(sender, "look_up", look_up)


@pytest.fixture
def certified(tmp_path, monkeypatch):
    """Makes a receiver's TLS context. The host trusts its self-signed certificate, unless told not to."""

    def context(name=NAME, *, days=1, trusted=True):
        key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
        subject = x509.Name.from_rfc4514_string(f"CN={name}")
        certificate = (
            x509.CertificateBuilder(subject, subject, key.public_key(), 1)
            .not_valid_before(now - timedelta(days=2))
            .not_valid_after(now + timedelta(days=days))
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
            .sign(key, SHA256())
        )
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        (file := tmp_path / "receiver.pem").write_bytes(certificate.public_bytes(Encoding.PEM) + private)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(file))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(file)
        return tls

    return context


async def a_result_for(receiver, client):
    """Gives the webhook's path, and its owner's headers."""
    token = (await register(client, "Ada"))["token"]
    wanted = {"url": f"https://{NAME}:{receiver.port}/hook", "types": ["match.finished"]}
    hook = ok(await client.post("/v1/webhooks", json=wanted, headers=auth(token)))
    receiver.secret = hook["secret"]
    await act(client, ok(await create(client, token=token)), {"type": "resign"})
    return f"/v1/webhooks/{hook['id']}", auth(token)


def first_attempt(receiver, folder):
    async def story(_, client):
        path, headers = await a_result_for(receiver, client)

        async def attempts():
            return ok(await client.get(f"{path}/deliveries", headers=headers))["items"]

        return (await soon(attempts))[-1]

    return tell(story, folder / "touchline.db", **LOOPBACK)


def test_a_receiver_with_a_certificate_for_the_urls_host_gets_its_news(certified, tmp_path):
    tls, asked_for = certified(), []
    tls.sni_callback = lambda _, name, __: asked_for.append(name)
    with Receiver(tls=tls) as receiver:
        assert first_attempt(receiver, tmp_path)["status"] == 204
    [(headers, _, _)], [news] = receiver.requests, receiver.news("match.finished")
    assert (asked_for, headers["host"]) == ([NAME], f"{NAME}:{receiver.port}")
    assert news["result"]["reason"] == "resignation"


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [
        ({"name": "other.invalid"}, f"certificate is not valid for '{NAME}'"),
        ({"days": -1}, "certificate has expired"),
        ({"trusted": False}, "signed certificate"),
        (None, "no TLS could be agreed"),
    ],
)
def test_any_other_gets_nothing_and_the_attempt_has_the_cause(certified, tmp_path, certificate, cause):
    with Receiver(tls=certificate and certified(**certificate)) as receiver:
        attempt = first_attempt(receiver, tmp_path)
    assert cause in attempt["error"]
    assert (attempt["status"], bool(attempt["next_attempt"]), receiver.requests) == (None, True, [])


def test_a_webhook_that_is_deleted_during_the_handshake_is_sent_nothing(certified, tmp_path):
    tls, greeted, deleted = certified(), Event(), Event()
    tls.sni_callback = lambda *_: greeted.set() or (deleted.wait(30) and None)

    async def story(service, client):
        path, headers = await a_result_for(receiver, client)
        assert await asyncio.to_thread(greeted.wait, 30)
        assert (await client.delete(path, headers=headers)).status_code == 204
        deleted.set()

        async def ended():
            store = service.log.store
            return store.scan(0, store.head(), DELIVERY.topics(AttemptEnded)).items

        return (await soon(ended))[0].event

    with Receiver(tls=tls) as receiver:
        attempt = tell(story, tmp_path / "touchline.db", **LOOPBACK)
    assert (attempt.error, receiver.requests) == ("The webhook has been deleted.", [])
