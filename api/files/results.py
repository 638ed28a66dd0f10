"""A results file: one match a row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from pathlib import Path
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from touchline.api.files.cells import is_blank, plain_text, whole_number
from touchline.api.files.dates import read_dates
from touchline.api.files.one_season import Entry, one_season
from touchline.api.files.result_columns import ONE_TEAM, ROLES, find_columns
from touchline.api.files.tables import NoHeader, Row, Table, read_table
from touchline.api.files.text import Unreadable, listed, summed_up
from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.text import NAME_RULE, counted, is_name
from touchline.domain.season.fixtures import MEASURES, Averages, Fixture, clubs_in

MOST_CLUBS = 100

_MOST_GOALS, _MOST_OF_ANYTHING = 50, 200
_LISTED = 20
_SCORE_ROLES = ("score", "home_goals", "away_goals")
_DATES = " (in a spreadsheet, format the column as text, or it turns scores into dates)"
_SCORE = re.compile(r"(?:\(\d+\) ?)?(\d+) ?[-–—−:x] ?(\d+)(?: ?\(.*\)| ?a\.?e\.?t\.?)?", re.IGNORECASE)
_EXTRA_TIME = re.compile(r"\((\d+ ?[-–—−:] ?\d+) ?a\.?e\.?t\.?\)", re.IGNORECASE)
_COUNTER = re.compile(r" ?\(\d+\)$")
_DATE_PARTS = ("year", "month", "day")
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
        table = read_table(path, [*columns.values(), *ONE_TEAM, *chain(*ROLES.values())], encoding, sheet)
    except NoHeader as error:
        advice = "Head them Home, Away, Home goals and Away goals, or use --column home_team=HEADER and so on"
        raise Unreadable(f"{error}. {advice}") from None
    rows = _Matches(table, find_columns(table, columns))
    entries = rows.entries()
    _refuse_doubles(entries)
    entries, doubts = one_season(entries, league, season)
    if not any(entry.fixture.played for entry in entries):
        raise Unreadable("has no match with a score, so there is nothing to rate the clubs by")
    fixtures = sorted((entry.fixture for entry in entries), key=repr)
    if (clubs := len(clubs_in(fixtures))) > MOST_CLUBS:
        raise Unreadable(f"has {clubs} clubs, and a season may have {MOST_CLUBS}")
    notes = [
        *table.notes,
        *rows.notes,
        *doubts,
        *summed_up(_repeats(entries)),
        *summed_up(_rare_clubs(entries)),
    ]
    for measure in MEASURES[1:-1]:
        if Averages(fixtures).get(measure) == 0:
            notes.append(f"{measure.replace('_', ' ')} are 0 in every match, and are taken as unrecorded")
            fixtures = [
                replace(f, counts={m: c for m, c in f.counts.items() if m != measure}) for f in fixtures
            ]
    return Results(fixtures, notes)


class _Matches:
    """Reads a table's rows as matches, and gathers all that is wrong with them."""

    def __init__(self, table: Table, columns: Mapping[str, int]) -> None:
        self._table, self._columns = table, columns
        self._spellings: dict[str, str] = {}
        self._has_counters = self._names_have_counters()
        self._problems: list[str] = []
        self.notes: list[str] = []

    def entries(self) -> list[Entry]:
        self._refuse_errors()
        names = Counter(name for row in self._table.rows for name in self._names(row))
        for name in sorted(names, key=lambda name: (-names[name], name)):
            self._spellings.setdefault(_folded(name), name)
        remarks = {row.number: row for row in self._table.rows if self._is_a_remark(row, names)}
        self.notes += summed_up(f"row {number} is not a match: {row}" for number, row in remarks.items())
        rows = [row for row in self._table.rows if row.number not in remarks]
        entries = [
            Entry(row.number, self._fixture(row), day, self._cell(row, "league"), self._cell(row, "season"))
            for row, day in zip(rows, read_dates([self._date(row) for row in rows]), strict=True)
        ]
        self._refuse_problems()
        self.notes += summed_up(
            f"row {row.number}: the date {self._date(row)!r} cannot be read, so it cannot tell seasons apart"
            for row, entry in zip(rows, entries, strict=True)
            if entry.fixture.played and not entry.day and not is_blank(self._date(row))
        )
        return entries

    def _refuse_errors(self) -> None:
        """Refuses a spreadsheet's errors first, since they could pass for remarks, labels or names."""
        for row, role in product(self._table.rows, self._columns):
            try:
                plain_text(self._cell(row, role))
            except ValueError as error:
                self._complain(row, role, str(error))
        self._refuse_problems()

    def _refuse_problems(self) -> None:
        if self._problems:
            raise Unreadable("has rows to mend:\n  " + listed(self._problems, "\n  ", _LISTED))

    def _names_have_counters(self) -> bool:
        """Whether names end in a running count, as `Ashby (3)` does. Teams of one club would meet."""
        pairs = [[self._cell(row, f"{side}_team") for side in SIDES] for row in self._table.rows]
        pairs = [pair for pair in pairs if all(pair)]
        ends = [pair for pair in pairs if all(map(_COUNTER.search, pair))]
        return len(ends) > len(pairs) / 2 and all(_COUNTER.sub("", a) != _COUNTER.sub("", b) for a, b in ends)

    def _names(self, row: Row) -> list[str]:
        names = [self._cell(row, f"{side}_team") for side in SIDES]
        return [_COUNTER.sub("", name) for name in names] if self._has_counters else names

    def _date(self, row: Row) -> str:
        whole, parts = self._cell(row, "date"), [self._cell(row, part) for part in _DATE_PARTS]
        return " ".join(map(_date_part, parts)) if all(parts) and not whole else whole

    def _is_a_remark(self, row: Row, names: Counter[str]) -> bool:
        """Whether a row is no match: a comment, or one with no score and no club that plays elsewhere."""
        scored = any(re.search(r"\d", self._cell(row, role)) for role in _SCORE_ROLES)
        elsewhere = [club for club in self._names(row) if club and names[club] > 1]
        return (row.is_remark and len(elsewhere) < 2) or len(row.filled) == 1 or not (scored or elsewhere)

    def _fixture(self, row: Row) -> Fixture:
        clubs = Pair(
            *(self._club(row, side, name) for side, name in zip(SIDES, self._names(row), strict=True))
        )
        if clubs.home and clubs.home == clubs.away:
            self._complain(row, "away_team", f"{clubs.home!r} cannot play itself")
        goals = self._score(row, "score") if "score" in self._columns else self._counts(row, GOALS)
        if final := self._score(row, "extra_time"):
            if goals and any(final[side] < goals[side] for side in SIDES):
                self._complain(row, "extra_time", "the score after extra time must include the earlier goals")
            goals = final
        if goals is None:
            return Fixture(clubs)
        counts = {measure: self._counts(row, measure) for measure in MEASURES[1:]}
        return Fixture(clubs, {GOALS: goals} | {measure: count for measure, count in counts.items() if count})

    def _club(self, row: Row, side: Side, name: str) -> str:
        if not is_name(name):
            self._complain(row, f"{side}_team", f"a club's name has {NAME_RULE}")
        return self._spellings[_folded(name)]

    def _score(self, row: Row, role: str) -> Pair[float] | None:
        cell = self._cell(row, role).lstrip("'")
        later = _EXTRA_TIME.search(cell)
        found = _SCORE.fullmatch(later[1] if later else cell)
        if re.fullmatch(r"\d\d?:\d\d", cell):
            self._complain(row, role, f"{cell!r} may be a time; write a score as 2-1, or leave it empty")
        elif found and all(len(goals) <= 2 and int(goals) <= _MOST_GOALS for goals in found.groups()):
            return Pair(int(found[1]), int(found[2]))
        elif not _is_missing(cell):
            self._complain(row, role, f"{cell!r} is not a score such as 2-1{_DATES}")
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


def _date_part(cell: str) -> str:
    """A year, month or day, without the decimals that a spreadsheet may have given it."""
    try:
        return str(whole_number(cell))
    except ValueError:
        return cell


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _is_missing(cell: str) -> bool:
    return is_blank(cell) or _UNPLAYED.fullmatch(cell) is not None


def _refuse_doubles(entries: Sequence[Entry]) -> None:
    """Refuses a file in which nearly every match is there twice, as it is with a row for each team."""
    rows, played = defaultdict(list), [entry for entry in entries if entry.fixture.played]
    for entry in played:
        goals = frozenset((entry.fixture.clubs[side], entry.fixture.counts[GOALS][side]) for side in SIDES)
        rows[entry.league, entry.season, entry.day, goals].append(entry.row)
    doubles = [found for found in rows.values() if len(found) == 2]
    if len(doubles) > 2 and 2 * len(doubles) >= 0.9 * len(played):
        first, second = doubles[0]
        cause = f"lists its matches twice, perhaps once for each team: see rows {first} and {second}"
        raise Unreadable(f"{cause}. Keep one row for each match, with the home team first")


def _repeats(entries: Sequence[Entry]) -> Iterator[str]:
    first_rows: dict[object, int] = {}
    for entry in entries:
        first = first_rows.setdefault((entry.fixture.clubs, entry.day), entry.row)
        if entry.day and first != entry.row:
            yield f"rows {first} and {entry.row} have the same clubs and date, and both are counted"


def _rare_clubs(entries: Sequence[Entry]) -> Iterator[str]:
    matches = Counter(entry.fixture.clubs[side] for entry in entries for side in SIDES)
    usual = median(matches.values())
    for club in sorted(matches):
        if matches[club] < usual / 3:
            rows = counted(matches[club], "row")
            yield f"{club!r} is in {rows} and most clubs in {usual:.0f}: is it misspelt?"
