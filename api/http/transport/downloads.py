"""Answers that are files of JSON Lines."""

from typing import Any

from touchline.api.http.transport.request import ApiRequest

JSON_LINES = "application/x-ndjson"
_TEXT = "text/plain"  # for generated clients that know nothing of JSON Lines

DOWNLOAD: dict[str, Any] = {"media_type": JSON_LINES, "also_as": [_TEXT], "returns": str}
"""What such a route declares."""


def download_as(request: ApiRequest, name: str) -> dict[str, Any]:
    """What its response is given."""
    return {
        "media_type": _TEXT if request.headers.get("accept") == _TEXT else JSON_LINES,
        "headers": {"content-disposition": f'attachment; filename="{name}.jsonl"'},
    }
