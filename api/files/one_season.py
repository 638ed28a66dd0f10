"""Picks one season of one league from a file that may hold several."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from msgspec import Struct

from touchline.api.files.text import Unreadable, listed
from touchline.domain.match.model.text import counted
from touchline.domain.season.fixtures import Fixture, clubs_in

ALL = "all"

_BREAK = timedelta(weeks=4)
_SEASON = timedelta(days=300)
_LONGEST = timedelta(days=400)
_MORE_OFTEN = "fixtures come round more often than in the file's other seasons"


class Entry(Struct, frozen=True):
    """A fixture, with what its row says of when and where it belongs."""

    row: int
    fixture: Fixture
    day: date | None
    league: str
    season: str


Groups = Mapping[str, list[Entry]]


def one_season(entries: list[Entry], league: str | None, season: str | None) -> tuple[list[Entry], list[str]]:
    """Picks one league's season: by the file's labels, or else by its dates and by who plays whom."""
    if leagues := _by_label(entries, lambda entry: entry.league):
        entries = _pick("league", leagues, league)
    labelled = _by_label(entries, lambda entry: entry.season)
    if seasons := labelled or _by_date(entries):
        entries = _pick("season", seasons, season)
    elif season not in (None, ALL):
        raise Unreadable("has neither seasons nor readable dates for --season to choose by (see --column)")
    elif season is None and (sign := _merged(entries)):
        advice = f"Add readable dates, or take it as one with --season {ALL}"
        raise Unreadable(f"seems to hold several seasons: {sign}. {advice}")
    others = [_meetings(group) for group in seasons.values() if group is not entries]
    more_often = len(seasons) > 1 and _meetings(entries) > median_low(others)
    if entries and not leagues:
        evidence = ", which no column names (see --column) and whose clubs never meet"
        entries = _pick("league", _by_opponents(entries, league), league, evidence)
    doubt = _MORE_OFTEN if more_often else "" if labelled else _merged(entries) or _too_long(entries)
    note = f"this may be more than one season: {doubt}. A Season column can tell them apart"
    return entries, [note] if doubt and season != ALL else []


def _pick(kind: str, groups: Groups, wanted: str | None, evidence: str = "") -> list[Entry]:
    if wanted == ALL or (wanted is None and len(groups) == 1):
        return [entry for group in groups.values() for entry in group]
    for label, group in groups.items():
        if wanted is not None and _plain(label) == _plain(wanted):
            return group
    likely_first = sorted(groups, key=lambda label: _plain(wanted or "") not in _plain(label))
    choices = listed([f"{label!r} ({counted(len(groups[label]), 'row')})" for label in likely_first])
    cause = (
        f"holds {len(groups)} {kind}s" if wanted is None else f"has no {kind} {wanted!r} among its {kind}s"
    )
    advice = f"Choose with --{kind} NAME, or take them as one with --{kind} {ALL}"
    raise Unreadable(f"{cause}{evidence}: {choices}. {advice}")


def _plain(label: str) -> str:
    return label.casefold().replace("/", "-")


def _by_label(entries: Iterable[Entry], label_of: Callable[[Entry], str]) -> Groups:
    """Groups entries by a label. An empty cell continues the label above it, as merged cells do."""
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    spellings: dict[str, str] = {}
    label = next(filter(None, map(label_of, entries)), "")
    for entry in entries if label else ():
        label = label_of(entry) or label
        groups[spellings.setdefault(_plain(label), label)].append(entry)
    return groups


def _by_date(entries: Sequence[Entry]) -> Groups:
    """A season ends at a break, if clubs are then replaced, or it is a year on and fixtures come round again.

    A row without a date goes with the one above it.
    """
    day = next((entry.day for entry in entries if entry.day), None)
    if day is None or sum(entry.day is None for entry in entries if entry.fixture.played) > len(entries) / 2:
        return {}
    days = {entry.row: (day := entry.day or day) for entry in entries}
    ordered = sorted(entries, key=lambda entry: days[entry.row])
    dates = sorted(days.values())
    breaks = [n for n in range(1, len(dates)) if dates[n] - dates[n - 1] >= _BREAK]
    starts = [0]
    for start, end in pairwise([*breaks, len(dates)]):
        season, stretch = ordered[starts[-1] : start], ordered[start:end]
        # A club that goes down may come back, so it is looked for only one season's length ahead.
        ahead = ordered[start : max(end, start + len(season))]
        before = _clubs(season)
        replaced = len(season) >= len(before) and _clubs(stretch) - before and before - _clubs(ahead)
        repeats = {entry.fixture.clubs for entry in season} & {entry.fixture.clubs for entry in stretch}
        if replaced or (repeats and dates[start] - dates[starts[-1]] > _SEASON):
            starts.append(start)
    groups: dict[str, list[Entry]] = {}
    for start, end in pairwise([*starts, len(dates)]):
        first, last = dates[start], dates[end - 1]
        label = str(first.year) if first.year == last.year else f"{first.year}-{last.year % 100:02}"
        groups[first.isoformat() if label in groups else label] = ordered[start:end]
    return groups


def _meetings(entries: Sequence[Entry]) -> float:
    """How often a fixture comes round, on average."""
    return len(entries) / len({entry.fixture.clubs for entry in entries})


def _too_long(entries: Sequence[Entry]) -> str:
    """Why these seem too much for one season, if they do: by their dates or, without any, by repeats."""
    days = [entry.day for entry in entries if entry.day]
    if days and max(days) - min(days) > _LONGEST:
        return f"its matches run from {min(days)} to {max(days)}"
    if len(days) < len(entries) / 2 and _meetings(entries) > 1.1:
        return "its fixtures come round more than once, and no dates say when"
    return ""


def _merged(entries: Sequence[Entry]) -> str:
    """Why these seem to be several seasons with different clubs, if they do."""
    meetings = Counter(entry.fixture.clubs for entry in entries)
    clubs = len(_clubs(entries))
    repeated = [pair for pair, times in meetings.items() if times > 1]
    pairs = {frozenset((pair.home, pair.away)) for pair in meetings}
    if len(repeated) >= clubs / 2 > 0 and len(pairs) < clubs * (clubs - 1) / 2:
        home, away = repeated[0].home, repeated[0].away
        return f"{home} are at home to {away} more than once, while some clubs never meet"
    return ""


def _by_opponents(entries: Sequence[Entry], wanted: str | None) -> Groups:
    """Clubs linked by fixtures are a league. It goes by any club's name, and is listed under its first."""
    leagues = {club: {club} for club in _clubs(entries)}
    for entry in entries:
        home, away = leagues[entry.fixture.clubs.home], leagues[entry.fixture.clubs.away]
        if home is not away:
            home |= away
            leagues |= dict.fromkeys(away, home)
    groups = defaultdict(list)
    for entry in entries:
        clubs = leagues[entry.fixture.clubs.home]
        groups[min(clubs, key=lambda club: (_plain(club) != _plain(wanted or ""), club))].append(entry)
    return groups


def _clubs(entries: Iterable[Entry]) -> set[str]:
    return set(clubs_in(entry.fixture for entry in entries))
