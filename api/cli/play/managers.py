"""Who has each seat, and what is at stake."""

from touchline.api.cli.play.screen import Screen
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.service.matches.views import View

AT_STAKE = (
    "This match is rated. If an AI takes over a tenth of your decisions, you can lose rating but not gain."
)


def show_managers(screen: Screen, match: View) -> None:
    """Lists who plays. Each one's mark has a column before the name, where no name can imitate it."""
    rows = [
        (
            side.title(),
            _mark(match.seats[side]),
            "you" if side is match.you else "",
            match.seats[side].name or "",
        )
        for side in SIDES
    ]
    screen.table("", ("", "", "", ""), rows)
    screen.say("Rated.\n" if match.rated else f"Not rated. {match.unrated_because or ''}\n", "dim")


def _mark(seat: Seat) -> str:
    if seat.ai:
        return "AI"
    if seat.handle:
        return f"@{seat.handle}"
    return "guest" if seat.kind is SeatKind.PERSON else "vacant"
