"""How large a match may grow, so that any server can verify its export.

No check of a pack can promise that, since dice and managers also decide how long a match is. So the bytes
are counted as they are written: a match in play leaves room for an ending, and an ending always fits.
"""

from touchline.domain.match.model.events import By, CommandAccepted, Event
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.refusals import AgainstTheRules

EXPORT_LIMIT = 16 * 2**20

ENDING = 2048
"""Bytes enough for a resignation, a forfeit or an abandonment, which is three short events at most."""

COMMAND_LIMIT = 4096
"""Twice the longest command that means anything. Padded ones would let a player fill his rival's match."""

_HEADER = 1024
"""Bytes enough for an export's first line, but for its pack."""


class TooLong(AgainstTheRules):
    def __init__(self) -> None:
        limit = f"the match's export past {EXPORT_LIMIT // 2**20} MB, the most that a server verifies"
        causes = "The pack's plays take too little time, or a line of forks has piled up too many events"
        advice = "Use a slower pack or fork earlier. A match in play can still be resigned."
        super().__init__("match_too_long", f"Playing this would take {limit}. {causes}. {advice}")


def header_size(pack: Pack) -> int:
    return _HEADER + len(pack.document)


def check_command_size(event: Event, size: int) -> None:
    if size <= COMMAND_LIMIT or not (isinstance(event, CommandAccepted) and event.by is By.PERSON):
        return
    if size > (limit := COMMAND_LIMIT * known(event.command).weight):
        detail = f"A command may take {limit:,} bytes of the log, and this would take {size:,}."
        raise AgainstTheRules("command_too_long", f"{detail} Leave out what it repeats.")


def has_room(size: int) -> bool:
    """Whether a match of this size could still be ended."""
    return size + ENDING <= EXPORT_LIMIT


def fits(size: int, added: int, *, finishing: bool) -> bool:
    """Whether a match has room for more. An ending fits even one that release 1 let grow past the limit."""
    return has_room(size + added) or (finishing and added <= ENDING)
