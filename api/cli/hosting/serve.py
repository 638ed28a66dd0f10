"""`touchline serve`."""

import ipaddress
import logging
import math
import os
import re
import socket
import ssl
import sys
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import click

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.hosting.running import Process
from touchline.api.cli.options.signing_key import signing_key_option
from touchline.api.cli.options.store import database_option
from touchline.api.http import server
from touchline.api.http.security.allowed_hosts import ANY_HOST, is_loopback, name_in
from touchline.api.http.settings import HttpSettings, LogFormat
from touchline.api.http.transport import logs
from touchline.api.http.workers import supervise
from touchline.domain.audit.signing import SigningKey
from touchline.service.application import Touchline
from touchline.service.settings import Network
from touchline.service.store.locations import is_file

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


def networks(text: str) -> tuple[str, ...]:
    """Uvicorn would take a mistyped network for a name, and silently never match it."""
    return ("*",) if text == "*" else tuple(map(str, private_networks(text)))


def private_networks(text: str) -> tuple[Network, ...]:
    return tuple(map(ipaddress.ip_network, _items(text)))


def host_names(text: str) -> tuple[str, ...]:
    """As a browser would send them: an international name in punycode."""
    names = []
    for item in _items(text):
        host = f"[{item}]" if item.count(":") > 1 and "[" not in item else item
        if not (name := item if item == ANY_HOST else name_in(host.encode("idna").decode())):
            raise ValueError(f"{item!r} is not a host's name. Give each name alone, as in club.example.org")
        names.append(name)
    return tuple(names)


def setting(flag: str, **details: Any) -> Callable[[Any], Any]:
    """A flag that can also be set by a TOUCHLINE_* variable."""
    variable = f"TOUCHLINE_{flag.partition('/')[0].removeprefix('--').replace('-', '_').upper()}"
    return click.option(flag, envvar=variable, show_envvar=True, **details)


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on.")
@setting(
    "--port", default=8000, type=click.IntRange(0, 65535), help="The port to listen on. 0 takes any free one."
)
@setting(
    "--allowed-hosts",
    default="",
    show_default="none on loopback, else *",
    type=host_names,
    metavar="NAME,...",
    help="Names that the server answers to, besides localhost. * allows any.",
)
@database_option
@setting(
    "--workers",
    default=1,
    type=click.IntRange(1, 64),
    help="How many processes serve. Several need PostgreSQL. One that dies is replaced.",
)
@setting("--host-key", help="Require this key for creating matches, forks, competitions, accounts and packs.")
@signing_key_option
@setting("--cors-origins", default="", metavar="LIST", help="Origins that browsers may call from, or *.")
@setting(
    "--rate-limit",
    type=rate,
    show_default=f"0 on loopback, else {PUBLIC_RATE_LIMIT}",
    help="Requests a second that one address may send to one process, in bursts of up to twice that. "
    "0 sets no limit.",
)
@setting(
    "--trusted-proxies",
    default="127.0.0.1,::1",
    type=networks,
    help="Addresses and networks whose X-Forwarded-For is believed, or *.",
)
@setting(
    "--max-connections",
    default=HttpSettings().max_connections,
    type=click.IntRange(1),
    help="The most connections that a process keeps open. It is never above the hard ulimit -n, less 100.",
)
@setting(
    "--webhook-networks",
    default="",
    type=private_networks,
    metavar="CIDR,...",
    help="Networks that webhooks may reach, besides public addresses.",
)
@setting(
    "--abandon-after",
    default="30d",
    type=duration,
    help="End a match that is untouched for this long. The units are s, m, h and d.",
)
@setting(
    "--heartbeat",
    default="15s",
    type=duration,
    help="The longest silence on a stream. Keep it below every proxy's idle timeout.",
)
@setting(
    "--log-format",
    type=click.Choice(LogFormat, case_sensitive=False),
    default=lambda: LogFormat.TEXT if sys.stderr.isatty() else LogFormat.JSON,
    show_default="text on a terminal, else json",
    help="How the log is written to standard error.",
)
@setting("--access-log/--no-access-log", default=True, show_default="on", help="Log a line for each request.")
def serve(
    host: str,
    port: int,
    database: str,
    workers: int,
    abandon_after: timedelta,
    signing_key: SigningKey | None,
    webhook_networks: tuple[Network, ...],
    **http: Any,
) -> None:
    """Serve the API and the web page."""
    if workers > 1 and is_file(database):
        raise UnusableInput("A SQLite file has one server at a time. Several --workers need PostgreSQL.")
    if "" in (http["host_key"], os.environ.get("TOUCHLINE_HOST_KEY")) and not http["host_key"]:
        raise UnusableInput(
            "The host key is empty. Give it a value, or unset it to let anybody create matches."
        )
    _check_certificates()
    local = _is_loopback(host)
    settings = _http_settings(host, local, **http)
    logs.configure(settings.log_format)
    try:
        listener = server.listen(host, port, settings)
    except (OSError, TypeError) as error:
        raise UnusableInput(f"Cannot listen on {host}, port {port}: {error}.") from None
    make_service = partial(
        Touchline,
        database,
        serving=True,
        process_managers=True,
        abandon_after=abandon_after,
        signing_key=signing_key,
        webhook_networks=webhook_networks,
    )
    process = Process(database, make_service, listener, settings)
    service = process.open()
    if not (local or settings.host_key):
        logger.warning(
            "Serving beyond loopback with no --host-key: anyone who can connect can fill the store."
        )
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    announce = partial(logger.info, "Touchline is at %s", url)
    if workers == 1:
        process.serve(service, announce)
    else:
        service.log.close()
        supervise(process.serve_as_worker, workers, announce)


def _http_settings(
    host: str,
    local: bool,
    allowed_hosts: tuple[str, ...],
    host_key: str | None,
    cors_origins: str,
    rate_limit: float | None,
    heartbeat: timedelta,
    **as_given: Any,
) -> HttpSettings:
    return HttpSettings(
        allowed_hosts=(host.lower(), *allowed_hosts) if local else allowed_hosts or (ANY_HOST,),
        host_key=host_key,
        cors_origins=tuple(origin.rstrip("/") for origin in _items(cors_origins)),
        rate_limit=(0 if local else PUBLIC_RATE_LIMIT) if rate_limit is None else rate_limit,
        heartbeat=heartbeat.total_seconds(),
        **as_given,
    )


def _check_certificates() -> None:
    """Otherwise each webhook's owner would be told that their own server was at fault."""
    if file := os.environ.get("SSL_CERT_FILE"):
        try:
            ssl.create_default_context(cafile=file)
        except OSError as error:
            raise UnusableInput(
                f"Cannot read certificates from SSL_CERT_FILE, {file}: {error.strerror}."
            ) from None


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _is_loopback(host: str) -> bool:
    """A name is judged by the address that it will listen on."""
    try:
        return is_loopback(host if ":" in host else socket.gethostbyname(host))
    except (OSError, TypeError, UnicodeError):
        return False  # listening fails too, and says why
