"""Reading the standings, and an account's profile."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.games import CURRENT
from touchline.domain.match.model.secrecy import HIDDEN
from touchline.domain.rating.elo import Standing
from touchline.service.accounts.stream import find_account
from touchline.service.accounts.use_cases import Accounts
from touchline.service.kernel.core import Kernel
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.reading import beyond_the_log
from touchline.service.pages import Page
from touchline.service.refusals import Damaged
from touchline.service.standings.projection import (
    BAND,
    CURRENT_TABLE,
    RATING,
    STANDINGS,
    Band,
    RatingChange,
    RatingVersion,
)

_PLACES = 10**7
"""A cursor is a position of the log, and then seven digits for a place in the table."""
_AS_OF = "until > ? AND since <= ? AND shown = 1"


class Profile(Struct, frozen=True):
    """An account, with its standing and `rank` in each game that it is rated in."""

    id: str
    name: str
    handle: str
    banned: bool
    standings: list[Standing]


class Standings:
    def __init__(self, kernel: Kernel, accounts: Accounts, presenter: Presenter) -> None:
        self._projector, self._repository = kernel.projectors[STANDINGS.name], kernel.repository
        self._accounts, self._presenter = accounts, presenter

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
        account = await self._accounts.get(id) or account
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
        hidden = await self._presenter.hidden()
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
            if account := await self._accounts.get(standing.manager):
                return replace(standing, name=account.name, handle=account.handle)
        return replace(standing, name=HIDDEN)
