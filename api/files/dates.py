"""Reads a column of dates. dateparser reads each cell, once the column has shown which part comes first."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any

from dateparser.date import DateDataParser

# With all of dateparser's 200 languages, a cell that is no date would take seconds.
_LANGUAGES = "en es pt fr de it nl sv da nb fi pl cs sk hu ro el tr ru uk id ja ko zh"
_WHOLE_DATES: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
_BEFORE_2060 = {"PREFER_DATES_FROM": "past", "RELATIVE_BASE": datetime(2060, 1, 1)}  # noqa: DTZ001
_IN_NUMBERS = re.compile(r"\b(\d\d?)[-./] ?(\d\d?)[-./] ?(?:\d\d)?(\d\d)\b")
_FORMATS = {"DMY": "%d %m %y", "MDY": "%m %d %y", "YMD": "%y %m %d"}


def read_dates(cells: Sequence[str]) -> list[date | None]:
    """Gives each cell's date, or None if it has no whole date."""
    numbers = [" ".join(found.groups()) for cell in cells if (found := _IN_NUMBERS.search(cell))]
    orders = ["DMY", "MDY"] if re.search(r"\d{4}", " ".join(cells)) else list(_FORMATS)
    order = min(orders, key=lambda order: _misfit(numbers, _FORMATS[order]))
    parser = DateDataParser(_LANGUAGES.split(), settings=_WHOLE_DATES | _BEFORE_2060 | {"DATE_ORDER": order})
    read = {cell: _read(cell, parser) for cell in dict.fromkeys(cells)}
    return [read[cell] for cell in cells]


def _misfit(dates: Sequence[str], form: str) -> tuple[int, int]:
    """Ranks an order of day, month and year: by how many dates fit it, and then by how little they jump."""
    days = []
    for text in dates:
        with suppress(ValueError):
            days.append(datetime.strptime(text, form).toordinal())  # noqa: DTZ007
    return -len(days), sum(abs(after - before) for before, after in pairwise(days))


def _read(cell: str, parser: DateDataParser) -> date | None:
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", cell):
        return date(1899, 12, 30) + timedelta(int(serial[1]))  # as spreadsheets count days
    with suppress(ValueError):
        return datetime.fromisoformat(cell).date()
    found = parser.get_date_data(re.sub(r"\(.*?\)", "", cell[:80])).date_obj
    return found.date() if found else None
