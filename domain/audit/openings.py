"""What a server checks before it opens a match or a fork, checked again on a log that may be forged."""

import re
from datetime import datetime, timedelta
from hashlib import sha256
from typing import TypeGuard

from msgspec import UNSET

from touchline.domain.audit.upcasting import Document
from touchline.domain.audit.verdict import Check, CheckFailed
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.events import Opening
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import LAST_YEAR, Seat, SeatKind
from touchline.domain.match.model.text import NAME_RULE, is_id, is_name
from touchline.domain.match.rules.opening import Setup, check_play
from touchline.domain.packs.vetting import PackRefused, vetted
from touchline.domain.refusals import AgainstTheRules

_LONGEST_SEASON = 100
"""In years. A competition's last round is no further from its first."""


def is_seed(text: str | None) -> TypeGuard[str]:
    return re.fullmatch("[0-9a-f]{64}", text or "") is not None


def check_commitment(seq: int, seed: str | None, commitment: str) -> None:
    if not is_seed(seed):
        raise CheckFailed(seq, Check.COMMITMENT, "The seed is not revealed.", "64 hexadecimal digits", seed)
    if (found := commitment_to(seed)) != commitment:
        detail = "The seed is not the one that was committed to: its hash is another."
        raise CheckFailed(seq, Check.COMMITMENT, detail, commitment, found)


def checked_pack(rules: Rules, id: str, written: Document) -> Pack:
    """An export's pack, unless it has flaws, which could stall or crash the rules."""
    document = canonical(written)
    if (found := sha256(document).hexdigest()) != id:
        detail = "The pack in the header is not the one that the match was created with: its hash is another."
        raise CheckFailed(1, Check.PACK, detail, id, found)
    if built_in := next((pack for _, pack in rules.every_pack() if pack.id == found), None):
        return built_in
    try:
        return Pack.of(vetted(written, {rules.id: rules}).content, document)
    except PackRefused as refusal:
        detail = "No server would accept this pack."
        raise CheckFailed(1, Check.PACK, detail, "a pack without flaws", str(refusal.flaws[0])) from None


def check_opening(seq: int, rules: Rules, pack: Pack, opening: Opening) -> None:
    """Checks the seats and terms that start a match or a fork. Raises CheckFailed or a Refusal."""
    check_commitment(seq, opening.seed, opening.commitment)
    for side in SIDES:
        check_seat(opening.seats[side])
    check_play(rules, opening.play, scheduled=opening.kick_off is not None)
    if opening.kick_off:
        check_times(opening.kick_off, opening.ends_by)
    Setup(opening.seats, known(opening.seed)).opening_fields(rules, pack)


def check_times(*times: datetime | None) -> None:
    for time in filter(None, times):
        if time.utcoffset() != timedelta(0) or not 1970 <= time.year <= LAST_YEAR + _LONGEST_SEASON:
            raise AgainstTheRules("invalid_time", f"No server would set the time {time.isoformat()}.")


def check_seat(seat: Seat) -> None:
    if (seat.ai is not None) != (seat.kind is SeatKind.AI):
        raise AgainstTheRules("invalid_seat", "A seat names an AI if, and only if, its kind is `ai`.")
    if (seat.name is None) != seat.vacant or not (seat.name is None or is_name(seat.name)):
        raise AgainstTheRules("invalid_seat", f"A seat has a name once it is taken, of {NAME_RULE}.")
    if seat.manager is not None and not (
        seat.kind in (SeatKind.PERSON, SeatKind.INVITE) and is_id(seat.manager)
    ):
        raise AgainstTheRules("invalid_seat", "A seat's `manager` is the id of a person's account.")
    if seat.handle is not UNSET:
        raise AgainstTheRules("invalid_seat", "A log holds no handles.")
