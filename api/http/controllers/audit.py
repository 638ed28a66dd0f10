"""Looking back on a match: its statistics, its export, verifying one, and playing on from a decision."""

from typing import Annotated

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, QueryParameter

from touchline.api.http.bodies import NewFork
from touchline.api.http.controllers.base import ApiController
from touchline.api.http.downloads import DOWNLOAD, JSON_LINES, download_as
from touchline.api.http.guards import needs_host_key
from touchline.api.http.parameters import ChosenSide, seq
from touchline.api.http.request import ApiRequest
from touchline.domain.audit.export import SIZE_LIMIT
from touchline.domain.audit.verdict import Verification
from touchline.domain.match.scoresheet import Statistics
from touchline.service.audit.archive import Archive
from touchline.service.audit.verifier import Verifier
from touchline.service.matches.answers import Created
from touchline.service.matches.reading import Reading

_FORKS = {
    "Take over the home side": {
        "at": 40,
        "nearest": True,
        "seats": {"home": {"name": "Ada"}, "away": {"ai": "galeano"}},
    }
}

Receipt = Annotated[
    str | None,
    QueryParameter(
        pattern="^[0-9a-f]{64}$", max_length=64, description="A receipt that you kept during the match."
    ),
]


class AuditController(ApiController):
    path = "/v1"
    tags = ("audit",)

    @get("/matches/{id:str}/stats")
    async def get_stats(
        self,
        request: ApiRequest,
        reading: NamedDependency[Reading],
        id: FromPath[str],
        at: Annotated[int | None, seq("Count up to and including this event.")] = None,
        side: ChosenSide = None,
    ) -> Statistics:
        """Count a match's statistics, by side and by player.

        `expected_goals` adds up what the odds gave each attempt, and `luck` is the goals scored beyond that.
        """
        return await reading.statistics(id, request.user, side, at)

    @get("/matches/{id:str}/export", errors=[409], **DOWNLOAD)
    async def export_match(
        self, request: ApiRequest, archive: NamedDependency[Archive], id: FromPath[str]
    ) -> Response[bytes]:
        """Export a finished match, as a file that can be verified, replayed and imported with no server.

        It is JSON Lines: a header with the seed and the pack, and then one Envelope a line. If the
        host has masked a name in it, this needs the token of one of its seats, or the host key.
        """
        return Response(await archive.export(id, request.user), **download_as(request, id))

    @post(
        "/verifications", status_code=200, request_max_body_size=SIZE_LIMIT, takes=JSON_LINES, only_reads=True
    )
    async def verify_export(
        self, request: ApiRequest, verifier: NamedDependency[Verifier], receipt: Receipt = None
    ) -> Verification:
        """Verify an export: its commitment, its running hash, and every roll and ruling.

        A file that was tampered with gets `"valid": false` and the first event that differs. One that cannot
        be read as an export is refused. To trust no server at all, run `touchline verify` yourself.
        Nothing is stored, not even under an Idempotency-Key: the same file always gets the same verdict.
        """
        return await verifier.verify(request.upload, receipt)

    @post("/matches/{id:str}/forks", guards=[needs_host_key], errors=[409], examples=_FORKS)
    async def fork_match(
        self,
        request: ApiRequest,
        archive: NamedDependency[Archive],
        id: FromPath[str],
        data: JSONBody[NewFork],
    ) -> Created:
        """Play on from any decision of a finished match, with new seats and fresh dice.

        The fork is a new match that begins with its parent's events up to `at`. It is never rated, and it is
        unlisted if its parent is.
        """
        setup = data.setup(request.user)
        return await archive.fork(
            id, data.at, setup, request.user, await request.retries(), nearest=data.nearest
        )
