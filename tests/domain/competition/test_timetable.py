"""When rounds kick off."""

from datetime import UTC, datetime, timedelta

from tests.domain.competition.desk import NOW, Desk
from tests.support.table import refused
from touchline.domain.competition.model.terms import Schedule
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.refusals import NotNow

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
FIRST = datetime(2030, 10, 19, 14, tzinfo=UTC)
"""Three o'clock in London, eight days before the clocks go back."""


def league(first=FIRST, every=WEEK, zone=None, **terms):
    return Desk("league", 6, schedule=Schedule(first, int(every.total_seconds()), zone), **terms)


def times(desk):
    return list(desk.competition.timetable.values())


def test_whole_days_keep_their_local_time_only_with_a_zone():
    assert [time.hour for time in times(league(zone="Europe/London"))] == [14, 14, 15, 15, 15]
    assert [time.hour for time in times(league())] == [14] * 5
    odd = WEEK + timedelta(hours=1)
    assert times(league(every=odd, zone="Europe/London")) == [FIRST + odd * round for round in range(5)]


def test_the_first_round_keeps_its_time_at_short_notice():
    desk = league(first=NOW + timedelta(minutes=1), round_seconds=60)
    assigned = desk.kick_off(desk.due[0])
    assert (assigned.kick_off, assigned.deadline) == (NOW + timedelta(minutes=1), NOW + timedelta(minutes=2))


def test_a_late_round_leaves_a_quarter_of_the_interval_and_later_ones_keep_their_times_where_they_can():
    desk = league()
    made = [desk.kick_off(fixture) for fixture in desk.due]
    desk.now_is = late = FIRST + 2 * WEEK
    for assigned in made:
        desk.award(desk.competition.fixtures[assigned.fixture], 1, 0)
    for fixture in desk.due:
        assert desk.kick_off(fixture).kick_off == late + WEEK / 4
        desk.now_is += timedelta(seconds=1)
    assert times(desk) == [FIRST, late + WEEK / 4, late + WEEK / 2, FIRST + 3 * WEEK, FIRST + 4 * WEEK]


def test_a_round_moves_only_before_its_kick_off_and_between_its_neighbours():
    desk = league(round_seconds=86_400)
    fixture = desk.competition.fixtures[desk.kick_off(desk.due[0]).fixture]
    desk.do(Decider.reschedule, 1, FIRST + DAY)
    assert (desk.now(fixture).kick_off, desk.now(fixture).deadline) == (FIRST + DAY, FIRST + 2 * DAY)
    for code, round, time in (
        ("rounds_out_of_order", 1, FIRST + WEEK),
        ("rounds_out_of_order", 2, FIRST + DAY),
        ("kick_off_passed", 1, NOW),
        ("unknown_round", 6, FIRST + 9 * WEEK),
    ):
        with refused(code):
            desk.do(Decider.reschedule, round, time)
    desk.now_is = FIRST + DAY
    with refused("already_kicked_off", NotNow):
        desk.do(Decider.reschedule, 1, FIRST + 2 * DAY)
