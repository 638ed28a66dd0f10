"""The host's acts in the store, and what they add up to."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from touchline.domain.match.rules.record import MatchRecord
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Load
from touchline.service.refusals import Damaged

_UNTIL_MENDED = "It says what the host has hidden, so until it is mended everything counts as hidden."


class Act(StrEnum):
    RESET_TOKEN = "reset-token"
    RENAME = "rename"
    BAN = "ban"
    UNBAN = "unban"
    HIDE = "hide"
    UNHIDE = "unhide"
    ANNUL = "annul"
    ROTATE_KEY = "rotate-key"
    REVOKE_KEY = "revoke-key"


class HostActed(Struct, frozen=True, omit_defaults=True):
    """`subject` is the id of an account, a match, a competition or a signing key.

    A rematch is hidden `along_with` the match or competition whose names it has copied.
    """

    act: Act
    subject: str
    reason: str
    time: datetime
    along_with: str | None = None


class Moderation(Struct, frozen=True):
    """By id: the act that has `hidden` a match or competition, and when an account was first `renamed`."""

    hidden: Mapping[str, HostActed] = {}
    renamed: Mapping[str, datetime] = {}

    def times_hidden(self, ids: Iterable[str | None]) -> list[datetime]:
        return [self.hidden[id].time for id in ids if id and id in self.hidden]


_UNMODERATED = Moderation()


def _evolve(moderation: Moderation | None, event: HostActed) -> Moderation:
    moderation = moderation or _UNMODERATED
    hidden, renamed, subject = moderation.hidden, moderation.renamed, event.subject
    match event.act:
        case Act.HIDE:
            return Moderation({**hidden, subject: event}, renamed)
        case Act.UNHIDE:
            return Moderation({id: act for id, act in hidden.items() if id != subject}, renamed)
        case Act.RENAME:
            return Moderation(hidden, {subject: event.time, **renamed})
    return moderation


HOST = StreamKind("host", [HostActed], _evolve, often_empty=True)
ACTS = "acts"
"""The id of the host's one stream."""


async def moderation_in(load: Load) -> Moderation:
    """Raises Damaged, since to go on without the host's acts would show what they hid."""
    try:
        return await load(HOST, ACTS) or _UNMODERATED
    except Damaged as damage:
        raise Damaged(damage.stream, damage.reason, _UNTIL_MENDED) from None


def hidden_with(record: MatchRecord) -> tuple[str | None, ...]:
    """The ids whose hiding masks a match: its own, its competition's, and for a fork its ancestors'."""
    return record.id, record.match.created.competition, *record.match.ancestors
