"""Manager accounts, their turns, and the standings."""

from typing import Annotated

from msgspec import Meta, Struct

from touchline.api.http.operations import Access, Call, get, post
from touchline.api.http.shapes import Body, Cursor, Limit, RuleSetId, View, Wait
from touchline.domain.match.secrecy import known
from touchline.domain.match.text import Name, check_name
from touchline.service.access.accounts import ManagerToken
from touchline.service.directory import Page
from touchline.service.projections.standings import Standing


class NewManager(Body, frozen=True):
    """Names need not be unique: an account is known by its id."""

    name: Name

    def __post_init__(self) -> None:
        check_name(self.name)


class Manager(Struct, frozen=True):
    """An account."""

    id: str
    name: str


class TurnsQuery(Struct):
    wait: Wait = 0
    cursor: Cursor | None = None
    limit: Annotated[int, Meta(ge=1, le=200, description="The most matches to return.")] = 200


class StandingsQuery(Struct):
    ruleset: RuleSetId | None = None
    cursor: Cursor | None = None
    limit: Limit = 100


@post("/v1/managers", access=Access.CREATOR, status=201, examples={"A bot": {"name": "Ada's bot"}})
async def create_manager(call: Call, body: NewManager) -> ManagerToken:
    """Create an account.

    Send its token when creating or joining matches. It then plays all of those seats, and they are rated.
    """
    return await call.service.accounts.register(body.name, call.retry)


@get("/v1/managers/me", access=Access.TOKEN, errors=(403,))
async def get_me(call: Call) -> Manager:
    """Show the account that a token belongs to."""
    account = call.caller.own_account()
    return Manager(account.id, account.name)


@post("/v1/managers/me/token", access=Access.OLD_TOKEN)
async def replace_manager_token(call: Call) -> ManagerToken:
    """Replace an account's token.

    The old token and its streams end. Send an Idempotency-Key, so that a lost reply cannot lose you the
    account. Each seat's own token is replaced separately.
    """
    return await call.service.accounts.replace_token(known(call.token), call.retry)


@get("/v1/managers/me/turns", access=Access.TOKEN, errors=(403,))
async def list_turns(call: Call, query: TurnsQuery) -> Page[View]:
    """List every decision that is open for you.

    Each item is a match as its seat sees it, with the `decision`. With `wait`, it waits for there to be one.
    """
    call.caller.own_account()
    return await call.service.directory.turns(
        known(call.token), int(query.cursor or 0), query.limit, query.wait
    )


@get("/v1/standings")
async def list_standings(call: Call, query: StandingsQuery) -> Page[Standing]:
    """List results and Elo ratings, by game and then best first.

    A match is rated if both seats are accounts or built-in AIs. Seeded matches, custom packs, forks,
    imports, self-play and abandoned matches are not.
    """
    return await call.service.directory.standings(query.ruleset, int(query.cursor or 0), query.limit)


OPERATIONS = (create_manager, get_me, replace_manager_token, list_turns, list_standings)
