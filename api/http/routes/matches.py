"""Creating, finding and playing matches."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from touchline.api.http.operations import Access, Call, get, post
from touchline.api.http.shapes import (
    AnyEnvelope,
    ChosenSide,
    Created,
    Cursor,
    Limit,
    PerSeat,
    RuleSetId,
    Seq,
    SetupRequest,
    View,
    Wait,
)
from touchline.domain.games import AnyCommand, rules_for
from touchline.domain.match.opening import creation
from touchline.domain.match.play import Play
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.sides import SIDES
from touchline.domain.match.terms import Options, Status
from touchline.service.directory import MatchFilter, Page
from touchline.service.matches import Outcome
from touchline.service.projections.listings import MatchSummary
from touchline.service.reading import Onlooker


class NewMatch(SetupRequest, frozen=True, kw_only=True):
    """`pack` is a built-in pack's name or any pack's id. /v1/rulesets lists the options, AIs and teams."""

    ruleset: str
    options: Options = {}  # noqa: RUF012 (msgspec copies an empty default)
    pack: str | None = None


class MatchesQuery(Struct):
    status: Status | None = None
    ruleset: RuleSetId | None = None
    manager: (
        Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{1,64}$", description="An account's id, or `me`.")] | None
    ) = None
    cursor: Cursor | None = None
    limit: Limit = 50


class ViewQuery(Struct):
    at: Annotated[Seq, Meta(description="Show the match as it was after this event.")] | None = None
    after: Annotated[Seq, Meta(description="Wait until the match's version is beyond this.")] | None = None
    wait: Wait = 0
    side: ChosenSide = None


class SideQuery(Struct):
    side: ChosenSide = None


class Played(Struct, frozen=True):
    """The events that a command caused, up to the next decision, and the match after them."""

    events: list[AnyEnvelope]
    match: View


async def created(call: Call, outcome: Outcome) -> Created:
    """The view is that of the caller's seat if he has exactly one, else a spectator's."""
    side = next(iter(outcome.tokens)) if len(outcome.tokens) == 1 else None
    view = await call.service.reading.view_then(outcome, side)
    return Created(view, PerSeat(**outcome.tokens), PerSeat(**outcome.invites))


@post(
    "/v1/matches",
    access=Access.CREATOR,
    status=201,
    examples={
        "Against Lorenzo Galeano": {
            "ruleset": "five-a-side",
            "seats": {"home": {"name": "Ada"}, "away": {"ai": "galeano"}},
        },
        "Eleven-a-side against a friend, with a clock": {
            "ruleset": "eleven-a-side",
            "seats": {"home": {"name": "Ada"}, "away": {"invite": True}},
            "clock": {"seconds": 60, "on_timeout": "autoplay"},
        },
    },
)
async def create_match(call: Call, body: NewMatch) -> Created:
    """Create a match.

    AI seats act before the reply, so a match between two AIs comes back finished.
    With a manager's token, each named seat belongs to that account.
    """
    rules = rules_for(body.ruleset)
    pack = await call.service.packs.choose(rules, body.pack)
    first = creation(rules, pack, body.setup(call.caller), body.options)
    begin, unattended = partial(Play.create, rules, pack, first), all(first.seats[s].ai for s in SIDES)
    return await created(call, await call.service.matches.create(begin, call.retry, unattended=unattended))


@get("/v1/matches", errors=(403,))
async def list_matches(call: Call, query: MatchesQuery) -> Page[MatchSummary]:
    """List public matches, newest first.

    A manager who filters by his own account sees his unlisted matches too.
    """
    manager = call.caller.own_account().id if query.manager == "me" else query.manager
    own = manager is not None and manager == call.caller.manager
    wanted = MatchFilter(query.status, query.ruleset, manager, with_unlisted=own)
    return await call.service.directory.matches(
        wanted, int(query.cursor) if query.cursor else None, query.limit
    )


@get("/v1/matches/{id}", errors=(403,))
async def get_match(call: Call, query: ViewQuery) -> View:
    """Show a match: now, at an earlier event, or once it has moved on.

    A seat's token gives that seat's view, and no token a spectator's. During play, `at` shows only what
    the viewer knew then. `after` with `wait` is a long poll, which gives the view when the time is up too.
    """
    onlooker = Onlooker(call.id, call.token, query.side)
    if query.after is None:
        return await call.service.reading.view(onlooker, query.at)
    if query.at is not None:
        raise Malformed("invalid_query", "Give `at` or `after`, not both.")
    return await call.service.reading.view_after(onlooker, query.after, query.wait)


@post(
    "/v1/matches/{id}/commands",
    access=Access.TOKEN,
    errors=(403, 409),
    ignoring="hint",
    examples={
        "An action from the decision": {"type": "draft_player", "decision": 1, "player": "azeredo"},
        "Let the AI play the match out": {"type": "delegate"},
        "Give up": {"type": "resign"},
    },
)
async def send_command(call: Call, body: AnyCommand, query: SideQuery) -> Played:
    """Send a command for your seat.

    Any of `match.decision.actions` can be sent as it stands. The match then runs on until a person must
    decide. The reply comes only once the events are durable, and a refused command changes nothing.
    """
    service = call.service
    side = call.caller.acting(await service.repository.get(call.id), query.side)
    outcome = await service.matches.command(call.id, call.token, side, body, call.retry)
    return Played(
        await service.reading.events_then(outcome, side), await service.reading.view_then(outcome, side)
    )


OPERATIONS = (create_match, list_matches, get_match, send_command)
