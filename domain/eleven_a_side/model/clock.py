"""The match clock."""

from msgspec import Struct

HALF_MINUTES = 45
HALF_SECONDS = HALF_MINUTES * 60


class MatchClock(Struct, frozen=True):
    """The seconds played in this half, its delays so far, and its added minutes once they are shown."""

    half: int = 1
    seconds: int = 0
    delays: int = 0
    added_minutes: int | None = None

    @property
    def minute(self) -> int:
        """The minute of the match that is being played, from 1. Added time counts as the half's last."""
        of_the_half = self.seconds // 60 + 1 if self.seconds < HALF_SECONDS else HALF_MINUTES
        return (self.half - 1) * HALF_MINUTES + of_the_half

    @property
    def minutes_left(self) -> int:
        """Whole minutes to the end of this half, with its added minutes once they are shown."""
        return max(0, HALF_MINUTES + (self.added_minutes or 0) - self.seconds // 60)

    @property
    def run_out(self) -> bool:
        """Whether it is time to show the added minutes or, once they are shown, to blow the whistle."""
        return self.seconds >= HALF_SECONDS + 60 * (self.added_minutes or 0)

    def in_last(self, minutes: int) -> bool:
        return self.half == 2 and self.seconds >= HALF_SECONDS - 60 * minutes

    def after(self, seconds: int) -> "MatchClock":
        return MatchClock(self.half, self.seconds + seconds, self.delays, self.added_minutes)

    def delayed(self) -> "MatchClock":
        """A goal, a card, a substitution or an injury, for which time will be added."""
        return MatchClock(self.half, self.seconds, self.delays + 1, self.added_minutes)

    def __str__(self) -> str:
        beyond = self.seconds - HALF_SECONDS
        return f"{self.minute}'" if beyond < 0 else f"{self.minute}+{beyond // 60 + 1}'"
