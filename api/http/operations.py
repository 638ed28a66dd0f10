"""An operation is declared once, by its handler's signature. Its route and its OpenAPI come from that."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from inspect import cleandoc
from typing import Any, get_type_hints

from litestar.datastructures import Headers

from touchline.api.http.parsing import BODY_LIMIT
from touchline.api.http.settings import HttpSettings
from touchline.domain.match.sides import SIDES, Side
from touchline.service.access.callers import Caller
from touchline.service.access.retries import Retry
from touchline.service.application import Touchline
from touchline.service.refusals import NotFound

JSON = "application/json"
Handler = Callable[..., Awaitable[Any]]


class Access(Enum):
    OPEN = auto()
    """No credential is read and no rate limit applies: for the host's own monitoring."""
    ANYONE = auto()
    """A token is optional, but a bad one is refused."""
    CREATOR = auto()
    """As ANYONE, with the host key as well if the server has one."""
    TOKEN = auto()
    OLD_TOKEN = auto()
    """The handler checks the token itself, because a retry may come with the one that it replaced."""


@dataclass(frozen=True, slots=True)
class Call:
    """One request, past the guards."""

    service: Touchline
    settings: HttpSettings
    path: Mapping[str, str]
    headers: Headers
    token: str | None
    caller: Caller
    retry: Retry | None

    @property
    def id(self) -> str:
        return self.path["id"]

    @property
    def side(self) -> Side:
        if self.path["side"] not in SIDES:
            raise NotFound("no_such_seat", "The seats are `home` and `away`.")
        return Side(self.path["side"])


@dataclass(frozen=True, kw_only=True)
class Operation:
    """The handler takes a Call and, by name, a `body` and a `query` if it annotates them.

    It returns what is sent as JSON, or else an ASGI response, which `returns` and `media_type` describe.
    A `body` of type `bytes` is passed as it came.
    """

    handler: Handler
    method: str
    path: str
    access: Access = Access.ANYONE
    status: int = 200
    errors: tuple[int, ...] = ()
    """The statuses of its own refusals, beside those that follow from its path, body and access."""
    body_limit: int = BODY_LIMIT
    body_media_type: str = JSON
    takes: Any = None
    """What a `body` of type `bytes` holds, if the handler reads it as JSON."""
    ignoring: str | None = None
    """A field of the body that is dropped unread."""
    media_type: str = JSON
    also_as: tuple[str, ...] = ()
    """Other media types that the same answer can have, if `Accept` asks for one."""
    returns: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)
    """Request headers that it reads, with their descriptions."""
    examples: Mapping[str, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.handler.__name__

    @property
    def description(self) -> str:
        return cleandoc(self.handler.__doc__ or "")

    def annotation(self, name: str) -> Any:
        return get_type_hints(self.handler, include_extras=True).get(name)


def get(path: str, **details: Any) -> Callable[[Handler], Operation]:
    return lambda handler: Operation(handler=handler, method="GET", path=path, **details)


def post(path: str, **details: Any) -> Callable[[Handler], Operation]:
    return lambda handler: Operation(handler=handler, method="POST", path=path, **details)
