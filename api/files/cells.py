"""The values in a table's cells, however they are spelled. Each reader raises ValueError with the cause."""

import re
from decimal import Decimal

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose result was never saved."""

_ERROR = re.compile(r"#[¡¿]?[A-Z/0]+[!?]|#N/[ADB]|#NV|Err:\d{3}")
_NOTHING = {"", "-", "--", "–", "—", "?", "na", "n/a", "nan", "null", "none", "\\n"}
_YES = {"true", "yes", "y", "t", "x", "1", "wahr", "vrai", "verdadero", "vero", "ja", "oui", "si", "sí"}
_NO = {"false", "no", "n", "f", "0", "", "-", "falsch", "faux", "falso", "nein", "nee", "non"}

_DECIMAL = re.compile(r"[+-]?\d{1,30}([.,]\d{0,30})?(e[+-]?\d{1,2})?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,' ’])\d{3}(?:\2\d{3}){0,8})((?!\2)[.,]\d+)?")


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def plain_text(cell: str) -> str:
    """The cell, unless it holds a spreadsheet's error such as `#REF!`."""
    if _ERROR.fullmatch(cell):
        raise ValueError(f"{cell!r} is a spreadsheet's error; mend the formula, and save the workbook again")
    return cell


def whole_number(cell: str, *, may_be_thousands: bool = False) -> int:
    """Reads a whole number. `1.000` is one, but is refused if the column `may_be_thousands`."""
    text = cell.casefold().replace("−", "-").replace("–", "-").strip("£$€' ")
    if may_be_thousands and (grouped := _GROUPED.fullmatch(text)):
        digits, mark, decimals = grouped.groups("")
        if mark in ".," and text.count(mark) == 1 and not decimals:
            raise ValueError(f"{cell!r} could be thousands or decimals; write it without the {mark!r}")
        text = digits.replace(mark, "") + decimals
    if not _DECIMAL.fullmatch(text) or (number := Decimal(text.replace(",", "."))) != int(number):
        raise ValueError(f"{cell!r} is not a whole number" if cell else "needs a whole number")
    return int(number)


def yes_or_no(cell: str) -> bool:
    word = re.sub(r"[.,]0+$", "", cell.casefold())
    if word not in _YES | _NO:
        raise ValueError(f"{cell!r} is neither true nor false")
    return word in _YES


def words(cell: str) -> list[str]:
    return re.findall(r"[^\s,;|/\[\]'\"]+", cell)
