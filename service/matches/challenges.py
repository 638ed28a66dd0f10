"""A challenge is a seat that is kept for one account."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.terms import Seat, has_vacancy
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.refusals import AgainstTheRules
from touchline.service.accounts.streams import ACCOUNT, check_not_banned, find_opponent, imposed_name
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Load, Transaction
from touchline.service.matches.streams import MATCH
from touchline.service.refusals import Damaged

OPEN_CHALLENGES = 20
"""From one account; and to one account from all who have none."""


class ChallengeIssued(Struct, frozen=True):
    """`open` has this match, and the challenger's others that were still waiting."""

    open: tuple[str, ...]


CHALLENGES = StreamKind[tuple[str, ...], ChallengeIssued](
    "challenges", [ChallengeIssued], lambda _, e: e.open
)


async def with_accounts(transaction: Transaction, setup: Setup, creator: str | None) -> Setup:
    """Puts an account's id in each challenge, which may give its handle, and an imposed name in its seat."""
    seats = setup.seats
    for side in SIDES:
        if (who := seats[side].challenged) is not None:
            id, _ = await find_opponent(who, transaction.load)
            seats = seats.put(side, replace(seats[side], manager=id))
        elif name := await imposed_name(seats[side].manager, transaction.load):
            seats = seats.put(side, replace(seats[side], name=name))
    challenged = _challenged(seats)
    if creator in challenged or len(set(challenged)) < len(challenged):
        raise AgainstTheRules("self_challenge", "An account cannot challenge itself, or play against itself.")
    return replace(setup, seats=seats)


async def count_challenge(transaction: Transaction, record: MatchRecord, challenger: str | None) -> None:
    for id in {challenger or f"to-{challenged}" for challenged in _challenged(record.match.seats)}:
        earlier = await transaction.load(CHALLENGES, id, lock=True) or ()
        waiting = [match for match in earlier if await _is_waiting(transaction, match)]
        if len(waiting) >= OPEN_CHALLENGES:
            whose = "You have" if challenger else "That account has, from people without one,"
            detail = f"{whose} {OPEN_CHALLENGES} open challenges, the most allowed. Call one off, or wait."
            raise AgainstTheRules("too_many_challenges", detail)
        transaction.append(CHALLENGES, id, ChallengeIssued((*waiting, record.id)))


async def check_nobody_banned(load: Load, record: MatchRecord) -> None:
    """A banned account cannot play, so nobody is seated against it."""
    for side in SIDES:
        if holder := record.match.seats[side].holder:
            check_not_banned(await load(ACCOUNT, holder))


def _challenged(seats: Pair[Seat]) -> list[str]:
    return [manager for side in SIDES if (manager := seats[side].challenged)]


async def _is_waiting(transaction: Transaction, match_id: str) -> bool:
    try:
        record = await transaction.load(MATCH, match_id)
    except Damaged:
        return False
    return record is not None and not record.match.result and has_vacancy(record.match.seats)
