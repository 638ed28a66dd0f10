"""Accounts, what waits for them, and the standings."""

from typing import Annotated

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, QueryParameter

from touchline.api.http.bodies import NewManager, NewName
from touchline.api.http.controllers.base import ApiController
from touchline.api.http.guards import needs_host_key, needs_token
from touchline.api.http.parameters import Cursor, Limit, RuleSetId, Wait
from touchline.api.http.request import ApiRequest
from touchline.domain.match.model.terms import Status
from touchline.domain.rating.elo import Standing
from touchline.service.accounts.search import Search
from touchline.service.accounts.use_cases import Accounts, Manager, ManagerToken
from touchline.service.matches.answers import View
from touchline.service.matches.directory import Directory
from touchline.service.pages import Page
from touchline.service.standings.projection import RatingChange
from touchline.service.standings.use_cases import Profile, Standings

ViewLimit = Annotated[int, QueryParameter(ge=1, le=200, description="The most matches to return.")]
SearchText = Annotated[
    str,
    QueryParameter(max_length=80, pattern=r"^[^\x00-\x1f]*$", description="A part of a name or a handle."),
]


class ManagerController(ApiController):
    path = "/v1"
    tags = ("managers",)

    @post("/managers", guards=[needs_host_key], errors=[409], examples={"A bot": {"name": "Ada's bot"}})
    async def create_manager(
        self, request: ApiRequest, accounts: NamedDependency[Accounts], data: JSONBody[NewManager]
    ) -> ManagerToken:
        """Create an account.

        Send its token when creating or joining matches. It then plays all of those seats, and they are rated.
        """
        return await accounts.register(data.name, data.handle, await request.retries())

    @get("/managers")
    async def list_managers(
        self, search: NamedDependency[Search], q: SearchText = "", cursor: Cursor = None, limit: Limit = 20
    ) -> Page[Manager]:
        """Search for accounts, by a part of their name or handle."""
        return await search.page(q, int(cursor or 0), limit)

    @get("/managers/me", guards=[needs_token])
    async def get_me(self, request: ApiRequest) -> Manager:
        """Show the account that a token belongs to."""
        return request.user.own_account()

    @post("/managers/me/name", status_code=200, guards=[needs_token], examples={"A name": {"name": "Ada L."}})
    async def change_name(
        self, request: ApiRequest, accounts: NamedDependency[Accounts], data: JSONBody[NewName]
    ) -> Manager:
        """Change an account's name. Its handle stays."""
        return await accounts.change_name(request.user.own_token(), data.name, await request.retries())

    @get("/managers/me/turns", guards=[needs_token])
    async def list_turns(
        self,
        request: ApiRequest,
        directory: NamedDependency[Directory],
        wait: Wait = 0,
        cursor: Cursor = None,
        limit: ViewLimit = 200,
    ) -> Page[View]:
        """List every decision that is open for you.

        Each item is a match as its seat sees it, with the `decision`. With `wait`, it waits for there to be
        one.
        """
        return await request.polling(
            wait, directory.awaiting(request.user, Status.PLAYING, int(cursor or 0), limit, wait)
        )

    @get("/managers/me/challenges", guards=[needs_token])
    async def list_challenges(
        self,
        request: ApiRequest,
        directory: NamedDependency[Directory],
        wait: Wait = 0,
        cursor: Cursor = None,
        limit: ViewLimit = 200,
    ) -> Page[View]:
        """List the matches that you are challenged to.

        Accept one by joining its seat, or decline it by its cancellation. With `wait`, it waits for one.
        """
        return await request.polling(
            wait, directory.awaiting(request.user, Status.WAITING, int(cursor or 0), limit, wait)
        )

    @get("/managers/{who:str}")
    async def get_manager(self, standings: NamedDependency[Standings], who: FromPath[str]) -> Profile:
        """Show an account's profile.

        Its matches are at `/v1/matches?manager=`.
        """
        return await standings.profile(who)

    @get("/managers/{who:str}/ratings")
    async def list_ratings(
        self,
        request: ApiRequest,
        standings: NamedDependency[Standings],
        who: FromPath[str],
        ruleset: RuleSetId = None,
        cursor: Cursor = None,
        limit: Limit = 1000,
    ) -> Page[RatingChange]:
        """List an account's rating after each rated match, oldest first."""
        return await standings.history(who, request.user.manager, ruleset, int(cursor or 0), limit)

    @get("/standings", errors=[409])
    async def list_standings(
        self,
        standings: NamedDependency[Standings],
        ruleset: RuleSetId = None,
        cursor: Cursor = None,
        limit: Limit = 100,
    ) -> Page[Standing]:
        """List results and Elo ratings, by game and then best first.

        Each match says whether it is `rated`. Rows have a `rank` if one game is asked for. Later pages show
        the table as it stood at the first.
        """
        return await standings.page(ruleset, int(cursor or 0), limit)
