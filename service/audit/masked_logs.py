"""Who may have a log that holds a masked name. An export must verify, so it cannot leave the name out.

The host may, and so may whoever was taking part while the name still showed. A latecomer never saw it.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from touchline.domain.competition.model.events import CompetitionCreated, CompetitionEnvelope, EntrantEntered
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import Entrant
from touchline.domain.match.model.events import Opening, SeatTaken
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.competitions.streams import COMPETITION
from touchline.service.identity.caller import Caller
from touchline.service.kernel.core import Kernel
from touchline.service.matches.streams import MATCH
from touchline.service.moderation.streams import hidden_with, moderation_in
from touchline.service.refusals import Forbidden


class MaskedLogs:
    def __init__(self, kernel: Kernel) -> None:
        self._repository = kernel.repository

    async def check_match(self, record: MatchRecord, caller: Caller) -> None:
        if caller.host:
            return
        moderation, match = await moderation_in(self._repository.get), record.match
        masks = moderation.times_hidden(hidden_with(record))
        if not masks and (record.imported or moderation.renamed.keys().isdisjoint(match.accounts)):
            return
        sides, names, arrivals = caller.sides_in(record), [], []
        for envelope in await self._repository.events(MATCH, record.id, 0, record.version):
            match envelope.event:
                case Opening(seats=seats):
                    names += [(seats[side].manager, seats[side].name) for side in SIDES]
                    arrivals = [envelope.time for side in sides if not seats[side].vacant]
                case SeatTaken(side, name, manager):
                    names.append((manager, name))
                    arrivals += [envelope.time] if side in sides else []
        if arrivals and (id := match.opening.competition):
            arrivals += _arrivals(await self._log_of(await self._repository.get(COMPETITION, id)), caller)
        _check("match", masks + await self._times_renamed(() if record.imported else names), arrivals)

    async def check_competition(self, competition: Competition, caller: Caller) -> None:
        if caller.host:
            return
        moderation, log = await moderation_in(self._repository.get), await self._log_of(competition)
        masks = moderation.times_hidden([competition.id, *competition.finished_matches])
        masks += await self._times_renamed((entrant.manager, entrant.name) for _, entrant in _entries(log))
        organises = caller.account_id == competition.created.organiser
        _check("competition", masks, [competition.began] if organises else _arrivals(log, caller))

    async def _log_of(self, competition: Competition | None) -> list[CompetitionEnvelope]:
        if competition is None:
            return []
        return list(await self._repository.events(COMPETITION, competition.id, 0, competition.version))

    async def _times_renamed(self, names: Iterable[tuple[str | None, str | None]]) -> list[datetime]:
        """When the host masked each of these accounts' names. One that they imposed is no secret."""
        renamed, times = (await moderation_in(self._repository.get)).renamed, []
        for manager, name in names:
            if name and manager and manager in renamed:
                account = await self._repository.get(ACCOUNT, manager)
                times += [] if account and account.name == name else [renamed[manager]]
        return times


def _entries(log: Iterable[CompetitionEnvelope]) -> Iterator[tuple[datetime, Entrant]]:
    """Each time that somebody was named as an entrant, or entered."""
    for envelope in log:
        match envelope.event:
            case CompetitionCreated(entrants=entrants):
                yield from ((envelope.time, entrant) for entrant in entrants)
            case EntrantEntered(entrant):
                yield envelope.time, entrant


def _arrivals(log: Iterable[CompetitionEnvelope], caller: Caller) -> list[datetime]:
    return [
        time for time, entrant in _entries(log) if caller.account_id and entrant.manager == caller.account_id
    ]


def _check(what: str, masks: list[datetime], arrivals: list[datetime]) -> None:
    if masks and not (arrivals and min(arrivals) < min(masks)):
        detail = f"The host has masked a name in this {what}, and its log keeps it"
        advice = "Send the token of somebody who was taking part before that, or the host key."
        raise Forbidden("names_masked", f"{detail}. {advice}")
