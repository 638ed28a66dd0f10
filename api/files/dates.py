"""A column of dates, in any one spelling."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDERS = ("dmy", "mdy", "ymd")
_TIME = re.compile(r"t?\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*(z|[+-]\d\d:?\d\d)?")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def read_dates(cells: Sequence[str]) -> list[date | None]:
    """Day, month and year are in the order that reads the most cells, and then jumps about the least."""

    def doubt(dates: list[date | None]) -> tuple[int, int]:
        days = [day.toordinal() for day in dates if day]
        return -len(days), sum(abs(after - before) for before, after in pairwise(days))

    return min(([_read(cell, order) for cell in cells] for order in _ORDERS), key=doubt)


def _read(cell: str, order: str) -> date | None:
    text = _TIME.sub(" ", cell.casefold())
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", text):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(serial[1]))
    numbers = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", text))
    named = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS]
    if numbers and len(numbers[0]) == 4:
        order = "ymd"
    if named:
        numbers.insert(order.index("m"), str(named[-1]))
    with suppress(ValueError, OverflowError):
        parts = dict(zip(order, map(int, numbers), strict=True))
        century = 0 if parts["y"] > 99 else 1900 if parts["y"] >= 60 else 2000
        return date(century + parts["y"], parts["m"], parts["d"])
    return None
