"""Reading the standings, and an account's profile."""

from contextlib import suppress

from msgspec.structs import replace

from touchline.domain.games import CURRENT
from touchline.domain.match.model.secrecy import HIDDEN
from touchline.domain.rating.elo import Standing
from touchline.service.accounts.streams import ACCOUNT, find_account
from touchline.service.kernel.core import Kernel
from touchline.service.moderation.queries import Masks
from touchline.service.pages import Page
from touchline.service.ratings.projections import BAND, CURRENT_TABLE, RATING, STANDINGS, Band, RatingVersion
from touchline.service.ratings.views import Profile, RatingChange
from touchline.service.refusals import Damaged, beyond_the_log

_PLACES = 10**7
"""A cursor is a position of the log, and then seven digits for a place in the table."""
_AS_OF = "until > ? AND since <= ? AND shown = 1"


class RatingQueries:
    def __init__(self, kernel: Kernel, masks: Masks) -> None:
        self._projector, self._repository = kernel.projectors[STANDINGS.name], kernel.repository
        self._masks = masks

    async def page(self, ruleset: str | None, cursor: int, limit: int) -> Page[Standing]:
        """Later pages show the table as it stood at the first, so no row is repeated or skipped."""
        position, place = divmod(cursor, _PLACES)
        head = await self._projector.catch_up()
        if position > head:
            raise beyond_the_log("That cursor is for a later table than any that there has been")
        position = position or head
        rest = (
            f"AND ruleset {'=' if ruleset else '<>'} ? ORDER BY ruleset, elo DESC, entrant LIMIT ? OFFSET ?"
        )
        values = ruleset or "", limit + 1, place
        found = await self._projector.select(RATING, f"{CURRENT_TABLE} {rest}", *values)
        if await self._projector.count(RATING, "since > ?", position):  # then it is no longer the same table
            found = await self._projector.select(RATING, f"{_AS_OF} {rest}", position, position, *values)
        standings = [await self._named(version.rating.standing) for version in found[:limit]]
        if ruleset:
            standings = [replace(each, rank=rank) for rank, each in enumerate(standings, place + 1)]
        return Page(standings, str(position * _PLACES + place + limit) if len(found) > limit else None)

    async def profile(self, who: str) -> Profile:
        id, account = await find_account(who, self._repository.get)
        versions = await self._projector.find(RATING, [f"{ruleset}/{id}" for ruleset in CURRENT])
        standings = [await self._ranked(version) for _, version in sorted(versions.items()) if version.shown]
        return Profile(id, account.name, account.handle, account.banned, standings)

    async def history(
        self, who: str, asker: str | None, ruleset: str | None, cursor: int, limit: int
    ) -> Page[RatingChange]:
        """Oldest first."""
        id, _ = await find_account(who, self._repository.get)
        clauses = "entrant = ? AND since > ? AND from_match = 1 AND ruleset LIKE ? ORDER BY since LIMIT ?"
        found = await self._projector.select(RATING, clauses, id, cursor, ruleset or "%", limit + 1)
        more = str(found[limit - 1].since) if len(found) > limit else None
        hidden = await self._masks.hidden()
        changes = [
            version.cause
            if asker == id or version.names_its_match(hidden)
            else replace(version.cause, match=None)
            for version in found[:limit]
            if version.cause
        ]
        return Page(changes, more)

    async def _ranked(self, version: RatingVersion) -> Standing:
        standing, count = await self._named(version.rating.standing), self._projector.count
        band, elo = Band.of(standing), standing.elo
        far_above = await count(
            BAND, "ruleset = ? AND ceiling > ?", band.ruleset, band.ceiling, each="entrants"
        )
        near = f"{CURRENT_TABLE} AND ruleset = ? AND elo < ? AND elo >= ? AND (elo > ? OR entrant < ?)"
        just_above = await count(RATING, near, band.ruleset, band.ceiling, elo, elo, version.entrant)
        return replace(standing, rank=far_above + just_above + 1)

    async def _named(self, standing: Standing) -> Standing:
        """The projection has the name of an account's first seat, which the host may since have masked."""
        if not standing.manager:
            return standing
        with suppress(Damaged):
            if account := await self._repository.get(ACCOUNT, standing.manager):
                return replace(standing, name=account.name, handle=account.handle)
        return replace(standing, name=HIDDEN)
