"""A results file: one match a row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from touchline.api.files.cells import is_blank, plain_text, whole_number
from touchline.api.files.dates import read_dates
from touchline.api.files.one_season import Entry, one_season
from touchline.api.files.result_columns import ROLES, find_columns
from touchline.api.files.tables import NoHeader, Row, Table, read_table
from touchline.api.files.text import Unreadable, listed
from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.text import NAME_RULE, counted, is_name
from touchline.domain.season.fixtures import MEASURES, Averages, Fixture, clubs_in

MOST_CLUBS = 100

_MOST_GOALS, _MOST_OF_ANYTHING = 50, 200
_LISTED = 20
_SCORE_ROLES = ("score", "home_goals", "away_goals")
_DATES = " (in a spreadsheet, format the column as text, or it turns scores into dates)"
_SCORE = re.compile(r"(?:\(\d+\) ?)?(\d+) ?[-–—−:x] ?(\d+)(?: ?\(.*\)| ?a\.?e\.?t\.?)?", re.IGNORECASE)
_UNPLAYED = re.compile(
    r"vs?\.?|p|[p?-] ?[-–:] ?[p?-]|pp|ppd|tb[acd]|postponed|cancell?ed|abandoned|not played|unplayed",
    re.IGNORECASE,
)


class Results(Struct, frozen=True):
    """One season's matches. `fixtures` have their own order, so that sorting the file changes nothing."""

    fixtures: Sequence[Fixture]
    notes: Sequence[str]
    """What was left out, and what looks odd."""


def read_results(
    path: Path,
    columns: Mapping[str, str],
    league: str | None = None,
    season: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Results:
    try:
        table = read_table(path, [*columns.values(), *chain(*ROLES.values())], encoding, sheet)
    except NoHeader as error:
        advice = "Head them Home, Away, Home goals and Away goals, or use --column home_team=HEADER and so on"
        raise Unreadable(f"{error}. {advice}") from None
    rows = _Matches(table, find_columns(table, columns))
    entries, doubts = one_season(rows.entries(), league, season)
    if not any(entry.fixture.played for entry in entries):
        raise Unreadable("has no match with a score, so there is nothing to rate the clubs by")
    fixtures = sorted((entry.fixture for entry in entries), key=repr)
    if (clubs := len(clubs_in(fixtures))) > MOST_CLUBS:
        raise Unreadable(f"has {clubs} clubs, and a season may have {MOST_CLUBS}")
    notes = [*table.notes, *rows.notes, *doubts, *_oddities(entries)]
    for measure in MEASURES[1:-1]:
        if Averages(fixtures).get(measure) == 0:
            notes.append(f"{measure.replace('_', ' ')} are 0 in every match, and are taken as unrecorded")
            fixtures = [
                replace(f, counts={m: c for m, c in f.counts.items() if m != measure}) for f in fixtures
            ]
    return Results(fixtures, notes)


class _Matches:
    def __init__(self, table: Table, columns: Mapping[str, int]) -> None:
        self._table, self._columns = table, columns
        self._spellings: dict[str, str] = {}
        self._problems: list[str] = []
        self.notes: list[str] = []

    def entries(self) -> list[Entry]:
        names = Counter(self._cell(row, f"{side}_team") for row in self._table.rows for side in SIDES)
        for name in sorted(names, key=lambda name: (-names[name], name)):
            self._spellings.setdefault(_folded(name), name)
        rows = []
        for row in self._table.rows:
            if self._is_a_remark(row, names):
                self.notes.append(f"row {row.number} is not a match: {row}")
            else:
                rows.append(row)
        entries = [
            Entry(row.number, self._fixture(row), day, self._cell(row, "league"), self._cell(row, "season"))
            for row, day in zip(rows, read_dates([self._cell(row, "date") for row in rows]), strict=True)
        ]
        if self._problems:
            raise Unreadable("has rows to mend:\n  " + listed(self._problems, "\n  ", _LISTED))
        return entries

    def _is_a_remark(self, row: Row, names: Counter[str]) -> bool:
        """Whether a row is no match: a comment, or one with no score and no club that plays elsewhere."""
        clubs = [self._cell(row, f"{side}_team") for side in SIDES]
        scored = any(re.search(r"\d", self._cell(row, role)) for role in _SCORE_ROLES)
        elsewhere = [club for club in clubs if club and names[club] > 1]
        return (row.is_remark and len(elsewhere) < 2) or len(row.filled) == 1 or not (scored or elsewhere)

    def _fixture(self, row: Row) -> Fixture:
        clubs = Pair(*(self._club(row, f"{side}_team") for side in SIDES))
        if clubs.home and clubs.home == clubs.away:
            self._complain(row, "away_team", f"{clubs.home!r} cannot play itself")
        goals = self._score(row) if "score" in self._columns else self._counts(row, GOALS)
        if goals is None:
            return Fixture(clubs)
        counts = {measure: self._counts(row, measure) for measure in MEASURES[1:]}
        return Fixture(clubs, {GOALS: goals} | {measure: count for measure, count in counts.items() if count})

    def _club(self, row: Row, role: str) -> str:
        name = self._cell(row, role)
        try:
            plain_text(name)
        except ValueError as error:
            self._complain(row, role, str(error))
        if not is_name(name):
            self._complain(row, role, f"a club's name has {NAME_RULE}")
        return self._spellings[_folded(name)]

    def _score(self, row: Row) -> Pair[float] | None:
        cell = self._cell(row, "score").lstrip("'")
        found = _SCORE.fullmatch(cell)
        if re.fullmatch(r"\d\d?:\d\d", cell):
            self._complain(row, "score", f"{cell!r} may be a time; write a score as 2-1, or leave it empty")
        elif found and all(len(goals) <= 2 and int(goals) <= _MOST_GOALS for goals in found.groups()):
            return Pair(int(found[1]), int(found[2]))
        elif not _is_missing(cell):
            self._complain(row, "score", f"{cell!r} is not a score such as 2-1{_DATES}")
        return None

    def _counts(self, row: Row, measure: str) -> Pair[float] | None:
        roles = [f"{side}_{measure}" for side in SIDES]
        missing = [role for role in roles if _is_missing(self._cell(row, role))]
        if measure == GOALS and len(missing) == 1:
            self._complain(row, missing[0], "only one side's goals are given")
        most = _MOST_GOALS if measure == GOALS else _MOST_OF_ANYTHING
        return None if missing else Pair(*(self._count(row, role, most) for role in roles))

    def _count(self, row: Row, role: str, most: int) -> int:
        try:
            count = whole_number(self._cell(row, role))
        except ValueError as error:
            self._complain(row, role, str(error))
            return 0
        if not 0 <= count <= most:
            self._complain(row, role, f"{count} is not from 0 to {most}")
        return count

    def _cell(self, row: Row, role: str) -> str:
        return row[self._columns[role]] if role in self._columns else ""

    def _complain(self, row: Row, role: str, message: str) -> None:
        self._problems.append(
            f"row {row.number}, column {self._table.header[self._columns[role]]}: {message}"
        )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _is_missing(cell: str) -> bool:
    return is_blank(cell) or _UNPLAYED.fullmatch(cell) is not None


def _oddities(entries: Sequence[Entry]) -> Iterator[str]:
    first_rows: dict[object, int] = {}
    for entry in entries:
        first = first_rows.setdefault((entry.fixture.clubs, entry.day), entry.row)
        if entry.day and first != entry.row:
            yield f"rows {first} and {entry.row} have the same clubs and date, and both are counted"
    matches = Counter(entry.fixture.clubs[side] for entry in entries for side in SIDES)
    usual = median(matches.values())
    for club in sorted(matches):
        if matches[club] < usual / 3:
            rows = counted(matches[club], "row")
            yield f"{club!r} is in {rows} and most clubs in {usual:.0f}: is it misspelt?"
