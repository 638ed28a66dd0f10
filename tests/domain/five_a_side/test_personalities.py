"""The scripts beside Galeano's."""

import pytest

from tests.domain.five_a_side.stories import (
    LOSS,
    STRIKER_ON_DEFENDER,
    WIN,
    Story,
    attack,
    face_up,
    hand,
    keeper,
    outfielder,
)
from tests.support.table import ADA
from touchline.domain.five_a_side.model.commands import Pass, PlayBoost
from touchline.domain.five_a_side.model.events import BoostTurned, DraftOpened, Fate
from touchline.domain.five_a_side.model.state import BetweenAttacks, ChoosingTactics, Drafting, NamingLineUps
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.simulation.headless import ai_seat

OUTFIELDERS = (
    outfielder("dear", 99, skill=4, tackling=4, shooting=4, tactics=["direct", "sit-deep"]),
    outfielder("forward", 4, skill=7, tackling=1, shooting=7, tactics=["direct", "sit-deep"]),
    outfielder("winger", 5, skill=8, tackling=3, shooting=5, tactics=["direct", "wing-play"]),
    outfielder("stopper", 2, skill=1, tackling=8, shooting=1, tactics=["possession"]),
)
KEEPERS = (keeper("cat", 1, saving=7), keeper("specialist", 9, saving=3, tactics=["direct", "sit-deep"]))


def with_squad(phase):
    return Story().squads([*KEEPERS, *OUTFIELDERS]).given(phase=phase)


@pytest.mark.parametrize(
    ("ai", "picks"),
    [("mourne", ["stopper"] * 10 + ["cat"] * 2), ("falcaro", ["forward"] * 8 + ["winger"] * 3 + ["dear"])],
)
def test_each_drafts_by_ratings_and_not_by_salary(ai, picks):
    pool = (*OUTFIELDERS, *KEEPERS)
    story = Story().squads([keeper("own")], pool=pool).given(phase=Drafting(pool, HOME))

    assert [story.choice_of(ai, HOME, face).player for face in range(1, 13)] == picks


@pytest.mark.parametrize("ai", ["mourne", "falcaro"])
def test_neither_has_galeanos_right_to_pick_first(ai):
    assert Story(ai_seat(ai), ADA).roll(*[1] * 16, 1, 2)[-1].side is AWAY
    assert Story(ai_seat(ai), ai_seat("galeano")).roll(*[1] * 16)[-1] == DraftOpened(AWAY, ())


@pytest.mark.parametrize(("ai", "tactic"), [("mourne", "sit-deep"), ("falcaro", "direct")])
def test_each_takes_the_best_of_his_own_three_tactics(ai, tactic):
    assert with_squad(ChoosingTactics()).choice_of(ai, HOME, 1).tactic == tactic


@pytest.mark.parametrize(
    ("ai", "lineup"),
    [
        ("mourne", {"GK": "cat", "D": "stopper", "ML": "dear", "MR": "winger", "S": "forward"}),
        ("falcaro", {"GK": "specialist", "S": "forward", "ML": "winger", "MR": "dear", "D": "stopper"}),
    ],
)
def test_mourne_lines_up_from_the_back_and_falcaro_from_the_front(ai, lineup):
    assert with_squad(NamingLineUps()).team(HOME, tactic="direct").choice_of(ai, HOME).lineup == lineup


@pytest.mark.parametrize(
    ("ai", "faces", "plays"),
    [("mourne", LOSS, False), ("mourne", (*WIN, *LOSS), True), ("falcaro", LOSS, True)],
)
def test_mourne_keeps_luck_for_a_shot_and_falcaro_spends_it_at_once(ai, faces, plays):
    seated, standing_in = attack(home=face_up(script=ai, set_aside="luck")), attack(home=hand("luck"))
    for story in (seated, standing_in):
        story.roll(*STRIKER_ON_DEFENDER, *faces)

    assert seated.asked == ([HOME] if plays else [])
    assert standing_in.choice_of(ai, HOME) == (PlayBoost("luck") if plays else Pass())


def test_falcaro_discards_tackling_boosts():
    story = attack(home=face_up("tackling-4", script="falcaro")).given(phase=BetweenAttacks())

    assert story.roll(1) == [BoostTurned(HOME, "tackling-4", Fate.DISCARDED)]
