"""Joining a match, and a seat's credentials."""

from msgspec import Struct

from touchline.api.http.operations import Access, Call, post
from touchline.api.http.shapes import Body, View
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.text import Name, check_name
from touchline.service.access.callers import Ticket


class Join(Body, frozen=True):
    """`name` may be left out with a manager's token. `invite` is the code of an invited seat."""

    name: Name | None = None
    invite: str | None = None

    def __post_init__(self) -> None:
        check_name(self.name)


class Seated(Struct, frozen=True):
    """The seat's view, and its token, which is shown only this once."""

    match: View
    token: str


@post("/v1/matches/{id}/seats/{side}", errors=(403, 409), examples={"An open seat": {"name": "Grace"}})
async def join_match(call: Call, body: Join) -> Seated:
    """Take an open or invited seat.

    Of several who try at once, exactly one gets it. With a manager's token, it belongs to that account.
    """
    account, side = call.caller.account, call.side
    name = body.name or (account.name if account else None)
    if name is None:
        raise Malformed("invalid_body", "Give a `name`, or send a manager's token.")
    outcome = await call.service.matches.join(call.id, side, name, body.invite, call.caller, call.retry)
    return Seated(await call.service.reading.view_then(outcome, side), outcome.tokens[side])


@post("/v1/matches/{id}/seats/{side}/token", access=Access.OLD_TOKEN, errors=(403,))
async def replace_seat_token(call: Call) -> Seated:
    """Replace a seat's token.

    The old token, its tickets and its streams end. Send an Idempotency-Key, so that a lost reply cannot
    lose you the seat.
    """
    outcome = await call.service.matches.replace_token(call.id, call.side, call.token, call.retry)
    return Seated(await call.service.reading.view_then(outcome, call.side), outcome.tokens[call.side])


@post("/v1/matches/{id}/seats/{side}/tickets", access=Access.TOKEN, status=201, errors=(403,))
async def create_ticket(call: Call) -> Ticket:
    """Get a ticket to a seat's stream.

    It opens the stream for a minute, as `?ticket=`, and is good for nothing else. So a browser can follow
    its seat with no long-lived token in a URL.
    """
    service = call.service
    stored = await service.repository.get(call.id)
    ticket = await service.callers.issue_ticket(stored, call.caller.acting(stored, call.side))
    return await service.retries.remember(call.retry, ticket)


OPERATIONS = (join_match, replace_seat_token, create_ticket)
