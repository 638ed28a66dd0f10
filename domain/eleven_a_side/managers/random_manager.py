"""A manager with no plan, who also gives the odd order."""

from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Inspiration,
    Marking,
    SetMarking,
    Substitute,
)
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.match.interface.managers import RandomManager
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import Side

_WHIM_EVERY = 19
"""He gives an order when the clock's seconds divide by this.

A die would do as well, but one that led to no order would have no command to be recorded with.
"""


class RandomElevenASide(RandomManager):
    description = (
        "Takes any legal action, each as likely as the next, and now and then gives any legal order."
    )

    def __init__(self, pack: ElevenASidePack) -> None:
        self._formations = sorted(pack.formations)
        self._markers = pack.numbers.markers

    def order(self, side: Side, view: ElevenASideView, dice: Dice) -> Command | None:
        if view.ball is None or view.clock.seconds % _WHIM_EVERY or view.orders[side]:
            return None
        match dice.roll(3):
            case 1 if changes := _substitutions(side, view):
                off, on = dice.pick(changes)
                return Substitute(off, on, dice.pick(tuple(Inspiration)))
            case 2:
                return self._marking(side, view, dice)
        return ChangeFormation(dice.pick(self._formations))

    def _marking(self, side: Side, view: ElevenASideView, dice: Dice) -> SetMarking:
        ours, theirs = ([card.id for card in view.teams[s].outfielders()] for s in (side, side.opponent))
        count = dice.roll(min(self._markers, len(ours), len(theirs)) + 1) - 1
        return SetMarking(tuple(map(Marking, dice.draw(ours, count), dice.draw(theirs, count))))


def _substitutions(side: Side, view: ElevenASideView) -> list[tuple[str, str]]:
    team = view.teams[side]
    if team.substitutions >= view.substitutes_allowed:
        return []
    return [
        (off.id, on.id)
        for slot, off in enumerate(team.lineup)
        for on in team.bench
        if off and (slot == IN_GOAL) == (on.position is Role.KEEPER)
    ]
