"""The server's log, on standard error: a JSON object a line, or plain text for a person."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import msgspec

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)


class LogFormat(StrEnum):
    JSON = "json"
    TEXT = "text"


def configure(log_format: LogFormat) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if log_format is LogFormat.JSON else _Text("%(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("touchline").setLevel(logging.INFO)
    logging.captureWarnings(True)


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "pid": record.process,
            "message": record.getMessage().encode(errors="backslashreplace").decode(),
            **_details(record),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return msgspec.json.encode(line).decode()


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        details = (f"{name}={value}" for name, value in _details(record).items())
        return " ".join([super().formatMessage(record), *details])


def _details(record: logging.LogRecord) -> dict[str, Any]:
    details = {"request_id": REQUEST_ID.get(), **getattr(record, "fields", {})}
    return {name: value for name, value in details.items() if value is not None}
