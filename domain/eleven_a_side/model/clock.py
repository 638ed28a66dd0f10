"""The match clock."""

from msgspec import Struct

_MINUTES = {1: 45, 2: 45, 3: 15, 4: 15}
_MINUTES_BEFORE = {1: 0, 2: 45, 3: 90, 4: 105}


class MatchClock(Struct, frozen=True):
    """The seconds played in this half, its delays so far, and its added minutes once they are shown.

    The halves of extra time are 3 and 4.
    """

    half: int = 1
    seconds: int = 0
    delays: int = 0
    added_minutes: int | None = None

    @property
    def minute(self) -> int:
        """The minute of the match that is being played, from 1. Added time counts as the half's last."""
        played, length = self.seconds // 60, _MINUTES[self.half]
        return _MINUTES_BEFORE[self.half] + (played + 1 if played < length else length)

    @property
    def length(self) -> int:
        """The seconds in this half, before any are added."""
        return 60 * _MINUTES[self.half]

    @property
    def minutes_left(self) -> int:
        """Whole minutes to the end of this half, with its added minutes once they are shown."""
        return max(0, _MINUTES[self.half] + (self.added_minutes or 0) - self.seconds // 60)

    def has_run_out(self) -> bool:
        """Whether it is time to show the added minutes or, once they are shown, to blow the whistle."""
        return self.seconds >= 60 * (_MINUTES[self.half] + (self.added_minutes or 0))

    def in_last(self, minutes: int) -> bool:
        return self.half in (2, 4) and self.seconds >= 60 * (_MINUTES[self.half] - minutes)

    def after(self, seconds: int) -> "MatchClock":
        return MatchClock(self.half, self.seconds + seconds, self.delays, self.added_minutes)

    def delayed(self) -> "MatchClock":
        """A goal, a card, a substitution or an injury, for which time will be added."""
        return MatchClock(self.half, self.seconds, self.delays + 1, self.added_minutes)

    def __str__(self) -> str:
        beyond = self.seconds - 60 * _MINUTES[self.half]
        return f"{self.minute}'" if beyond < 0 else f"{self.minute}+{beyond // 60 + 1}'"
