"""Finding an opponent, or giving up on one: pairings, rematches, new invitations and calling a match off."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from msgspec import UNSET
from msgspec.structs import replace

from touchline.domain.games import rules_for
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import CallOff, Clock, Options, Seat, SeatKind, Status
from touchline.domain.match.rules.opening import Setup, usual_options
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.state import Match
from touchline.domain.rating.judging import Unrated
from touchline.domain.refusals import NotNow
from touchline.service.identity.caller import Caller
from touchline.service.identity.commands import issue_invite, note_call_off
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS, RematchOffered
from touchline.service.ids import new_seed
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.listings.projections import LISTING, LISTINGS, pool_of
from touchline.service.matches.challenges import check_nobody_banned
from touchline.service.matches.commands import MatchCommands, Outcome
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.streams import MATCH, RULING, lock_match, unrated_from_the_start
from touchline.service.matches.views import Created, Invitation, View
from touchline.service.matchmaking.streams import POOL, SeekerPaired
from touchline.service.refusals import Damaged, Forbidden

CheckMayCreate = Callable[[], None]
"""Raises unless the caller may create a match. Taking a seat in one needs no such check."""


class MatchmakingCommands:
    def __init__(self, kernel: Kernel, matches: MatchCommands, presenter: Presenter) -> None:
        self._kernel, self._commands = kernel, kernel.commands
        self._matches, self._presenter = matches, presenter

    async def call_off(self, match_id: str, caller: Caller) -> View:
        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            challenged = any(
                caller.account_id and record.match.seats[s].challenged == caller.account_id for s in SIDES
            )
            if not challenged:
                await _check_host_of(transaction, record, caller)
            await note_call_off(transaction, match_id, CallOff.DECLINED if challenged else CallOff.WITHDRAWN)
            return await self._matches.play(transaction, record, Play.call_off)

        outcome = await self._commands.run(decide)
        record = await self._kernel.repository.at(MATCH, match_id, outcome.version)
        return await self._presenter.view_from(record, caller.viewing(record))

    async def invite_again(self, match_id: str, side: Side, caller: Caller) -> Invitation:
        async def decide(transaction: Transaction) -> Invitation:
            record = await lock_match(transaction, match_id)
            await _check_host_of(transaction, record, caller)
            seat = record.match.seats[side]
            if seat.kind is not SeatKind.INVITE or seat.challenged or record.match.result:
                raise NotNow("not_invited", f"The {side} seat is not waiting for anybody with a code.")
            return Invitation(issue_invite(transaction, match_id, side))

        return await self._commands.run(decide)

    async def rematch(
        self, match_id: str, caller: Caller, side: Side | None, check_may_create: CheckMayCreate
    ) -> Created:
        """The first to ask creates it, and the second takes his seat. One that is called off is forgotten."""

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            was = caller.acting(record, side)
            if not record.match.result or record.match.result.called_off:
                raise NotNow(
                    "match_not_finished", "There can be a rematch only once a match has been played."
                )
            seats = await self._named_seats(record, caller)
            asker = seats[was]
            if asker.manager != caller.account_id:
                raise caller.refusal("The seat is an account's, so a rematch needs that account's token.")
            offered = (await transaction.load(CREDENTIALS, match_id) or NO_CREDENTIALS).rematch
            again = await transaction.load(MATCH, offered) if offered else None
            if again and not (again.match.result and again.match.result.called_off):
                if again.match.seats[was.opponent].vacant:
                    return await self._matches.seat(
                        transaction, again, was.opponent, asker.name or "", caller
                    )
                # A guest's seat may have gone to anybody who was given its code.
                holds_it = caller.account_id and again.match.seats[was.opponent].manager == caller.account_id
                return Outcome(
                    again.id, again.version, again.version, side=was.opponent if holds_it else None
                )
            check_may_create()
            match, opening = record.match, record.match.opening
            swapped = each_side(lambda now: _seat_again(seats[now.opponent], seats[now], asker))
            setup = Setup(swapped, new_seed(), False, opening.visibility, opening.clock, opening.entropy)
            rules, options = _rules_again(match, swapped)
            agreed = (
                [s for s in SIDES if swapped[s].challenged] if await _was_fair(transaction, record) else []
            )
            outcome = await self._matches.start(
                transaction, rules, match.pack, setup, options, caller, agreed
            )
            transaction.append(CREDENTIALS, match_id, RematchOffered(outcome.match))
            return replace(outcome, side=was.opponent)

        return await self._matches.created(await self._commands.run(decide))

    async def pair(
        self,
        ruleset: str,
        clock: Clock | None,
        starts_by: datetime | None,
        name: str | None,
        caller: Caller,
        check_may_create: CheckMayCreate,
    ) -> Created:
        """Takes the oldest open seat on these terms, or opens one. An account never opens a second."""
        rules, seeker = (
            rules_for(ruleset),
            Seat(SeatKind.PERSON, caller.known_as(name), manager=caller.account_id),
        )

        async def decide(transaction: Transaction) -> Outcome:
            hour = f"{ruleset}/{self._kernel.now():%F/%H}"  # a new stream each hour keeps it quick to load
            await transaction.load(POOL, hour, lock=True)
            waiting = await self._oldest_waiting(transaction, pool_of(ruleset, clock), caller)
            side = HOME if waiting and waiting.match.seats.home.vacant else AWAY
            if waiting and caller.sides_in(waiting):
                return Outcome(waiting.id, waiting.version, waiting.version, side=side.opponent)
            if waiting:
                outcome = await self._matches.seat(transaction, waiting, side, seeker.name or "", caller)
            else:
                check_may_create()
                setup = Setup(Pair(seeker, Seat(SeatKind.OPEN)), new_seed(), clock=clock, starts_by=starts_by)
                pack = next(iter(rules.packs().values()))
                outcome = await self._matches.start(transaction, rules, pack, setup, {}, caller)
            transaction.append(POOL, hour, SeekerPaired(outcome.match))
            return outcome

        return await self._matches.created(await self._commands.run(decide))

    async def _named_seats(self, record: MatchRecord, caller: Caller) -> Pair[Seat]:
        """A name that the host has hidden is not carried on. An account has its own to go by."""
        names, account = (await self._presenter.viewer(record, None)).names, caller.account
        seats = names.show(record.match.seats)
        if not (names.hidden and account):
            return seats
        return seats.map(
            lambda seat: replace(seat, name=account.name) if seat.manager == account.id else seat
        )

    async def _oldest_waiting(
        self, transaction: Transaction, pool: str, caller: Caller
    ) -> MatchRecord | None:
        """Somebody else's, or else the caller's own."""
        await self._kernel.follower.catch_up()
        own = "COALESCE(home_manager, away_manager, '') = ?"
        clauses = f"pool = ? ORDER BY {own}, position LIMIT 100"
        for id in await self._kernel.projectors[LISTINGS.name].ids(
            LISTING, clauses, pool, caller.account_id or "-"
        ):
            with suppress(Damaged, Forbidden):
                if record := await transaction.load(MATCH, id):
                    await check_nobody_banned(transaction.load, record)
                    starts_by = record.match.opening.starts_by
                    if record.match.status is Status.WAITING and not (
                        starts_by and starts_by <= self._kernel.now()
                    ):
                        return record
        return None


def _rules_again(match: Match, seats: Pair[Seat]) -> tuple[Rules, Options]:
    """A rematch moves on to today's rules and to what they expect of two people, if they take its pack."""
    rules, options = rules_for(match.rules.id), match.created.options
    if rules is match.rules or rules.pack_type is not match.rules.pack_type:
        return match.rules, options
    return rules, options | usual_options(rules, seats)


async def _was_fair(transaction: Transaction, record: MatchRecord) -> bool:
    """Whether its accounts had their teams on terms that were fit for rating."""
    ruling = await transaction.load(RULING, record.id)
    return not unrated_from_the_start(record) and not (ruling and ruling.unrated == Unrated.ONE_SIDED.name)


def _seat_again(seat: Seat, there: Seat, asker: Seat) -> Seat:
    """A team that was named follows its manager. One that comes with the side stays `there`."""
    unavailable = seat.unavailable if seat.team else UNSET if there.team else there.unavailable
    if seat is asker or seat.ai or (seat.manager and seat.manager == asker.manager):
        return Seat(seat.kind, seat.name, seat.ai, seat.manager, seat.team, unavailable=unavailable)
    return Seat(SeatKind.INVITE, manager=seat.manager, team=seat.team, unavailable=unavailable)


async def _check_host_of(transaction: Transaction, record: MatchRecord, caller: Caller) -> None:
    """Whoever created a match, or has a seat in it."""
    keys = await transaction.load(CREDENTIALS, record.id) or NO_CREDENTIALS
    if not (
        caller.sides_in(record)
        or caller.match == record.id
        or (caller.account_id and caller.account_id == keys.creator)
    ):
        raise caller.refusal("You neither created this match nor have a seat in it.")
