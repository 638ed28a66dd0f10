"""Accounts, what waits for them, and the standings."""

from typing import Annotated

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, QueryParameter

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import NewManager, NewName
from touchline.api.http.schemas.parameters import Cursor, Limit, RuleSetId, Wait
from touchline.api.http.security.guards import needs_host_key, needs_token
from touchline.api.http.transport.request import ApiRequest
from touchline.domain.rating.elo import Standing
from touchline.service.accounts.commands import AccountCommands
from touchline.service.accounts.queries import AccountQueries
from touchline.service.accounts.views import Manager, ManagerToken
from touchline.service.listings.queries import Awaited, ListingQueries
from touchline.service.matches.views import View
from touchline.service.pages import Page
from touchline.service.ratings.queries import RatingQueries
from touchline.service.ratings.views import Profile, RatingChange

ViewLimit = Annotated[int, QueryParameter(ge=1, le=200, description="The most matches to return.")]
SearchText = Annotated[
    str,
    QueryParameter(max_length=80, pattern=r"^[^\x00-\x1f]*$", description="A part of a name or a handle."),
]


class ManagerController(ApiController):
    path = "/v1"
    tags = ("managers",)
    dependencies = provide(
        accounts=AccountCommands,
        account_queries=AccountQueries,
        listings=ListingQueries,
        ratings=RatingQueries,
    )

    @post("/managers", guards=[needs_host_key], errors=[409], examples={"A bot": {"name": "Ada's bot"}})
    async def create_manager(
        self, request: ApiRequest, accounts: NamedDependency[AccountCommands], data: JSONBody[NewManager]
    ) -> ManagerToken:
        """Create an account.

        Send its token when creating or joining matches. It then plays all of those seats, and they are rated.
        """
        return await accounts.register(data.name, data.handle)

    @get("/managers")
    async def list_managers(
        self,
        account_queries: NamedDependency[AccountQueries],
        q: SearchText = "",
        cursor: Cursor = None,
        limit: Limit = 20,
    ) -> Page[Manager]:
        """Search for accounts, by a part of their name or handle."""
        return await account_queries.page(q, int(cursor or 0), limit)

    @get("/managers/me", guards=[needs_token])
    async def get_me(self, request: ApiRequest) -> Manager:
        """Show the account that a token belongs to."""
        return request.user.own_account()

    @post("/managers/me/name", status_code=200, guards=[needs_token], examples={"A name": {"name": "Ada L."}})
    async def change_name(
        self, request: ApiRequest, accounts: NamedDependency[AccountCommands], data: JSONBody[NewName]
    ) -> Manager:
        """Change an account's name. Its handle stays."""
        return await accounts.change_name(request.user.own_account().id, data.name)

    @get("/managers/me/turns", guards=[needs_token])
    async def list_turns(
        self,
        request: ApiRequest,
        listings: NamedDependency[ListingQueries],
        wait: Wait = 0,
        cursor: Cursor = None,
        limit: ViewLimit = 200,
    ) -> Page[View]:
        """List every decision that is open for you.

        Each item is a match as its seat sees it, with the `decision`. With `wait`, it waits for there to be
        one.
        """
        return await request.polling(
            wait, listings.awaiting(request.user, Awaited.TURN, int(cursor or 0), limit, wait)
        )

    @get("/managers/me/challenges", guards=[needs_token])
    async def list_challenges(
        self,
        request: ApiRequest,
        listings: NamedDependency[ListingQueries],
        wait: Wait = 0,
        cursor: Cursor = None,
        limit: ViewLimit = 200,
    ) -> Page[View]:
        """List the matches that you are challenged to.

        Accept one by joining its seat, or decline it by its cancellation. With `wait`, it waits for one.
        """
        return await request.polling(
            wait, listings.awaiting(request.user, Awaited.CHALLENGE, int(cursor or 0), limit, wait)
        )

    @get("/managers/{who:str}")
    async def get_manager(self, ratings: NamedDependency[RatingQueries], who: FromPath[str]) -> Profile:
        """Show an account's profile.

        Its matches are at `/v1/matches?manager=`.
        """
        return await ratings.profile(who)

    @get("/managers/{who:str}/ratings")
    async def list_ratings(
        self,
        request: ApiRequest,
        ratings: NamedDependency[RatingQueries],
        who: FromPath[str],
        ruleset: RuleSetId = None,
        cursor: Cursor = None,
        limit: Limit = 1000,
    ) -> Page[RatingChange]:
        """List an account's rating after each rated match, oldest first."""
        return await ratings.history(who, request.user.account_id, ruleset, int(cursor or 0), limit)

    @get("/standings", errors=[409])
    async def list_standings(
        self,
        ratings: NamedDependency[RatingQueries],
        ruleset: RuleSetId = None,
        cursor: Cursor = None,
        limit: Limit = 100,
    ) -> Page[Standing]:
        """List results and Elo ratings, by game and then best first.

        Each match says whether it is `rated`. Rows have a `rank` if one game is asked for. Later pages show
        the table as it stood at the first.
        """
        return await ratings.page(ruleset, int(cursor or 0), limit)
