"""Playing fixtures with the eleven-a-side engine, under `coach`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.interface.statistics import EXPECTED_GOALS
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.season.fixtures import MEASURES, Fixture
from touchline.domain.simulation.headless import ai_seat, play_out

_SIZE = 20
_COUNTED = (*MEASURES, EXPECTED_GOALS)


class Matchday(Struct, frozen=True):
    """A few matches, each with its own seed: one task for one process."""

    pack: Pack
    seats: Sequence[tuple[Pair[str], Pair[str], str]]
    """The clubs' names, their teams' ids, and the seed."""


Player = Callable[[Sequence[Matchday]], Iterable[list[Fixture]]]
"""Maps `play` over matchdays and keeps their order, in as many processes as it likes."""


def play(matchday: Matchday) -> list[Fixture]:
    return [_played(matchday.pack, *match) for match in matchday.seats]


def play_all(
    content: ElevenASidePack, pairings: Sequence[Pair[str]], seed: str, player: Player
) -> Iterator[Fixture]:
    pack, ids = Pack.of(content), {team.name: team.id for team in content.teams}
    seats = [(clubs, clubs.map(ids.__getitem__), f"{seed}/{n}") for n, clubs in enumerate(pairings)]
    for results in player([Matchday(pack, seats[n : n + _SIZE]) for n in range(0, len(seats), _SIZE)]):
        yield from results


def _played(pack: Pack, clubs: Pair[str], teams: Pair[str], seed: str) -> Fixture:
    seats = teams.map(lambda team: ai_seat(ELEVEN_A_SIDE.stand_in, team))
    sums = {(measure, side): 0.0 for measure in _COUNTED for side in SIDES}
    for measure, side, _, amount in ELEVEN_A_SIDE.tally(play_out(ELEVEN_A_SIDE, pack, seats, seed).events):
        if measure in _COUNTED:
            sums[measure, side] += amount
    return Fixture(clubs, {measure: Pair(*(sums[measure, side] for side in SIDES)) for measure in _COUNTED})
