"""Commands for many matches in one request."""

from functools import partial
from typing import Annotated, Any

import msgspec
from litestar import post
from litestar.di import NamedDependency
from msgspec import Meta, Struct

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import Body
from touchline.api.http.schemas.problems import status_of
from touchline.api.http.security.guards import needs_token
from touchline.api.http.transport.request import ApiRequest, invalid_body
from touchline.domain.games import AnyCommand
from touchline.domain.match.model.sides import Side
from touchline.domain.refusals import AgainstTheRules, Refusal
from touchline.service.json_input import read_json
from touchline.service.kernel.core import Kernel
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.views import MOST_COMMANDS, BatchItem, BatchPlayed, MinimalPlayed

_SOME = Meta(min_length=1, max_length=MOST_COMMANDS)
_BODY_LIMIT = 2**20
_read_command = msgspec.json.Decoder(AnyCommand).decode
_EXAMPLES = {"Resign one match": {"commands": [{"match": "0" * 32, "command": {"type": "resign"}}]}}


class BatchCommand(Body, frozen=True):
    """A command for one match. Give the `side` if your account has both seats."""

    match: str
    command: AnyCommand
    side: Side | None = None


class Batch(Body, frozen=True):
    """Commands for different matches."""

    commands: Annotated[list[BatchCommand], _SOME]


class _Unread(Body, frozen=True):
    """A BatchCommand whose command is read later, so that a bad one fails alone."""

    match: str
    command: Any
    side: Side | None = None


class _UnreadBatch(Struct, forbid_unknown_fields=True):
    commands: Annotated[list[_Unread], _SOME]


class BatchController(ApiController):
    tags = ("matches",)
    dependencies = provide(kernel=Kernel, matches=MatchCommands)

    @post(
        "/v1/commands",
        status_code=200,
        guards=[needs_token],
        takes=Batch,
        request_max_body_size=_BODY_LIMIT,
        examples=_EXAMPLES,
    )
    async def send_commands(
        self, request: ApiRequest, kernel: NamedDependency[Kernel], matches: NamedDependency[MatchCommands]
    ) -> BatchPlayed:
        """Send commands for up to 100 of an account's matches.

        Each succeeds or fails alone, and has its own item in the answer, in the same order. One whose
        `status` is 200 is durable. Each counts against the rate limit.
        """
        request.user.own_account()
        try:
            items = msgspec.convert(read_json(await request.body(), "The body"), _UnreadBatch).commands
        except msgspec.ValidationError as error:
            raise invalid_body(error, Batch) from None
        if len({(item.match, item.side) for item in items}) < len(items):
            raise AgainstTheRules("match_twice", "A batch may have only one command for each match.")
        request.count_as(len(items))

        async def send(item: _Unread) -> MinimalPlayed:
            written = item.command | {"hint": None} if isinstance(item.command, dict) else item.command
            try:
                command = _read_command(msgspec.json.encode(written))
            except msgspec.ValidationError as error:
                raise invalid_body(error, AnyCommand) from None
            return await matches.minimal_command(item.match, request.user, item.side, command)

        return BatchPlayed(
            [_item(each) for each in await kernel.commands.each([partial(send, i) for i in items])]
        )


def _item(outcome: MinimalPlayed | Refusal) -> BatchItem:
    if isinstance(outcome, Refusal):
        return BatchItem(status_of(outcome), None, outcome.code, outcome.detail[:2_000])
    return BatchItem(200, outcome.match)
