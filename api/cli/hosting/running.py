"""A server process and its store: upgrading that first, and opening it afresh if it is replaced."""

import logging
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import stages
from touchline.api.http import server
from touchline.api.http.settings import HttpSettings
from touchline.api.http.transport import logs
from touchline.service.application import Touchline
from touchline.service.maintenance.upgrading import open_upgraded
from touchline.service.refusals import UnusableStore

_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Process:
    database: str
    make_service: Callable[[], Touchline]
    listener: socket.socket
    settings: HttpSettings

    def open(self) -> Touchline:
        """Raises UnusableStore."""
        told = set[str]()
        with stages() as show:

            def progress(label: str, done: int, total: int) -> None:
                if label not in told and not sys.stderr.isatty():
                    told.add(label)
                    logger.info("Upgrading the store. %s.", label)
                show(label, done, total)

            return open_upgraded(self.database, self.make_service, progress)

    def serve(self, service: Touchline, on_ready: Callable[[], None]) -> None:
        """Until SIGINT or SIGTERM. A service remembers one store, so a replacement gets a new service."""
        while server.run(service, self.listener, self.settings, on_ready):
            service, on_ready = self._reopen(), lambda: logger.warning("The store has been read afresh.")

    def serve_as_worker(self, on_ready: Callable[[], None]) -> None:
        logs.configure(self.settings.log_format)
        try:
            service = self.open()
        except UnusableStore as error:
            logger.error("%s", error)
            sys.exit(UnusableInput.exit_code)
        self.serve(service, on_ready)

    def _reopen(self) -> Touchline:
        while True:
            try:
                return self.open()
            except UnusableStore as error:
                logger.error("%s", error)
                time.sleep(_RETRY_SECONDS)
