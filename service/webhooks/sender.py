"""Posts to strangers' URLs, and never to an address that only the host could reach."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import zip_longest
from typing import Any, NamedTuple

import httpx

from touchline.domain.refusals import AgainstTheRules, Refusal
from touchline.service.settings import Settings

TIMEOUT = 10
"""Seconds for a whole attempt, from looking up the name to the end of the reply's headers."""
_HEAD_START = 0.25
"""Seconds that one address has to connect before the next is tried too, as RFC 8305 advises."""

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Awaitable[Sequence[str]]]
LastCheck = Callable[[], Awaitable[object]]
"""Is awaited once the connection stands. If it raises, nothing is sent."""

_UNICAST = ip_network("2000::/3")
# Tunnels that carry a private IPv4 address, blocks that some Pythons take for global, and Azure's host agent.
_NOT_PUBLIC = tuple(
    map(ip_network, ("2001::/23", "2002::/16", "192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32"))
)
_LOOKUPS = ThreadPoolExecutor(64, "lookups")
"""A look-up cannot be cancelled, so slow ones must not use up threads that anything else needs."""


class Undelivered(Exception):
    """Its message is shown to the webhook's owner, so it names no address."""


async def look_up(host: str) -> list[str]:
    find = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    return [str(found[4][0]) for found in await asyncio.get_running_loop().run_in_executor(_LOOKUPS, find)]


def is_public(address: Address) -> bool:
    routed = address in _UNICAST if address.version == 6 else not address.is_multicast
    return routed and address.is_global and not any(address in network for network in _NOT_PUBLIC)


class Reply(NamedTuple):
    status: int
    retry_after: str | None = None


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._networks, self.resolve = settings.webhook_networks, look_up

    @cached_property
    def transport(self) -> httpx.AsyncBaseTransport:
        """A bare transport follows no redirect, keeps no cookie and uses no proxy.

        It keeps no connection either: one is known by its address, and was verified for only one name.
        """
        return httpx.AsyncHTTPTransport(
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0)
        )

    async def check(self, url: str) -> None:
        """Raises a Refusal unless it could be posted to now."""
        try:
            async with asyncio.timeout(TIMEOUT):
                await self._addresses(_parsed(url))
        except TimeoutError:
            raise _unknown_host() from None

    async def post(self, url: str, body: bytes, headers: dict[str, str], last_check: LastCheck) -> Reply:
        """The reply's body is never read. Raises Undelivered."""
        try:
            async with asyncio.timeout(TIMEOUT):
                return await self._post(_parsed(url), body, headers, last_check)
        except AgainstTheRules as refusal:
            raise Undelivered(refusal.detail) from None
        except (TimeoutError, httpx.TimeoutException):
            raise Undelivered(f"There was no answer within {TIMEOUT} seconds.") from None
        except (httpx.TransportError, OSError):
            raise Undelivered("The connection broke, or the answer was not HTTP.") from None

    async def _post(
        self, url: httpx.URL, body: bytes, headers: dict[str, str], last_check: LastCheck
    ) -> Reply:
        """Posts to whichever of the checked addresses connects first. The name is not looked up again."""

        def call_off_the_others() -> None:
            for task in set(racing) - {asyncio.current_task()}:
                task.cancel()

        async def watch(step: str, details: dict[str, Any]) -> None:
            if step == "connection.connect_tcp.complete":
                call_off_the_others()
            elif step == "http11.send_request_headers.started":
                await last_check()
            elif step == "connection.start_tls.failed" and (fault := _tls_fault(details["exception"])):
                raise Undelivered(fault)

        async def send(turn: int, address: Address) -> Reply:
            await asyncio.sleep(turn * _HEAD_START)
            request = httpx.Request(
                "POST",
                url.copy_with(host=str(address)),
                headers={"host": url.netloc.decode(), **headers},
                content=body,
                extensions={"sni_hostname": url.raw_host.decode(), "trace": watch},
            )
            response = await self.transport.handle_async_request(request)
            call_off_the_others()
            await response.aclose()
            return Reply(response.status_code, response.headers.get("retry-after"))

        addresses = _alternating(await self._addresses(url))
        racing = [asyncio.create_task(send(*each)) for each in enumerate(addresses)]
        for outcome in await asyncio.gather(*racing, return_exceptions=True):
            if isinstance(outcome, Reply):
                return outcome
            if not isinstance(outcome, httpx.ConnectError | asyncio.CancelledError):
                raise outcome
        raise Undelivered("It took no connection.")

    async def _addresses(self, url: httpx.URL) -> list[Address]:
        try:
            found = [ip_address(text) for text in await self.resolve(url.raw_host.decode())]
        except (OSError, ValueError):
            raise _unknown_host() from None
        plain = dict.fromkeys(getattr(address, "ipv4_mapped", None) or address for address in found)
        if allowed := [
            each for each in plain if is_public(each) or any(each in net for net in self._networks)
        ]:
            return allowed
        detail = "The URL leads to no public address. A host can allow others with --webhook-networks."
        raise AgainstTheRules("address_not_allowed", detail)


def _alternating(addresses: list[Address]) -> list[Address]:
    """IPv6 and IPv4 in turn, so that many dead addresses of one kind do not hold up the other."""
    kinds = ([each for each in addresses if each.version == version] for version in (6, 4))
    return [each for pair in zip_longest(*kinds) for each in pair if each]


def _parsed(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text)
        if (
            url.scheme in ("http", "https")
            and url.host
            and not url.userinfo
            and (url.port is None or 0 < url.port < 2**16)
        ):
            return url
    raise AgainstTheRules(
        "invalid_url", "Give a whole http:// or https:// URL, with no user or password in it."
    )


def _tls_fault(error: BaseException) -> str | None:
    match error.__cause__:
        case ssl.SSLCertVerificationError(verify_message=why):
            return f"Its certificate was not accepted: {why.rstrip('.')}."
        case ssl.SSLError():
            return "It took the connection, but no TLS could be agreed. Is it an http:// server?"
    return None


def _unknown_host() -> Refusal:
    return AgainstTheRules("unknown_host", "The URL's host could not be found.")
