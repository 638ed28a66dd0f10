"""What matters for a five-a-side decision, in a line or two of a briefing."""

from collections.abc import Iterator

from touchline.domain.five_a_side.model import commands
from touchline.domain.five_a_side.pack.cards import Player
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.view import FiveASideView
from touchline.domain.match.model.sides import Side


def situation(deck: Deck, view: FiveASideView, side: Side, kind: str) -> Iterator[str]:
    own, rival = view.teams[side], view.teams[side.opponent]
    if kind in (commands.DRAFT, commands.LINEUP):
        squad = ", ".join(map(_player, view.available(side))) or "nobody yet"
        yield f"Your squad (skill/tackling/shooting): {squad}."
    elif kind == commands.TACTIC:
        specialists = {
            t.name: sum(t.id in p.tactics for p in view.available(side.opponent)) for t in deck.tactics
        }
        yield f"Their specialists: {', '.join(f'{name} {count}' for name, count in specialists.items())}."
    elif view.attack:
        whose = "Your" if view.attack.side is side else "Their"
        hand = ", ".join(deck.boost[card].name for card in own.hand or ()) or "none"
        yield f"{whose} attack. Left in this half: {own.attacks_left} yours, {rival.attacks_left} theirs."
        yield f"Your boosts: {hand}. They hold {rival.boosts_held}."


def _player(player: Player) -> str:
    ratings = (
        f"keeper {player.saving}" if player.keeper else f"{player.skill}/{player.tackling}/{player.shooting}"
    )
    return f"{player.name} {ratings}"
