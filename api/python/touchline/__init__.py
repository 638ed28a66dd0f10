"""Touchline for programs: `Game` plays in memory and `Client` on a server. A bot turns a Turn into an Action.

These names and those of `touchline.env` stay compatible from release to release. Other modules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Action", "Client", "Game", "Refusal", "Turn"]

if TYPE_CHECKING:
    from touchline.api.python.actions import Action
    from touchline.api.python.client import Client
    from touchline.api.python.game import Game, Turn
    from touchline.domain.refusals import Refusal
else:
    # Every module of Touchline is imported through this one, so it loads only what is asked for.
    _MODULES = {
        "Action": "api.python.actions",
        "Client": "api.python.client",
        "Game": "api.python.game",
        "Refusal": "domain.refusals",
        "Turn": "api.python.game",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'touchline' has no attribute {name!r}")
        return getattr(import_module(f"touchline.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
