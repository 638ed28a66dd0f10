"""Rating clubs against the engine itself, so that no number here depends on how the charts are tuned.

A probe measures what each trait does. Then the clubs play trials, and after each their traits and the
referee's numbers move towards what the season's form expects of the same fixtures.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.football.discipline import RefereeNumbers
from touchline.domain.football.tally import FOULS, RED_CARDS, YELLOW_CARDS
from touchline.domain.match.model.sides import Pair
from touchline.domain.season.fixtures import Averages, Fixture
from touchline.domain.season.form import Form, form_of
from touchline.domain.season.gauges import Gauges, read_gauges
from touchline.domain.season.matchday import Player, play_all
from touchline.domain.season.sensitivity import PROBES, Sensitivity
from touchline.domain.season.squads import GOLDEN, Traits, base_pack, season_pack

_GAINS = (2 / 3, 1 / 2, 2 / 5, 1 / 3)
"""How much of each trial's shortfall is made up. Less each time, so that the trials' luck averages out."""


class Strictness(Struct, frozen=True):
    """The season's card numbers, as multiples of the base pack's."""

    yellow: float = 1
    second_yellow: float = 1

    def corrected(self, real: Averages, trial: Averages, gain: float) -> "Strictness":
        def shortfall(measure: str) -> float:
            wanted, got = real.get(measure), trial.get(measure)
            return 1 if wanted is None or not got else wanted / got

        # The clubs' aggression makes up the shortfall in fouls, and cards come with those.
        fouls = min(2, max(0.5, shortfall(FOULS)))
        yellow = (shortfall(YELLOW_CARDS) / fouls) ** gain
        red = (shortfall(RED_CARDS) / fouls) ** gain / yellow if real.get(RED_CARDS) and yellow else 1
        return Strictness(self.yellow * yellow, self.second_yellow * red)

    def applied(self, base: RefereeNumbers) -> RefereeNumbers:
        # Rounding the sum, and not each side's number, halves the step from one setting to the next.
        home = round(base.yellow.home * self.yellow)
        away = round((base.yellow.home + base.yellow.away) * self.yellow) - home
        second = round(base.second_yellow * self.second_yellow)
        return replace(base, yellow=Pair(min(home, 100), min(away, 100)), second_yellow=min(second, 100))


def trial_matches(clubs: int, effort: int) -> int:
    """How many matches `rate` plays, when asked for about `effort`."""
    return _trial_size(len(PROBES), effort) + len(_GAINS) * _trial_size(clubs, effort)


def rate(name: str, fixtures: Sequence[Fixture], effort: int, seed: str, player: Player) -> ElevenASidePack:
    """A pack of the season's clubs. At least one fixture must have been played."""
    form, real = form_of(fixtures), Averages(fixtures)

    def pack(clubs: Mapping[str, Traits], strictness: Strictness) -> ElevenASidePack:
        return season_pack(name, clubs, strictness.applied(base_pack().numbers.referee))

    def trial(number: int, clubs: Mapping[str, Traits], strictness: Strictness) -> list[Fixture]:
        size = _trial_size(len(clubs), effort)
        pairings = _pairings(list(clubs), range(number * size, (number + 1) * size))
        return list(play_all(pack(clubs, strictness), pairings, f"{seed}/trial {number}", player))

    probe = trial(0, PROBES, Strictness())
    sensitivity = Sensitivity.measured(probe, form.rates)
    strictness = Strictness().corrected(real, Averages(probe), gain=1)
    clubs = sensitivity.first_guess(_against_the_model(form, probe))
    for number, gain in enumerate(_GAINS, start=1):
        results = trial(number, clubs, strictness)
        expected = [form.expected(result.clubs) for result in results]
        got = {club: read_gauges(results, [club], form.rates) for club in clubs}
        clubs = sensitivity.corrected(clubs, {c: _shortfall(form, c, expected, got[c], gain) for c in clubs})
        strictness = strictness.corrected(real, Averages(results), gain)
    return pack(clubs, strictness)


def _against_the_model(form: Form, probe: Sequence[Fixture]) -> dict[str, Gauges]:
    """The probe's clubs, taken together, stand for the model."""
    expected = [form.expected(Pair(home, away)) for home in form.clubs for away in form.clubs if home != away]
    model = read_gauges(probe, PROBES, form.rates)
    return {club: _shortfall(form, club, expected, model, gain=1) for club in form.clubs}


def _shortfall(form: Form, club: str, expected: Sequence[Fixture], got: Gauges, gain: float) -> Gauges:
    wanted = read_gauges(expected, [club], form.rates)
    return {trait: gain * (wanted[trait] - got[trait]) for trait in got}


def _trial_size(clubs: int, effort: int) -> int:
    """Whole rounds, in each of which every club is at home once."""
    return clubs * max(1, round(effort / (len(_GAINS) + 1) / clubs))


def _pairings(clubs: Sequence[str], numbers: range) -> list[Pair[str]]:
    """These matches of an endless double round robin."""
    count = len(clubs)
    # Near and far neighbours come in turn: the probe's list is in order, and must not meet only its like.
    gaps = sorted(range(1, count), key=lambda gap: gap * GOLDEN % 1)
    return [Pair(clubs[n % count], clubs[(n + gaps[n // count % len(gaps)]) % count]) for n in numbers]
