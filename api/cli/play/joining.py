"""Getting into a match that exists: back to one's own seat, or into a vacant one."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl

import click
from msgspec import Struct

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.play.bookmark import Bookmark
from touchline.api.cli.play.remote import HeldSeat, Remote
from touchline.domain.match.model.sides import SIDES, Side
from touchline.domain.match.model.terms import SeatKind
from touchline.service.matches.views import View

_ID_OR_LINK = re.compile(r"(?:.*#/matches/)?([\w-]{1,64})(?:\?(.*))?", re.ASCII)


class JoinRequest(Struct, frozen=True):
    """A match, and what the player has said of the seat that he wants in it."""

    match: str
    side: Side | None = None
    invite: str | None = None


def wanted_match(ctx: click.Context, param: click.Parameter, text: str | None) -> JoinRequest | None:
    """Reads a match's id or link. The link's host is ignored, so that a token cannot be sent there."""
    if text is None:
        return None
    if not (found := _ID_OR_LINK.fullmatch(text.strip())):
        raise click.BadParameter("give a match's id, or its link from the page.")
    query = dict(parse_qsl(found[2] or ""))
    return JoinRequest(
        found[1], Side(query["side"]) if query.get("side") in SIDES else None, query.get("invite")
    )


def own_place(
    remote: Remote, match: View, wanted: JoinRequest, token: str | None, bookmark: Callable[[str], Bookmark]
) -> HeldSeat | None:
    """The seat that the token opens, or else one that was taken here as a guest."""
    sides = [wanted.side] if wanted.side else SIDES
    if match.you in sides:
        return HeldSeat(match.id, token)
    if token and not (match.you or match.imported):
        account = remote.account(token).id
        if held := [side for side in sides if match.seats[side].holder == account]:
            return HeldSeat(match.id, token, held[0])
    if wanted.invite and any(match.seats[side].vacant for side in sides):
        return None
    names = [seat_name(match.id, side) for side in sides] + ([] if wanted.side else [match.ruleset])
    places = (bookmark(name).read() for name in names)
    return next((place for place in places if place and place.match == match.id), None)


def seat_name(match: str, side: Side | None) -> str:
    """The name of a seat's bookmark. It has the side, since two guests may share a computer."""
    return f"{match}.{side}"


def vacant_side(remote: Remote, match: View, wanted: JoinRequest, token: str | None) -> Side:
    """The side to join. A seat that is kept for the player comes before one that is open to all."""
    vacant = [side for side in SIDES if match.seats[side].vacant and wanted.side in (None, side)]
    if match.result:
        raise UnusableInput(f"Match {match.id} {'was called off' if vacant else 'is over'}.")
    if not vacant:
        raise UnusableInput(f"Match {match.id} has no such seat free. If one is yours, give its --token.")
    account = remote.account(token).id if token else None

    def is_kept_for_him(side: Side) -> bool:
        seat = match.seats[side]
        if seat.challenged:
            return seat.challenged == account
        return seat.kind is SeatKind.INVITE and wanted.invite is not None

    open_sides = (side for side in vacant if match.seats[side].kind is SeatKind.OPEN)
    if fitting := [*filter(is_kept_for_him, vacant), *open_sides]:
        return fitting[0]
    seat = match.seats[vacant[0]]
    if seat.challenged:
        raise UnusableInput(f"The {vacant[0]} seat is kept for @{seat.handle}. Give that account's --token.")
    raise UnusableInput(f"The {vacant[0]} seat is by invitation. Give its code as --invite.")
