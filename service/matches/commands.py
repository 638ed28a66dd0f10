"""Creating, joining and playing a match. Each is a transaction: load, decide, commit."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.games import rules_for
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import Command, Delegate
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import redact
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.model.terms import Options, SeatKind, has_vacancy
from touchline.domain.match.reporting.view import Audit, decision_of
from touchline.domain.match.rules.opening import Setup, check_to_come, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.domain.match.rules.state import Match
from touchline.domain.rating.judging import (
    judge,
    judge_terms,
    slowest_sides,
)
from touchline.domain.refusals import AgainstTheRules
from touchline.service import metrics
from touchline.service.accounts.streams import check_not_banned, imposed_name
from touchline.service.identity.authentication import (
    Authenticator,
    account_behind,
    bad_token,
    check_may_write,
)
from touchline.service.identity.caller import NOBODY, Caller
from touchline.service.identity.commands import issue_invite, issue_token, note_creator
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS
from touchline.service.identity.tickets import Tickets
from touchline.service.identity.views import Ticket
from touchline.service.ids import matches_digest, new_id
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.limits import FairShare, WorkQueue
from touchline.service.matches.challenges import check_nobody_banned, count_challenge, with_accounts
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.streams import MATCH, RULING, get_match, lock_match, unrated_from_the_start
from touchline.service.matches.views import Created, MinimalPlayed, MinimalView, PerSeat, Played, Seated
from touchline.service.packs.commands import include
from touchline.service.packs.queries import PackQueries
from touchline.service.refusals import Forbidden


class Outcome(Struct, frozen=True):
    """What a request did to a match: enough to give its answer, then or at any time later."""

    match: str
    after: int
    version: int
    tokens: dict[Side, str] = {}
    invites: dict[Side, str] = {}
    creator_token: str | None = None
    side: Side | None = None


class MatchCommands:
    def __init__(
        self,
        kernel: Kernel,
        packs: PackQueries,
        authenticator: Authenticator,
        tickets: Tickets,
        presenter: Presenter,
    ) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now
        self._packs, self._authenticator, self._presenter = packs, authenticator, presenter
        self._tickets = tickets
        self.turns = WorkQueue(2_000, "turns that wait for an AI")
        self.whole_matches = WorkQueue(200, "matches that wait for AIs to play them out")
        self.fair_share = FairShare()
        """For the whole matches that no request waits for."""

    async def create(
        self,
        ruleset: str,
        pack_name: str | None,
        setup: Setup,
        options: Options,
        caller: Caller = NOBODY,
    ) -> Created:
        rules = rules_for(ruleset)
        pack = await self._packs.choose(rules, pack_name)
        decide = partial(self.start, rules=rules, pack=pack, setup=setup, options=options, creator=caller)
        return await self.created(await self._commands.run(decide))

    async def command(self, match_id: str, caller: Caller, side: Side | None, command: Command) -> Played:
        record, after = await self._command(match_id, caller, side, command)
        envelopes = await self._repository.events(MATCH, match_id, after, record.version)
        viewer = await self._presenter.viewer(record, caller.acting(record, side))
        return Played([e.seen_by(viewer) for e in envelopes], await self._presenter.view(record, viewer))

    async def minimal_command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command
    ) -> MinimalPlayed:
        record, _ = await self._command(match_id, caller, side, command)
        match, acting = record.match, caller.acting(record, side)
        audit = Audit(
            match.opening.commitment, record.receipt, redact(match.opening, record.viewer(acting)).seed
        )
        decision = decision_of(match, acting)
        return MinimalPlayed(
            MinimalView(record.id, match.status, record.version, match.score, match.result, decision, audit)
        )

    async def join(
        self,
        match_id: str,
        side: Side,
        name: str | None,
        invite: str | None,
        team: str | None,
        caller: Caller,
    ) -> Seated:
        known_as = caller.known_as(name)

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            seat, keys = (
                record.match.seats[side],
                await transaction.load(CREDENTIALS, match_id) or NO_CREDENTIALS,
            )
            if seat.challenged and seat.challenged != caller.account_id:
                raise Forbidden(
                    "not_your_seat", f"The {side} seat is kept for an account. Join with its token."
                )
            if seat.kind is SeatKind.INVITE and not (
                seat.challenged or matches_digest(invite or "", keys.invites[side])
            ):
                raise Forbidden("bad_invite", f"The {side} seat is by invitation. Send its code as `invite`.")
            return await self.seat(transaction, record, side, known_as, caller, team)

        return await self._seated(await self._commands.run(decide), side)

    async def replace_token(self, match_id: str, side: Side, old: str) -> Seated:
        """Gives a seat a new token. The old one is checked only here, as a repeated request still has it."""

        async def decide(transaction: Transaction) -> Outcome:
            caller = await self._authenticator.identify(old)
            check_may_write(caller.scope)
            record = await lock_match(transaction, match_id)
            await transaction.load(CREDENTIALS, match_id)
            acting = await _still_acting(transaction, record, caller, side)
            token = issue_token(transaction, match_id, acting, caller.parents)
            return Outcome(match_id, record.version, record.version, {side: token})

        return await self._seated(await self._commands.run(decide), side)

    async def issue_ticket(self, match_id: str, side: Side, caller: Caller) -> Ticket:
        return await self._tickets.issue(await get_match(self._repository, match_id), side, caller)

    async def start(
        self,
        transaction: Transaction,
        rules: Rules,
        pack: Pack,
        setup: Setup,
        options: Options,
        creator: Caller,
        agreed: Collection[Side] = (),
    ) -> Outcome:
        """Creates a match. The `agreed` sides have already had their say in the teams that it names."""
        first = creation(rules, pack, await with_accounts(transaction, setup, creator.account_id), options)
        queue = (
            self.whole_matches if all(first.seats[s].ai for s in SIDES) and not first.kick_off else self.turns
        )

        def kick_off() -> tuple[MatchRecord, list[Envelope[Any]]]:
            play = Play.create(rules, pack, first, self._now())
            return MatchRecord.blank(new_id(), play).append(play)

        await include(transaction, pack)
        record, envelopes = await queue.run(kick_off)
        outcome = await begin(transaction, record, envelopes, creator)
        rule_on_terms(transaction, record, [s for s in SIDES if first.seats[s].vacant and s not in agreed])
        return outcome

    async def seat(
        self,
        transaction: Transaction,
        record: MatchRecord,
        side: Side,
        name: str,
        caller: Caller,
        team: str | None = None,
    ) -> Outcome:
        await check_nobody_banned(transaction.load, record)
        await transaction.load(CREDENTIALS, record.id)
        name = await imposed_name(caller.account_id, transaction.load) or name
        queue = self.turns if record.match.delegations[side.opponent] else None
        outcome = await self.play(
            transaction, record, lambda play: play.take_seat(side, name, caller.account_id, team), queue
        )
        return replace(outcome, tokens={side: issue_token(transaction, record.id, side, caller.parents)})

    async def play(
        self,
        transaction: Transaction,
        record: MatchRecord,
        act: Callable[[Play], Play],
        queue: WorkQueue | None = None,
    ) -> Outcome:
        """Gives the match one input. Its times never run backwards, whatever several servers' clocks say."""

        def played() -> tuple[MatchRecord, list[Envelope[Any]]]:
            return record.append(act(Play(record.match, max(self._now(), record.time))))

        after, envelopes = await queue.run(played) if queue else played()
        to_judge = after.match.result and not unrated_from_the_start(after)
        ruling = await transaction.load(RULING, record.id) if to_judge else None
        if ruling:
            transaction.append(MATCH, record.id, *envelopes, state=after)  # its terms have been ruled on
        else:
            stalling = await self._slowest(record, after) if to_judge and after.match.played_out else []
            write(transaction, record.match, after, envelopes, stalling)
        return Outcome(record.id, record.version, after.version)

    async def created(self, outcome: Outcome) -> Created:
        """The view is that of the caller's seat if he has exactly one, else a spectator's."""
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        side = outcome.side or (next(iter(outcome.tokens)) if len(outcome.tokens) == 1 else None)
        view = await self._presenter.view_from(record, side)
        return Created(view, PerSeat(**outcome.tokens), PerSeat(**outcome.invites), outcome.creator_token)

    async def _command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command
    ) -> tuple[MatchRecord, int]:
        """The match just after the command, and its version before."""

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            acting = await _still_acting(transaction, record, caller, side)
            queue = self._queue_for(record.match, command)
            return await self.play(transaction, record, lambda play: play.command(acting, command), queue)

        outcome = await self._commands.run(decide)
        metrics.COMMANDS.inc()
        return await self._repository.at(MATCH, match_id, outcome.version), outcome.after

    async def _slowest(self, before: MatchRecord, after: MatchRecord) -> list[Side]:
        return slowest_sides(await self._repository.events(MATCH, before.id, 0, before.version), after.time)

    async def _seated(self, outcome: Outcome, side: Side) -> Seated:
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        return Seated(await self._presenter.view_from(record, side), outcome.tokens[side])

    def _queue_for(self, match: Match, command: Command) -> WorkQueue | None:
        """A script answers in microseconds. Any other AI may search for far longer."""
        if match.awaits_kick_off:
            return None
        if isinstance(command, Delegate):
            return self.whole_matches
        for side in SIDES:
            ai = delegation.ai if (delegation := match.delegations[side]) else match.seats[side].ai
            if ai and not match.managers[ai].scripted:
                return self.turns
        return None


async def begin(
    transaction: Transaction, record: MatchRecord, envelopes: Sequence[Envelope[Any]], creator: Caller
) -> Outcome:
    """Stores a new match, with a token for each person and a code for each invited seat."""
    id, seats, starts_by = record.id, record.match.seats, record.match.opening.starts_by
    if starts_by and starts_by <= record.time:
        raise AgainstTheRules("starts_by_passed", "`starts_by` must be a time that is still to come.")
    if kick_off := record.match.kick_off:
        check_to_come(kick_off, record.time)
    write(transaction, record.match, record, envelopes)
    await count_challenge(transaction, record, creator.account_id)
    invited = [side for side in SIDES if seats[side].kind is SeatKind.INVITE and not seats[side].challenged]
    people = [side for side in SIDES if seats[side].kind is SeatKind.PERSON]
    tokens = {side: issue_token(transaction, id, side, creator.parents) for side in people}
    invites = {side: issue_invite(transaction, id, side) for side in invited}
    unseated = has_vacancy(seats) and not tokens
    creator_token = note_creator(transaction, id, creator.account_id) if unseated else None
    return Outcome(id, 0, record.version, tokens, invites, creator_token)


def write(
    transaction: Transaction,
    before: Match,
    after: MatchRecord,
    envelopes: Sequence[Envelope[Any]],
    stalling: Collection[Side] = (),
) -> None:
    """Appends a match's new events, and the ruling on its rating if they end it."""
    transaction.append(MATCH, after.id, *envelopes, state=after)
    if after.match.result and not unrated_from_the_start(after):
        transaction.append(RULING, after.id, judge(before, after.match, stalling))


async def _still_acting(
    transaction: Transaction, record: MatchRecord, caller: Caller, chosen: Side | None
) -> Side:
    """A seat's token may have ended while its request waited for the match's lock."""
    side = caller.acting(record, chosen)
    if caller.seat_token:
        keys = await transaction.load(CREDENTIALS, record.id) or NO_CREDENTIALS
        if caller.seat_token != keys.tokens[side]:
            raise bad_token()
        check_not_banned(await account_behind(caller.seat_token, record, transaction.load))
    return side


def rule_on_terms(transaction: Transaction, record: MatchRecord, imposed: Iterable[Side]) -> None:
    """Stores the ruling on a match that has just been written, if its terms are unfair."""
    if not unrated_from_the_start(record) and (ruling := judge_terms(record.match, imposed)):
        transaction.append(RULING, record.id, ruling)
