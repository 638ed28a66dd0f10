"""A match that waits for its time."""

from datetime import timedelta

import pytest

from tests.support import exports
from tests.support.table import ADA, BEN, KICK_OFF, Table, refused
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify
from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Condition,
    PlannedOrder,
    SetPlan,
    Substitute,
)
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.football.events import LineUpsRevealed
from touchline.domain.games import CURRENT
from touchline.domain.match.model.commands import AddEntropy, Delegate
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Clock, PlayMode, Reason, Seat, SeatKind, Status
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import NotNow
from touchline.domain.simulation.imagination import StateSampler

HOUR = 3600
AT_FOUR = KICK_OFF + timedelta(seconds=HOUR)


def scheduled(rules=ELEVEN_A_SIDE, *seats, **terms):
    return Table(rules, *seats, kick_off=AT_FOUR, id="0" * 32, **terms)


def kicked_off(table):
    table.wait(HOUR)
    table.do(Play.kick_off)
    return table


def verifies(table):
    return verify(read_export(exports.export_of(table))).first_mismatch is None


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_even_two_ais_wait_until_their_time(rules):
    table = scheduled(rules, *[Seat(SeatKind.AI, ai=rules.stand_in)] * 2)
    with refused("not_overdue", NotNow):
        table.do(Play.kick_off)
    assert (table.match.status, len(table.events)) == (Status.WAITING, 1)
    assert kicked_off(table).match.result.reason is Reason.FULL_TIME
    assert verifies(table)


def test_the_last_sheet_counts_once_and_the_clock_starts_at_kick_off():
    table = scheduled(clock=Clock(60))
    sheets = table.actions(HOME)
    assert table.view(HOME).decision.deadline is None
    for sheet in sheets:
        table.send(HOME, type(sheet)(sheet.formation, sheet.lineup))
    assert (table.view(HOME).decision, table.view().waiting_for, table.match.played.home) == (
        None,
        (AWAY,),
        1,
    )
    with refused("not_started", NotNow):
        table.send(HOME, ChangeFormation("4-4-2"))
    assert kicked_off(table).view(AWAY).decision.deadline == AT_FOUR + timedelta(seconds=60)
    table.send(AWAY, table.actions(AWAY)[0])
    assert table.events_of(LineUpsRevealed)[0].lineups.home == sheets[-1].lineup


def test_a_delegation_takes_a_match_out_of_a_managers_turns_until_it_is_taken_back():
    table = scheduled()
    table.send(HOME, Delegate())
    assert table.view().waiting_for == (AWAY,)
    table.send(HOME, Delegate(kinds=()))
    assert table.view(HOME).decision.kind == "team_sheet"


def test_by_mail_it_is_played_at_once_with_whatever_entropy_was_added():
    tables = [scheduled(play=PlayMode.BY_MAIL, entropy=True) for _ in range(2)]
    for table, text in zip(tables, "ab", strict=True):
        table.send(HOME, AddEntropy(text))
        assert table.view(HOME).decision.kind == "team_sheet"
        assert kicked_off(table).match.result.reason is Reason.FULL_TIME
        assert verifies(table)
    assert tables[0].events[20:] != tables[1].events[20:]


def test_with_a_seat_still_empty_it_is_called_off():
    assert kicked_off(scheduled(ELEVEN_A_SIDE, ADA, Seat(SeatKind.OPEN))).match.result.called_off


def test_a_player_who_is_ruled_out_after_the_hand_in_is_replaced_and_comes_back_if_he_is_cleared():
    table = scheduled(ELEVEN_A_SIDE, ADA, BEN, play=PlayMode.BY_MAIL, competition="league")
    sheet = table.actions(HOME)[1]
    star, reserve = sheet.lineup["10"], table.match.game.teams.home.bench[-1].id
    orders = (Substitute(star, reserve), ChangeFormation("5-3-2"))
    plan = tuple(PlannedOrder(Condition(minute=60), order) for order in orders)
    for command in (sheet, SetPlan(plan)):
        table.send(HOME, command)

    def with_out(*players):
        table.do(Play.change_absences, Pair(players, ()))
        table.do(Play.carry_over, HOME, table.match.handed_in.home)
        return table.match.game.lineups.home, table.match.game.plans.home

    lineup, left = with_out(star)
    assert ([slot for slot in lineup if lineup[slot] != sheet.lineup[slot]], left) == (["10"], plan[1:])
    assert with_out() == (sheet.lineup, plan)
    assert verifies(kicked_off(table))


def test_a_bot_can_imagine_it_before_and_after_kick_off_however_often_the_rival_has_handed_in():
    def imagined():
        seen = [envelope.seen_by(table.record.viewer(HOME)).event for envelope in table.log]
        return StateSampler(ELEVEN_A_SIDE, table.pack, seen, HOME).imagine("any")[0]

    table = scheduled()
    own, sheets = table.actions(HOME)[0], table.actions(AWAY)
    for sheet in sheets:
        table.send(AWAY, type(sheet)(sheet.formation, sheet.lineup))
    assert Play(imagined(), table.now).command(HOME, own).match.game.ball.player
    table.send(HOME, own)
    kicked_off(table)
    assert imagined().game.teams.away == table.match.game.teams.away
