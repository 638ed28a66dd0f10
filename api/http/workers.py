"""Several server processes on one listening socket. They share nothing else but the database."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.synchronize import Semaphore
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead

from touchline.service.metrics import SHARED_FOLDER

Serve = Callable[[Callable[[], None]], None]
"""Serves until SIGTERM, and calls its argument once it is ready. It must survive pickling."""

_spawn = multiprocessing.get_context("spawn")
logger = logging.getLogger(__name__)


def supervise(serve: Serve, count: int, on_ready: Callable[[], None]) -> None:
    """Keeps `count` workers running until SIGINT or SIGTERM."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    ready = _spawn.Semaphore(0)
    with TemporaryDirectory(prefix="touchline-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        # The pool gets no tasks. It starts the workers, replaces any that ends, and stops them on leaving.
        with _spawn.Pool(count, initializer=_work, initargs=(serve, ready)):
            for _ in range(count):
                ready.acquire()
            on_ready()
            while True:
                workers = multiprocessing.active_children()
                time.sleep(1)
                for dead in (worker for worker in workers if worker.exitcode is not None):
                    mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
                    logger.warning("Worker %s ended (code %s) and will be replaced", dead.pid, dead.exitcode)


def _work(serve: Serve, ready: Semaphore) -> None:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    try:
        serve(ready.release)
    except (Exception, SystemExit):
        time.sleep(1)  # so that one that cannot start does not spin
        raise
    sys.exit()


def _end_with_supervisor() -> None:
    """Stops this worker if its supervisor dies, since it would keep the port from the next server."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
