"""A match as one viewer may see it."""

from datetime import datetime
from typing import Any, Generic, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from touchline.domain.match.interface.ruleset import GameView
from touchline.domain.match.model.commands import CONTINUE, ENTROPY, Command, Hint, Pause
from touchline.domain.match.model.events import DecisionsDelegated, MatchForked
from touchline.domain.match.model.secrecy import Viewer, redact
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import (
    CallOff,
    Clock,
    Options,
    PlayMode,
    Result,
    Seat,
    Status,
    Visibility,
    has_vacancy,
)
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.state import Match

C = TypeVar("C", bound=Command)
V = TypeVar("V", bound=GameView)

_OWN_HINTS = {
    ENTROPY: Hint("Put random text of your own in `entropy`. Left empty, it adds nothing."),
    CONTINUE: Hint("Play on"),
}


class Decision(Struct, Generic[C], frozen=True, omit_defaults=True):
    """What the viewer must decide. Each action is a complete, legal command.

    If `exhaustive` is false, the actions are a few sensible ones, and any other legal one is accepted.
    A pause has a `cause`, such as `goal`.
    """

    id: int
    kind: str
    deadline: datetime | None
    actions: tuple[C, ...]
    exhaustive: bool
    cause: str | None = None


class Delegation(Struct, frozen=True, omit_defaults=True):
    """The kinds of decision that an AI takes for a person, and when play pauses for him.

    It was `handed_over` if the clock did it.
    """

    ai: str
    kinds: tuple[str, ...]
    pause: Pause | None = None
    handed_over: bool = False


class Audit(Struct, frozen=True):
    """The commitment to the seed, the running hash at this version, and the seed once the match is over."""

    commitment: str
    receipt: str
    seed: str | None


class MatchView(Struct, Generic[V, C], frozen=True):
    """A match after event number `version`, as seen by the seat `you`, or by a spectator if that is null.

    If it is not `rated`, `unrated_because` says why. Its seats are told of a `rematch` that has been offered.
    In a `competition` with a limit on each round, the stand-in plays out whatever is left at `ends_by`.
    With a `kick_off` it is `waiting` until then. `ended_because` says why a competition cut it short.
    A fork names its `parent`. An `imported` match was played elsewhere, by nobody with an account here.
    """

    id: str
    ruleset: str
    rules_version: int
    pack: str
    options: Options
    visibility: Visibility
    clock: Clock | None
    seeded: bool
    parent: str | None
    status: Status
    version: int
    you: Side | None
    seats: Pair[Seat]
    delegations: Pair[Delegation | None]
    score: Pair[int]
    result: Result | None
    waiting_for: tuple[Side, ...]
    decision: Decision[C] | None
    state: V
    audit: Audit
    starts_by: datetime | None
    competition: str | None
    ends_by: datetime | None
    kick_off: datetime | None = None
    play: PlayMode = PlayMode.LIVE
    ended_because: str | None = None
    rated: bool = False
    unrated_because: str | None = None
    rematch: str | None = None
    called_off_because: CallOff | None = None
    imported: bool = False


def view_of(record: MatchRecord, viewer: Viewer) -> MatchView[Any, Any]:
    match = record.match
    created, opening = match.created, redact(match.opening, viewer)
    return MatchView(
        id=record.id,
        ruleset=created.ruleset,
        rules_version=created.rules_version,
        pack=created.pack,
        options=to_builtins(match.rules.options_type()) | created.options,
        visibility=opening.visibility,
        clock=opening.clock,
        seeded=opening.seeded,
        parent=opening.parent if isinstance(opening, MatchForked) else None,
        status=match.status,
        version=record.version,
        you=viewer.side,
        seats=viewer.names.show(match.seats),
        delegations=match.delegations.map(_delegation),
        score=match.score,
        result=match.result,
        waiting_for=_waiting_for(match),
        decision=decision_of(match, viewer.side) if viewer.side else None,
        state=match.rules.view(match.game, viewer),
        audit=Audit(opening.commitment, record.receipt, opening.seed),
        starts_by=opening.starts_by,
        competition=None if record.imported else opening.competition,
        ends_by=match.ends_by,
        kick_off=match.kick_off,
        play=opening.play,
        ended_because=_ended_because(match),
        imported=record.imported,
    )


def decision_of(match: Match, side: Side) -> Decision[Any] | None:
    opened = match.decisions[side]
    if opened is None:
        return None
    choices = match.choices(side, opened.kind)
    own, hint, game = _OWN_HINTS.get(opened.kind), match.rules.hint, match.game
    offers = [
        replace(action, decision=opened.decision, hint=own or hint(game, side, action))
        for action in choices.actions
    ]
    return Decision(
        opened.decision, opened.kind, opened.deadline, tuple(offers), choices.exhaustive, opened.cause
    )


def _delegation(made: DecisionsDelegated | None) -> Delegation | None:
    if made and (made.kinds or made.pause):
        return Delegation(made.ai, made.kinds, made.pause, made.handed_over)
    return None


def _ended_because(match: Match) -> str | None:
    if match.set_aside:
        return match.set_aside.in_words
    return "The round's time ran out, so the stand-in played the rest." if match.played_out else None


def _waiting_for(match: Match) -> tuple[Side, ...]:
    if match.status is Status.WAITING and has_vacancy(match.seats):
        return tuple(side for side in SIDES if match.seats[side].vacant)
    return tuple(side for side in SIDES if match.decisions[side])
