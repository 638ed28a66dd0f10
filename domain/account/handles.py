"""Handles: the one name that only one account can have."""

import re
import unicodedata
from collections.abc import Iterator

from touchline.domain.games import CURRENT

HANDLE = "^[a-z0-9-]{3,24}$"

_LONGEST_STEM = 24 - len("-123456")
_OFFICIAL = ("admin", "host", "touchline", "hidden")
_UNACCENTED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def is_reserved(handle: str) -> bool:
    """Whether a handle would pass for the host's or an AI's, with or without hyphens."""
    ais = [
        name
        for rules in CURRENT.values()
        for id, ai in rules.managers(next(iter(rules.packs().values())).content).items()
        for name in (id, ai.name)
    ]
    return handle.replace("-", "") in {_slug(name).replace("-", "") for name in (*_OFFICIAL, *ais)}


def handles_for(name: str, account_id: str) -> Iterator[str]:
    """Handles to try, the nicest first. Later ones come from the id, so that namesakes do not queue."""
    slug = _slug(name)
    stem = slug[:_LONGEST_STEM].rstrip("-") if slug and not is_reserved(slug) else "manager"
    if len(slug) >= 3 and not is_reserved(slug):
        yield slug[:24].rstrip("-")
    if stem != "manager":
        yield from (f"{stem}-{number}" for number in (2, 3))
    yield from (f"{stem}-{account_id[start : start + 6]}" for start in range(len(account_id) - 5))


def plain_letters(name: str) -> str:
    """A name without its capitals and accents, as somebody in a hurry would type it."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_UNACCENTED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _slug(name: str) -> str:
    letters = plain_letters(name)
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode().replace("'", "")))
