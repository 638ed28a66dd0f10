"""`touchline serve`."""

import ipaddress
import logging
import math
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import click

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.store_option import database_option, open_store
from touchline.api.http import server
from touchline.api.http.settings import HttpSettings

PUBLIC_RATE_LIMIT = 100

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}

logger = logging.getLogger(__name__)


def duration(text: str) -> timedelta:
    found = re.fullmatch(r"([1-9][0-9]{0,3})([smhd])", text.strip())
    if not found:
        raise ValueError(f"{text!r} is not a duration: give 1 to 9999 and a unit, as in 90s, 15m, 12h or 30d")
    return timedelta(seconds=int(found[1]) * _UNITS[found[2]])


def rate(text: str) -> float:
    number = float(text)
    if not (math.isfinite(number) and number >= 0):
        raise ValueError(f"{text!r} is not a number of requests a second")
    return number


def setting(flag: str, **details: Any) -> Callable[[Any], Any]:
    """A flag that can also be set by a TOUCHLINE_* variable."""
    variable = f"TOUCHLINE_{flag.removeprefix('--').replace('-', '_').upper()}"
    return click.option(flag, envvar=variable, show_envvar=True, **details)


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on.")
@setting("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes any free port.")
@database_option
@setting("--host-key", help="Require this key for creating matches, accounts and packs.")
@setting("--cors-origins", default="", metavar="LIST", help="Origins that browsers may call from, or *.")
@setting(
    "--rate-limit",
    type=rate,
    help=f"Requests a second per address; 0 for any.  [default: 0 on loopback, else {PUBLIC_RATE_LIMIT}]",
)
@setting("--abandon-after", default="30d", type=duration, help="End a match that is untouched for this long.")
@setting("--heartbeat", default="15s", type=duration, help="The longest silence on a stream.")
def serve(
    host: str,
    port: int,
    database: str,
    host_key: str | None,
    cors_origins: str,
    rate_limit: float | None,
    abandon_after: timedelta,
    heartbeat: timedelta,
) -> None:
    """Serve the API and the web page."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
    logging.getLogger("touchline").setLevel(logging.INFO)
    local = _is_loopback(host)
    settings = HttpSettings(
        host_key=host_key or None,
        cors_origins=tuple(origin.rstrip("/") for origin in cors_origins.replace(",", " ").split()),
        rate_limit=(0 if local else PUBLIC_RATE_LIMIT) if rate_limit is None else rate_limit,
        heartbeat=heartbeat.total_seconds(),
    )
    try:
        listener = server.listen(host, port, settings)
    except (OSError, TypeError) as error:
        raise UnusableInput(f"Cannot listen on {host}, port {port}: {error}.") from None
    if not (local or host_key):
        logger.warning(
            "Serving beyond loopback with no --host-key: anyone who can connect can fill the store."
        )
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    store = open_store(database, serving=True)
    server.run(store, listener, settings, abandon_after, lambda: logger.info("Touchline is at %s", url))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
