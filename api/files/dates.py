"""A column of dates, in any one spelling."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from dateutil import parser

_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
# dateutil fills in what a cell lacks, so a date is whole only if it is the same on two different defaults.
_DEFAULTS = [datetime.combine(day, time()) for day in (date(2000, 1, 1), date(2004, 3, 3))]


class _Calendar(parser.parserinfo):
    def month(self, name: str) -> int | None:
        """Three letters serve for `Januar` and `marzo` too."""
        return super().month(name[:3])

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """dateutil's own century moves with today's date, and would put 66 in the future."""
        return year if year > 99 else year + (1900 if year >= 60 else 2000)


def read_dates(cells: Sequence[str]) -> list[date | None]:
    """Day, month or year comes first: whichever fits the most cells, and then jumps about the least."""

    def reading(first: str) -> tuple[int, int, list[date | None]]:
        read = {cell: _read(cell, first) for cell in set(cells)}
        # dateutil takes the order as a hint, and turns round a date that does not fit it.
        fits = sum(_lead(cell) == getattr(day, first) % 100 for cell, day in read.items() if day)
        days = [day.toordinal() for cell in cells if (day := read[cell])]
        return -fits, sum(abs(after - before) for before, after in pairwise(days)), [read[c] for c in cells]

    return min(map(reading, ("day", "month", "year")), key=lambda found: found[:2])[2]


def _lead(cell: str) -> int:
    return int(found[0]) if (found := re.search(r"\d{1,4}", cell)) else 0


def _read(cell: str, first: str) -> date | None:
    if serial := re.fullmatch(r"(\d{5})([.,]\d+)?", cell):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(serial[1]))
    cell = re.sub("[,年月日년월일]", " ", cell[:80])
    calendar = _Calendar(dayfirst=first == "day" and _lead(cell) < 100, yearfirst=first == "year")
    with suppress(ValueError, ArithmeticError):
        (day,) = {
            parser.parse(cell, calendar, default=d, fuzzy=True, ignoretz=True).date() for d in _DEFAULTS
        }
        return day
    return None
