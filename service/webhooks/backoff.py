"""When to try again after a failure: that message, and its webhook as a whole."""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

FIRST_RETRY = timedelta(seconds=5)
ATTEMPTS = 16
"""Each wait is twice the one before, so the last attempt comes 45 hours after the first."""
LONGEST_PAUSE = timedelta(hours=1)
LONGEST_RETRY_AFTER = timedelta(days=1)
DISABLE_AFTER = timedelta(days=3)


def is_failure(status: int | None) -> bool:
    return status is None or not (200 <= status < 300 or status == HTTPStatus.GONE)


def next_attempt(attempt: int, now: datetime) -> datetime | None:
    """When a message that has just failed is due again, if ever."""
    return now + FIRST_RETRY * (1 << attempt - 1) if attempt < ATTEMPTS else None


def end_of_pause(failures: int, retry_after: str | None, now: datetime) -> datetime:
    """When its webhook may be called again. The jitter keeps many webhooks of one receiver out of step."""
    pause = min(FIRST_RETRY * (1 << min(failures, ATTEMPTS)), LONGEST_PAUSE) * random.uniform(0.5, 1)
    asked = min(_asked_for(retry_after or "", now), LONGEST_RETRY_AFTER)
    return now + max(pause, asked + FIRST_RETRY * random.uniform(0, 0.2))


def _asked_for(retry_after: str, now: datetime) -> timedelta:
    """The header has seconds or a date (RFC 9110)."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return timedelta(seconds=min(int(retry_after), LONGEST_RETRY_AFTER.total_seconds()))
        date = parsedate_to_datetime(retry_after)
        return date.replace(tzinfo=date.tzinfo or UTC) - now
    return timedelta()
