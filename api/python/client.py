"""A server's HTTP API, for a Python program."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any, Self, TypeVar, overload
from urllib.parse import quote

from msgspec import Struct

from touchline.api.python.actions import Action, Answer, as_command
from touchline.api.python.game import Turn
from touchline.api.python.lenient import UnknownType, read_leniently
from touchline.api.python.terms import side_named
from touchline.api.python.transport import Refused, Transport
from touchline.domain.games import AnyPack, rules_for
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.reporting.view import Decision
from touchline.domain.match.rules.record import Envelope
from touchline.domain.refusals import Malformed, NotNow
from touchline.service.matches.views import (
    MOST_COMMANDS,
    AnyEnvelope,
    BatchItem,
    BatchPlayed,
    Created,
    EventPage,
    MinimalView,
    Seated,
    View,
)

T = TypeVar("T")

SeatRequest = str | Mapping[str, Any] | None
"""An AI's id, a seat as the HTTP API takes it, or None for the caller's."""

_WAIT = 30
_LOGS_KEPT = 256
_PACKS_KEPT = 16


class _Turns(Struct, frozen=True):
    items: list[View]
    next: str | None


class Played(Struct, frozen=True):
    """A command's answer, without its events."""

    match: View


class Client:
    """Plays as the account or seat whose `token` it has. With none, it keeps those of seats that it takes.

    A request whose answer is lost is sent again, and counts once. After `patience` seconds of trying it
    raises ConnectionError. A refused one raises a Refusal. What a newer server adds to an answer is left out.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        host_key: str | None = None,
        patience: float = 30,
        on_retry: Callable[[str], None] | None = None,
    ) -> None:
        self._token, self._host_key = _one_line("token", token), _one_line("host key", host_key)
        self._transport = Transport(url, patience, on_retry)
        self.url = self._transport.address
        self._seat_tokens: dict[str, dict[Side, str]] = {}
        self._logs: dict[tuple[str, Side], list[Envelope[Any]]] = {}
        self._pack = lru_cache(_PACKS_KEPT)(self._fetch_pack)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def create(
        self, ruleset: str, *, home: SeatRequest = None, away: SeatRequest = None, **terms: Any
    ) -> Created:
        """A new `match`, with its `tokens` and `invites`. `terms` are those of POST /v1/matches."""
        seats = {side: self._seat(side, seat) for side, seat in zip(SIDES, (home, away), strict=True)}
        created = self.request(
            "POST", "/v1/matches", {"ruleset": ruleset, "seats": seats, **terms}, into=Created
        )
        self._keep(created.match.id, Side.HOME, created.tokens.home)
        self._keep(created.match.id, Side.AWAY, created.tokens.away)
        return created

    def join(self, match: str, side: str, **terms: Any) -> Seated:
        """Gives the `match` and the seat's `token`. `terms` are `name`, `invite` and `team`."""
        seat = side_named(side)
        asking = terms if self._token else {"name": seat.title()} | terms
        seated = self.request("POST", match_path(match, f"/seats/{seat}"), asking, into=Seated)
        self._keep(match, seat, seated.token)
        return seated

    def view(self, match: str, side: str | None = None) -> View:
        view: View = self.request("GET", match_path(match), into=View, **self._as(match, side))
        return view

    def turn(self, match: str, side: str | None = None) -> Turn | None:
        """Waits for the seat's next decision. It gives None once the match is over."""
        after = None
        while True:
            view = self.request(
                "GET", match_path(match), into=View, after=after, wait=_WAIT, **self._as(match, side)
            )
            if view.result:
                return None
            if view.you is None:
                raise NotNow("not_your_seat", "You have no seat in this match, or both: then give a `side`.")
            if view.decision:
                return _RemoteTurn(self, view, view.you, view.decision)
            after = view.version

    def turns(self, wait: float = _WAIT) -> list[Turn]:
        """Every decision that is open for the account. It waits that many seconds for there to be one."""
        page = self.request("GET", "/v1/managers/me/turns", into=_Turns, wait=wait)
        views = page.items
        while page.next:
            page = self.request("GET", "/v1/managers/me/turns", into=_Turns, cursor=page.next)
            views += page.items
        return [
            _RemoteTurn(self, view, view.you, view.decision) for view in views if view.you and view.decision
        ]

    def act(self, match: str, action: Answer, side: str | None = None) -> View:
        """Sends a command, and gives the match once it waits for somebody again."""
        path, command = match_path(match, "/commands"), as_command(action)
        return self.request("POST", path, command, into=Played, **self._as(match, side)).match

    def act_all(self, answers: Iterable[tuple[Turn, Answer]]) -> list[MinimalView | Refused]:
        """Answers turns of many matches in few requests. Gives each one's match in brief, or its refusal."""
        commands = [
            {"match": turn.match, "side": turn.side, "command": as_command(each)} for turn, each in answers
        ]
        items: list[BatchItem] = []
        for start in range(0, len(commands), MOST_COMMANDS):
            batch = {"commands": commands[start : start + MOST_COMMANDS]}
            items += self.request("POST", "/v1/commands", batch, into=BatchPlayed).items
        return [item.match or Refused(item.code or "", item.detail or "", item.status) for item in items]

    def stream(self, match: str, side: str | None = None, *, after: int = 0) -> Iterator[Envelope[Any]]:
        """Each event as it happens, until the last. Across lost connections, none is missed or repeated."""
        seat = self._as(match, side)
        headers = self._credentials(seat.pop("headers"))
        request = self._transport.request(
            "GET", match_path(match, "/stream"), None, headers, {"after": after, **seat}
        )
        for data in self._transport.messages(request):
            with suppress(UnknownType):
                yield read_leniently(data, AnyEnvelope)

    @overload
    def request(self, method: str, path: str, body: object = None, *, into: type[T], **query: Any) -> T: ...

    @overload
    def request(self, method: str, path: str, body: object = None, **query: Any) -> Any: ...

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        into: Any = Any,
        headers: Mapping[str, str] | None = None,
        **query: Any,
    ) -> Any:
        """Any route. It gives the answer's JSON, or that read `into` a type, or the body as `bytes`."""
        request = self._transport.request(method, path, body, self._credentials(headers), query)
        return self._transport.call(request, into)

    def _credentials(self, headers: Mapping[str, str] | None) -> dict[str, str]:
        host_key = {"X-Host-Key": self._host_key} if self._host_key else {}
        return bearer(self._token) | host_key | dict(headers or {})

    def _seat(self, side: Side, seat: SeatRequest) -> Mapping[str, Any]:
        if seat is not None:
            return {"ai": seat} if isinstance(seat, str) else seat
        with suppress(Refused):  # a seat's token has no account, and a bad one is refused again in a moment
            if self._token:
                return {"name": self.request("GET", "/v1/managers/me")["name"]}
        return {"name": side.title()}

    def _keep(self, match: str, side: Side, token: str | None) -> None:
        if token and not self._token:
            self._seat_tokens.setdefault(match, {})[side] = token

    def _as(self, match: str, side: str | None) -> dict[str, Any]:
        """The part of a request that says which seat it is for."""
        tokens = self._seat_tokens.get(match, {})
        only = next(iter(tokens)) if len(tokens) == 1 else None
        seat = only if side is None else side_named(side)
        return {"side": seat, "headers": bearer(tokens.get(seat) if seat else None)}

    def _events(self, view: View, side: Side) -> list[Event]:
        """A seat's events up to this view. Only those since its last turn are fetched."""
        log = self._logs.pop((view.id, side), [])
        for known in (log, []):  # what was kept is wrong if the store has been restored from a backup
            log = self._read_on(view, side, known)
            if any(e.seq == view.version and e.receipt == view.audit.receipt for e in reversed(log)):
                break
        self._logs[view.id, side] = log
        if len(self._logs) > _LOGS_KEPT:
            del self._logs[next(iter(self._logs))]
        return [envelope.event for envelope in log if envelope.seq <= view.version]

    def _read_on(self, view: View, side: Side, log: list[Envelope[Any]]) -> list[Envelope[Any]]:
        after: int | None = log[-1].seq if log else 0
        while after is not None and after < view.version:
            page = self.request(
                "GET", match_path(view.id, "/events"), into=EventPage, after=after, **self._as(view.id, side)
            )
            log, after = log + page.items, page.next
        return log

    def _fetch_pack(self, id: str) -> Pack:
        return Pack.of(self.request("GET", f"/v1/packs/{id}", into=AnyPack))


class _RemoteTurn(Turn):
    def __init__(self, client: Client, view: View, side: Side, decision: Decision[Any]) -> None:
        super().__init__(side, decision.kind, decision.id, view.id)
        self._client, self._seen, self._offered = client, view, decision.actions
        self.deadline = decision.deadline

    def _actions(self) -> tuple[Action, ...]:
        return self._offered

    def _view(self) -> Any:
        return self._seen.state

    def _events(self) -> list[Event]:
        return self._client._events(self._seen, self.side)

    def _rules_and_pack(self) -> tuple[Rules, Pack]:
        return rules_for(self._seen.ruleset, self._seen.rules_version), pack_of(self._client, self._seen)


def pack_of(client: Client, view: View) -> Pack:
    return client._pack(view.pack)


def download(client: Client, path: str, file: IO[bytes]) -> None:
    """Writes a large answer to a file. It is no method of Client, since those are public."""
    request = client._transport.request("GET", path, None, client._credentials(None), {})
    client._transport.download(request, file)


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def _one_line(name: str, secret: str | None) -> str | None:
    """Trims a secret, since one that was read from a file may end in a newline."""
    if secret and not secret.strip().isprintable():
        raise Malformed("bad_token", f"The {name} has a line break or a control character in it.")
    return secret and secret.strip()


def match_path(match: str, rest: str = "") -> str:
    return f"/v1/matches/{quote(match, safe='')}{rest}"
