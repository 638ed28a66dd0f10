"""Numbers, times and lists, as a newspaper writes them."""

from collections.abc import Sequence

from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.reporting.scoresheet import minute_of
from touchline.domain.review.story import Happening

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def spelled(count: int, thing: str) -> str:
    if count == 1:
        return f"a {thing}"
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {thing}s"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def tally(score: Pair[int], side: Side) -> str:
    """With that side's goals first."""
    return f"{score[side]}–{score[side.opponent]}"


def percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else "over 99%" if chance >= 0.995 else f"{chance:.0%}"


def when(happening: Happening) -> str:
    """Five-a-side has no clock, so there it is only the half."""
    if (minute := minute_of(happening.moment)) is None:
        return f"in the {'first' if happening.half == 1 else 'second'} half"
    if "+" in happening.moment:
        return f"in added time ({happening.moment})"
    return f"in the {minute}{'th' if 10 < minute % 100 < 14 else _ENDINGS.get(minute % 10, 'th')} minute"
