"""Release 1's packs stay built in, by their ids."""

import re
from hashlib import sha256

import pytest

from tests.domain.eleven_a_side.scene import RULES
from tests.releases.moves import CALIBRATED, PRINTED
from touchline.api.cli.options.pack import find_pack
from touchline.domain.match.model.canonical import canonical
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.summary import fixtures

IDS = {"printed": PRINTED, "calibrated": CALIBRATED}


def test_they_have_their_ids_and_the_mended_packs_have_their_names():
    assert {name: pack.id for name, pack in RULES.earlier_packs()} == IDS
    assert list(RULES.packs()) == list(IDS)
    assert not {pack.id for pack in RULES.packs().values()} & set(IDS.values())


@pytest.mark.parametrize(
    ("name", "digest"), [("printed", "837a8caf2e4c2ed4"), ("calibrated", "95e7b7bfb1cdb97d")]
)
def test_seeded_matches_have_the_events_that_release_1_gave(name, digest):
    pack, events = find_pack(RULES, IDS[name]), sha256()
    for number, teams in enumerate(fixtures(RULES, pack)[::6]):
        seats = teams.map(lambda team: ai_seat("coach", team))
        played = canonical(play_out(RULES, pack, seats, str(number)).events)
        events.update(re.sub(rb',?"tiebreak":"none"', b"", played))  # release 1 had no such option

    assert events.hexdigest()[:16] == digest
