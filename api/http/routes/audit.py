"""Looking back on a match: its statistics, its export, verifying one, and playing on from a decision."""

from typing import Annotated

from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp
from msgspec import Meta, Struct

from touchline.api.http.operations import Access, Call, get, post
from touchline.api.http.routes.matches import created
from touchline.api.http.shapes import ChosenSide, Created, Seq, SetupRequest
from touchline.domain.audit.export import SIZE_LIMIT, Hash
from touchline.domain.audit.verdict import Verification
from touchline.domain.match.scoresheet import Statistics
from touchline.service.reading import Onlooker

JSON_LINES = "application/x-ndjson"
_TEXT = "text/plain"  # for generated clients that know nothing of JSON Lines


class StatsQuery(Struct):
    at: Annotated[Seq, Meta(description="Count up to and including this event.")] | None = None
    side: ChosenSide = None


class VerificationQuery(Struct):
    receipt: Annotated[Hash, Meta(description="A receipt that you kept during the match.")] | None = None


class NewFork(SetupRequest, frozen=True, kw_only=True):
    """The seats and terms of a fork. It keeps its parent's game, pack, options and teams."""

    at: Annotated[Seq, Meta(description="The last event to keep: one after which a decision was open.")]
    nearest: Annotated[
        bool, Meta(description="Take any event for `at`, and go back from it to the last decision.")
    ] = False


@get("/v1/matches/{id}/stats", errors=(403,))
async def get_stats(call: Call, query: StatsQuery) -> Statistics:
    """Count a match's statistics, by side and by player.

    `expected_goals` adds up what the odds gave each attempt, and `luck` is the goals scored beyond that.
    """
    return await call.service.reading.statistics(Onlooker(call.id, call.token, query.side), query.at)


@get("/v1/matches/{id}/export", errors=(403, 409), media_type=JSON_LINES, also_as=(_TEXT,), returns=str)
async def export_match(call: Call) -> ASGIApp:
    """Export a finished match, as a file that can be verified, replayed and imported with no server.

    It is JSON Lines: a header with the seed and the pack, and then one Envelope a line.
    """
    stored, _ = await call.service.reading.admit(Onlooker(call.id, call.token))
    headers = {
        "content-disposition": f'attachment; filename="{stored.record.id}.jsonl"',
        "x-content-type-options": "nosniff",
    }
    body = await call.service.archive.export(stored.record)
    media_type = _TEXT if call.headers.get("accept") == _TEXT else JSON_LINES
    return ASGIResponse(body=body, media_type=media_type, headers=headers)


@post("/v1/verifications", body_limit=SIZE_LIMIT, body_media_type=JSON_LINES)
async def verify_export(call: Call, body: bytes, query: VerificationQuery) -> Verification:
    """Verify an export: its commitment, its running hash, and every roll and ruling.

    A file that was tampered with gets `"valid": false` and the first event that differs. One that cannot
    be read as an export is refused. To trust no server at all, run `touchline verify` yourself.
    """
    verdict = await call.service.verifier.verify(body, query.receipt)
    return await call.service.retries.remember(call.retry, verdict)


@post(
    "/v1/matches/{id}/forks",
    access=Access.CREATOR,
    status=201,
    errors=(409,),
    examples={
        "Take over the home side": {
            "at": 40,
            "nearest": True,
            "seats": {"home": {"name": "Ada"}, "away": {"ai": "galeano"}},
        }
    },
)
async def fork_match(call: Call, body: NewFork) -> Created:
    """Play on from any decision of a finished match, with new seats and fresh dice.

    The fork is a new match that begins with its parent's events up to `at`. It is never rated, and it is
    unlisted if its parent is.
    """
    service, setup = call.service, body.setup(call.caller)
    parent = (await service.repository.get(call.id)).record
    outcome = await service.forks.create(parent, body.at, setup, call.retry, nearest=body.nearest)
    return await created(call, outcome)


OPERATIONS = (get_stats, export_match, verify_export, fork_match)
