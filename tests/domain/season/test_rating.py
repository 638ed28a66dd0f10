import json
from functools import partial
from itertools import permutations

import pytest

from touchline.domain.games import CURRENT
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.packs.vetting import vetted
from touchline.domain.season.fixtures import Fixture
from touchline.domain.season.matchday import play
from touchline.domain.season.rating import rate
from touchline.domain.season.replay import replay
from touchline.domain.season.squads import Trait, base_pack, season_pack, team_ids

IN_TURN = partial(map, play)


def test_a_league_unlike_the_built_in_one_is_replayed_as_it_was():
    """It has half as many goals again, a third more fouls, and little more than half the cards."""
    scores = {"Strong": 3, "Fair": 2, "Weak": 1}
    counts = {"fouls": Pair(16, 16), "yellow_cards": Pair(1, 1.4)}
    season = [
        Fixture(Pair(home, away), {"goals": Pair(scores[home], scores[away]), **counts})
        for home, away in permutations(scores, 2)
    ]

    pack = rate("Test", season * 5, 300, "seed", IN_TURN)
    replays = replay(pack, season, 25, "seed", IN_TURN)

    strong, fair, weak = (replays.prospects(club, relegated=1).mean_points for club in scores)
    assert strong > fair + 1 > weak + 2
    # Each tolerance is about three standard errors of so short a rating and replay.
    assert replays.averages.get("goals") == pytest.approx(4, rel=0.15)
    assert replays.averages.get("fouls") == pytest.approx(32, rel=0.08)
    assert replays.averages.get("yellow_cards") == pytest.approx(2.4, rel=0.25)


@pytest.mark.parametrize("score", [(0, 0), (50, 0)])
def test_the_strangest_season_still_gives_a_sound_pack(score):
    counts = {"goals": Pair(*score), "yellow_cards": Pair(score[0], score[0]), "fouls": Pair(1, 0)}

    pack = Pack.of(rate("Test", [Fixture(Pair("Ü" * 80, "東京"), counts)], 1, "seed", IN_TURN))

    assert vetted(json.loads(pack.document), CURRENT).id == pack.id


def test_ratings_touch_only_cards_and_the_referee_and_squads_say_they_are_invented():
    base = base_pack()

    pack = season_pack("Test", {"Aldwick": dict.fromkeys(Trait, 9.0)}, base.numbers.referee)

    changed = {name for name in base.__struct_fields__ if getattr(pack, name) != getattr(base, name)}
    assert changed == {"name", "description", "teams", "players"}
    assert "invented" in pack.description
    assert "invented" in pack.teams[0].style
    assert [player.name for player in pack.players[:2]] == ["Aldwick No. 1", "Aldwick No. 2"]


def test_clubs_whose_names_look_alike_get_ids_of_their_own():
    assert team_ids(["St. Étienne", "St Etienne", "東京", "大阪"]) == {
        "St Etienne": "st-etienne",
        "St. Étienne": "st-etienne_2",
        "大阪": "club",
        "東京": "club_4",
    }
