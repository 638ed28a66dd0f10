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
            kind, _, id = stream.partition(":")  # anybody may read metrics, and an id opens an unlisted match
            metrics.DAMAGED.labels(f"{kind}:{id[:8]}").set(1)
    return Damaged(stream, reason)
