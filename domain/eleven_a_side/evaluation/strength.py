"""How fast two real teams score against each other.

Each way in which a team differs from the typical one is worth how often it comes into play, times what it
then changes. These add up to the team's rate against a typical defence, which the real defence then scales.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import exp, floor
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import astuple, replace

from touchline.domain.eleven_a_side.evaluation.ball_worth import BallWorth, Goals
from touchline.domain.eleven_a_side.evaluation.moves import (
    FREE_KICK,
    IN_FLIGHT,
    ON_THE_BALL,
    POWER_CONTEST,
    Setting,
    Spot,
    lost,
    receivers,
)
from touchline.domain.eleven_a_side.model.events import ShotKind, ShotTerms
from touchline.domain.eleven_a_side.model.steps import ChartDue, ShotDue, Step, TrapOffer
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.charts import D6, ChartName
from touchline.domain.eleven_a_side.pack.numbers import SPENT
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, UP_FRONT, ZONES, distance
from touchline.domain.eleven_a_side.rules.play.chart_rolls import work_rate
from touchline.domain.eleven_a_side.rules.play.shot_odds import BY_BOX_RATING, UNMARKED, Aim, shot_chart
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.model.sides import HOME, Pair, Side, each_side

_OUTFIELD = range(1, UP_FRONT + 1)

_MATTERS_AT: dict[str, Callable[[Step], bool]] = {
    "formation": lambda step: step == ChartDue(ChartName.FORMATION),
    "x_chart": lambda step: step == ChartDue(ChartName.TEAM_X),
    "work_rate": lambda step: step == ChartDue(ChartName.WORK_RATE),
    "keeps_ball": lambda step: step == POWER_CONTEST,
    "favoured": lambda step: step == POWER_CONTEST,
    "aggression": lambda step: step == ON_THE_BALL,
    "box": lambda step: isinstance(step, ShotDue) and step.kind in BY_BOX_RATING,
}
"""The steps at which each part of a setting comes into play."""


class Edge(NamedTuple):
    """Goals a second: from making more chances and giving fewer away, and from taking them better."""

    build_up: Goals
    finishing: float


class Strengths:
    def __init__(self, worth: BallWorth) -> None:
        self._worth, self._pack, self._typical = worth, worth.moves.pack, worth.moves.typical
        self._served, self._shots = _served(worth), list(_typical_shots(worth))
        self._shares = _shares(worth)
        self._balls_to = lru_cache(1024)(self._balls)
        self._of_setting = lru_cache(1024)(self._setting_worth)
        self._of_player = lru_cache(8192)(self._player_worth)
        self._of_shots = lru_cache(4096)(self._shots_worth)
        self._usual_players = self._players_worth(self._typical, self._typical)
        self._usual_shots = self._of_shots(*self._defence(self._typical), 0)

    def setting(self, teams: Pair[Team], side: Side, *, neutral: bool) -> Setting:
        attack, defence = teams[side], teams[side.opponent]
        return Setting(
            attack.formation,
            attack.x_chart,
            work_rate(attack) - work_rate(defence),
            self._pack.numbers.basic_roll.power_keeps_ball + attack.ratings.power - defence.ratings.power,
            None if neutral else side is HOME,
            defence.ratings.aggression,
            (attack.ratings.box_on_target, attack.ratings.box_in_goal),
        )

    def attacks(self, teams: Pair[Team], settings: Pair[Setting]) -> Pair[float]:
        """The goals that each side would score in a second against a fresh, typical defence."""

        def with_the_ball(side: Side) -> Edge:
            parts = dict(
                zip(Setting._fields, map(self._of_setting, Setting._fields, settings[side]), strict=True)
            )
            players, usual = self._players_worth(teams[side], teams[side.opponent]), self._usual_players
            finishing = parts.pop("box").real + players.finishing - usual.finishing
            return Edge(sum(parts.values()) + players.build_up - usual.build_up, finishing)

        def rate(side: Side) -> float:
            """Losses in the build-up overlap, so that no number of them leaves less than nothing."""
            usual = self._worth.rate
            more = (edges[side].build_up.real + edges[side.opponent].build_up.imag) / usual
            return (1 + more if more > 0 else exp(more)) * max(0.0, usual + edges[side].finishing)

        edges = each_side(with_the_ball)
        return each_side(rate)

    def openness(self, attack: Team, defence: Team, spells: float) -> float:
        """What the defence multiplies an attack's goals by, once that many more spells have tired both."""
        numbers, legs = self._defence(defence), self._legs(attack, defence, spells)
        low, high = (self._of_shots(*numbers, floor(legs) + more) for more in (0, 1))
        return max(0.0, 1 + (low + (high - low) * (legs % 1) - self._usual_shots) / self._worth.rate)

    def _setting_worth(self, part: str, value: object) -> Goals:
        worth, usual = self._worth, self._worth.moves.usual
        if value == getattr(usual, part):
            return 0j
        setting = usual._replace(**{part: value})  # type: ignore[arg-type]
        spots = ((spot, often) for spot, often in worth.visits.items() if _MATTERS_AT[part](spot.step))
        return sum(
            (
                often * (worth.looking_ahead(spot, setting) - worth.looking_ahead(spot, usual))
                for spot, often in spots
            ),
            0j,
        )

    def _players_worth(self, team: Team, opponents: Team) -> Edge:
        build_up, finishing, markers = 0j, 0.0, [job.marker for job in team.marking]
        for slot in _OUTFIELD:
            card = team.nearest(slot)
            if opponents.marking and (marker := opponents.marker_of(card.id)):
                card = _marked(card, marker)
            edge = self._of_player(card, team.formation, slot, card.id in markers, team.lineup[slot] is None)
            build_up, finishing = build_up + edge.build_up, finishing + edge.finishing
        return Edge(build_up, finishing)

    def _player_worth(self, card: Footballer, formation: str, slot: int, marking: bool, empty: bool) -> Edge:
        """What comes of all the balls that go to a slot. If it is `empty`, the card is the nearest man's.

        He is taken to shoot when a typical player would. Otherwise a team of poor finishers would seem to
        lose little, as each of them passed to a typical team-mate.
        """
        worth, build_up, finishing = self._worth, 0j, 0.0
        like = next((p for p in self._typical.outfielders() if p.position is card.position), None)
        like = like or self._typical.nearest(slot)
        ordinary = replace(card, on_target=like.on_target, in_goal=like.in_goal)
        reached = self._pack.numbers.loose_ball / 100 if empty else 1
        for often, spot in self._balls_to(formation, slot):
            if spot.step is ON_THE_BALL and marking:
                spot = Spot(ChartDue(ChartName.MARKER), spot.zone)
            usual = worth.at(spot._replace(player=ordinary) if spot.player else spot)
            build_up += often * (reached * usual + (1 - reached) * worth.at(lost(IN_FLIGHT, spot.zone)))
            if spot.step is ON_THE_BALL and spot.zone >= OPPOSING_4:
                shot = Spot(TrapOffer(ShotDue(ShotKind.SHOT)), spot.zone, ordinary)
                spot = shot if worth.at(shot) == usual else spot
            if isinstance(spot.step, ShotDue | TrapOffer):
                finishing += often * reached * (worth.at(spot._replace(player=card)) - usual).real
        return Edge(build_up, finishing)

    def _balls(self, formation: str, slot: int) -> list[tuple[float, Spot]]:
        """How often a slot gets the ball at each spot, from the ball chart or as a shot from another."""
        balls = [(often, spot) for spot, often in self._served[slot].items()]
        for zone in ZONES:
            often = self._worth.visits.get(Spot(IN_FLIGHT, zone), 0)
            for (named, wing), chance in receivers(self._pack.formations[formation].ball, zone).items():
                if named == slot:
                    balls.append((often * chance, Spot(ON_THE_BALL, zone, self._typical.nearest(slot), wing)))
        return balls

    def _defence(self, team: Team) -> tuple[tuple[int, ...], int]:
        """What it adds to On Target in each zone, and to In Goal."""
        return team.ratings.defence, team.ratings.keeper - self._pack.formations[team.formation].shot_penalty

    def _shots_worth(self, zones: tuple[int, ...], keeper: int, legs: int) -> float:
        goals = 0.0
        for often, kind, zone, usual in self._shots:
            tiredness = 0 if kind in UNMARKED else legs
            terms = replace(
                usual, defence=zones[distance(zone)], keeper=keeper, formation=0, tiredness=tiredness
            )
            goals += often * Aim(shot_chart(self._pack, kind), terms, None).chance / CERTAIN
        return goals

    def _legs(self, attack: Team, defence: Team, spells: float) -> float:
        """What tiredness adds to both numbers of an average shot."""
        if (numbers := self._pack.numbers.tiredness) is None:
            return 0.0

        def tiredness(team: Team, card: Footballer) -> float:
            return min(
                SPENT, team.tiredness.get(card.id, 0) + spells * max(0, numbers.per_spell - card.work_rate)
            )

        defenders = [tiredness(defence, card) for card in defence.outfielders()]
        shooters = sum(
            [share * tiredness(attack, attack.nearest(slot)) for slot, share in self._shares.items()]
        )
        gaps = sum(defenders) / len(defenders)
        return (numbers.defence_percent * gaps - numbers.shooter_percent * shooters) / 100


def fouls_a_second(worth: BallWorth) -> float:
    """By each side, counting offsides."""
    return sum(often for spot, often in worth.visits.items() if spot.step == FREE_KICK)


def _marked(card: Footballer, marker: Footballer) -> Footballer:
    hindrance = fmean(0 if face % 2 else face + marker.defence for face in D6)
    return replace(card, in_goal=card.in_goal - round(hindrance))


def _served(worth: BallWorth) -> dict[int | None, dict[Spot, float]]:
    """How often the charts give each slot each kind of shot."""
    moves, served = worth.moves, defaultdict[int | None, dict[Spot, float]](lambda: defaultdict(float))
    for source, often in worth.visits.items():
        if isinstance(source.step, ChartDue) or source.step == FREE_KICK:
            for chance, _, spot in moves.branches(source, moves.usual):
                if spot.player and isinstance(spot.step, ShotDue | TrapOffer):
                    served[moves.typical.slot_of(spot.player.id)][spot] += often * chance
    return {slot: served[slot] for slot in _OUTFIELD}


def _aims(worth: BallWorth) -> Iterator[tuple[float, Spot, ShotDue, Aim]]:
    for spot, often in worth.visits.items():
        if isinstance(shot := spot.step, ShotDue) and spot.player:
            yield often, spot, shot, worth.moves.aim(spot.player, spot.zone, shot, worth.moves.usual.box)


def _typical_shots(worth: BallWorth) -> Iterable[tuple[float, ShotKind, int, ShotTerms]]:
    """A few average shots that stand for all of them: how often each comes, its kind, zone and terms."""
    groups = defaultdict[tuple[ShotKind, int], list[tuple[float, ShotTerms]]](list)
    for often, spot, shot, aim in _aims(worth):
        groups[shot.kind if shot.kind in UNMARKED else ShotKind.SHOT, spot.zone].append((often, aim.terms))
    for (kind, zone), shots in groups.items():
        weights = [often for often, _ in shots]
        columns = zip(*(astuple(terms) for _, terms in shots), strict=True)
        yield sum(weights), kind, zone, ShotTerms(*(round(fmean(column, weights)) for column in columns))


def _shares(worth: BallWorth) -> dict[int, float]:
    """Each slot's share of the goals."""
    goals = defaultdict[int, float](float)
    for often, spot, _, aim in _aims(worth):
        if aim.chance and spot.player and (slot := worth.moves.typical.slot_of(spot.player.id)):
            goals[slot] += often * aim.chance
    return {slot: share / sum(goals.values()) for slot, share in goals.items()}
