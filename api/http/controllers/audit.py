"""Looking back on a match: its statistics, receipts and export, verifying one, and playing on from it."""

from typing import Annotated

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, QueryParameter

from touchline.api.http.controllers.base import ApiController, provide
from touchline.api.http.schemas.bodies import NewFork
from touchline.api.http.schemas.parameters import ChosenSide, seq
from touchline.api.http.security.guards import needs_host_key
from touchline.api.http.transport.downloads import DOWNLOAD, JSON_LINES, download_as
from touchline.api.http.transport.request import ApiRequest
from touchline.domain.audit.export import SIZE_LIMIT
from touchline.domain.audit.verdict import Verification
from touchline.domain.competition.audit.verification import CompetitionVerification
from touchline.domain.match.reporting.scoresheet import Statistics
from touchline.service.audit.commands import AuditCommands
from touchline.service.audit.provenance import Provenance
from touchline.service.audit.queries import AuditQueries, SignedReceipt
from touchline.service.audit.verifier import Verifier
from touchline.service.matches.queries import MatchQueries
from touchline.service.matches.views import Created
from touchline.service.signing.signer import KeySet, Signer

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
    dependencies = provide(match_queries=MatchQueries, audit_queries=AuditQueries, audit=AuditCommands)

    @get("/matches/{id:str}/stats")
    async def get_stats(
        self,
        request: ApiRequest,
        match_queries: NamedDependency[MatchQueries],
        id: FromPath[str],
        at: Annotated[int | None, seq("Count up to and including this event.")] = None,
        side: ChosenSide = None,
    ) -> Statistics:
        """Count a match's statistics, by side and by player.

        `expected_goals` adds up what the odds gave each attempt, and `luck` is the goals scored beyond that.
        """
        return await match_queries.statistics(id, request.user, side, at)

    @get("/matches/{id:str}/receipt", errors=[409])
    async def get_receipt(
        self,
        request: ApiRequest,
        audit_queries: NamedDependency[AuditQueries],
        id: FromPath[str],
        at: Annotated[int | None, seq("The event to sign for. By default, the latest.")] = None,
    ) -> SignedReceipt:
        """Have the host sign a match's history so far.

        If the host later exports another, `touchline verify --receipt` shows anybody that they signed two.
        A host does not sign for an imported match.
        """
        return await audit_queries.signed_receipt(id, request.user, at)

    @get("/matches/{id:str}/export", errors=[409], **DOWNLOAD)
    async def export_match(
        self, request: ApiRequest, audit_queries: NamedDependency[AuditQueries], id: FromPath[str]
    ) -> Response[bytes]:
        """Export a finished match, as a file that can be verified, replayed and imported with no server.

        It is JSON Lines: a header with the seed, the pack and the host's `signature`, and then one Envelope
        a line. An import has the signature that it came with, if any. If the host has masked a name in
        the match, this needs the host key, or the token of a seat that was taken before that.
        """
        return Response(await audit_queries.export(id, request.user), **download_as(request, id))

    @post("/matches/{id:str}/forks", guards=[needs_host_key], errors=[409], examples=_FORKS)
    async def fork_match(
        self,
        request: ApiRequest,
        audit: NamedDependency[AuditCommands],
        id: FromPath[str],
        data: JSONBody[NewFork],
    ) -> Created:
        """Play on from any decision of a finished match, with new seats and fresh dice.

        The fork is a new match that begins with its parent's events up to `at`. It is never rated, and it is
        unlisted if its parent is.
        """
        setup = data.setup(request.user)
        return await audit.fork(id, data.at, setup, request.user, nearest=data.nearest)


class VerificationController(ApiController):
    path = "/v1"
    tags = ("audit",)
    dependencies = provide(verifier=Verifier, provenance=Provenance, signer=Signer)
    guards = ()  # it writes nothing, so a token that can only read will do

    @post("/verifications", status_code=200, request_max_body_size=SIZE_LIMIT, takes=JSON_LINES)
    async def verify_export(
        self,
        request: ApiRequest,
        verifier: NamedDependency[Verifier],
        provenance: NamedDependency[Provenance],
        receipt: Receipt = None,
    ) -> Verification:
        """Verify an export: its commitment, its running hash, its signature, and every roll and ruling.

        A file that was tampered with gets `"valid": false` and its first mismatch. So does one that differs
        from the match that this host played under its id. The `origin` is `signed` only if one of this host's
        keys signed the file. Anybody could have made a valid file with any other `origin`.
        A file that cannot be read as an export is refused. Nothing is stored, even under an Idempotency-Key.
        """
        return await provenance.check(await verifier.verify(await request.body(), receipt))

    @post("/verifications/competition", status_code=200, request_max_body_size=SIZE_LIMIT, takes=JSON_LINES)
    async def verify_competition_export(
        self, request: ApiRequest, verifier: NamedDependency[Verifier], signer: NamedDependency[Signer]
    ) -> CompetitionVerification:
        """Verify a competition's export: its draw, each of its matches, its table and its signatures.

        The `origin` is `signed` only if this host's keys signed the file and every match in it. Nothing is
        stored. `touchline verify` takes a file of any size.
        """
        return await verifier.verify_competition(await request.body(), await signer.keyring())


class KeyController(ApiController):
    tags = ("audit",)
    dependencies = provide(signer=Signer)

    @get("/.well-known/jwks.json")
    async def get_keys(self, signer: NamedDependency[Signer]) -> KeySet:
        """List the keys that check this host's signatures, retired ones included, but not revoked ones."""
        return await signer.key_set()
