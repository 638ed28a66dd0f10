"""The API as the terminal client uses it. Any request is sent again if its answer is lost."""

import time
from collections.abc import Callable
from typing import Annotated, Any, TypeVar
from urllib.parse import quote
from uuid import uuid4

import click
import httpx
import msgspec
from msgspec import Meta, Struct

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.play.lenient import read_leniently
from touchline.api.http.controllers.rulesets import RuleSetInfo
from touchline.api.http.guards import HOST_KEY_HEADER
from touchline.api.http.parameters import LONGEST_WAIT
from touchline.api.http.problems import Problem
from touchline.domain.games import AnyPack
from touchline.domain.match.commands import Command
from touchline.domain.match.commentary import Line
from touchline.domain.match.refusals import Refusal
from touchline.domain.match.sides import Side
from touchline.service.accounts.use_cases import Manager
from touchline.service.matches.answers import Commentary, Created, Seated, View
from touchline.service.packs.use_cases import StoredPack

T = TypeVar("T")

_Word = Annotated[str, Meta(pattern=r"\A[!-~]{1,200}\Z")]

_PAUSES = (0.1, 0.5, 1, 2, 4, 8, 15)
_PASSING_TROUBLE = (429, 502, 503, 504)
_TIMEOUT = 15
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Place(Struct, frozen=True):
    """A seat in a match. An account's is saved with no `token`, and with a `side` in case it has both."""

    match: _Word
    token: _Word | None = None
    side: Side | None = None


class _Played(Struct, frozen=True):
    """Without the events, which the commentary tells."""

    match: View


class Refused(Refusal):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code, problem.detail)
        self.status = problem.status


def server_url(ctx: click.Context, param: click.Parameter, text: str | None) -> httpx.URL | None:
    if text is None:
        return None
    try:
        url = httpx.URL(text.rstrip("/"))
        if url.scheme in ("http", "https") and url.host and not url.query and (url.port or 0) < 2**16:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise click.BadParameter("give a URL such as http://127.0.0.1:8000.")


def _bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


class Remote:
    def __init__(self, url: httpx.URL, on_trouble: Callable[[str], None]) -> None:
        self._http = httpx.Client(base_url=url, trust_env=url.host not in _LOOPBACK)
        self.address = str(url.copy_with(userinfo=b""))
        self._on_trouble = on_trouble
        self._has_answered = False

    def close(self) -> None:
        self._http.close()

    def ruleset(self, name: str) -> RuleSetInfo:
        return self._call(RuleSetInfo, f"/v1/rulesets/{quote(name, safe='')}")

    def pack(self, pack: str) -> AnyPack:
        return self._call(AnyPack, f"/v1/packs/{pack}")

    def store_pack(self, pack: AnyPack, host_key: str | None) -> StoredPack:
        headers = {HOST_KEY_HEADER: host_key} if host_key else {}
        return self._call(StoredPack, "/v1/packs", body=pack, headers=headers)

    def account(self, token: str) -> Manager:
        return self._call(Manager, "/v1/managers/me", headers=_bearer(token))

    def create(self, terms: dict[str, Any], host_key: str | None, token: str | None = None) -> Created:
        headers = {HOST_KEY_HEADER: host_key} if host_key else {}
        return self._call(Created, "/v1/matches", body=terms, headers=headers | _bearer(token))

    def join(self, place: Place, side: Side, asking: dict[str, Any]) -> Seated:
        return self._at(place, Seated, f"/seats/{side}", body=asking)

    def call_off(self, place: Place) -> View:
        return self._at(place, View, "/cancellation", body={})

    def view(self, place: Place) -> View:
        return self._at(place, View, "")

    def view_after(self, place: Place, version: int) -> View:
        query = f"?after={version}&wait={LONGEST_WAIT}"
        return self._at(place, View, query, timeout=LONGEST_WAIT + _TIMEOUT)

    def commentary(self, place: Place, after: int) -> list[Line]:
        return self._at(place, Commentary, f"/commentary?after={after}").items

    def send(self, place: Place, command: Command) -> View:
        return self._at(place, _Played, "/commands", body=command).match

    def _at(self, place: Place, kind: type[T], rest: str, **details: Any) -> T:
        if place.side:
            rest += f"{'&' if '?' in rest else '?'}side={place.side}"
        return self._call(kind, f"/v1/matches/{place.match}{rest}", headers=_bearer(place.token), **details)

    def _call(
        self,
        kind: type[T],
        path: str,
        *,
        body: object = None,
        headers: dict[str, str] | None = None,
        timeout: float = _TIMEOUT,
    ) -> T:
        method, content, sent = "GET", None, httpx.Headers(headers, encoding="utf-8")
        if body is not None:
            method, content = "POST", msgspec.json.encode(body)
            sent.update({"Content-Type": "application/json", "Idempotency-Key": str(uuid4())})
        response = self._persist(
            self._http.build_request(method, path, content=content, headers=sent, timeout=timeout)
        )
        try:
            if response.is_success:
                return read_leniently(response.content, kind)
            raise Refused(read_leniently(response.content, Problem))
        except msgspec.DecodeError:
            detail = (
                f"{self.address} answered {response.status_code}, but not as this version of Touchline would."
            )
            raise UnusableInput(f"{detail} Check the address, or upgrade.") from None

    def _persist(self, request: httpx.Request) -> httpx.Response:
        pauses = iter(_PAUSES)
        while True:
            asked = ""
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                trouble = str(error).rstrip(".") or type(error).__name__
            else:
                self._has_answered = True
                if response.status_code not in _PASSING_TROUBLE:
                    return response
                trouble, asked = response.reason_phrase, response.headers.get("retry-after", "")
            # An address that has never answered is more likely wrong than busy.
            pause = next(pauses, None) if self._has_answered else None
            if pause is None:
                raise UnusableInput(f"Cannot reach {self.address}: {trouble}.")
            self._on_trouble(trouble)
            time.sleep(min(int(asked), _PAUSES[-1]) if asked.isdecimal() else pause)
