"""A server for one player. It is a thread of the client, so it can never be left running."""

import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import stages
from touchline.api.http.server import Server
from touchline.api.http.settings import HttpSettings
from touchline.service.application import Touchline
from touchline.service.maintenance.upgrading import open_upgraded
from touchline.service.refusals import StoreInUse

_LOOPBACK = "127.0.0.1"


@contextmanager
def own_server(store: Path) -> Iterator[httpx.URL]:
    try:
        # With no clocks running, a match can be left for months and is not abandoned.
        with stages() as progress:
            service = open_upgraded(str(store), partial(Touchline, str(store), serving=True), progress)
        server = Server(service, HttpSettings(access_log=False))
    except StoreInUse:
        raise UnusableInput("This game is open in another `touchline play`. Quit that one first.") from None

    # The socket listens from the start, so an early request waits for the server and is not refused.
    with socket.create_server((_LOOPBACK, 0)) as listener, ThreadPoolExecutor(1) as thread:
        url = httpx.URL(scheme="http", host=_LOOPBACK, port=listener.getsockname()[1])
        serving = thread.submit(server.run, [listener])
        try:
            yield url
        finally:
            server.should_exit = True
            serving.result()
