"""Joining a match, and a seat's credentials."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import Join
from touchline.api.http.security.guards import needs_token
from touchline.api.http.transport.request import ApiRequest
from touchline.service.identity.caller import seat_named
from touchline.service.identity.views import Ticket
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.views import Invitation, Seated
from touchline.service.matchmaking.commands import MatchmakingCommands


class SeatController(ApiController):
    path = "/v1/matches/{id:str}/seats/{side:str}"
    tags = ("seats",)
    dependencies = provide(matches=MatchCommands, matchmaking=MatchmakingCommands)

    @post(status_code=200, errors=[409], examples={"An open seat": {"name": "Grace"}})
    async def join_match(
        self,
        request: ApiRequest,
        matches: NamedDependency[MatchCommands],
        id: FromPath[str],
        side: FromPath[str],
        data: JSONBody[Join],
    ) -> Seated:
        """Take an open or invited seat, or accept a challenge.

        Of several who try at once, exactly one gets it. With a manager's token, it belongs to that account.
        """
        return await matches.join(id, seat_named(side), data.name, data.invite, data.team, request.user)

    @post("/token", status_code=200, guards=[needs_token], exclude_from_auth=True)
    async def replace_seat_token(
        self,
        request: ApiRequest,
        matches: NamedDependency[MatchCommands],
        id: FromPath[str],
        side: FromPath[str],
    ) -> Seated:
        """Replace a seat's token.

        The old token, its tickets and its streams end. Send an Idempotency-Key, so that a lost reply cannot
        lose you the seat.
        """
        return await matches.replace_token(id, seat_named(side), request.token)

    @post("/invite", status_code=200, guards=[needs_token], errors=[409])
    async def replace_invite(
        self,
        request: ApiRequest,
        matchmaking: NamedDependency[MatchmakingCommands],
        id: FromPath[str],
        side: FromPath[str],
    ) -> Invitation:
        """Replace a lost invitation code.

        Whoever created the match, or has its other seat, may do so. The old code stops working.
        """
        return await matchmaking.invite_again(id, seat_named(side), request.user)

    @post("/tickets", guards=[needs_token])
    async def create_ticket(
        self,
        request: ApiRequest,
        matches: NamedDependency[MatchCommands],
        id: FromPath[str],
        side: FromPath[str],
    ) -> Ticket:
        """Get a ticket to a seat's stream.

        It opens the stream for a minute, as `?ticket=`, and is good for nothing else. So a browser can follow
        its seat with no long-lived token in a URL.
        """
        return await matches.issue_ticket(id, seat_named(side), request.user)
