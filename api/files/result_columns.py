"""The names under which results files keep each thing."""

import re
from collections.abc import Mapping

from touchline.api.files.cells import is_blank
from touchline.api.files.tables import Table
from touchline.api.files.text import Unreadable, listed

_SIDES = {"home": ("home", "h", "team 1", "1"), "away": ("away", "a", "team 2", "2", "visitor", "v")}
_WORDS = {
    "team": ("team", "team name", "club", "name"),
    "goals": ("goals", "goal", "score", "team goals", "team goal", "team score", "goal count", "ft", "g"),
    "shots": ("shots", "team shots", "total shots", "s"),
    "shots_on_target": ("shots on target", "team shots on target", "on target", "target", "sot", "st"),
    "corners": ("corners", "team corners", "corner count", "c"),
    "fouls": ("fouls", "team fouls", "fouls committed", "f"),
    "yellow_cards": ("yellow cards", "team yellow cards", "yellows", "yellow", "y"),
    "red_cards": ("red cards", "team red cards", "reds", "red", "r"),
}
_BEST = {
    "home_goals": ("FTHG", "full time home goals", "full time home team goals"),
    "away_goals": ("FTAG", "full time away goals", "full time away team goals"),
}
_LEAGUE = ("div", "division", "league", "competition", "league name")
_LAST = {
    "home_team": ("home", "team 1", "host", "hosts", "heim", "local", "HT"),
    "away_team": ("away", "team 2", "visitor", "visitors", "guest", "gast", "visitante", "AT"),
}
_SHAPES = {"team": r".*[^\W\d]", "score": r".*\d ?[-–—−:x] ?\d", "date": r".*\d", "league": "", "season": ""}


def _names(side: str, thing: str) -> tuple[str, ...]:
    """The headers for a side's measure, such as `HomeGoals`, `goals_home` or `HS`."""
    names = []
    for word in _WORDS[thing]:
        for label in _SIDES[side]:
            if len(word) > 2 or word == "ft":
                names += [f"{label} {word}", f"{word} {label}"]
            elif label in ("h", "a"):
                names.append(label + word)
    role = f"{side}_{thing}"
    return *_BEST.get(role, ()), *names, *_LAST.get(role, ())


ROLES: Mapping[str, tuple[str, ...]] = {
    **{f"{side}_{thing}": _names(side, thing) for thing in _WORDS for side in _SIDES},
    "score": ("FT", "score", "full time", "FT score", "full time score", "final score", "result"),
    "date": ("date", "match date", "date time", "kick off", "utc date", "datum", "fecha", "data"),
    "league": (*_LEAGUE, "comp", "competition name", "tournament", "tournament name", "liga", "wettbewerb"),
    "season": ("season", "season name", "season end year", "saison", "temporada"),
}
"""What a column can hold, with the headers that say so. Of several, the first to hold it wins."""


def find_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    """The column of each role that the table has. `chosen` gives headers that take the usual ones' place."""
    headers = f"its columns are {listed([name[:40] for name in table.header.filled])}"
    columns, sure = dict[str, int](), set[str]()
    for role, usual in ROLES.items():
        for name in [chosen[role]] if role in chosen else usual:
            if (column := table.column(name)) is not None:
                columns.setdefault(role, column)
                if role in chosen or _holds(role, [row[column] for row in table.rows]):
                    columns[role] = column
                    sure.add(role)
                    break
        if role in chosen and role not in columns:
            raise Unreadable(f"has no column {chosen[role]!r}; {headers}")
    in_two_columns = _BEST.keys() <= (sure if "score" in sure else columns.keys())
    in_one_column = "score" in chosen or ("score" in columns and not in_two_columns)
    for role in ("home_team", "away_team", *(() if in_one_column else _BEST)):
        if role not in columns:
            advice = f"Name it with --column {role}=HEADER"
            raise Unreadable(f"has no column for the {role.replace('_', ' ')}; {headers}. {advice}")
    unused = _BEST if in_one_column else ("score",)
    return {role: column for role, column in columns.items() if role not in unused}


def _holds(role: str, cells: list[str]) -> bool:
    """Whether most of a column looks the part: `home_goal` may list scorers, and `Result` be H, D or A."""
    shape = _SHAPES.get(role.removeprefix("home_").removeprefix("away_"), r"[^A-Za-z|;]+$")
    filled = [cell for cell in cells if not is_blank(cell)]
    return sum(bool(re.match(shape, cell)) for cell in filled) > len(filled) / 2
