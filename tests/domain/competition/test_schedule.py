"""What must hold of the fixtures, at every size that is allowed."""

from collections import Counter, defaultdict
from itertools import combinations, groupby, pairwise

import pytest

from touchline.domain.competition.model.terms import CompetitionFormat
from touchline.domain.competition.rules.schedule import schedule
from touchline.domain.match.model.sides import HOME, SIDES

LEAGUE, CUP, GROUPS = CompetitionFormat


def drawn(format, size, legs=1):
    entrants = [f"e{number}" for number in range(size)]
    return entrants, schedule(format, entrants, legs)


def venues(entrant, fixtures):
    return [side is HOME for fixture in fixtures for side in SIDES if fixture.entrants[side] == entrant]


def check_league(entrants, fixtures, legs):
    meetings = Counter(frozenset((fixture.entrants.home, fixture.entrants.away)) for fixture in fixtures)
    assert meetings == {frozenset(pair): legs for pair in combinations(entrants, 2)}
    rounds = (len(entrants) - 1 + len(entrants) % 2) * legs
    assert sorted({fixture.round for fixture in fixtures}) == list(range(1, rounds + 1))
    for entrant in entrants:
        his = [
            fixture.round for fixture in fixtures if entrant in (fixture.entrants.home, fixture.entrants.away)
        ]
        assert len(set(his)) == len(his)
        rests = sorted(set(range(1, rounds + 1)) - set(his))
        assert [(round - 1) * legs // rounds for round in rests] == list(range(legs * (len(entrants) % 2)))
        at_home = venues(entrant, fixtures)
        first_leg = at_home[: len(entrants) - 1]
        assert abs(first_leg.count(True) - first_leg.count(False)) <= 1
        # Four entrants cannot mirror their legs without three in a row.
        assert max(len(list(run)) for _, run in groupby(first_leg if len(entrants) == 4 else at_home)) <= 2


@pytest.mark.parametrize("legs", [1, 2])
def test_in_a_league_all_meet_all_once_a_round_with_even_venues_and_one_bye_a_leg(legs):
    for size in range(2, 33):
        check_league(*drawn(LEAGUE, size, legs), legs)


def test_with_twelve_teams_each_has_five_or_six_home_matches_in_a_half_season():
    entrants, fixtures = drawn(LEAGUE, 12)
    assert Counter(sum(venues(entrant, fixtures)) for entrant in entrants) == {5: 6, 6: 6}


def test_the_return_legs_come_in_the_same_order_at_the_other_venue():
    for size in range(2, 33):
        _, fixtures = drawn(LEAGUE, size, 2)
        first, second = fixtures[: len(fixtures) // 2], fixtures[len(fixtures) // 2 :]
        assert [(f.round + first[-1].round, f.entrants.away, f.entrants.home) for f in first] == [
            (f.round, f.entrants.home, f.entrants.away) for f in second
        ]


def test_a_cup_has_one_tie_fewer_than_entrants_and_its_byes_are_all_in_the_first_round():
    for size in range(2, 129):
        entrants, ties = drawn(CUP, size)
        placed = [(tie.entrants[side], tie.round) for tie in ties for side in SIDES if tie.entrants[side]]
        assert sorted(entrant for entrant, _ in placed) == sorted(entrants)
        assert {round for _, round in placed} <= {1, 2}
        fed = [
            (tie, tie.qualifiers[side].winner_of) for tie in ties for side in SIDES if tie.qualifiers[side]
        ]
        assert [source for _, source in fed] == [tie.id for tie in ties[:-1]]
        assert all(ties[int(source[1:]) - 1].round == tie.round - 1 for tie, source in fed)
        assert (len(ties), ties[-1].round) == (size - 1, (size - 1).bit_length())


@pytest.mark.parametrize("legs", [1, 2])
def test_groups_have_three_to_six_and_their_best_two_can_meet_again_only_in_the_final(legs):
    for size in range(2, 129):
        entrants, fixtures = drawn(GROUPS, size, legs)
        groups, reaching = defaultdict(list), {}
        for fixture in fixtures:
            if fixture.group:
                groups[fixture.group].append(fixture)
                continue
            home, away = (
                reaching[source.winner_of] if source.winner_of else {(source.group, source.place)}
                for source in (fixture.qualifiers.home, fixture.qualifiers.away)
            )
            mates = {group for group, _ in home} & {group for group, _ in away}
            assert mates == (set(groups) if fixture is fixtures[-1] else set())
            reaching[fixture.id] = home | away
        assert reaching[fixtures[-1].id] == {(group, place) for group in groups for place in (1, 2)}
        members = [sorted({f.entrants[side] for f in played for side in SIDES}) for played in groups.values()]
        assert sorted(entrant for group in members for entrant in group) == sorted(entrants)
        for group, played in zip(members, groups.values(), strict=True):
            assert min(3, size) <= len(group) <= 6
            check_league(group, played, legs)
        assert all(earlier.round <= later.round for earlier, later in pairwise(fixtures))
