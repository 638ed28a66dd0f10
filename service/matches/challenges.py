"""A challenge is a seat that is kept for one account."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.opening import Setup
from touchline.domain.match.record import Record
from touchline.domain.match.refusals import AgainstTheRules
from touchline.domain.match.sides import SIDES
from touchline.domain.match.terms import Status
from touchline.service.accounts.stream import check_not_banned, find_account
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.stream import MATCH
from touchline.service.refusals import Damaged, NotFound

OPEN_CHALLENGES = 20
"""From one account; and to one account from all who have none."""


class ChallengeIssued(Struct, frozen=True):
    """`open` has this match, and the challenger's others that were still waiting."""

    open: tuple[str, ...]


CHALLENGES = StreamKind[tuple[str, ...], ChallengeIssued](
    "challenges", [ChallengeIssued], lambda _, e: e.open
)


async def with_accounts(transaction: Transaction, setup: Setup) -> Setup:
    """Puts the account's id in each challenge, which may name it by its handle."""
    seats = setup.seats
    for side in SIDES:
        if (who := seats[side].challenged) is not None:
            try:
                id, account = await find_account(who, transaction.load)
            except NotFound as missing:
                raise AgainstTheRules("unknown_manager", missing.detail) from None
            check_not_banned(account)
            seats = seats.put(side, replace(seats[side], manager=id))
    if (seats.home.challenged or seats.away.challenged) and seats.home.manager == seats.away.manager:
        raise AgainstTheRules("self_challenge", "An account cannot be challenged to play against itself.")
    return replace(setup, seats=seats)


async def count_challenge(transaction: Transaction, record: Record, challenger: str | None) -> None:
    seats = record.match.seats
    if not (challenged := seats.home.challenged or seats.away.challenged):
        return
    id = challenger or f"to-{challenged}"
    earlier = await transaction.load(CHALLENGES, id, lock=True) or ()
    waiting = [match for match in earlier if await _is_waiting(transaction, match)]
    if len(waiting) >= OPEN_CHALLENGES:
        whose = "You have" if challenger else "That account has, from people without one,"
        detail = f"{whose} {OPEN_CHALLENGES} open challenges, the most allowed. Call one off, or wait."
        raise AgainstTheRules("too_many_challenges", detail)
    transaction.append(CHALLENGES, id, ChallengeIssued((*waiting, record.id)))


async def _is_waiting(transaction: Transaction, match_id: str) -> bool:
    try:
        record = await transaction.load(MATCH, match_id)
    except Damaged:
        return False
    return record is not None and record.match.status is Status.WAITING
