"""The guard on receivers' addresses. Nothing here looks up a name, or connects to anything."""

import asyncio
from ipaddress import ip_network

import httpx
import pytest

from touchline.domain.refusals import Refusal
from touchline.service.settings import Settings
from touchline.service.webhooks import sender as senders
from touchline.service.webhooks.sender import Sender, Undelivered, look_up

URL, PUBLIC = "https://relay.invalid:8443/hook?key=1", "93.184.215.14"
NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200 168.63.129.16
    192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1
    fd00:ec2::254 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1::
    2001::1 2001:db8::1
"""


def faked(*answers, networks=(), reply=lambda request: httpx.Response(204)):
    """Each look-up gets the next answer. Gives the sender, and the requests that it would have sent."""
    waiting, sent = list(answers), []

    async def resolve(host):
        if isinstance(answer := waiting.pop(0), Exception):
            raise answer
        return answer

    sender = Sender(Settings(webhook_networks=[ip_network(network) for network in networks]))
    sender.resolve = resolve
    sender.transport = httpx.MockTransport(lambda request: sent.append(request) or reply(request))
    return sender, sent


def refusal_of(sender, url=URL):
    with pytest.raises(Refusal) as refused:
        asyncio.run(sender.check(url))
    return refused.value.code


def post(sender):
    return asyncio.run(sender.post(URL, b"{}", {}, lambda: asyncio.sleep(0))).status


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused_at_registration_and_at_each_connection(address):
    sender, sent = faked([address], [PUBLIC], [address])
    assert refusal_of(sender) == "address_not_allowed"
    asyncio.run(sender.check(URL))
    with pytest.raises(Undelivered, match="no public address") as undelivered:
        post(sender)
    assert (sent, address in str(undelivered.value)) == ([], False)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f:cb07::1"])
def test_it_connects_to_the_address_that_was_checked_under_the_name_that_was_given(address):
    sender, sent = faked(["10.0.0.1", address])
    assert post(sender) == 204
    [request] = sent
    assert (request.url.host, request.url.port, request.url.raw_path) == (address, 8443, b"/hook?key=1")
    assert (request.headers["host"], request.extensions["sni_hostname"]) == (
        "relay.invalid:8443",
        "relay.invalid",
    )


def test_the_host_can_allow_a_network_and_no_more():
    sender, sent = faked(["10.1.2.3"], ["::ffff:10.1.0.1"], ["10.2.0.1"], networks=["10.1.0.0/16"])
    assert (post(sender), post(sender), refusal_of(sender)) == (204, 204, "address_not_allowed")
    assert [request.url.host for request in sent] == ["10.1.2.3", "10.1.0.1"]


@pytest.mark.parametrize(
    "url",
    ["", "relay.invalid/hook", "ftp://relay.invalid", "file:///etc/passwd", "https://", "https://a:b@relay.invalid",
     "https://relay.invalid:99999", "https://relay.invalid:0",
     "https://relay.invalid/\r\nHost: x", "https://[::1", "https://xn--.invalid"],
)  # fmt: skip
def test_what_is_no_plain_web_address_is_refused_before_any_look_up(url):
    assert refusal_of(faked()[0], url) == "invalid_url"


def test_a_name_that_is_not_found_is_refused():
    assert refusal_of(faked(OSError())[0]) == "unknown_host"


def test_the_real_resolver_gives_plain_addresses():
    assert asyncio.run(look_up("127.0.0.1")) == ["127.0.0.1"]


def test_the_next_address_is_tried_if_one_takes_no_connection():
    def reply(request):
        if request.url.host == PUBLIC:
            raise httpx.ConnectError("refused")
        return httpx.Response(200)

    sender, sent = faked([PUBLIC, "93.184.215.15"], [PUBLIC], reply=reply)
    assert (post(sender), len(sent)) == (200, 2)
    with pytest.raises(Undelivered, match="no connection"):
        post(sender)


def test_dead_addresses_of_one_kind_do_not_use_up_the_attempt():
    async def reply(request):
        await asyncio.sleep(60 * (request.url.host != PUBLIC))
        return httpx.Response(204)

    sender, sent = faked([*(f"2606:2800:21f:cb07::{n}" for n in range(1, 60)), PUBLIC], reply=reply)
    assert (post(sender), sent[1].url.host) == (204, PUBLIC)
    assert "timeout" not in sent[1].extensions, "a TLS handshake has all of the attempt's time"


def test_no_redirect_is_followed_and_no_body_is_read():
    async def endless():
        raise AssertionError("it was read")
        yield b""

    redirect = httpx.Response(307, headers={"location": "http://other.invalid/"}, content=endless())
    sender, sent = faked([PUBLIC], reply=lambda request: redirect)
    assert (post(sender), len(sent)) == (307, 1)


def test_an_attempt_has_only_so_long(monkeypatch):
    monkeypatch.setattr(senders, "TIMEOUT", 0.01)
    with pytest.raises(Undelivered, match="no answer"):
        post(faked([PUBLIC], reply=lambda request: asyncio.sleep(60))[0])
