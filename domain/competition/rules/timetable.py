"""When rounds kick off."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from touchline.domain.competition.model.events import RoundRescheduled
from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import Schedule
from touchline.domain.match.model.terms import in_utc
from touchline.domain.match.rules.opening import check_to_come
from touchline.domain.refusals import AgainstTheRules, NotNow

MOST_RESCHEDULES = 500

_DAY = 86_400
_LARGEST_CLOCK_CHANGE = timedelta(hours=3)


def checked_schedule(schedule: Schedule, now: datetime) -> Schedule:
    """A new competition's, in UTC."""
    if schedule.zone is not None and schedule.zone not in _zones():
        detail = f"There is no time zone {schedule.zone!r}. Name one such as Europe/London."
        raise AgainstTheRules("unknown_zone", detail)
    check_to_come(first := in_utc(schedule.first), now)
    return replace(schedule, first=first)


@cache
def _zones() -> set[str]:
    return available_timezones() - {"localtime"}


def planned(schedule: Schedule, round: int) -> datetime:
    interval = timedelta(seconds=schedule.every_seconds * (round - 1))
    if interval and _follows_the_clocks(schedule):
        return in_utc(schedule.first.astimezone(ZoneInfo(schedule.zone or "UTC")) + interval)
    return schedule.first + interval


def _follows_the_clocks(schedule: Schedule) -> bool:
    return schedule.zone is not None and schedule.every_seconds % _DAY == 0


def kick_offs(schedule: Schedule, rounds: int, recorded: Sequence[datetime] = ()) -> tuple[datetime, ...]:
    """Each round's time. Countries change their clocks' rules, so `recorded` times stand if they fit."""
    if len(recorded) == rounds and _follows_the_clocks(schedule):
        plain = kick_offs(replace(schedule, zone=None), rounds)
        near = (abs(one - other) <= _LARGEST_CLOCK_CHANGE for one, other in zip(recorded, plain, strict=True))
        return tuple(recorded) if recorded[0] == schedule.first and all(near) else plain
    return tuple(planned(schedule, round) for round in range(1, rounds + 1))


def carried_on(schedule: Schedule, now: datetime) -> Schedule:
    """The same days and times, from the first that leaves managers time to hand in."""
    earliest = now + schedule.time_to_hand_in
    round = max(1, int((earliest - schedule.first).total_seconds() // schedule.every_seconds))
    while planned(schedule, round) < earliest:
        round += 1
    return replace(schedule, first=planned(schedule, round))


def kick_off_for(competition: Competition, fixture: Fixture, now: datetime) -> datetime | None:
    """The time of its match, or of one that was made for it now."""
    if fixture.match or not (schedule := competition.terms.schedule):
        return fixture.kick_off
    time = competition.timetable[fixture.round]
    stands = fixture.round in competition.firm_rounds and now < time and not fixture.earlier_matches
    return time if stands else max(time, now + schedule.time_to_hand_in)


def rescheduling(competition: Competition, round: int, time: datetime, now: datetime) -> RoundRescheduled:
    times = competition.timetable
    if not times:
        raise AgainstTheRules("no_schedule", "The competition has no schedule, so its rounds have no times.")
    if round not in times:
        raise AgainstTheRules(
            "unknown_round", f"There is no round {round}. The last is {competition.rounds}."
        )
    made = [fixture for fixture in competition.fixtures.values() if fixture.round == round and fixture.match]
    if round < competition.round or (made and times[round] <= now):
        raise NotNow("already_kicked_off", f"Round {round} has kicked off, so it can no longer be moved.")
    check_to_come(time, now)
    for other, relation in ((round - 1, "after"), (round + 1, "before")):
        if other in times and (time <= times[other] if other < round else time >= times[other]):
            limit = f"round {other}, which is at {times[other]:%Y-%m-%d %H:%M:%S} UTC"
            raise AgainstTheRules("rounds_out_of_order", f"Round {round} must kick off {relation} {limit}.")
    if competition.reschedules >= MOST_RESCHEDULES:
        raise AgainstTheRules("too_many_reschedules", f"Rounds can be moved {MOST_RESCHEDULES} times in all.")
    return RoundRescheduled(
        round, time, tuple(fixture.id for fixture in made if fixture.awaits_kick_off(now))
    )
