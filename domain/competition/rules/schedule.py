"""Who meets whom, where and in which round, given the order in which the entrants were drawn."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from touchline.domain.competition.model.fixtures import Pairing, Qualifier
from touchline.domain.competition.model.terms import CompetitionFormat
from touchline.domain.match.model.sides import Pair

SMALLEST_GROUP = 3

Place = str | Qualifier
"""An entrant, or the way in which one will be found."""


def schedule(format: CompetitionFormat, drawn: Sequence[str], legs: int) -> tuple[Pairing, ...]:
    fixtures: list[Pairing] = []
    match format:
        case CompetitionFormat.LEAGUE:
            _add_leagues(fixtures, [(None, drawn)], legs)
        case CompetitionFormat.CUP:
            _add_cup(fixtures, _with_byes(drawn))
        case CompetitionFormat.GROUPS:
            groups = _groups(drawn)
            _add_leagues(fixtures, groups.items(), legs)
            _add_cup(fixtures, _crossed(list(groups)))
    return tuple(fixtures)


def round_robin(entrants: Sequence[str]) -> Iterator[list[Pair[str]]]:
    """The circle method, with de Werra's venues (1981). In an odd field, each rests once.

    Nobody is at home, or away, three times in a row, even across two mirrored legs. Only with four entrants
    can that not be done.
    """
    circle = len(entrants) - 1 + len(entrants) % 2
    for turn in range(circle):
        meetings = [
            ((turn + step) % circle, (turn - step) % circle, step % 2 == 1)
            for step in range(1, circle // 2 + 1)
        ]
        if circle < len(entrants):
            meetings.append((turn, circle, (turn % 2 == 0) != (turn >= circle - 3)))
        yield [
            Pair(entrants[a], entrants[b]) if first else Pair(entrants[b], entrants[a])
            for a, b, first in meetings
        ]


def _add_leagues(
    fixtures: list[Pairing], leagues: Iterable[tuple[str | None, Sequence[str]]], legs: int
) -> None:
    rounds: dict[int, list[tuple[str | None, Pair[str]]]] = {}
    for group, entrants in leagues:
        first = list(round_robin(entrants))
        second = [[Pair(pair.away, pair.home) for pair in pairs] for pairs in first]
        for round, pairs in enumerate(first + second if legs == 2 else first, 1):
            rounds.setdefault(round, []).extend((group, pair) for pair in pairs)
    for round, meetings in rounds.items():
        for group, pair in meetings:
            fixtures.append(Pairing(_next_id(fixtures), round, Pair(pair.home, pair.away), group))


def _add_cup(fixtures: list[Pairing], places: Sequence[Place | None]) -> None:
    """Neighbours meet, and whoever has None for a neighbour has a bye."""
    round = fixtures[-1].round if fixtures else 0
    while len(places) > 1:
        round, through = round + 1, list[Place | None]()
        for home, away in zip(places[::2], places[1::2], strict=True):
            if home and away:
                entrants = Pair(home, away).map(lambda place: place if isinstance(place, str) else None)
                qualifiers = Pair(home, away).map(lambda place: None if isinstance(place, str) else place)
                fixtures.append(Pairing(_next_id(fixtures), round, entrants, None, qualifiers))
            through.append(Qualifier(winner_of=fixtures[-1].id) if away else home)
        places = through


def _with_byes(drawn: Sequence[str]) -> list[str | None]:
    """The first to be drawn have the byes, all in the first round and spread over the bracket."""
    seeds = [0]
    while len(seeds) < len(drawn):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [drawn[seed] if seed < len(drawn) else None for seed in seeds]


def _groups(drawn: Sequence[str]) -> dict[str, Sequence[str]]:
    """As many as can have three each, and a power of two, so that the cup needs no byes."""
    count = 2 ** (max(1, len(drawn) // SMALLEST_GROUP).bit_length() - 1)
    names = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
    return {names[number]: drawn[number::count] for number in range(count)}


def _crossed(groups: Sequence[str]) -> list[Qualifier]:
    """A group's winner meets its neighbour's runner-up, and its own runner-up is in the other half."""
    winners = [*groups[::2], *groups[1::2]]
    runners_up = [*groups[1::2], *groups[::2]]
    return [
        Qualifier(group=group, place=place)
        for tie in zip(winners, runners_up, strict=True)
        for place, group in enumerate(tie, 1)
    ]


def _next_id(fixtures: Sequence[Pairing]) -> str:
    return f"f{len(fixtures) + 1}"
