from types import SimpleNamespace

import pytest

from touchline.api.cli.play.picking import amended, pick_player
from touchline.api.cli.play.screen import BadInput

SQUAD = [
    SimpleNamespace(id=key, name=name)
    for key, name in {"p1": "Ana Sol", "p2": "Ana Solé", "p3": "Émile Roux", "p4": "Bo Solberg"}.items()
]


@pytest.mark.parametrize(("typed", "meant"), [("p2", "p2"), ("EMI", "p3"), ("solb", "p4"), ("sol", "p1")])
def test_a_player_is_found_by_id_or_by_the_start_of_a_name_and_a_whole_word_wins(typed, meant):
    assert pick_player(typed, SQUAD, "here") == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("ana", r"Ana Sol \(p1\) or Ana Solé \(p2\)"), ("x", "Choose from: Ana Sol, "), ("", "Choose from")],
)
def test_a_name_that_fits_several_or_none_is_refused_with_the_choices(typed, advice):
    with pytest.raises(BadInput, match=advice):
        pick_player(typed, SQUAD, "here")


@pytest.mark.parametrize(
    ("change", "lineup"),
    [
        ("d=bo", {"D": "p4", "ML": None, "S": "p3"}),
        ("D=roux", {"D": "p3", "ML": None, "S": "p1"}),
        ("ML=roux", {"D": "p1", "ML": "p3", "S": None}),
        ("S=roux", {"D": "p1", "ML": None, "S": "p3"}),
    ],
)
def test_a_reserve_replaces_a_starter_and_a_starter_swaps_places(change, lineup):
    assert amended({"D": "p1", "ML": None, "S": "p3"}, [change], SQUAD) == lineup


def test_slot_1_is_not_taken_for_slot_10():
    assert amended({"1": "p1", "10": "p2"}, ["1=p3"], SQUAD) == {"1": "p3", "10": "p2"}
