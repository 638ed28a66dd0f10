"""Creating, joining and playing a match. Each is a transaction: load, decide, commit."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.games import rules_for
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import Command, Delegate
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.refusals import AgainstTheRules
from touchline.domain.match.model.secrecy import redact
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.model.terms import Options, SeatKind, Status
from touchline.domain.match.reporting.view import Audit, decision_of
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, Record
from touchline.domain.match.rules.state import Match
from touchline.domain.rating.judging import judge
from touchline.service import metrics
from touchline.service.accounts.stream import check_not_banned, imposed_name
from touchline.service.accounts.use_cases import check_may_write
from touchline.service.admission import WorkQueue
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.answers import Created, MinimalPlayed, MinimalView, PerSeat, Played, Seated
from touchline.service.matches.callers import NOBODY, Caller, Callers, account_behind
from touchline.service.matches.challenges import check_nobody_banned, count_challenge, with_accounts
from touchline.service.matches.keys import KEYS, NO_KEYS, issue_invite, issue_token, note_creator
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.rulings import RULING, bar_of, rule_on_terms
from touchline.service.matches.stream import MATCH, lock_match
from touchline.service.packs.use_cases import Packs, include
from touchline.service.refusals import Forbidden
from touchline.service.tokens import bad_token, matches_digest, new_id


class Outcome(Struct, frozen=True):
    """What a request did to a match: enough for a retry to give the same answer, however much later."""

    match: str
    after: int
    version: int
    tokens: dict[Side, str] = {}
    invites: dict[Side, str] = {}
    creator_token: str | None = None
    side: Side | None = None


class Matches:
    def __init__(self, kernel: Kernel, packs: Packs, callers: Callers, presenter: Presenter) -> None:
        self._repository, self._transactions, self._now = kernel.repository, kernel.transactions, kernel.now
        self._packs, self._callers, self._presenter = packs, callers, presenter
        self.turns = WorkQueue(2_000, "turns that wait for an AI")
        self.whole_matches = WorkQueue(200, "matches that wait for AIs to play them out")

    async def create(
        self,
        ruleset: str,
        pack_name: str | None,
        setup: Setup,
        options: Options,
        caller: Caller = NOBODY,
        retries: Retries = (),
    ) -> Created:
        rules = rules_for(ruleset)
        pack = await self._packs.choose(rules, pack_name)
        decide = partial(self.start, rules=rules, pack=pack, setup=setup, options=options, creator=caller)
        return await self.created(await self._transactions.run(decide, retries, Outcome))

    async def command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command, retries: Retries = ()
    ) -> Played:
        record, after = await self._command(match_id, caller, side, command, retries)
        envelopes = await self._repository.events(MATCH, match_id, after, record.version)
        viewer = await self._presenter.viewer(record, caller.acting(record, side))
        return Played([e.seen_by(viewer) for e in envelopes], await self._presenter.view(record, viewer))

    async def minimal_command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command, retries: Retries = ()
    ) -> MinimalPlayed:
        record, _ = await self._command(match_id, caller, side, command, retries)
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
        retries: Retries = (),
    ) -> Seated:
        known_as = caller.known_as(name)

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            seat, keys = record.match.seats[side], await transaction.load(KEYS, match_id) or NO_KEYS
            if seat.challenged and seat.challenged != caller.manager:
                raise Forbidden(
                    "not_your_seat", f"The {side} seat is kept for an account. Join with its token."
                )
            if seat.kind is SeatKind.INVITE and not (
                seat.challenged or matches_digest(invite or "", keys.invites[side])
            ):
                raise Forbidden("bad_invite", f"The {side} seat is by invitation. Send its code as `invite`.")
            return await self.seat(transaction, record, side, known_as, caller, team)

        return await self._seated(await self._transactions.run(decide, retries, Outcome), side)

    async def replace_token(self, match_id: str, side: Side, old: str, retries: Retries = ()) -> Seated:
        """The old token is checked inside the transaction, so that a retry with it still gets the new one."""

        async def decide(transaction: Transaction) -> Outcome:
            caller = await self._callers.identify(old)
            check_may_write(caller.scope)
            record = await lock_match(transaction, match_id)
            await transaction.load(KEYS, match_id)
            acting = await _still_acting(transaction, record, caller, side)
            token = issue_token(transaction, match_id, acting, caller.parents)
            return Outcome(match_id, record.version, record.version, {side: token})

        return await self._seated(await self._transactions.run(decide, retries, Outcome), side)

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
        first = creation(rules, pack, await with_accounts(transaction, setup, creator.manager), options)
        queue = self.whole_matches if all(first.seats[side].ai for side in SIDES) else self.turns

        def kick_off() -> tuple[Record, list[Envelope[Any]]]:
            play = Play.create(rules, pack, first, self._now())
            return Record.blank(new_id(), play).append(play)

        await include(transaction, pack)
        record, envelopes = await queue.run(kick_off)
        outcome = await begin(transaction, record, envelopes, creator)
        rule_on_terms(transaction, record, [s for s in SIDES if first.seats[s].vacant and s not in agreed])
        return outcome

    async def seat(
        self,
        transaction: Transaction,
        record: Record,
        side: Side,
        name: str,
        caller: Caller,
        team: str | None = None,
    ) -> Outcome:
        await check_nobody_banned(transaction.load, record)
        await transaction.load(KEYS, record.id)
        name = await imposed_name(caller.manager, transaction.load) or name
        queue = self.turns if record.match.delegations[side.opponent] else None
        outcome = await self.play(
            transaction, record, lambda play: play.take_seat(side, name, caller.manager, team), queue
        )
        return replace(outcome, tokens={side: issue_token(transaction, record.id, side, caller.parents)})

    async def play(
        self,
        transaction: Transaction,
        record: Record,
        act: Callable[[Play], Play],
        queue: WorkQueue | None = None,
    ) -> Outcome:
        """Gives the match one input. Its times never run backwards, whatever several servers' clocks say."""

        def played() -> tuple[Record, list[Envelope[Any]]]:
            return record.append(act(Play(record.match, max(self._now(), record.time))))

        after, envelopes = await queue.run(played) if queue else played()
        to_judge = after.match.result and not bar_of(after)
        ruling = await transaction.load(RULING, record.id) if to_judge else None
        if ruling:
            transaction.append(MATCH, record.id, *envelopes, state=after)  # its terms have been ruled on
        else:
            write(transaction, record.match, after, envelopes)
        return Outcome(record.id, record.version, after.version)

    async def created(self, outcome: Outcome) -> Created:
        """The view is that of the caller's seat if he has exactly one, else a spectator's."""
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        side = outcome.side or (next(iter(outcome.tokens)) if len(outcome.tokens) == 1 else None)
        view = await self._presenter.view_from(record, side)
        return Created(view, PerSeat(**outcome.tokens), PerSeat(**outcome.invites), outcome.creator_token)

    async def _command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command, retries: Retries
    ) -> tuple[Record, int]:
        """The match just after the command, and its version before."""

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            acting = await _still_acting(transaction, record, caller, side)
            queue = self._queue_for(record.match, command)
            return await self.play(transaction, record, lambda play: play.command(acting, command), queue)

        outcome = await self._transactions.run(decide, retries, Outcome)
        metrics.COMMANDS.inc()
        return await self._repository.at(MATCH, match_id, outcome.version), outcome.after

    async def _seated(self, outcome: Outcome, side: Side) -> Seated:
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        return Seated(await self._presenter.view_from(record, side), outcome.tokens[side])

    def _queue_for(self, match: Match, command: Command) -> WorkQueue | None:
        """A script answers in microseconds. Any other AI may search for far longer."""
        if isinstance(command, Delegate):
            return self.whole_matches
        for side in SIDES:
            ai = delegation.ai if (delegation := match.delegations[side]) else match.seats[side].ai
            if ai and not match.managers[ai].scripted:
                return self.turns
        return None


async def begin(
    transaction: Transaction, record: Record, envelopes: Sequence[Envelope[Any]], creator: Caller
) -> Outcome:
    """Stores a new match, with a token for each person and a code for each invited seat."""
    id, seats, starts_by = record.id, record.match.seats, record.match.opening.starts_by
    if starts_by and starts_by <= record.time:
        raise AgainstTheRules("starts_by_passed", "`starts_by` must be a time that is still to come.")
    write(transaction, record.match, record, envelopes)
    await count_challenge(transaction, record, creator.manager)
    invited = [side for side in SIDES if seats[side].kind is SeatKind.INVITE and not seats[side].challenged]
    people = [side for side in SIDES if seats[side].kind is SeatKind.PERSON]
    tokens = {side: issue_token(transaction, id, side, creator.parents) for side in people}
    invites = {side: issue_invite(transaction, id, side) for side in invited}
    unseated = record.match.status is Status.WAITING and not tokens
    creator_token = note_creator(transaction, id, creator.manager) if unseated else None
    return Outcome(id, 0, record.version, tokens, invites, creator_token)


def write(transaction: Transaction, before: Match, after: Record, envelopes: Sequence[Envelope[Any]]) -> None:
    """Appends a match's new events, and the ruling on its rating if they end it."""
    transaction.append(MATCH, after.id, *envelopes, state=after)
    if after.match.result and not bar_of(after):
        transaction.append(RULING, after.id, judge(before, after.match))


async def _still_acting(
    transaction: Transaction, record: Record, caller: Caller, chosen: Side | None
) -> Side:
    """A seat's token may have ended while its request waited for the match's lock."""
    side = caller.acting(record, chosen)
    if caller.seat_token:
        keys = await transaction.load(KEYS, record.id) or NO_KEYS
        if caller.seat_token != keys.tokens[side]:
            raise bad_token()
        check_not_banned(await account_behind(caller.seat_token, record, transaction.load))
    return side
