"""Several server processes on one listening socket. They share nothing else but the database."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead

from touchline.service.metrics import SHARED_FOLDER

Serve = Callable[[Callable[[], None]], None]
"""Serves until SIGTERM, and calls its argument once it is ready. It must survive pickling."""

_PAUSE = 1
"""Seconds before a worker is replaced, so that one that cannot start does not spin."""
_GRACE = 10

_spawn = multiprocessing.get_context("spawn")
logger = logging.getLogger(__name__)


def supervise(serve: Serve, count: int, on_ready: Callable[[], None]) -> None:
    """Keeps `count` workers running until SIGINT or SIGTERM."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    reports, report = _spawn.Pipe(duplex=False)
    workers: dict[int, BaseProcess] = {}
    starting = count
    with TemporaryDirectory(prefix="touchline-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        try:
            while True:
                while len(workers) < count:
                    worker = _spawn.Process(target=_work, args=(serve, report))
                    worker.start()
                    workers[worker.sentinel] = worker
                for source in wait([reports, *workers]):
                    if isinstance(source, int):
                        _bury(workers.pop(source))
                    elif reports.recv() and (starting := starting - 1) == 0:
                        on_ready()
        finally:
            _stop(list(workers.values()))


def _work(serve: Serve, report: Connection) -> None:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    serve(lambda: report.send(True))


def _end_with_supervisor() -> None:
    """An orphan would keep the port from the server that replaces it."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _bury(worker: BaseProcess) -> None:
    worker.join()
    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
    logger.warning("Worker %s ended with code %s, and will be replaced", worker.pid, worker.exitcode)
    time.sleep(_PAUSE)


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _GRACE
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
