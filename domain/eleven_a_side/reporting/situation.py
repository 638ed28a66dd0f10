"""What matters for an eleven-a-side decision, in a line or two of a briefing."""

from collections.abc import Iterator

from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import zone_name
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.match.model.commands import CONTINUE
from touchline.domain.match.model.sides import Side


def situation(pack: ElevenASidePack, view: ElevenASideView, side: Side, kind: str) -> Iterator[str]:
    """At a pause it tells what a manager needs for giving orders, and otherwise where the ball is."""
    own, rival = view.teams[side], view.teams[side.opponent]
    if kind == commands.TEAM_SHEET:
        yield f"You manage {own.name}, against {rival.name}."
    elif kind == CONTINUE:
        left = view.substitutes_allowed - own.substitutions
        yield f"You play {own.formation}, and they play {rival.formation}. Substitutes left: {left}."
        if tired := [
            f"{card.name} {points}" for card in own.playing() if (points := own.tiredness.get(card.id))
        ]:
            yield f"Tired: {', '.join(tired)}."
        if booked := [card.name for card in own.playing() if card.id in view.conduct.booked]:
            yield f"Booked: {', '.join(booked)}."
    elif ball := view.ball:
        whose = "Your" if ball.side is side else "Their"
        yield f"{whose} ball, in {zone_name(ball.zone)} as that side counts the zones, {ball.lane}."
