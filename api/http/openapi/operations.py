"""What the document needs to know of a controller's handlers."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import signature
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin

from litestar.handlers import HTTPRouteHandler
from litestar.utils import join_paths

from touchline.api.http.controllers.base import ApiController

P = TypeVar("P")


@dataclass(frozen=True)
class Operation:
    handler: HTTPRouteHandler
    id: str
    tag: str
    method: str
    path: str
    takes_tokens: bool
    takes: Any
    """The type of its JSON body, or the media type of any other."""
    returns: Any

    def parameters(self, place: type[P]) -> dict[str, tuple[Any, P, Any]]:
        """Those from the query or the headers: each one's type when it is given, declaration and default."""
        found = {}
        for name, parameter in signature(self.handler.fn).parameters.items():
            if get_origin(parameter.annotation) is Annotated:
                kind, declaration, *_ = get_args(parameter.annotation)
                if isinstance(declaration, place):
                    given = next((option for option in get_args(kind) if option is not NoneType), kind)
                    found[name] = (given, declaration, parameter.default)
        return found


def operations_of(controller: Any) -> Iterator[Operation]:
    for name, handler in vars(controller).items():
        if isinstance(handler, HTTPRouteHandler):
            (path,), (method,), hints = handler.paths, handler.http_methods, handler.fn.__annotations__
            yield Operation(
                handler,
                id=name,
                tag=controller.tags[0],
                method=method,
                path=join_paths([vars(controller).get("path", ""), path]).replace(":str}", "}"),
                takes_tokens=issubclass(controller, ApiController),
                takes=get_args(hints["data"])[0] if "data" in hints else handler.opt.get("takes"),
                returns=handler.opt.get("returns", hints["return"]),
            )
