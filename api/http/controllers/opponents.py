"""Finding an opponent, playing him again, and calling a match off."""

from collections.abc import Callable

from litestar import post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, JSONBody, SkipValidation

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import NewPairing
from touchline.api.http.schemas.parameters import ChosenSide
from touchline.api.http.security.guards import needs_token, provide_host_key_check
from touchline.api.http.transport.request import ApiRequest
from touchline.service.matches.views import Created, View
from touchline.service.matchmaking.commands import MatchmakingCommands

_HOST_KEY_CHECK = {"check_host_key": Provide(provide_host_key_check)}
_PAIRINGS = {"A minute a decision": {"ruleset": "five-a-side", "clock": {"seconds": 60}, "name": "Ada"}}


class OpponentController(ApiController):
    path = "/v1"
    tags = ("opponents",)
    dependencies = provide(matchmaking=MatchmakingCommands)

    @post("/pairings", dependencies=_HOST_KEY_CHECK, examples=_PAIRINGS)
    async def create_pairing(
        self,
        request: ApiRequest,
        matchmaking: NamedDependency[MatchmakingCommands],
        check_host_key: NamedDependency[SkipValidation[Callable[[], None]]],
        data: JSONBody[NewPairing],
    ) -> Created:
        """Play whoever has waited longest.

        It takes the oldest open seat in a public match with this game, this clock and the default terms. If
        there is none it opens one. An account that is already waiting gets that match again, with no token.
        Only opening a match needs the host key.
        """
        return await matchmaking.pair(
            data.ruleset, data.clock, data.starts_by_utc, data.name, request.user, check_host_key
        )

    @post("/matches/{id:str}/rematch", guards=[needs_token], dependencies=_HOST_KEY_CHECK, errors=[409])
    async def create_rematch(
        self,
        request: ApiRequest,
        matchmaking: NamedDependency[MatchmakingCommands],
        check_host_key: NamedDependency[SkipValidation[Callable[[], None]]],
        id: FromPath[str],
        side: ChosenSide = None,
    ) -> Created:
        """Play a finished match again, on the same terms, with the sides swapped and fresh dice.

        The first to ask creates it, as a challenge if his opponent has an account. The second takes his seat
        in that same match, and needs no host key. Asking again gives the match again, with no token.
        """
        return await matchmaking.rematch(id, request.user, side, check_host_key)

    @post("/matches/{id:str}/cancellation", status_code=200, guards=[needs_token], errors=[409])
    async def cancel_match(
        self, request: ApiRequest, matchmaking: NamedDependency[MatchmakingCommands], id: FromPath[str]
    ) -> View:
        """Call off a waiting match, or decline a challenge.

        Its creator may do so, and whoever has a seat in it or is challenged to one. Unlike `resign`, it is
        refused if the match has started meanwhile, so it can never be a defeat.
        """
        return await matchmaking.call_off(id, request.user)
