"""Creating, joining and playing a match. Each is a transaction: load, decide, commit."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.games import rules_for
from touchline.domain.match.commands import Command, Delegate
from touchline.domain.match.opening import Setup, creation
from touchline.domain.match.play import Play
from touchline.domain.match.record import Envelope, Record
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.sides import SIDES, Side
from touchline.domain.match.state import Match
from touchline.domain.match.terms import Options, SeatKind
from touchline.domain.match.view import view_of
from touchline.service import metrics
from touchline.service.admission import WorkQueue
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.idempotency import Retries
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.answers import Created, PerSeat, Played, Seated
from touchline.service.matches.callers import Caller, Callers
from touchline.service.matches.keys import KEYS, NO_KEYS, issue_invite, issue_token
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


class Matches:
    def __init__(self, kernel: Kernel, packs: Packs, callers: Callers) -> None:
        self._repository, self._transactions, self._now = kernel.repository, kernel.transactions, kernel.now
        self._packs, self._callers = packs, callers
        self.turns = WorkQueue(2_000, "turns that wait for an AI")
        self.whole_matches = WorkQueue(200, "matches that wait for AIs to play them out")

    async def create(
        self, ruleset: str, pack_name: str | None, setup: Setup, options: Options, retries: Retries = ()
    ) -> Created:
        rules = rules_for(ruleset)
        pack = await self._packs.choose(rules, pack_name)
        first = creation(rules, pack, setup, options)
        queue = self.whole_matches if all(first.seats[side].ai for side in SIDES) else self.turns

        def kick_off() -> tuple[Record, list[Envelope[Any]]]:
            play = Play.create(rules, pack, first, self._now())
            return Record.blank(new_id(), play).append(play)

        async def decide(transaction: Transaction) -> Outcome:
            await include(transaction, pack)
            return begin(transaction, *await queue.run(kick_off))

        return await self.created(await self._transactions.run(decide, retries, Outcome))

    async def command(
        self, match_id: str, caller: Caller, side: Side | None, command: Command, retries: Retries = ()
    ) -> Played:
        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            acting = await _still_acting(transaction, record, caller, side)
            queue = self._queue_for(record.match, command)
            return await self.play(transaction, record, lambda play: play.command(acting, command), queue)

        outcome = await self._transactions.run(decide, retries, Outcome)
        metrics.COMMANDS.inc()
        record = await self._repository.at(MATCH, match_id, outcome.version)
        envelopes = await self._repository.events(MATCH, match_id, outcome.after, outcome.version)
        viewer = record.viewer(caller.acting(record, side))
        return Played([envelope.seen_by(viewer) for envelope in envelopes], view_of(record, viewer))

    async def join(
        self,
        match_id: str,
        side: Side,
        name: str | None,
        invite: str | None,
        caller: Caller,
        retries: Retries,
    ) -> Seated:
        if not (known_as := name or (caller.account.name if caller.account else None)):
            raise Malformed("invalid_body", "Give a `name`, or send a manager's token.")

        async def decide(transaction: Transaction) -> Outcome:
            record = await lock_match(transaction, match_id)
            keys = await transaction.load(KEYS, match_id) or NO_KEYS
            by_invitation = record.match.seats[side].kind is SeatKind.INVITE
            if by_invitation and not matches_digest(invite or "", keys.invites[side]):
                raise Forbidden("bad_invite", f"The {side} seat is by invitation. Send its code as `invite`.")
            outcome = await self.play(
                transaction, record, lambda p: p.take_seat(side, known_as, caller.manager)
            )
            return replace(outcome, tokens={side: issue_token(transaction, match_id, side)})

        return await self._seated(await self._transactions.run(decide, retries, Outcome), side)

    async def replace_token(self, match_id: str, side: Side, old: str, retries: Retries = ()) -> Seated:
        """The old token is checked inside the transaction, so that a retry with it still gets the new one."""

        async def decide(transaction: Transaction) -> Outcome:
            caller = await self._callers.identify(old)
            record = await lock_match(transaction, match_id)
            await transaction.load(KEYS, match_id)
            token = issue_token(transaction, match_id, await _still_acting(transaction, record, caller, side))
            return Outcome(match_id, record.version, record.version, {side: token})

        return await self._seated(await self._transactions.run(decide, retries, Outcome), side)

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
        transaction.append(MATCH, record.id, *envelopes, state=after)
        return Outcome(record.id, record.version, after.version)

    async def created(self, outcome: Outcome) -> Created:
        """The view is that of the caller's seat if he has exactly one, else a spectator's."""
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        viewer = record.viewer(next(iter(outcome.tokens)) if len(outcome.tokens) == 1 else None)
        return Created(view_of(record, viewer), PerSeat(**outcome.tokens), PerSeat(**outcome.invites))

    async def _seated(self, outcome: Outcome, side: Side) -> Seated:
        record = await self._repository.at(MATCH, outcome.match, outcome.version)
        return Seated(view_of(record, record.viewer(side)), outcome.tokens[side])

    def _queue_for(self, match: Match, command: Command) -> WorkQueue | None:
        """A script answers in microseconds. Any other AI may search for far longer."""
        if isinstance(command, Delegate):
            return self.whole_matches
        for side in SIDES:
            ai = delegation.ai if (delegation := match.delegations[side]) else match.seats[side].ai
            if ai and not match.managers[ai].scripted:
                return self.turns
        return None


def begin(transaction: Transaction, record: Record, envelopes: Sequence[Envelope[Any]]) -> Outcome:
    """Stores a new match, with a token for each person and a code for each invited seat."""
    transaction.append(MATCH, record.id, *envelopes, state=record)
    kinds = {side: record.match.seats[side].kind for side in SIDES}
    tokens = {s: issue_token(transaction, record.id, s) for s in SIDES if kinds[s] is SeatKind.PERSON}
    invites = {s: issue_invite(transaction, record.id, s) for s in SIDES if kinds[s] is SeatKind.INVITE}
    return Outcome(record.id, 0, record.version, tokens, invites)


async def _still_acting(
    transaction: Transaction, record: Record, caller: Caller, chosen: Side | None
) -> Side:
    """A seat's token may have been replaced while its request waited for the match's lock."""
    side = caller.acting(record, chosen)
    if caller.side and caller.token:
        keys = await transaction.load(KEYS, record.id) or NO_KEYS
        if not matches_digest(caller.token, keys.tokens[side]):
            raise bad_token()
    return side
