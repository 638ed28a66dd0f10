"""Sharing work among processes, for the commands that take `--jobs`."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.pool import IMapIterator, Pool
from multiprocessing.process import BaseProcess
from typing import TypeVar

from touchline.api.cli.errors import UnusableInput

T = TypeVar("T")
R = TypeVar("R")

_WATCH_EVERY = 0.25


@contextmanager
def in_parallel(work: Callable[[T], R], tasks: Sequence[T], jobs: int) -> Iterator[Iterator[R]]:
    """Gives the results in the order of the tasks, however many jobs there are."""
    jobs = min(jobs, len(tasks))
    if jobs <= 1:
        yield map(work, tasks)
        return
    others = set(multiprocessing.active_children())
    # Ctrl-C reaches every process. Only the parent should answer it, by ending the others.
    with Pool(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield _while_all_live(pool.imap(work, tasks), set(multiprocessing.active_children()) - others)


def _while_all_live(results: "IMapIterator[R]", workers: set[BaseProcess]) -> Iterator[R]:
    """Gives the results, or fails if a process dies. A pool would wait for its work for ever."""
    while True:
        try:
            yield results.next(_WATCH_EVERY)
        except StopIteration:
            return
        except multiprocessing.TimeoutError:
            if ended := [worker.exitcode for worker in workers if not worker.is_alive()]:
                cause = "It crashed, or ran out of memory. --jobs 1 works in a single process."
                raise UnusableInput(f"A process ended with code {ended[0]} in mid-work. {cause}") from None
