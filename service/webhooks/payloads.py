"""What a webhook is sent. It tells of the moment of its event, as a spectator is shown that."""

from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model.events import FixtureSettled, ReplayOrdered
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.view import FixtureView, fixture_view, masked_events, masked_terms
from touchline.domain.competition.wording import headline
from touchline.domain.football.events import GoalScored
from touchline.domain.match.interface.commentary import Line
from touchline.domain.match.model.events import DecisionOpened, Event, Opening
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Result, Seat
from touchline.domain.match.reporting.scoresheet import minute_of
from touchline.service.competitions.streams import COMPETITION
from touchline.service.identity.caller import NOBODY
from touchline.service.kernel.core import Kernel
from touchline.service.kick_offs.streams import REMINDER, ManagersReminded
from touchline.service.matches.queries import MatchQueries
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.moderation.queries import Masks
from touchline.service.webhooks.projections import Message
from touchline.service.webhooks.streams import NoticeType


class MatchNews(Struct, frozen=True, omit_defaults=True):
    """A match just after its event `seq`, which `text` puts into one line. `names` are the two sides'.

    `side` is the one that must decide, is challenged or has scored. A goal has its `scorer`, its `moment`
    and, in a game with a clock, its `minute`. A reminder to hand in has the `kick_off`.
    """

    match: str
    seq: int
    ruleset: str
    competition: str | None
    seats: Pair[Seat]
    names: Pair[str]
    score: Pair[int]
    text: str
    side: Side | None = None
    decision: int | None = None
    kind: str | None = None
    deadline: datetime | None = None
    scorer: str | None = None
    own_goal: bool | None = None
    moment: str | None = None
    minute: int | None = None
    result: Result | None = None
    kick_off: datetime | None = None


class CompetitionNews(Struct, frozen=True):
    """A competition's `event` number `seq`, which `text` puts into one line. The rest is as it was then."""

    competition: str
    seq: int
    name: str
    status: CompetitionStatus
    event: str
    fixture: FixtureView | None
    match: str | None
    text: str


class MatchNotice(Struct, frozen=True):
    """The body of a delivery. `timestamp` is when it happened."""

    type: NoticeType
    timestamp: datetime
    data: MatchNews


class CompetitionNotice(Struct, frozen=True):
    """The body of a delivery. `timestamp` is when it happened."""

    type: NoticeType
    timestamp: datetime
    data: CompetitionNews


class Payloads:
    def __init__(self, kernel: Kernel, queries: MatchQueries, masks: Masks) -> None:
        self._repository, self._queries, self._masks = kernel.repository, queries, masks

    async def write(self, message: Message, account: str) -> MatchNotice | CompetitionNotice:
        if message.type is NoticeType.COMPETITION_UPDATED:
            return await self._of_competition(message.subject, message.seq)
        if message.type is NoticeType.HAND_IN_DUE:
            [reminded] = await self._repository.events(
                REMINDER, message.subject, message.seq - 1, message.seq
            )
            news = await self._of_match(message.subject, reminded.seq, reminded, account)
            return MatchNotice(message.type, reminded.time, news)
        [envelope] = await self._repository.events(MATCH, message.subject, message.seq - 1, message.seq)
        news = await self._of_match(message.subject, message.seq, envelope.event, account)
        return MatchNotice(message.type, envelope.time, news)

    async def _of_match(self, id: str, seq: int, event: Event | ManagersReminded, account: str) -> MatchNews:
        view, match = (
            await self._queries.view(id, NOBODY, at=seq),
            (await get_match(self._repository, id)).match,
        )
        seats = view.seats.map(lambda seat: replace(seat, name=seat.name or seat.handle or None))
        commentator = match.rules.commentator(match.pack.content, seats)
        managers, scoreline = commentator.managers, commentator.scoreline(view.score)
        news = partial(
            MatchNews, id, seq, view.ruleset, view.competition, view.seats, commentator.sides(), view.score
        )
        match event:
            case Opening():
                side = next(side for side in SIDES if seats[side].challenged == account)
                return news(f"A challenge at {view.ruleset}: {managers.home} against {managers.away}.", side)
            case ManagersReminded(kick_off=kick_off):
                side = next(side for side in SIDES if seats[side].holder == account)
                meeting = f"{commentator.sides().home} against {commentator.sides().away}"
                text = f"{managers[side]} has not handed in for {meeting}, at {kick_off:%Y-%m-%d %H:%M} UTC."
                return news(text, side, kick_off=kick_off)
            case DecisionOpened(side, decision, kind, deadline):
                return news(f"{managers[side]} must decide. {scoreline}.", side, decision, kind, deadline)
            case GoalScored(side, player, own_goal):
                scorer, moment = commentator.players[player], (await self._line(id, seq)).moment
                text = f"{'Own goal' if own_goal else 'Goal'} by {scorer} ({moment}). {scoreline}."
                return news(
                    text, side, scorer=scorer, own_goal=own_goal, moment=moment, minute=minute_of(moment)
                )
        return news((await self._line(id, seq)).text, result=view.result)

    async def _line(self, id: str, seq: int) -> Line:
        return (await self._queries.commentary(id, NOBODY, None, seq - 1)).items[0]

    async def _of_competition(self, id: str, seq: int) -> CompetitionNotice:
        competition = await self._repository.at(COMPETITION, id, seq)
        names = await self._masks.names(competition.accounts, hidden=await self._masks.any_hidden(id))
        [envelope] = masked_events(await self._repository.events(COMPETITION, id, seq - 1, seq), names)
        event, name = envelope.event, masked_terms(competition.terms, names).name
        about = (
            competition.fixtures[event.fixture]
            if isinstance(event, (FixtureSettled, ReplayOrdered))
            else None
        )
        news = CompetitionNews(
            competition=id,
            seq=seq,
            name=name,
            status=competition.status,
            event=type(event).__name__,
            fixture=fixture_view(competition, about, names) if about else None,
            match=about.match if about else None,
            text=f"{name}: {headline(competition, event, names)}",
        )
        return CompetitionNotice(NoticeType.COMPETITION_UPDATED, envelope.time, news)
