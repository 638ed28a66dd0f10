"""A rematch copies its players' names, so hiding a match must find the rematches that have them."""

from collections.abc import AsyncIterator, Iterable

from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS
from touchline.service.kernel.repository import Repository
from touchline.service.matches.streams import get_match


async def rematches_with_names_of(repository: Repository, matches: Iterable[str]) -> AsyncIterator[str]:
    """Rematches of rematches too, and those that were called off."""
    waiting = list(matches)
    while waiting:
        id = waiting.pop()
        for again in (await repository.get(CREDENTIALS, id) or NO_CREDENTIALS).rematches:
            names = await _chosen_names(repository, await get_match(repository, id))
            if names & await _chosen_names(repository, await get_match(repository, again)):
                waiting.append(again)
                yield again


async def _chosen_names(repository: Repository, record: MatchRecord) -> set[str]:
    """An account's own name, or an AI's, is not the match's to hide."""
    names = set()
    for seat in (record.match.seats[side] for side in SIDES):
        account = await repository.get(ACCOUNT, seat.manager) if seat.manager else None
        own = record.match.managers[seat.ai].name if seat.ai else account and account.name
        if seat.name and seat.name != own:
            names.add(seat.name)
    return names
