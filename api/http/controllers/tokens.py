"""An account's tokens: one for each device or program."""

from litestar import delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import NewToken
from touchline.api.http.security.guards import needs_token
from touchline.api.http.transport.request import ApiRequest
from touchline.service.accounts.views import ManagerToken
from touchline.service.identity.commands import TokenCommands
from touchline.service.identity.queries import TokenQueries
from touchline.service.identity.views import IssuedToken, TokenInfo
from touchline.service.pages import Page

_TOKENS = {"For a scoreboard": {"label": "Club scoreboard", "scope": "read"}}


class TokenController(ApiController):
    path = "/v1/managers/me"
    tags = ("managers",)
    dependencies = provide(tokens=TokenCommands, token_queries=TokenQueries)

    @post("/tokens", guards=[needs_token], examples=_TOKENS)
    async def create_token(
        self, request: ApiRequest, tokens: NamedDependency[TokenCommands], data: JSONBody[NewToken]
    ) -> IssuedToken:
        """Add a token to an account, for another device or program."""
        return await tokens.add_token(request.user.own_token(), data.label, data.scope)

    @get("/tokens", guards=[needs_token])
    async def list_tokens(
        self, request: ApiRequest, token_queries: NamedDependency[TokenQueries]
    ) -> Page[TokenInfo]:
        """List an account's tokens, without their secrets."""
        return await token_queries.list_tokens(request.user.own_token())

    @delete("/tokens/{id:str}", guards=[needs_token], errors=[409])
    async def revoke_token(
        self, request: ApiRequest, tokens: NamedDependency[TokenCommands], id: FromPath[str]
    ) -> None:
        """Revoke a token.

        Its streams and long polls end. So do the seat tokens that it obtained, and the tickets of the
        account's seats. The last token that can play cannot be revoked.
        """
        await tokens.revoke_token(request.user.own_token(), id)

    @post("/token", status_code=200, guards=[needs_token], exclude_from_auth=True)
    async def replace_manager_token(
        self, request: ApiRequest, tokens: NamedDependency[TokenCommands]
    ) -> ManagerToken:
        """Replace the token that is sent.

        The old token ends, with its streams and the seat tokens that it obtained. Send an Idempotency-Key,
        so that a lost reply cannot lose you the account.
        """
        return await tokens.replace_token(request.token)
