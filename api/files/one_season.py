"""Picks one season of one league from a file that may hold several."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta

from msgspec import Struct

from touchline.api.files.text import Unreadable
from touchline.domain.match.secrecy import known
from touchline.domain.season.fixtures import Fixture, clubs_in

ALL = "all"

_BREAK = timedelta(weeks=4)
_SEASON = timedelta(days=300)
_LISTED = 12


class Entry(Struct, frozen=True):
    """A fixture, with what its row says of when and where it belongs."""

    row: int
    fixture: Fixture
    day: date | None
    league: str
    season: str


Groups = Mapping[str, list[Entry]]


def one_season(entries: list[Entry], league: str | None, season: str | None) -> list[Entry]:
    """Labels settle it where the file has them. Otherwise its dates do, and who plays whom."""
    leagues = _by_label(entries, lambda entry: entry.league)
    if leagues:
        entries = _pick("league", leagues, league)
    seasons = _by_label(entries, lambda entry: entry.season) or _by_date(entries)
    if seasons:
        entries = _pick("season", seasons, season)
    elif season != ALL:
        _check_undated(entries, season)
    if leagues or not entries:
        return entries
    return _pick("league", _by_opponents(entries, league), league, ", whose clubs never meet")


def _pick(kind: str, groups: Groups, wanted: str | None, evidence: str = "") -> list[Entry]:
    if wanted == ALL or (wanted is None and len(groups) == 1):
        return [entry for group in groups.values() for entry in group]
    for label, group in groups.items():
        if wanted is not None and _plain(label) == _plain(wanted):
            return group
    listed = [f"{label!r} ({len(group)} rows)" for label, group in groups.items()]
    choices = ", ".join(listed[:_LISTED]) + (", …" if len(listed) > _LISTED else "")
    cause = f"holds {len(groups)} {kind}s{evidence}" if wanted is None else f"has no {kind} {wanted!r}, only"
    raise Unreadable(
        f"{cause}: {choices}. Choose with --{kind} NAME, or take them as one with --{kind} {ALL}"
    )


def _plain(label: str) -> str:
    return label.casefold().replace("/", "-")


def _by_label(entries: Iterable[Entry], label_of: Callable[[Entry], str]) -> Groups:
    """An empty cell continues the label above it, as merged cells do."""
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    spellings: dict[str, str] = {}
    label = next(filter(None, map(label_of, entries)), "")
    for entry in entries if label else ():
        label = label_of(entry) or label
        groups[spellings.setdefault(_plain(label), label)].append(entry)
    return groups


def _by_date(entries: Sequence[Entry]) -> Groups:
    """A row without a date goes with the one above it."""
    day = next((entry.day for entry in entries if entry.day), None)
    if day is None or sum(entry.day is None for entry in entries if entry.fixture.played) > len(entries) / 2:
        return {}
    dated = [Entry(e.row, e.fixture, day := e.day or day, e.league, e.season) for e in entries]
    stretches: list[list[Entry]] = []
    for entry in sorted(dated, key=lambda entry: known(entry.day)):
        if not stretches or known(entry.day) - known(stretches[-1][-1].day) >= _BREAK:
            stretches.append([])
        stretches[-1].append(entry)
    seasons = stretches[:1]
    for index, stretch in enumerate(stretches[1:], start=1):
        if _is_new_season(seasons[-1], stretch, later=[e for rest in stretches[index:] for e in rest]):
            seasons.append([])
        seasons[-1] += stretch
    groups: dict[str, list[Entry]] = {}
    for season in seasons:
        first, last = known(season[0].day), known(season[-1].day)
        label = str(first.year) if first.year == last.year else f"{first.year}-{last.year % 100:02}"
        groups[first.isoformat() if label in groups else label] = season
    return groups


def _is_new_season(season: Sequence[Entry], stretch: Sequence[Entry], later: Sequence[Entry]) -> bool:
    """After a break, some clubs have been replaced, or it is a year on and fixtures come round again."""
    before, after = set(_clubs(season)), set(_clubs(stretch))
    under_way = len(season) >= len(before)
    if under_way and after - before and before - set(_clubs(later)):
        return True
    repeats = {entry.fixture.clubs for entry in season} & {entry.fixture.clubs for entry in stretch}
    return bool(repeats) and known(stretch[0].day) - known(season[0].day) > _SEASON


def _check_undated(entries: Sequence[Entry], season: str | None) -> None:
    if season is not None:
        raise Unreadable("has neither seasons nor dates for --season to choose by")
    meetings = Counter(entry.fixture.clubs for entry in entries)
    clubs = len(_clubs(entries))
    repeated = [pair for pair, times in meetings.items() if times > 1]
    pairs = {frozenset((pair.home, pair.away)) for pair in meetings}
    if len(repeated) >= clubs / 2 > 0 and len(pairs) < clubs * (clubs - 1) / 2:
        raise Unreadable(
            f"seems to hold several seasons: {repeated[0].home} are at home to {repeated[0].away} more than "
            f"once, while some clubs never meet. Add dates or seasons, or take it as one with --season {ALL}"
        )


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


def _clubs(entries: Iterable[Entry]) -> list[str]:
    return clubs_in(entry.fixture for entry in entries)
