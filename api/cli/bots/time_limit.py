"""How long a bot may think, and stopping it then."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from touchline.api.python.game import Turn

_SHARE = 0.8
"""Of the time to a deadline. The rest is for sending the answer."""
_LEAST = 0.05


class OutOfTime(BaseException):
    """It is no Exception, so that a bot's own `except Exception` lets it through."""


def seconds_for(queue: Sequence[Turn], clocks: dict[str, int], most: float) -> float:
    """For the first of the turns, which are in the order of their deadlines, so that all of them are met.

    `clocks` has the seconds of each timed match. One that is not in the queue may ask at any moment.
    """
    now, queued = datetime.now(UTC), {turn.match for turn in queue}
    left = [(turn.deadline - now).total_seconds() for turn in queue if turn.deadline]
    shares = [seconds / place for place, seconds in enumerate(left, 1)]
    shares += [seconds / (len(clocks) + 1) for match, seconds in clocks.items() if match not in queued]
    return max(_LEAST, min([most, *(_SHARE * share for share in shares)]))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises OutOfTime in the main thread, again and again if it is caught. Windows has no such timer."""
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
