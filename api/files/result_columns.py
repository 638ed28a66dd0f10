"""The names under which results files keep each thing."""

import re
from collections.abc import Callable, Mapping
from itertools import permutations, product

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
    f"{side}_goals": (
        f"FT{side[0]}G",
        *(
            " ".join(words)
            for when, what in product(("full time", "FT"), ("goals", "team goals", "score"))
            for words in permutations((when, side, what))
        ),
    )
    for side in _SIDES
}
_LEAGUE = ("div", "division", "league", "competition", "league name")
_LAST = {
    "home_team": ("home", "team 1", "host", "hosts", "heim", "local", "HT"),
    "away_team": ("away", "team 2", "visitor", "visitors", "guest", "gast", "visitante", "AT"),
}
_SHAPES = {
    "team": r".*[^\W\d]",
    "score": r".*\d ?[-–—−:x] ?\d",
    "extra_time": r".*\d ?[-–—−] ?\d",
    "date": r".*\d",
    "month": "",
    "league": "",
    "season": "",
}
_WINNER = re.compile(r"[HDAWLX12]|(home|away)( win)?|draw|win|loss", re.IGNORECASE)
_ONLY_IF_SURE = ("extra_time", "year", "month", "day")

ONE_TEAM = ("team", "club", "squad", "opponent")
"""Headers in a file that has a row for each team, and not for each match."""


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
    "extra_time": ("ET", "AET", "extra time", "after extra time", "ET score", "score ET"),
    "year": ("year", "jahr", "año", "année", "anno", "ano"),
    "month": ("month", "monat", "mes", "mois", "mese"),
    "day": ("day", "day of month", "tag", "día", "jour", "giorno"),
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
                cells = [row[column] for row in table.rows if not is_blank(row[column])]
                if role in chosen or _holds(role, cells):
                    columns[role] = column
                    sure.add(role)
                    break
                # It may be the right column with bad cells, which are then named.
                if role not in _ONLY_IF_SURE and not (role == "score" and _mostly(_WINNER.fullmatch, cells)):
                    columns.setdefault(role, column)
        if role in chosen and role not in columns:
            raise Unreadable(f"has no column {chosen[role]!r}; {headers}")
    if not sure & {"home_team", "away_team"} and table.column(*ONE_TEAM) is not None:
        advice = "It needs a row for each match, with a home team and an away team (see --column)"
        raise Unreadable(f"seems to have a row for each team. {advice}")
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
    return _mostly(re.compile(shape).match, cells)


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return sum(bool(test(cell)) for cell in cells) > len(cells) / 2
