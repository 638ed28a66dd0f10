"""What takes minutes or days, on a clock that the test moves."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Clock, OnTimeout, Reason, Seat, SeatKind
from touchline.domain.match.rules.opening import Setup
from touchline.service.application import Touchline
from touchline.service.identity.authentication import Authenticator
from touchline.service.identity.tickets import Tickets
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.streams import MATCH
from touchline.service.refusals import Unauthenticated

MINUTE = Clock(60, OnTimeout.FORFEIT)


class Ground:
    """Ada against Galeano, on a service that can be switched off and on."""

    def __init__(self, location):
        self.location, self.time = str(location), datetime(2030, 1, 1, tzinfo=UTC)

    def switched_on(self):
        self.service = Touchline(self.location, serving=True, process_managers=True, now=lambda: self.time)
        return self.service.running()

    async def kick_off(self, clock=None):
        seats = Pair(Seat(SeatKind.PERSON, "Ada"), Seat(SeatKind.AI, ai="galeano"))
        created = await self.service[MatchCommands].create(
            "five-a-side", None, Setup(seats, seed_from("time"), clock=clock), {}
        )
        self.id, self.ada = created.match.id, await self.service[Authenticator].identify(created.tokens.home)

    async def touch(self):
        await self.service[MatchCommands].command(self.id, self.ada, None, Delegate(kinds=()))

    async def ending_after(self, **wait):
        """The time passes with the service in good health."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("touchline.service.store.uptime.STALL", timedelta.max)
            return await self.ending_after_a_stall(**wait)

    async def ending_after_a_stall(self, **wait):
        """The time passes between two heartbeats."""
        self.time += timedelta(**wait)
        await self.service.projectors["timings"].catch_up()
        await self.service.runners["clocks"].timers.complete()
        await self.service.uptime.poller.complete()
        result = (await self.service.repository.get(MATCH, self.id)).match.result
        return result and result.reason


@pytest.fixture
def ground(new_database):
    return Ground(new_database())


def test_a_deadline_fires_at_its_time_and_not_before(ground):
    async def story():
        async with ground.switched_on():
            await ground.kick_off(MINUTE)
            return [await ground.ending_after(seconds=59.999), await ground.ending_after(seconds=0.001)]

    assert asyncio.run(story()) == [None, Reason.FORFEIT]


def test_after_an_outage_a_seat_gets_its_full_time_again(ground):
    async def story():
        async with ground.switched_on():
            await ground.kick_off(MINUTE)
        ground.time += timedelta(hours=5)
        async with ground.switched_on():
            return [await ground.ending_after(seconds=59.999), await ground.ending_after(seconds=0.001)]

    assert asyncio.run(story()) == [None, Reason.FORFEIT]


@pytest.mark.parametrize("stall", [0.5, 9, 3600])
def test_a_stall_gives_a_seat_back_the_time_that_it_took_and_no_more(ground, stall):
    async def story():
        async with ground.switched_on():
            await ground.kick_off(MINUTE)
            return [
                await ground.ending_after(seconds=59.9),
                await ground.ending_after_a_stall(seconds=stall),
                await ground.ending_after(seconds=0.099),
                await ground.ending_after(seconds=0.001),
            ]

    assert asyncio.run(story()) == [None, None, None, Reason.FORFEIT]


def test_an_order_or_a_delegation_does_not_put_a_deadline_off(ground):
    async def story():
        async with ground.switched_on():
            await ground.kick_off(MINUTE)
            await ground.ending_after(seconds=50)
            await ground.touch()
            return await ground.ending_after(seconds=10)

    assert asyncio.run(story()) is Reason.FORFEIT


def test_a_match_is_abandoned_30_days_after_it_was_last_touched(ground):
    async def story():
        async with ground.switched_on():
            await ground.kick_off()
            await ground.ending_after(days=29)
            await ground.touch()
            return [await ground.ending_after(days=30, seconds=-1), await ground.ending_after(seconds=1)]

    assert asyncio.run(story()) == [None, Reason.ABANDONED]


def test_a_ticket_is_good_for_a_minute(ground):
    async def story():
        async with ground.switched_on() as service:
            await ground.kick_off()
            stored = await ground.service.repository.get(MATCH, ground.id)
            ticket = (await service[MatchCommands].issue_ticket(ground.id, "home", ground.ada)).ticket
            assert await service[Tickets].redeem(stored, ticket, ground.time + timedelta(seconds=60)) is HOME
            with pytest.raises(Unauthenticated, match="expired"):
                await service[Tickets].redeem(stored, ticket, ground.time + timedelta(seconds=61))

    asyncio.run(story())
