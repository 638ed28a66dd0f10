"""openfootball's JSON as a table, with a match in each row and a column for each key."""

from typing import Any

import msgspec

from touchline.api.files.text import Unreadable
from touchline.api.files.workbooks import MOST_CELLS, tab_separated


class _Matches(msgspec.Struct):
    matches: list[dict[str, Any]] = []
    rounds: "list[_Matches]" = []


def matches_text(text: str) -> str:
    try:
        file = msgspec.json.decode(text, type=_Matches)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"is not JSON in openfootball's layout: {error}") from None
    matches = [_after_extra_time(match) for part in (file, *file.rounds) for match in part.matches]
    keys = list({key: None for match in matches for key in match})
    if not 0 < len(keys) * len(matches) <= MOST_CELLS:
        raise Unreadable(f"is JSON, and needs openfootball's `matches`, with at most {MOST_CELLS:,} values")
    return tab_separated([keys, *([_cell(match.get(key)) for key in keys] for match in matches)])


def _after_extra_time(match: dict[str, Any]) -> dict[str, Any]:
    """The match with its final score, in the older layout that has `score1` and `score1et`."""
    return match | {
        key: match[f"{key}et"] for key in ("score1", "score2") if match.get(f"{key}et") is not None
    }


def _cell(value: Any) -> object:
    match value:
        case {"et": after_extra_time} if score := _cell(after_extra_time):
            return score
        case {"name": inner} | {"ft": inner}:
            return _cell(inner)
        case None | [] | [None, None]:
            return ""
        case [home, away]:
            return "-".join(str(goals).removesuffix(".0") for goals in (home, away))
    return "" if isinstance(value, dict) and value.keys() <= {"ht", "et"} else value
