"""Joining a match, and a seat's credentials."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from touchline.api.http.bodies import Join
from touchline.api.http.controllers.base import ApiController
from touchline.api.http.guards import needs_token
from touchline.api.http.request import ApiRequest
from touchline.service.matches.answers import Invitation, Seated
from touchline.service.matches.callers import Callers, Ticket, seat_named
from touchline.service.matches.opponents import Opponents
from touchline.service.matches.playing import Matches


class SeatController(ApiController):
    path = "/v1/matches/{id:str}/seats/{side:str}"
    tags = ("seats",)

    @post(status_code=200, errors=[409], examples={"An open seat": {"name": "Grace"}})
    async def join_match(
        self,
        request: ApiRequest,
        matches: NamedDependency[Matches],
        id: FromPath[str],
        side: FromPath[str],
        data: JSONBody[Join],
    ) -> Seated:
        """Take an open or invited seat, or accept a challenge.

        Of several who try at once, exactly one gets it. With a manager's token, it belongs to that account.
        """
        retries = await request.retries()
        return await matches.join(
            id, seat_named(side), data.name, data.invite, data.team, request.user, retries
        )

    @post("/token", status_code=200, guards=[needs_token], renewing=True)
    async def replace_seat_token(
        self, request: ApiRequest, matches: NamedDependency[Matches], id: FromPath[str], side: FromPath[str]
    ) -> Seated:
        """Replace a seat's token.

        The old token, its tickets and its streams end. Send an Idempotency-Key, so that a lost reply cannot
        lose you the seat.
        """
        retries = await request.retries()
        return await matches.replace_token(id, seat_named(side), request.auth, retries)

    @post("/invite", status_code=200, guards=[needs_token], errors=[409])
    async def replace_invite(
        self,
        request: ApiRequest,
        opponents: NamedDependency[Opponents],
        id: FromPath[str],
        side: FromPath[str],
    ) -> Invitation:
        """Replace a lost invitation code.

        Whoever created the match, or has its other seat, may do so. The old code stops working.
        """
        return await opponents.invite_again(id, seat_named(side), request.user, await request.retries())

    @post("/tickets", guards=[needs_token])
    async def create_ticket(
        self, request: ApiRequest, callers: NamedDependency[Callers], id: FromPath[str], side: FromPath[str]
    ) -> Ticket:
        """Get a ticket to a seat's stream.

        It opens the stream for a minute, as `?ticket=`, and is good for nothing else. So a browser can follow
        its seat with no long-lived token in a URL.
        """
        return await callers.issue_ticket(id, side, request.user, await request.retries())
