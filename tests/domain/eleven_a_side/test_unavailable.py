"""A seat's players who may not be named."""

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import PLAIN
from tests.support.exports import OPEN, Forgery, fork_of, hosted
from tests.support.table import ADA, BEN, refused
from touchline.domain.eleven_a_side.model.commands import Condition, PlannedOrder, SetPlan, Substitute
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.rules.play import Play
from touchline.domain.rating.judging import Unrated, unrated_by_teams
from touchline.domain.simulation.headless import ai_seat

PACK = Pack.of(
    replace(PLAIN, players=tuple(replace(c, defence=5) if c.id == "h2" else c for c in PLAIN.players))
)


def without(*players, away=BEN):
    return hosted(ELEVEN_A_SIDE, replace(ADA, unavailable=players), away, pack=PACK)


def test_he_is_neither_offered_nor_on_the_bench_and_is_missed_as_if_left_out():
    table = without("h2").play_until("play")
    team = table.view().state.teams.home

    assert "h2" not in [card.id for card in (*team.playing(), *team.bench)]
    assert team.ratings.defence == (-8,) * 5  # -10, with a d3 for a d5


def test_he_cannot_be_named_on_a_sheet_in_a_plan_or_in_an_order():
    table, order = without("h2"), Substitute("h3", "h2")
    sheet = table.actions(HOME)[0]
    for command in (
        replace(sheet, lineup=sheet.lineup | {"2": "h2"}),
        SetPlan((PlannedOrder(Condition(), order),)),
    ):
        with refused("player_unavailable"):
            table.send(HOME, command)
    with refused("player_unavailable"):
        table.play_until("play").send(HOME, order)


@pytest.mark.parametrize(
    ("players", "code"),
    [
        (("h0", "hgk"), "too_few_players"),
        (tuple(f"h{n}" for n in range(1, 8)), "too_few_players"),
        (("a2",), "not_in_squad"),
    ],
)
def test_a_keeper_and_ten_outfielders_must_be_left(players, code):
    with refused(code):
        without(*players)


def test_a_bare_eleven_is_enough():
    assert (
        without("h0", *(f"h{n}" for n in range(1, 7))).play_until("play").view().state.teams.home.bench == ()
    )


def test_it_holds_for_whoever_takes_the_seat_even_against_the_same_team():
    table = without(away=replace(OPEN, team="h", unavailable=("h2",)))
    table.do(Play.take_seat, AWAY, "Ben", None)
    mirror = hosted(
        ELEVEN_A_SIDE, replace(ADA, team="h"), replace(BEN, team="h", unavailable=("h2",)), pack=PACK
    )

    assert [card.id for card in table.view().state.teams.away.unavailable] == ["h2"]
    assert [card.id for card in mirror.view().state.teams.away.unavailable] == ["h2:away"]


def test_a_fork_keeps_them():
    table = hosted(ELEVEN_A_SIDE, replace(ADA, unavailable=("calley",)), BEN)
    table.send(HOME, Resign())
    fork = fork_of(table, 1, ADA, BEN)
    fork.send(HOME, Resign())

    assert (fork.view().seats.home.unavailable, Forgery(fork).caught()) == (("calley",), None)
    with refused("team_fixed"):
        fork_of(table, 1, replace(ADA, unavailable=("pendell",)), BEN)


def test_five_a_side_has_no_squads_to_take_them_from():
    with refused("no_squad"):
        hosted(FIVE_A_SIDE, replace(ADA, unavailable=("nwadiora",)))


def test_no_rating_is_won_from_an_ai_whose_players_were_taken_away():
    coach = ai_seat("coach")

    assert unrated_by_teams(Pair(ADA, replace(coach, unavailable=("garanti",)))) is Unrated.CHOSEN_TEAMS
    assert unrated_by_teams(Pair(replace(ADA, unavailable=("calley",)), coach)) is None
