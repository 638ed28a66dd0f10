"""Checks what a caller asks of a new match, and writes it down as the opening event."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.choices import advice_on
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.events import MatchCreated
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Clock, Options, PlayMode, Seat, Visibility
from touchline.domain.refusals import AgainstTheRules, Malformed


class Setup(Struct, frozen=True):
    """The seats, seed and terms of a new match or a fork. `seeded` says that the caller chose the seed."""

    seats: Pair[Seat]
    seed: str
    seeded: bool = False
    visibility: Visibility = Visibility.PUBLIC
    clock: Clock | None = None
    entropy: bool = False
    starts_by: datetime | None = None
    competition: str | None = None
    ends_by: datetime | None = None
    kick_off: datetime | None = None
    play: PlayMode = PlayMode.LIVE

    def opening_fields(self, rules: Rules, pack: Pack) -> dict[str, Any]:
        seats = self.seats.map(lambda seat: checked_seat(rules, pack, seat))
        return msgspec.structs.asdict(self) | {"seats": seats, "commitment": commitment_to(self.seed)}


def creation(rules: Rules, pack: Pack, setup: Setup, options: Options | None = None) -> MatchCreated:
    check_pack(rules, pack)
    check_play(rules, setup.play, scheduled=setup.kick_off is not None)
    if setup.kick_off and setup.starts_by:
        detail = "A match with a `kick_off` is called off if a seat is empty then. Leave `starts_by` out."
        raise AgainstTheRules("two_start_times", detail)
    usual = usual_options(rules, setup.seats)
    return MatchCreated(
        ruleset=rules.id,
        rules_version=rules.version,
        pack=pack.id,
        pack_name=built_in_name(rules, pack.id),
        options=all_options(rules, usual | (options or {})),
        **setup.opening_fields(rules, pack),
    )


def built_in_name(rules: Rules, pack_id: str) -> str | None:
    return next((name for name, pack in rules.every_pack() if pack.id == pack_id), None)


def check_pack(rules: Rules, pack: Pack) -> None:
    if (found := pack.content.tag()) != (wanted := rules.pack_type.tag()):
        raise AgainstTheRules("wrong_pack", f"That pack is for {found}, not for {wanted}.")


def check_play(rules: Rules, play: PlayMode, *, scheduled: bool) -> None:
    if play is PlayMode.BY_MAIL and not rules.in_advance:
        detail = f"{rules.name} cannot be played by mail, because it has nothing to hand in before kick-off."
        raise AgainstTheRules("not_by_mail", detail)
    if play is PlayMode.BY_MAIL and not scheduled:
        detail = "Play by mail needs a time: a `kick_off` for a match, or a `schedule` for a competition."
        raise AgainstTheRules("kick_off_needed", detail)


def check_to_come(kick_off: datetime, now: datetime) -> None:
    if kick_off <= now:
        detail = f"A kick-off must be in the future, and {kick_off:%Y-%m-%d %H:%M:%S} UTC has passed."
        raise AgainstTheRules("kick_off_passed", detail)


def check_ai(rules: Rules, pack: Pack, ai: str) -> None:
    managers = rules.managers(pack.content)
    if ai not in managers:
        detail = f"{rules.id} has no AI manager {ai!r}. Choose from: {', '.join(managers)}."
        raise AgainstTheRules("unknown_ai", detail)


def usual_options(rules: Rules, seats: Pair[Seat]) -> Options:
    """The defaults that depend on who plays."""
    return {} if seats.home.ai or seats.away.ai else rules.between_people


def all_options(rules: Rules, chosen: Options) -> Options:
    """Every option's value, written out so that a match does not depend on later defaults."""
    try:
        options: Options = msgspec.to_builtins(msgspec.convert(chosen, rules.options_type))
    except msgspec.ValidationError as error:
        names = ", ".join(rules.options_type.__struct_fields__)
        advice = advice_on(error, rules.options_type)
        raise Malformed(
            "invalid_options", f"In `options`: {error}.{advice} {rules.id} has: {names}."
        ) from None
    return options


def checked_seat(rules: Rules, pack: Pack, seat: Seat) -> Seat:
    teams = rules.teams(pack.content)
    if seat.team is not None and seat.team not in teams:
        advice = f"Choose from: {', '.join(teams)}." if teams else f"A {rules.id} seat names no team."
        raise AgainstTheRules("unknown_team", f"There is no team {seat.team!r}. {advice}")
    if seat.unavailable and not teams:
        raise AgainstTheRules("no_squad", f"A {rules.id} seat has no team, so nobody can be `unavailable`.")
    if seat.ai is None:
        return seat
    check_ai(rules, pack, seat.ai)
    return replace(seat, name=seat.name or rules.managers(pack.content)[seat.ai].name)
