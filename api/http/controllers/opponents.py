"""Finding an opponent, playing him again, and calling a match off."""

from functools import partial

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from touchline.api.http.bodies import NewPairing
from touchline.api.http.controllers.base import ApiController
from touchline.api.http.guards import check_host_key, needs_host_key, needs_token
from touchline.api.http.parameters import ChosenSide
from touchline.api.http.request import ApiRequest
from touchline.service.matches.answers import Created, View
from touchline.service.matches.opponents import Opponents

_PAIRINGS = {"A minute a decision": {"ruleset": "five-a-side", "clock": {"seconds": 60}, "name": "Ada"}}


class OpponentController(ApiController):
    path = "/v1"
    tags = ("opponents",)

    @post("/pairings", guards=[needs_host_key], examples=_PAIRINGS)
    async def create_pairing(
        self, request: ApiRequest, opponents: NamedDependency[Opponents], data: JSONBody[NewPairing]
    ) -> Created:
        """Play whoever has waited longest.

        It takes the oldest open seat in a public match with this game, this clock and the default terms. If
        there is none it opens one. An account that is already waiting gets that match again, with no token.
        """
        retries = await request.retries()
        return await opponents.pair(
            data.ruleset, data.clock, data.starts_by_utc, data.name, request.user, retries
        )

    @post("/matches/{id:str}/rematch", guards=[needs_token], may_create=True, errors=[409])
    async def create_rematch(
        self,
        request: ApiRequest,
        opponents: NamedDependency[Opponents],
        id: FromPath[str],
        side: ChosenSide = None,
    ) -> Created:
        """Play a finished match again, on the same terms, with the sides swapped and fresh dice.

        The first to ask creates it, as a challenge if his opponent has an account. The second takes his seat
        in that same match, and needs no host key. Asking again gives the match again, with no token.
        """
        permit = partial(check_host_key, request)
        return await opponents.rematch(id, request.user, side, permit, await request.retries())

    @post("/matches/{id:str}/cancellation", status_code=200, guards=[needs_token], errors=[409])
    async def cancel_match(
        self, request: ApiRequest, opponents: NamedDependency[Opponents], id: FromPath[str]
    ) -> View:
        """Call off a waiting match, or decline a challenge.

        Its creator may do so, and whoever has a seat in it or is challenged to one. Unlike `resign`, it is
        refused if the match has started meanwhile, so it can never be a defeat.
        """
        return await opponents.call_off(id, request.user, await request.retries())
