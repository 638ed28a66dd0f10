"""How a match stands, in lines of text and with every secret shown."""

from collections.abc import Iterable, Iterator
from typing import Any

from touchline.api.cli.terminal import as_json
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS, zone_name
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.five_a_side.pack.cards import POSITIONS
from touchline.domain.five_a_side.reporting.view import FiveASideView
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.interface.commentary import Commentator
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.text import counted


def position(state: Any, names: Commentator) -> Iterator[str]:
    match state:
        case FiveASideView():
            yield from _five_a_side(state, names)
            yield from _shoot_out(state.shoot_out, names)
        case ElevenASideView():
            yield from _eleven_a_side(state, names)
            yield from _shoot_out(state.shoot_out, names)
        case _:
            yield as_json(state)


def _five_a_side(state: FiveASideView, names: Commentator) -> Iterator[str]:
    players = names.players
    for side in SIDES:
        team = state.teams[side]
        lineup = {place: player for place in POSITIONS if (player := (team.lineup or {}).get(place))}
        reserves = (player.name for player in state.available(side) if player.id not in lineup.values())
        yield f"{names.sides()[side]} ({side})"
        yield from _row("tactic", [team.tactic] if team.tactic else [])
        yield from _row("line-up", (f"{place} {players[player]}" for place, player in lineup.items()))
        yield from _row("bench" if lineup else "squad", reserves)
        yield from _row("boosts", team.hand or ())
        yield from _row("to come", [counted(team.attacks_left, "attack")] if team.attacks_left else [])
    yield from _row("pool", (player.name for player in state.pool), indent=0)
    yield from _discipline(state.booked, state.sent_off, names)
    if attack := state.attack:
        facing = " against ".join(players[player] for player in (attack.attacker, attack.defender) if player)
        yield from _row("attack", filter(None, [names.sides()[attack.side], facing]), indent=0)


def _eleven_a_side(state: ElevenASideView, names: Commentator) -> Iterator[str]:
    for side in SIDES:
        team = state.teams[side]
        slots = zip(SLOT_KEYS, team.lineup, strict=True)
        yield f"{team.name} ({side})"
        yield from _row("formation", [team.formation])
        yield from _row("line-up", (f"{slot} {card.name}" for slot, card in slots if card))
        yield from _row("bench", (card.name for card in team.bench))
        yield from _row("gone off", (card.name for card in team.gone))
        yield from _row("orders", (order.type_name() for order in state.orders[side] or ()))
    yield from _discipline(state.conduct.booked, state.conduct.sent_off, names)
    if ball := state.ball:
        holder = [state.teams[ball.side].name, *([names.players[ball.player]] if ball.player else [])]
        yield from _row("ball", [*holder, zone_name(ball.zone), ball.lane], indent=0)


def _shoot_out(shoot_out: ShootOut | None, names: Commentator) -> Iterator[str]:
    kicks = (f"{names.players[kick.player]} {kick.result}" for kick in (shoot_out.kicks if shoot_out else ()))
    yield from _row("penalties", kicks, indent=0)


def _discipline(booked: Iterable[str], sent_off: Iterable[str], names: Commentator) -> Iterator[str]:
    yield from _row("booked", (names.players[player] for player in booked), indent=0)
    yield from _row("sent off", (names.players[player] for player in sent_off), indent=0)


def _row(label: str, items: Iterable[str], indent: int = 2) -> Iterator[str]:
    """A labelled line of items, or no line if there are none."""
    if listed := ", ".join(items):
        yield f"{' ' * indent + label:<13}{listed}"
