"""The service: every feature, on one kernel. To add a feature, list its folder here."""

from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from touchline.service.kernel.core import Kernel
from touchline.service.kernel.features import Feature
from touchline.service.settings import Settings
from touchline.service.store.uptime import Now

_FOLDERS = (
    "accounts",
    "identity",
    "moderation",
    "packs",
    "signing",
    "matches",
    "clocks",
    "listings",
    "matchmaking",
    "feed",
    "ratings",
    "competitions",
    "kick_offs",
    "audit",
    "reviews",
    "webhooks",
)
FEATURES: list[Feature] = [import_module(f"touchline.service.{name}.feature").FEATURE for name in _FOLDERS]


def utc_now() -> datetime:
    return datetime.now(UTC)


class Touchline(Kernel):
    def __init__(
        self,
        location: str,
        *,
        serving: bool = False,
        process_managers: bool = False,
        now: Now = utc_now,
        **settings: Any,
    ) -> None:
        """`serving` shuts other servers out of a SQLite file. The rest are Settings. Raises UnusableStore."""
        super().__init__(
            location, FEATURES, Settings(**settings), now, serving=serving, process_managers=process_managers
        )
