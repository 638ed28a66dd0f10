"""Whether a person's command fits the moment. Whether it keeps the game's rules is the game's to say."""

from datetime import datetime

from msgspec.structs import replace

from touchline.domain.match.model.commands import (
    COMMANDS,
    CONTINUE,
    ENTROPY,
    AddEntropy,
    Command,
    Continue,
    Delegate,
    Resign,
)
from touchline.domain.match.model.events import SeatTaken
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.model.terms import SeatKind, Status
from touchline.domain.match.rules.opening import check_ai, checked_seat
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import AgainstTheRules, NotNow

ORDER_LIMIT = 500
"""Orders and delegations a side may send in one match. Without a limit its log could grow for ever."""

HAND_IN_LIMIT = 1_000
"""The same, for all that a side hands in before a kick-off."""

_OWN_ANSWERS: dict[str, tuple[type[Command], ...]] = {ENTROPY: (AddEntropy,), CONTINUE: (Continue,)}


def check_in_play(match: Match) -> None:
    if match.result:
        raise NotNow("match_over", "The match is over. Start another, or fork this one.")


def check_joining(match: Match, taken: SeatTaken, now: datetime) -> None:
    check_in_play(match)
    seat, starts_by = match.seats[taken.side], match.opening.starts_by or match.kick_off
    if not seat.vacant:
        raise NotNow("seat_taken", f"The {taken.side} seat is taken.")
    if starts_by and now >= starts_by:
        raise NotNow("match_over", "The match had to start sooner, and is called off.")
    if seat.challenged not in (None, taken.manager):
        raise AgainstTheRules("not_challenged", f"The {taken.side} seat is kept for another account.")
    if taken.team is not None:
        checked_seat(match.rules, match.pack, replace(seat, team=taken.team))
        if seat.team or match.ancestors:
            raise AgainstTheRules(
                "team_is_set", f"The {taken.side} seat's team is already set. Leave `team` out."
            )


def check_command(match: Match, side: Side, command: Command) -> None:
    check_in_play(match)
    if not isinstance(command, (match.rules.commands, COMMANDS)):
        raise AgainstTheRules("wrong_game", f"{match.rules.id} has no command `{command.type_name()}`.")
    decision = match.decisions[side]
    if command.decision is not None and (decision is None or command.decision != decision.decision):
        now_open = f"Your open decision is {decision.decision}" if decision else "You have no open decision"
        raise NotNow("stale_decision", f"Decision {command.decision} is not open for you. {now_open}.")
    if isinstance(command, Resign):
        return
    if match.awaits_kick_off:
        _check_before_kick_off(match, side, command)
    elif match.status is Status.WAITING:
        _check_in_advance(match, side, command)
    elif isinstance(command, (Delegate, *match.rules.orders)):
        _check_order(match, side, command)
    else:
        _check_answer(match, side, command)


def _check_before_kick_off(match: Match, side: Side, command: Command) -> None:
    allowed: tuple[type[Command], ...] = (Delegate, *match.rules.in_advance)
    if match.owes_entropy(side):
        allowed += (AddEntropy,)
    if not isinstance(command, allowed):
        names = ", ".join(f"`{kind.type_name()}`" for kind in allowed)
        cause = f"The match kicks off at {match.kick_off:%Y-%m-%d %H:%M:%S} UTC."
        raise NotNow("not_started", f"{cause} Until then your seat can hand in only: {names}.")
    if match.orders_sent[side] + command.weight > HAND_IN_LIMIT:
        detail = (
            f"A side may hand in {HAND_IN_LIMIT:,} times before kick-off. What you handed in last stands."
        )
        raise AgainstTheRules("too_many_orders", detail)
    if isinstance(command, Delegate):
        _check_delegation(match, command)


def check_awaits_kick_off(match: Match) -> None:
    check_in_play(match)
    if not match.awaits_kick_off:
        raise NotNow("already_started", "The match has kicked off.")


def check_carry_over(match: Match, side: Side, command: Command) -> None:
    check_awaits_kick_off(match)
    is_entrant = match.opening.competition and match.seats[side].kind is SeatKind.PERSON
    if not (is_entrant and isinstance(command, match.rules.in_advance)):
        raise AgainstTheRules("not_carried_over", "Only what an entrant can hand in is carried over.")


def _check_in_advance(match: Match, side: Side, command: Command) -> None:
    rules = match.rules
    if not isinstance(command, allowed := (Delegate, *rules.in_advance)):
        names = ", ".join(f"`{kind.type_name()}`" for kind in allowed)
        cause = f"Nothing is dealt or played until then, so a {rules.id} seat can hand in only: {names}."
        raise NotNow("not_started", f"The match starts once both seats are taken. {cause}")
    if isinstance(command, (Delegate, *rules.orders)):
        _check_order(match, side, command)
    elif not any(
        p.side is side and type(command) in rules.answers[p.kind] for p in rules.prompts(match.game)
    ):
        raise NotNow("already_handed_in", f"Your side's `{command.type_name()}` is in, and it is final.")


def _check_answer(match: Match, side: Side, command: Command) -> None:
    decision = match.decisions[side]
    if decision is None:
        raise NotNow("not_your_turn", f"The match waits for the {side.opponent} side, not for you.")
    answers = _OWN_ANSWERS.get(decision.kind) or match.rules.answers[decision.kind]
    if not isinstance(command, answers):
        names = " or ".join(f"`{answer.type_name()}`" for answer in answers)
        raise NotNow("wrong_decision", f"Your open decision is `{decision.kind}`. Answer it with {names}.")


def _check_order(match: Match, side: Side, command: Command) -> None:
    owing = [s for s in SIDES if (decision := match.decisions[s]) and decision.kind == ENTROPY]
    if side in owing or (owing and not isinstance(command, Delegate)):
        raise NotNow("entropy_first", "Entropy comes first: wait until `add_entropy` has been answered.")
    if match.orders_sent[side] + command.weight > ORDER_LIMIT:
        detail = f"A side may send {ORDER_LIMIT} orders and delegations in a match, and you have."
        raise AgainstTheRules("too_many_orders", detail)
    if isinstance(command, Delegate):
        _check_delegation(match, command)


def _check_delegation(match: Match, command: Delegate) -> None:
    if command.ai is not None:
        check_ai(match.rules, match.pack, command.ai)
    kinds = match.rules.delegable
    for kind in command.kinds or ():
        if kind not in kinds:
            detail = f"{kind!r} is not a kind of decision to delegate. Choose from: {', '.join(kinds)}."
            raise AgainstTheRules("unknown_decision_kind", detail)
