"""Adds to a match what its own events do not say: handles, masks, whether it is rated, and its rematch."""

from contextlib import suppress

from msgspec.structs import replace

from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Side
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.rating.judging import why_unrated
from touchline.service.identity.streams import CREDENTIALS, NO_CREDENTIALS
from touchline.service.kernel.core import Kernel
from touchline.service.matches.streams import RULING, unrated_from_the_start
from touchline.service.matches.views import View
from touchline.service.moderation.queries import Masks
from touchline.service.moderation.streams import hidden_with
from touchline.service.refusals import Damaged


class Presenter:
    """A match is still shown if a stream that it only borrows from is damaged."""

    def __init__(self, kernel: Kernel, masks: Masks) -> None:
        self._repository, self._masks = kernel.repository, masks

    async def viewer(self, record: MatchRecord, side: Side | None) -> Viewer:
        hidden = await self._masks.any_hidden(*hidden_with(record))
        accounts = () if record.imported else record.match.accounts
        return record.viewer(side, await self._masks.names(accounts, hidden=hidden))

    async def view(self, record: MatchRecord, viewer: Viewer) -> View:
        match, unrated, ruling, keys = record.match, unrated_from_the_start(record), None, NO_CREDENTIALS
        with suppress(Damaged):
            ruling = None if unrated else await self._repository.get(RULING, record.id)
            if match.result and (viewer.side or match.result.called_off):
                keys = await self._repository.get(CREDENTIALS, record.id) or NO_CREDENTIALS
        why = why_unrated(unrated, match.seats, match.result, ruling, match.opening.competition)
        return replace(
            view_of(record, viewer),
            rated=not why,
            unrated_because=why,
            rematch=keys.rematch if viewer.side else None,
            called_off_because=keys.called_off,
        )

    async def view_from(self, record: MatchRecord, side: Side | None) -> View:
        return await self.view(record, await self.viewer(record, side))
