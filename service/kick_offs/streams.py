"""The reminders of a match's kick-off, in the store."""

from datetime import datetime

from msgspec import Struct

from touchline.service.kernel.streams import StreamKind


class ManagersReminded(Struct, frozen=True):
    """These `accounts` had not handed in for the `kick_off`, at the `time` for a reminder.

    The match's last event was then number `seq`.
    """

    seq: int
    time: datetime
    kick_off: datetime
    accounts: tuple[str, ...]


REMINDER = StreamKind[ManagersReminded, ManagersReminded](
    "reminder", [ManagersReminded], lambda _, reminded: reminded, cached=0
)
"""By the match's id."""
