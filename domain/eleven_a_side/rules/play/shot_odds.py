"""The two numbers that a shot must roll under, and its exact chance of a goal."""

from functools import lru_cache

from msgspec import Struct

from touchline.domain.eleven_a_side.model.events import ShotKind, ShotTerms
from touchline.domain.eleven_a_side.model.steps import ShotDue
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.charts import D6, Finish, ShotChart, faces
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import distance
from touchline.domain.eleven_a_side.rules.play.tiredness import shot_modifier

BY_BOX_RATING = frozenset({ShotKind.HEADER, ShotKind.SCRAMBLE})
UNMARKED = frozenset({ShotKind.PENALTY, ShotKind.SOLO_RUN})


class Aim(Struct, frozen=True):
    """All that is known of a shot before its dice."""

    chart: ShotChart
    terms: ShotTerms
    marker: Footballer | None

    @property
    def on_target(self) -> int:
        terms = self.terms
        return _within_d100(terms.on_target + terms.bonus + terms.zone + terms.tiredness + terms.defence)

    def in_goal(self, marking_roll: int | None) -> int:
        """The shot's In Goal number. A marker affects it on an even d6, and a failed trap applies last."""
        terms = self.terms
        number = terms.in_goal + terms.bonus + terms.zone + terms.tiredness + terms.keeper + terms.formation
        if self.marker and marking_roll and marking_roll % 2 == 0:
            number -= marking_roll + self.marker.defence
        return _within_d100((number * terms.percent + 50) // 100)

    @property
    def chance(self) -> int:
        """The chance of a goal in ten-thousandths, which is exact but for a marker's sixths."""
        return _chance(self)


@lru_cache(4096)
def _chance(aim: Aim) -> int:
    """The coach weighs a shot at every play in range, and the same few come up again and again."""
    on_target, usual, certain = aim.on_target, 0, 0
    for row in aim.chart.rows:
        if row.result is Finish.USUAL:
            usual += max(0, min(on_target, row.d100[1]) - row.d100[0] + 1)
        elif row.result is Finish.GOAL:
            certain += faces(row)
    in_goal = sum(map(aim.in_goal, D6)) / len(D6) if aim.marker else aim.in_goal(None)
    return round(usual * in_goal) + certain * 100


def take_aim(
    pack: ElevenASidePack, attack: Team, defence: Team, shooter: Footballer, zone: int, shot: ShotDue
) -> Aim:
    numbers, box = pack.numbers.shots, attack.ratings
    by_box_rating = shot.kind in BY_BOX_RATING
    legs = None if shot.kind in UNMARKED else pack.numbers.tiredness
    terms = ShotTerms(
        on_target=box.box_on_target if by_box_rating else shooter.on_target,
        in_goal=box.box_in_goal if by_box_rating else shooter.in_goal,
        bonus=shot.bonus,
        zone=-numbers.zone_penalties[distance(zone)],
        defence=defence.ratings.defence[distance(zone)],
        keeper=defence.ratings.keeper,
        formation=-pack.formations[defence.formation].shot_penalty,
        percent=numbers.failed_trap_percent if shot.trap_failed else 100,
        tiredness=shot_modifier(legs, attack, defence, shooter) if legs else 0,
    )
    marker = defence.marker_of(shooter.id) if defence.marking and shot.kind not in UNMARKED else None
    return Aim(shot_chart(pack, shot.kind), terms, marker)


def shot_chart(pack: ElevenASidePack, kind: ShotKind) -> ShotChart:
    if kind is ShotKind.PENALTY:
        return pack.charts.penalty
    return pack.charts.solo_run if kind is ShotKind.SOLO_RUN else pack.charts.shot


def _within_d100(number: int) -> int:
    return 0 if number < 0 else 100 if number > 100 else number
