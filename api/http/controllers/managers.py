"""Manager accounts, their turns, and the standings."""

from typing import Annotated

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody, QueryParameter

from touchline.api.http.bodies import NewManager
from touchline.api.http.controllers.base import ApiController
from touchline.api.http.guards import needs_host_key, needs_token
from touchline.api.http.parameters import Cursor, Limit, RuleSetId, Wait
from touchline.api.http.request import ApiRequest
from touchline.domain.rating import Standing
from touchline.service.accounts.use_cases import Accounts, Manager, ManagerToken
from touchline.service.matches.answers import View
from touchline.service.matches.directory import Directory
from touchline.service.pages import Page
from touchline.service.standings.use_cases import Standings


class ManagerController(ApiController):
    path = "/v1"
    tags = ("managers",)

    @post("/managers", guards=[needs_host_key], examples={"A bot": {"name": "Ada's bot"}})
    async def create_manager(
        self, request: ApiRequest, accounts: NamedDependency[Accounts], data: JSONBody[NewManager]
    ) -> ManagerToken:
        """Create an account.

        Send its token when creating or joining matches. It then plays all of those seats, and they are rated.
        """
        return await accounts.register(data.name, await request.retries())

    @get("/managers/me", guards=[needs_token], errors=[403])
    async def get_me(self, request: ApiRequest) -> Manager:
        """Show the account that a token belongs to."""
        return request.user.own_account()

    @post("/managers/me/token", status_code=200, guards=[needs_token], renewing=True)
    async def replace_manager_token(
        self, request: ApiRequest, accounts: NamedDependency[Accounts]
    ) -> ManagerToken:
        """Replace an account's token.

        The old token and its streams end. Send an Idempotency-Key, so that a lost reply cannot lose you the
        account. Each seat's own token is replaced separately.
        """
        return await accounts.replace_token(request.auth, await request.retries())

    @get("/managers/me/turns", guards=[needs_token], errors=[403])
    async def list_turns(
        self,
        request: ApiRequest,
        directory: NamedDependency[Directory],
        wait: Wait = 0,
        cursor: Cursor = None,
        limit: Annotated[int, QueryParameter(ge=1, le=200, description="The most matches to return.")] = 200,
    ) -> Page[View]:
        """List every decision that is open for you.

        Each item is a match as its seat sees it, with the `decision`. With `wait`, it waits for there to be
        one.
        """
        return await request.polling(wait, directory.turns(request.user, int(cursor or 0), limit, wait))

    @get("/standings")
    async def list_standings(
        self,
        standings: NamedDependency[Standings],
        ruleset: RuleSetId = None,
        cursor: Cursor = None,
        limit: Limit = 100,
    ) -> Page[Standing]:
        """List results and Elo ratings, by game and then best first.

        A match is rated if both seats are accounts or built-in AIs. Seeded matches, custom packs, forks,
        imports, self-play and abandoned matches are not. Later pages show the table as it stood at the first.
        """
        return await standings.page(ruleset, int(cursor or 0), limit)
