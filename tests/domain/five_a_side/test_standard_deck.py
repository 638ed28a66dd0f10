from collections import Counter
from statistics import correlation

from tests.benchmarks.five_a_side import measure
from tests.domain.five_a_side.stories import DECK

KEEPERS = [player for player in DECK.players if player.keeper]
OUTFIELDERS = [player for player in DECK.players if not player.keeper]


def test_there_are_6_keepers_saving_3_to_7():
    assert len(KEEPERS) == 6
    assert {player.saving for player in KEEPERS} <= set(range(3, 8))


def test_there_are_26_outfielders_rated_1_to_8():
    assert len(OUTFIELDERS) == 26
    assert {r for p in OUTFIELDERS for r in (p.skill, p.tackling, p.shooting)} <= set(range(1, 9))


def test_each_player_has_two_or_three_icons():
    assert {len(set(player.tactics)) for player in DECK.players} == {2, 3}


def test_salaries_are_distinct_and_follow_quality_but_leave_bargains():
    quality = {p: p.skill + p.tackling + p.shooting for p in OUTFIELDERS}

    assert len({player.salary for player in DECK.players}) == 32
    assert correlation([p.salary for p in quality], list(quality.values())) > 0.5
    assert any(2 * a.salary < b.salary and quality[a] > quality[b] for a in quality for b in quality)


def test_the_24_boosts():
    cards = Counter((boost.kind, boost.bonus) for boost in DECK.boosts for _ in range(boost.copies))
    ratings = ("skill", "tackling", "shooting", "saving")

    assert cards == Counter(
        [(kind, bonus) for kind in ratings for bonus in (2, 2, 3, 4)] + [("luck", 0), ("team_shape", 0)] * 4
    )


def test_the_six_tactics():
    names = {"Sit Deep", "Direct", "Possession", "High Press", "Counter Attack", "Wing Play"}

    assert {tactic.name for tactic in DECK.tactics} == names


def test_a_further_specialist_never_costs_an_attack_or_a_boost():
    for tactic in DECK.tactics:
        assert list(tactic.attacks) == sorted(tactic.attacks)
        assert list(tactic.boosts) == sorted(tactic.boosts)


def test_each_tactic_beats_two_and_loses_to_two_others():
    beats = {(t.id, rival) for t in DECK.tactics for rival in (t.attack_against, t.boost_against)}

    assert Counter(winner for winner, _ in beats) == dict.fromkeys(DECK.tactic, 2)
    assert Counter(loser for _, loser in beats) == dict.fromkeys(DECK.tactic, 2)
    assert not beats & {(loser, winner) for winner, loser in beats}


def test_a_seeded_sample_meets_the_targets_of_the_whole_match():
    """The tactics' narrow targets need thousands of matches each, so only the benchmark checks them."""
    rows = list(measure(1000, tactics=()))

    assert len(rows) == 4
    assert [name for name, value, low, high in rows if not low <= value <= high] == []
