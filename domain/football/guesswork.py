"""The secrets that both games have, and how they come out."""

from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.football.events import (
    KickingOrderNamed,
    LineUpSelected,
    LineUpsRevealed,
    ShootOutKickTaken,
    TacticChosen,
    TacticsRevealed,
)
from touchline.domain.match.model.events import Event


def with_revelations(seen: Sequence[Event]) -> list[Event]:
    """Fills in each tactic and line-up from the event that made it public, if one has."""
    events, tactics, lineups = [], None, None
    for event in reversed(seen):
        if isinstance(event, TacticsRevealed):
            tactics = event.tactics
        elif isinstance(event, LineUpsRevealed):
            lineups = event.lineups
        elif tactics and isinstance(event, TacticChosen):
            event = replace(event, tactic=tactics[event.side])
        elif lineups and isinstance(event, LineUpSelected):
            event = replace(event, lineup=lineups[event.side])
        events.append(event)
    return events[::-1]


def kicking_order(hidden: KickingOrderNamed, likely: Sequence[str], seen: Sequence[Event]) -> Event:
    """Those who have been seen to kick, and then the rest of a likely order."""
    kicked = (e.player for e in seen if isinstance(e, ShootOutKickTaken) and e.side is hidden.side)
    return replace(hidden, players=tuple(dict.fromkeys((*kicked, *likely)))[: len(likely)])
