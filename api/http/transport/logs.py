"""The server's log, on standard error: a JSON object a line, or plain text for a person."""

import logging
import os
import sys
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec

from touchline.api.http.settings import LogFormat

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)


def configure(log_format: LogFormat) -> None:
    logging.basicConfig(
        level=logging.WARNING, format="%(message)s", handlers=[_Handler(log_format)], force=True
    )
    logging.getLogger("touchline").setLevel(logging.INFO)
    logging.captureWarnings(True)


def write(log_format: LogFormat, level: str, message: str, **details: Any) -> None:
    """The line for each request comes here directly, because `logging` would take a tenth of its time."""
    details = {name: value for name, value in details.items() if value is not None}
    if request_id := REQUEST_ID.get():
        details["request_id"] = request_id
    if log_format is LogFormat.JSON:
        head = {"time": datetime.now(UTC), "level": level, "pid": os.getpid(), "message": message}
        line = msgspec.json.encode(head | details).decode()
    else:
        line = " ".join([level.upper(), message, *(f"{name}={value}" for name, value in details.items())])
    with suppress(OSError):  # a log on a full disk must not fail the request
        sys.stderr.write(f"{line}\n")


class _Handler(logging.Handler):
    def __init__(self, log_format: LogFormat) -> None:
        super().__init__()
        self._format = log_format

    def emit(self, record: logging.LogRecord) -> None:
        """An exception's traceback is part of the message."""
        message = self.format(record).encode(errors="backslashreplace").decode()
        write(self._format, record.levelname.lower(), message)
