"""The coach's orders: his shape, his bench and his marking."""

from itertools import product

from touchline.domain.eleven_a_side.managers.coach.mood import Mood, mood_of
from touchline.domain.eleven_a_side.model.commands import (
    ChangeFormation,
    Marking,
    Order,
    SetMarking,
    Substitute,
)
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.pack.charts import faces
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack, Formation
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.match.interface.managers import Allowed
from touchline.domain.match.model.sides import Side

_CHANGES_FROM_MINUTES = (62, 70, 76, 83, 100)
"""When he makes each substitution, the last in extra time. He keeps any further one for an injury."""

_RESHAPE_FROM_MINUTE = 75

_TIREDNESS_IN_A_D = 50
"""One outfielder this tired costs the defence about a face on every shot, as one d rating does."""
_QUALITY_IN_A_D = 5


class Dugout:
    def __init__(self, pack: ElevenASidePack) -> None:
        self._pack = pack
        by_caution = sorted(pack.formations, key=lambda name: (pack.formations[name].shot_penalty, name))
        self._shapes = {Mood.CHASING: by_caution[0], Mood.PROTECTING: by_caution[-1]}
        self._usual = {club.id: club.formation for club in pack.teams}

    def order(self, side: Side, view: ElevenASideView, allowed: Allowed) -> Order | None:
        team, minute = view.teams[side], view.clock.minute
        if minute < _CHANGES_FROM_MINUTES[0] and not team.marking:
            return None
        mood = mood_of(side, view)
        due = _CHANGES_FROM_MINUTES[: view.substitutes_allowed][team.substitutions :]
        if due and minute >= due[0] and (change := _substitution(team, mood, view.conduct.booked, allowed)):
            return change
        if minute >= _RESHAPE_FROM_MINUTE:
            shape = self._shapes.get(mood, self._usual[team.id])
            if shape != team.formation and allowed(ChangeFormation(shape)):
                return ChangeFormation(shape)
        wants_marking = mood is Mood.PROTECTING and self._pack.numbers.markers > 0
        if wants_marking != bool(team.marking):
            order = SetMarking((self._job(team, view.teams[side.opponent]),) if wants_marking else ())
            return order if allowed(order) else None
        return None

    def _job(self, team: Team, opponents: Team) -> Marking:
        """Their best finisher is marked by whoever sees least of the ball, since a marker often loses it."""
        formation = self._pack.formations[team.formation]
        marker = min(team.outfielders(), key=lambda card: _touches(formation, team.slot_of(card.id)))
        return Marking(marker.id, max(opponents.outfielders(), key=_finishing).id)


def _substitution(team: Team, mood: Mood, booked: tuple[str, ...], allowed: Allowed) -> Substitute | None:
    """To protect a lead, the change that most stiffens the defence. Otherwise like for like.

    Tired legs count against a player either way.
    """
    started = [card for card in team.outfielders() if card.id not in team.came_on]
    bench = [card for card in team.bench if card.position is not Role.KEEPER]
    worn = {card.id: team.tiredness.get(card.id, 0) / _TIREDNESS_IN_A_D for card in started}
    changes = [(off, on) for off, on in product(started, bench) if allowed(Substitute(off.id, on.id))]
    if mood is Mood.PROTECTING:

        def stiffening(change: tuple[Footballer, Footballer]) -> float:
            off, on = change
            return on.defence - off.defence + worn[off.id]

        best = max(changes, key=stiffening, default=None)
    else:

        def merit(change: tuple[Footballer, Footballer]) -> tuple[bool, bool, float]:
            off, on = change
            attacking = mood is Mood.CHASING and on.position is not Role.DEFENDER
            return off.id in booked, attacking, _quality(on) - _quality(off) + _QUALITY_IN_A_D * worn[off.id]

        alike = [(off, on) for off, on in changes if on.position is off.position]
        best = max(alike, key=merit, default=None)
    return Substitute(best[0].id, best[1].id) if best else None


def _quality(card: Footballer) -> int:
    return card.short_1 + card.in_goal + _QUALITY_IN_A_D * card.defence + 7 * card.super_sub


def _finishing(card: Footballer) -> int:
    return card.on_target * card.in_goal


def _touches(formation: Formation, slot: int | None) -> int:
    return sum(
        faces(row) * (area.zones[1] - area.zones[0] + 1)
        for area in formation.ball.areas
        for row in area.rows
        if row.slot == slot
    )
