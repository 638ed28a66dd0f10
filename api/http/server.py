"""Runs the application under uvicorn, on a socket that is already listening."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn

from touchline.api.http.app import create_app
from touchline.api.http.security.allowed_hosts import AllowedHosts
from touchline.api.http.settings import HttpSettings
from touchline.api.http.transport.access_log import RequestRecorder
from touchline.api.http.transport.compression import Compression
from touchline.api.http.transport.protocol import BoundedProtocol
from touchline.service.application import Touchline

_BACKLOG = 4096
_KEEP_ALIVE = 75  # longer than common proxies keep an idle connection, so that they close first
_GRACE = 1
_LAST_CALL = 5
"""Seconds after a signal at which the process exits, even if a thread is still waiting for the store."""
_OWN_FILES = 100

logger = logging.getLogger(__name__)


def listen(host: str, port: int, settings: HttpSettings) -> socket.socket:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for a connection's buffer to drain. This ends one whose reader has stopped for good.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(settings.slow_reader * 2000))
    return listener


class Server(uvicorn.Server):
    def __init__(
        self, service: Touchline, settings: HttpSettings, on_ready: Callable[[], None] = lambda: None
    ) -> None:
        app = AllowedHosts(Compression(create_app(service, settings)), settings.allowed_hosts)
        config = uvicorn.Config(
            RequestRecorder(app, settings),
            interface="asgi3",
            http=BoundedProtocol.for_one_server(_connections_allowed(settings.max_connections)),
            ws="none",
            lifespan="on",
            forwarded_allow_ips=list(settings.trusted_proxies),
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=_GRACE,
        )
        super().__init__(config)
        self._service, self._on_ready = service, on_ready

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again on the way out, and so lose the exit code."""
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, self._on_signal)
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:  # once a second
            now, connections = time.monotonic(), list[Any](self.server_state.connections)
            for connection in connections:
                connection.check_deadline(now)
        return await super().on_tick(counter) or self._service.must_reopen

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for open responses, so streams and long polls must end first."""
        self._service.stop_waiting()
        await super().shutdown(sockets)

    def _on_signal(self, number: int, frame: Any) -> None:
        self.handle_exit(number, frame)
        last_call = threading.Timer(_LAST_CALL, _give_up)
        last_call.daemon = True
        last_call.start()


def run(
    service: Touchline, listener: socket.socket, settings: HttpSettings, on_ready: Callable[[], None]
) -> bool:
    """Serves until SIGINT or SIGTERM, or until the store is replaced. It gives True in that case."""
    server = Server(service, settings, on_ready)
    # The collector need not look again at all that start-up made, nor so often at what dies young.
    gc.freeze()
    gc.set_threshold(50_000)
    # While an AI thinks on its thread, the event loop waits this long whenever it needs the interpreter.
    sys.setswitchinterval(0.0005)
    server.run([listener.dup()])  # uvicorn closes it
    gc.unfreeze()
    return not server.should_exit


def _give_up() -> None:
    """Whatever was acknowledged is durable, so nothing is lost."""
    logger.warning("Stopping without waiting any longer for the store.")
    os._exit(0)


def _connections_allowed(wanted: int) -> int:
    """Each is an open file, and the usual soft limit is 1,024."""
    if sys.platform == "win32":
        return wanted
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    return min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _OWN_FILES)
