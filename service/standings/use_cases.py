"""Reading the standings."""

from touchline.domain.rating import Standing
from touchline.service.kernel.core import Kernel
from touchline.service.pages import Page
from touchline.service.standings.projection import SPELL, STANDINGS

_PLACES = 10**7
"""A cursor is a position of the log, and then seven digits for a place in the table."""


class Standings:
    def __init__(self, kernel: Kernel) -> None:
        self._projector = kernel.projectors[STANDINGS.name]

    async def page(self, ruleset: str | None, cursor: int, limit: int) -> Page[Standing]:
        """Later pages show the table as it stood at the first, so no row is repeated or skipped."""
        position, place = divmod(cursor, _PLACES)
        position = position or await self._projector.catch_up()
        clauses = "until > ? AND since <= ? AND ruleset LIKE ? ORDER BY ruleset, elo DESC, entrant"
        found = await self._projector.select(
            SPELL, f"{clauses} LIMIT ? OFFSET ?", position, position, ruleset or "%", limit + 1, place
        )
        more = str(position * _PLACES + place + limit) if len(found) > limit else None
        return Page([spell.standing for spell in found[:limit]], more)
