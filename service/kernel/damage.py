"""Tells the host of each stream that cannot be read, once."""

import logging

from touchline.service import metrics
from touchline.service.refusals import Damaged

_MOST_IN_METRICS = 1_000

logger = logging.getLogger(__name__)
_reported: set[str] = set()


def set_aside(stream: str, reason: str) -> Damaged:
    if stream not in _reported:
        _reported.add(stream)
        logger.error("The stream %r is damaged, and is set aside: %s", stream, reason)
        if len(_reported) <= _MOST_IN_METRICS:
            metrics.DAMAGED.labels(stream).set(1)
    return Damaged(stream, reason)
