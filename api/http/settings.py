"""What a host can set about the API."""

from enum import StrEnum

from msgspec import Struct


class LogFormat(StrEnum):
    JSON = "json"
    TEXT = "text"


class HttpSettings(Struct, frozen=True, kw_only=True):
    host_key: str | None = None
    """If set, creating a match, an account or a pack requires it."""
    allowed_hosts: tuple[str, ...] = ()
    """Names that the Host header may have, besides loopback's; `*` for any."""
    cors_origins: tuple[str, ...] = ()
    rate_limit: float = 0
    """Requests a second from one address; 0 for no limit."""
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    """Addresses and networks whose X-Forwarded-For is believed."""
    log_format: LogFormat = LogFormat.JSON
    access_log: bool = True
    max_connections: int = 12_000
    heartbeat: float = 15
    """Seconds of quiet after which a stream sends a comment."""
    slow_reader: float = 30
    """Seconds that a stream waits for a client to take more, before dropping it."""
