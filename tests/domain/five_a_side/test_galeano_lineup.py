from tests.domain.five_a_side.stories import GALEANO, Story, keeper, outfielder
from touchline.domain.five_a_side.model.state import NamingLineUps
from touchline.domain.football.discipline import Conduct
from touchline.domain.match.model.sides import HOME

DIRECT = {"tactics": ["direct"]}
STOPPER = outfielder("stopper", 1, tackling=8, shooting=1)
POACHER = outfielder("poacher", 2, tackling=1, shooting=8)
WINGERS = (outfielder("cheap", 3), outfielder("dear", 4))
FOUR = (STOPPER, POACHER, *WINGERS)
ONE_KEEPER = (keeper("only"),)


def lineup(*outfielders, keepers=ONE_KEEPER, sent_off=()):
    """His line-up for Direct."""
    story = Story(GALEANO).squads([*keepers, *outfielders]).team(HOME, tactic="direct")
    story.given(phase=NamingLineUps(), conduct=Conduct(sent_off=sent_off))
    return story.choice_of("galeano", HOME).lineup


def starters(*outfielders):
    return set(lineup(*outfielders).values()) - {"only"}


def test_his_only_keeper_is_in():
    assert lineup(*FOUR)["GK"] == "only"


def test_a_specialist_keeper_comes_before_a_better_paid_one():
    keepers = [keeper("dear", 9, tactics=["sit-deep"]), keeper("specialist", 1, **DIRECT)]

    assert lineup(*FOUR, keepers=keepers)["GK"] == "specialist"


def test_of_two_specialist_keepers_the_better_paid_plays():
    keepers = [keeper("k1", 1, saving=7, **DIRECT), keeper("k2", 2, saving=3, **DIRECT)]

    assert lineup(*FOUR, keepers=keepers)["GK"] == "k2"


def test_with_no_specialist_keeper_the_better_paid_plays():
    assert lineup(*FOUR, keepers=[keeper("k1", 1, saving=7), keeper("k2", 2, saving=3)])["GK"] == "k2"


def test_the_specialists_start_and_the_best_paid_fill_up():
    squad = [outfielder(f"s{n}", n, **DIRECT) for n in (1, 2)] + [
        outfielder(f"o{n}", n) for n in (3, 4, 5, 6)
    ]

    assert starters(*squad) == {"s1", "s2", "o5", "o6"}


def test_of_five_specialists_the_four_best_paid_start():
    squad = [outfielder(f"s{n}", n, **DIRECT) for n in range(1, 6)]

    assert starters(*squad, outfielder("dearest", 9)) == {"s2", "s3", "s4", "s5"}


def test_with_no_specialists_the_four_best_paid_start():
    assert starters(*(outfielder(f"o{n}", n) for n in range(1, 7))) == {"o3", "o4", "o5", "o6"}


def test_d_tackles_best_s_shoots_best_ml_is_the_better_paid_and_mr_is_left():
    assert lineup(*FOUR) == {"GK": "only", "D": "stopper", "S": "poacher", "ML": "dear", "MR": "cheap"}


def test_a_better_tackler_on_the_bench_stays_there():
    assert lineup(*FOUR, outfielder("reserve", 0, tackling=12))["D"] == "stopper"


def test_of_equal_tacklers_the_one_with_the_lowest_skill_is_d():
    assert lineup(STOPPER, outfielder("clumsy", 0, tackling=8, skill=4), *WINGERS)["D"] == "clumsy"


def test_of_equal_tacklers_of_equal_skill_the_better_paid_is_d():
    assert lineup(STOPPER, outfielder("richer", 2, tackling=8), *WINGERS)["D"] == "richer"


def test_d_is_placed_first_even_if_he_is_the_best_shot():
    placed = lineup(outfielder("star", tackling=9, shooting=9), POACHER, *WINGERS)

    assert (placed["D"], placed["S"]) == ("star", "poacher")


def test_of_equal_shots_the_one_with_the_highest_skill_is_s():
    assert lineup(STOPPER, POACHER, outfielder("deft", 0, shooting=8, skill=6), WINGERS[0])["S"] == "deft"


def test_of_equal_shots_of_equal_skill_the_better_paid_is_s():
    assert lineup(STOPPER, POACHER, outfielder("richer", 9, shooting=8), WINGERS[0])["S"] == "richer"


def test_of_equal_salaries_the_card_listed_first_is_ml():
    assert lineup(STOPPER, POACHER, outfielder("z", 5), outfielder("a", 5))["ML"] == "z"


def test_a_player_short_he_leaves_mr_empty():
    placed = lineup(*FOUR, outfielder("reserve", 0), sent_off=("dear",))

    assert placed == {"GK": "only", "D": "stopper", "S": "poacher", "ML": "cheap", "MR": None}


def test_two_short_he_leaves_ml_empty_too():
    placed = lineup(*FOUR, outfielder("reserve", 0), sent_off=("dear", "cheap"))

    assert placed == {"GK": "only", "D": "stopper", "S": "poacher", "ML": None, "MR": None}
