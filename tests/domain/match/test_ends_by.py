"""A match that must be over by a certain time."""

from datetime import timedelta

import pytest

from tests.support.exports import export_of
from tests.support.table import KICK_OFF, Table, refused
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify
from touchline.domain.games import CURRENT
from touchline.domain.match.model.commands import Delegate, Pause
from touchline.domain.match.model.events import By, CommandAccepted
from touchline.domain.match.model.sides import AWAY, SIDES, Pair
from touchline.domain.match.model.terms import Reason, Seat, SeatKind
from touchline.domain.match.rules.play import Play
from touchline.domain.rating.judging import Claim, MatchJudged, judge
from touchline.domain.refusals import NotNow


@pytest.mark.parametrize("game", CURRENT)
def test_when_the_time_is_up_the_stand_in_plays_on_even_from_a_pause(game):
    table = Table(CURRENT[game], id="0" * 32, ends_by=KICK_OFF + timedelta(seconds=60))
    for side in SIDES:
        table.send(side, Delegate(pause=Pause.STOPPAGES if side is AWAY else None))
    assert table.match.is_paused(AWAY)
    table.wait(59)
    with refused("not_overdue", NotNow):
        table.do(Play.play_out)
    table.wait(1)
    events = table.do(Play.play_out)
    assert table.match.result.reason is Reason.FULL_TIME
    assert {event.by for event in events if isinstance(event, CommandAccepted)} == {By.AI, By.CLOCK}
    assert verify(read_export(export_of(table))).valid


def test_a_match_with_no_such_time_is_never_played_out():
    table = Table(CURRENT["five-a-side"])
    table.wait(10**8)
    with refused("not_overdue", NotNow):
        table.do(Play.play_out)


def test_stalling_until_the_end_voids_no_defeat_and_earns_only_a_limited_gain():
    seats = (Seat(SeatKind.PERSON, name, manager=name) for name in ("ada", "ben"))
    table = Table(CURRENT["five-a-side"], *seats, ends_by=KICK_OFF).play_until("select_lineup")
    before = table.match
    table.do(Play.play_out)
    assert table.match.result.winner
    assert judge(before, table.match) == MatchJudged(
        None, table.match.result.winner, Pair(Claim.LIMITED, Claim.LIMITED)
    )
