"""The routes that the terminal client uses, each with the token of the seat in question."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import httpx
from msgspec import Meta, Struct

from touchline.api.http.schemas.parameters import LONGEST_WAIT
from touchline.api.http.schemas.rulesets import RuleSetInfo
from touchline.api.http.security.authentication import HOST_KEY_HEADER
from touchline.api.python.client import Client, Played, bearer
from touchline.domain.games import AnyPack
from touchline.domain.match.interface.commentary import Line
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side
from touchline.service.accounts.views import Manager
from touchline.service.matches.views import Commentary, Created, Seated, View
from touchline.service.packs.views import StoredPack

T = TypeVar("T")

_Word = Annotated[str, Meta(pattern=r"\A[!-~]{1,200}\Z")]


class HeldSeat(Struct, frozen=True):
    """A seat in a match. An account's is saved with no `token`, and with a `side` in case it has both."""

    match: _Word
    token: _Word | None = None
    side: Side | None = None


class Remote:
    def __init__(self, url: httpx.URL, on_trouble: Callable[[str], None]) -> None:
        self._client = Client(str(url), on_retry=on_trouble)
        self.address = self._client.url

    def close(self) -> None:
        self._client.close()

    def ruleset(self, name: str) -> RuleSetInfo:
        return self._client.request("GET", f"/v1/rulesets/{quote(name, safe='')}", into=RuleSetInfo)

    def pack(self, pack: str) -> AnyPack:
        return self._client.request("GET", f"/v1/packs/{pack}", into=AnyPack)

    def store_pack(self, pack: AnyPack, host_key: str | None) -> StoredPack:
        return self._client.request("POST", "/v1/packs", pack, into=StoredPack, headers=_as_host(host_key))

    def account(self, token: str) -> Manager:
        return self._client.request("GET", "/v1/managers/me", into=Manager, headers=bearer(token))

    def create(self, terms: dict[str, Any], host_key: str | None, token: str | None = None) -> Created:
        headers = _as_host(host_key) | bearer(token)
        return self._client.request("POST", "/v1/matches", terms, into=Created, headers=headers)

    def join(self, place: HeldSeat, side: Side, asking: dict[str, Any]) -> Seated:
        return self._at(place, Seated, f"/seats/{side}", asking)

    def call_off(self, place: HeldSeat) -> View:
        return self._at(place, View, "/cancellation", {})

    def view(self, place: HeldSeat) -> View:
        return self._at(place, View, "")

    def view_after(self, place: HeldSeat, version: int) -> View:
        return self._at(place, View, "", after=version, wait=LONGEST_WAIT)

    def commentary(self, place: HeldSeat, after: int) -> list[Line]:
        return self._at(place, Commentary, "/commentary", after=after).items

    def send(self, place: HeldSeat, command: Command) -> View:
        return self._at(place, Played, "/commands", command).match

    def _at(self, place: HeldSeat, kind: type[T], rest: str, body: object = None, **query: Any) -> T:
        method, path = "GET" if body is None else "POST", f"/v1/matches/{place.match}{rest}"
        headers = bearer(place.token)
        return self._client.request(method, path, body, into=kind, headers=headers, side=place.side, **query)


def _as_host(host_key: str | None) -> dict[str, str]:
    return {HOST_KEY_HEADER: host_key} if host_key else {}
