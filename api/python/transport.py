"""HTTP that outlasts a lost answer or a restart: every request is safe to send again, and is."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import chain, repeat
from typing import IO, Any, TypeVar
from uuid import uuid4

import httpx
import msgspec
from msgspec import Struct

from touchline.api.python.lenient import read_leniently
from touchline.domain.refusals import Malformed, Refusal

T = TypeVar("T")

_PAUSES = (0.1, 0.5, 1, 2)
_LONGEST_PAUSE = 4
_LONGEST_ASKED = 15
_PASSING_TROUBLE = (429, 502, 503, 504)
_TIMEOUT = 15
_LOOPBACK = ("127.0.0.1", "::1", "localhost")

_logger = logging.getLogger("touchline.client")


class _Problem(Struct, frozen=True):
    code: str
    detail: str


class Refused(Refusal):
    """A server's refusal, with its HTTP `status`."""

    def __init__(self, code: str, detail: str, status: int) -> None:
        super().__init__(code, detail)
        self.args, self.status = (code, detail, status), status


def checked_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text.rstrip("/"))
        if url.scheme in ("http", "https") and url.host and not url.query and (url.port or 0) < 2**16:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Malformed("invalid_url", "Give a URL such as http://127.0.0.1:8000.")


class Transport:
    def __init__(self, url: str, patience: float, on_retry: Callable[[str], None] | None) -> None:
        base = checked_url(url)
        self._http = httpx.Client(base_url=base, trust_env=base.host not in _LOOPBACK)
        self.address = str(base.copy_with(userinfo=b""))
        self._patience, self._has_answered = patience, False
        self._on_retry = on_retry or (lambda trouble: _logger.info("%s. Trying again.", trouble))

    def close(self) -> None:
        self._http.close()

    def request(
        self, method: str, path: str, body: object, headers: Mapping[str, str], query: Mapping[str, Any]
    ) -> httpx.Request:
        content, sent = None, httpx.Headers(headers, encoding="utf-8")
        if method.upper() == "POST":
            content = msgspec.json.encode({} if body is None else body)
            sent["Content-Type"] = "application/json"
            sent.setdefault("Idempotency-Key", str(uuid4()))
        url = httpx.URL(path)
        if not url.is_relative_url:
            raise Malformed("invalid_url", "Give a path such as /v1/standings: a token goes to one server.")
        url = url.copy_merge_params({name: value for name, value in query.items() if value is not None})
        timeout = _TIMEOUT + float(url.params.get("wait", 0))
        return self._http.build_request(method, url, content=content, headers=sent, timeout=timeout)

    def call(self, request: httpx.Request, kind: type[T]) -> T:
        response = self._send(request)
        if kind is bytes:
            return response.content  # type: ignore[return-value]
        return self._read(response, kind)

    def download(self, request: httpx.Request, file: IO[bytes]) -> None:
        """Writes an answer to a file. Once some of it is written, it cannot be asked for again."""
        try:
            with closing(self._send(request, stream=True)) as response:
                file.writelines(response.iter_bytes())
        except httpx.RequestError as error:
            raise ConnectionError(f"The answer of {self.address} broke off: {_described(error)}.") from None

    def messages(self, request: httpx.Request) -> Iterator[bytes]:
        """The data of server-sent events. Each time that the stream ends it is resumed, until a 204."""
        while (response := self._send(request, stream=True)).status_code != httpx.codes.NO_CONTENT:
            try:
                if not response.headers.get("content-type", "").startswith("text/event-stream"):
                    raise self._not_touchline(response)
                for id, data in _events(response):
                    request.headers["Last-Event-ID"] = id
                    yield data
            except httpx.RequestError as error:
                self._on_retry(_described(error))
            finally:
                response.close()
            time.sleep(_PAUSES[0])
        response.close()

    def _send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        if stream:
            request.extensions["timeout"]["read"] = 4 * _TIMEOUT  # several of the server's heartbeats
        pauses, troubled_since = chain(_PAUSES, repeat(_LONGEST_PAUSE)), math.inf
        while True:
            pause = next(pauses)
            try:
                response = self._http.send(request, stream=stream)
                self._has_answered = True
                if response.is_success:
                    return response
                response.read()
            except httpx.RequestError as error:
                trouble, hopeless = _described(error), self._is_hopeless(error)
            else:
                if response.status_code not in _PASSING_TROUBLE:
                    problem = self._read(response, _Problem)
                    raise Refused(problem.code, problem.detail, response.status_code)
                trouble, hopeless = response.reason_phrase, False
                if (asked := response.headers.get("retry-after", "")).isdecimal():
                    pause = min(int(asked), _LONGEST_ASKED)
            troubled_since = min(troubled_since, time.monotonic())
            if hopeless or time.monotonic() + pause - troubled_since > self._patience:
                raise ConnectionError(f"Cannot reach {self.address}: {trouble}.")
            self._on_retry(trouble)
            time.sleep(pause)

    def _is_hopeless(self, error: httpx.RequestError) -> bool:
        """Whether to stop trying. An address that has never taken a connection is probably wrong."""
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            return not self._has_answered and self._patience < math.inf
        return isinstance(error, httpx.LocalProtocolError)

    def _read(self, response: httpx.Response, kind: type[T]) -> T:
        try:
            return read_leniently(response.content or b"null", kind)
        except msgspec.DecodeError:
            raise self._not_touchline(response) from None

    def _not_touchline(self, response: httpx.Response) -> Refusal:
        detail = (
            f"{self.address} answered {response.status_code}, but not as this version of Touchline would."
        )
        return Refusal("unreadable_answer", f"{detail} Check the address, or upgrade.")


def _described(error: httpx.RequestError) -> str:
    return str(error).rstrip(".") or type(error).__name__


def _events(response: httpx.Response) -> Iterator[tuple[str, bytes]]:
    """The id and data of each whole event. httpx's `iter_lines` would split at a U+2028 in a name."""
    rest = b""
    for chunk in response.iter_bytes():
        *messages, rest = (rest + chunk).split(b"\n\n")
        for message in messages:
            fields = dict(line.partition(b": ")[::2] for line in message.splitlines())
            if b"data" in fields:
                yield fields[b"id"].decode(), fields[b"data"]
