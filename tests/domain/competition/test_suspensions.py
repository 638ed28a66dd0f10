"""Who misses a club's next match."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from tests.domain.competition.desk import NOW, Desk
from touchline.domain.competition.model.fixtures import PlayerReport
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.competition.rules.match_day import match_for, report_of
from touchline.domain.eleven_a_side.model.events import InjuryChecked
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.football.events import Card, CardShown, GoalScored
from touchline.domain.match.model.dice import Dice, dice_key, seed_from
from touchline.domain.match.model.sides import AWAY, Pair
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.rules.play import Play
from touchline.domain.rating.judging import unrated_by_teams

RED, YELLOW = {"sent_off": True}, {"yellow_cards": 1}


def season(size=2, **terms):
    return Desk("league", size, game="eleven-a-side", teams=["fennick"] * size, **terms)


def squad(desk, keepers):
    cards = desk.pack.content.players
    return [c.id for c in cards if c.team == "fennick" and (c.position is Role.KEEPER) is keepers]


def next_match(desk, cards=()):
    """Plays on to the end of e1's next match, in which his players get these cards. Gives who missed it."""
    while not (his := [fixture for fixture in desk.due if fixture.side_of("e1")]):
        desk.play_round()
    side = his[0].side_of("e1")
    players = [PlayerReport(side, player, player, **card) for player, card in dict(cards).items()]
    return [ban.player for ban in desk.play(his[0], players=players).suspended[side]]


def test_a_sending_off_costs_one_match_and_a_bye_does_not_serve_it():
    desk = season(5, legs=2)
    players = squad(desk, keepers=False)
    missed = [next_match(desk, {player: RED}) for player in players[:8]]
    assert missed == [[], *([player] for player in players[:7])]
    assert desk.of("e1")[-1].round - desk.of("e1")[0].round > 7


def test_every_fifth_yellow_costs_one_match():
    desk = season(8, legs=2)
    player = squad(desk, keepers=False)[0]
    booked = [1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 0]
    missed = [next_match(desk, {player: YELLOW} if card else {}) for card in booked]
    assert [number for number, out in enumerate(missed, 1) if out == [player]] == [6, 12]


def test_a_fixture_that_is_awarded_without_a_match_serves_no_ban():
    desk = season(4)
    player = squad(desk, keepers=False)[0]
    desk.award(desk.of("e1")[1], 1, 1)
    assert (next_match(desk, {player: RED}), next_match(desk)) == ([], [player])


def test_bans_that_would_leave_no_keeper_or_too_few_are_put_off_the_oldest_first():
    desk = season(4)
    keepers, outfield = squad(desk, keepers=True), squad(desk, keepers=False)
    sent_off = outfield[: len(outfield) - 8]
    next_match(desk, dict.fromkeys(keepers + sent_off, RED))
    assert next_match(desk) == keepers[1:] + sent_off[2:]
    assert next_match(desk) == keepers[:1] + sent_off[:2]


def test_nobody_is_banned_in_five_a_side():
    desk = Desk("league", 2, legs=2)
    assert (next_match(desk, {"azeredo": RED}), next_match(desk)) == ([], [])


def test_a_ban_does_not_make_a_match_unrated():
    ada = Seat(SeatKind.PERSON, "Ada", manager="ada", team="fennick")
    seats = Pair(ada, Seat(SeatKind.AI, ai="coach", team="fennick", unavailable=("somebody",)))
    assert (unrated_by_teams(seats, "a competition"), bool(unrated_by_teams(seats))) == (None, True)


def test_a_report_knows_a_player_by_one_id_when_his_team_meets_itself_and_leaves_out_own_goals():
    desk = season()
    assigned = desk.kick_off(desk.due[0])
    created = match_for(desk.rules, desk.pack, desk.competition, assigned, seed_from("report"))
    match, player = Play.create(desk.rules, desk.pack, created, NOW).match, squad(desk, keepers=False)[0]
    away = f"{player}:away"
    events = [
        GoalScored(AWAY, away),
        GoalScored(AWAY, player, own_goal=True),
        CardShown(AWAY, away, Card.YELLOW),
        CardShown(AWAY, away, Card.SECOND_YELLOW),
    ]
    [report] = report_of(desk.competition.terms, match, events, "").players
    assert replace(report, name="") == PlayerReport(AWAY, player, "", goals=1, yellow_cards=1, sent_off=True)


def test_a_ban_is_served_again_if_its_match_is_replayed():
    desk = season(legs=2)
    player = squad(desk, keepers=False)[0]
    assert (next_match(desk, {player: RED}), next_match(desk)) == ([], [player])
    desk.do(Decider.replay, desk.fixtures[1].id, "Power cut")
    assert (next_match(desk), desk.competition.absences["e1"]) == ([player], [])


@pytest.mark.parametrize(("roll", "matches"), [(1, 1), (3, 1), (4, 2), (5, 2), (6, 4)])
def test_an_injury_costs_matches_by_its_roll_and_serves_a_ban_meanwhile(roll, matches):
    desk = season(8)
    player = squad(desk, keepers=False)[0]
    next_match(desk, {player: {"injury_roll": roll, **RED}})
    assert [next_match(desk) for _ in range(5)] == [[player]] * matches + [[]] * (5 - matches)


def test_bans_are_put_off_before_the_lightest_injury_plays():
    desk = season(4)
    outfield = squad(desk, keepers=False)
    banned, light, *heavy = outfield[: len(outfield) - 8]
    next_match(desk, {banned: RED, light: {"injury_roll": 1}} | {each: {"injury_roll": 6} for each in heavy})
    assert sorted(next_match(desk)) == sorted(heavy)


def test_a_replayed_match_bans_nobody_but_under_the_first_edition():
    for edition, banned in ((2, False), (UNSET, True)):
        desk = season(edition=edition)
        player = squad(desk, keepers=False)[0]
        next_match(desk, {player: RED})
        desk.do(Decider.replay, desk.fixtures[0].id, "Power cut")
        assert next_match(desk) == [player] * banned


def test_a_report_rolls_a_die_for_each_injury_from_the_matchs_own_seed():
    desk, seed = season(), seed_from("injury")
    created = match_for(desk.rules, desk.pack, desk.competition, desk.kick_off(desk.due[0]), seed)
    match, (hurt, shaken, *_) = (
        Play.create(desk.rules, desk.pack, created, NOW).match,
        squad(desk, keepers=False),
    )
    events = [InjuryChecked(AWAY, f"{shaken}:away", 50, False), InjuryChecked(AWAY, f"{hurt}:away", 1, True)]
    [report] = report_of(desk.competition.terms, match, events, "").players
    assert (report.player, report.injury_roll) == (
        hurt,
        Dice(dice_key(seed, Pair(None, None)), "injuries").roll(6),
    )
