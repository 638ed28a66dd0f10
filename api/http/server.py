"""Runs the application under uvicorn, on a socket that is already listening."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

import uvicorn

from touchline.api.http.app import create_app
from touchline.api.http.observer import Observer
from touchline.api.http.settings import HttpSettings
from touchline.service.application import Touchline
from touchline.service.store.database import Database

_BACKLOG = 4096
_KEEP_ALIVE = 75  # longer than common proxies keep an idle connection, so that they close first
_GRACE = 1


def listen(host: str, port: int, settings: HttpSettings) -> socket.socket:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for a connection's buffer to drain. This ends one whose reader has stopped for good.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(settings.slow_reader * 2000))
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, service: Touchline, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._service, self._on_ready = service, on_ready

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again on the way out, before the store is closed."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for open responses, so streams and long polls must end first."""
        self._service.watchers.close()
        self._service.verifier.stop()
        await super().shutdown(sockets)


def run(
    database: Database,
    listener: socket.socket,
    settings: HttpSettings,
    abandon_after: timedelta,
    on_ready: Callable[[], None],
) -> None:
    """Serves until SIGINT or SIGTERM."""

    async def serve() -> None:
        async with Touchline(database, abandon_after=abandon_after).running() as service:
            config = uvicorn.Config(
                Observer(create_app(service, settings), settings),
                interface="asgi3",
                forwarded_allow_ips=list(settings.trusted_proxies),
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                backlog=_BACKLOG,
                timeout_keep_alive=_KEEP_ALIVE,
                timeout_graceful_shutdown=_GRACE,
            )
            _tune_process()
            await _Server(config, service, on_ready).serve([listener])

    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        runner.run(serve())


def _tune_process() -> None:
    # The collector need not look again at all that start-up made, nor so often at what dies young.
    gc.freeze()
    gc.set_threshold(10_000)
    # While an AI thinks in its lane, the event loop waits this long each time that it needs the interpreter.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        # Each stream is an open file, and the usual soft limit is 1,024.
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
