"""A moment of a match, set up by hand and played on with scripted dice.

The charts and numbers are the printed pack's. The two teams are plain and never tire, so that no story
depends on the built-in ratings: home players are `h0` (the keeper) to `h10` by slot, and away
players `a0` to `a10`.
"""

import pytest
from msgspec.structs import replace

from tests.support.dice import ScriptedDice
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import MakePlay
from touchline.domain.eleven_a_side.model.state import ElevenASideOptions
from touchline.domain.eleven_a_side.model.steps import OnTheBall
from touchline.domain.eleven_a_side.pack.cards import Club, Footballer, Role
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.pitch import Ball, Lane
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE as RULES
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import HOME, SIDES, Pair
from touchline.domain.refusals import AgainstTheRules
from touchline.domain.simulation.headless import ai_seat

PRINTED = RULES.packs()["printed"].content
CHARTS = PRINTED.charts
FACES = range(1, 101)

OWN_P, OWN_1, OWN_2, OWN_3, OWN_4, OWN_5, OPP_5, OPP_4, OPP_3, OPP_2, OPP_1, OPP_P = range(12)
NO_CARD = 50
UNHURT = 1
BADLY_HURT = 100

KEEP, AGGRESSIVE_KEEP, SHORT_PASS, LONG_PASS, CROSS, SHOOT, KILL_TIME = map(MakePlay, PlayOption)


def plain_card(player, team, position, lane=Lane.CENTRE):
    """Chains of 70, 5/30/60, 40/70 and 5/25/50; GS 55/60; d3, or a keeper's GK -20."""
    card = Footballer(
        player, team, player.upper(), position, lane, 70, 5, 30, 60, 40, 70, 5, 25, 50, 55, 60, 3, 2
    )
    return replace(card, defence=0, gk=-20) if position is Role.KEEPER else card


def plain_squad(team):
    """A 4-4-2, and a bench of `gk`, `df`, `df2`, `mf`, `mf2`, `fw` and `fw2`."""
    yield plain_card(f"{team}0", team, Role.KEEPER)
    for slot, station in enumerate(PRINTED.formations["4-4-2"].slots, 1):
        yield plain_card(f"{team}{slot}", team, station.position, station.lane)
    yield plain_card(f"{team}gk", team, Role.KEEPER)
    for code, position in (("df", Role.DEFENDER), ("mf", Role.MIDFIELDER), ("fw", Role.FORWARD)):
        yield from (plain_card(f"{team}{code}{n}", team, position) for n in ("", "2"))


def plain_club(team, name):
    """Power 20, defence -10 everywhere, and a box rating of 45/50."""
    return Club(team, name, "", "4-4-2", "possession", 20, -10, -10, -10, -10, -10, 45, 50, 0)


PLAIN = replace(
    PRINTED,
    numbers=replace(PRINTED.numbers, tiredness=None),
    teams=(plain_club("h", "Hosts"), plain_club("a", "Visitors")),
    players=(*plain_squad("h"), *plain_squad("a")),
)
SEATS = Pair(ai_seat("coach"), ai_seat("coach"))


def face(chart, **fields):
    """The first d100 that gives a house chart's row with these fields."""
    return next(row.d100[0] for row in chart.rows if all(getattr(row, k) == v for k, v in fields.items()))


def naming(chart, slot, zone):
    """The first d100 on which a chart of slots names this one."""
    return next(roll for roll in FACES if chart.read(zone, roll).slot == slot)


def to_slot(slot, zone):
    return naming(PRINTED.formations["4-4-2"].ball, slot, zone)


def by_face(*spans):
    """Spells out a printed table, given as (first, last, result), as a list of 100 results."""
    results = [result for first, last, result in spans for _ in range(first, last + 1)]
    assert [first for first, _, _ in spans] == [1, *(last + 1 for _, last, _ in spans[:-1])]
    assert len(results) == 100
    return results


class OutOfDice(Exception):
    pass


class _Dice(ScriptedDice):
    def _next_face(self, sides):
        if not self.unused:
            raise OutOfDice
        return super()._next_face(sides)


class Scene:
    """`cards` changes players' ratings, as in `cards={"a3": {"defence": 5}}`."""

    def __init__(self, cards=None, pack=PLAIN, **options):
        players = tuple(replace(card, **(cards or {}).get(card.id, {})) for card in pack.players)
        self.state = RULES.start(replace(pack, players=players), ElevenASideOptions(**options), SEATS)
        self.events = []

    def kick_off(self):
        for side in SIDES:
            self.send(RULES.choices(self.state, side).actions[0], side=side)
        return self

    def ball_with(self, player, zone, lane=Lane.CENTRE, *, half=1, minute=10):
        side = next(side for side in SIDES if side[0] == player[0])
        clock = MatchClock(half, (minute - 45 * (half - 1)) * 60)
        self.state = replace(self.state, ball=Ball(side, zone, lane, player), due=OnTheBall(), clock=clock)
        self.started = clock.seconds
        return self

    def change(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def change_team(self, side, **fields):
        return self.change(teams=self.state.teams.put(side, replace(self.state.teams[side], **fields)))

    def send(self, command, *faces, side=None):
        """Sends a command, by default for the side that must decide, and plays on while the dice last."""
        dice, self.events = _Dice(*faces), []
        self._fold(RULES.decide(self.state, Move(side or self.prompt.side, command), dice))
        return self._run_on(dice)

    def roll(self, *faces):
        self.events = []
        return self._run_on(_Dice(*faces))

    def _run_on(self, dice):
        while not (self.prompt or self.result):
            spare = list(dice.unused)
            try:
                self._fold(RULES.advance(self.state, dice))
            except OutOfDice:
                assert not spare, f"{spare} are too few dice for {self.state.due}"
                break
        assert not dice.unused, f"{dice.unused} were not rolled"
        return self

    def _fold(self, events):
        for event in events:
            self.state = RULES.evolve(self.state, event)
            self.events.append(event)

    @property
    def prompt(self):
        return next(iter(RULES.prompts(self.state)), None)

    @property
    def result(self):
        return RULES.result(self.state)

    @property
    def actions(self):
        return RULES.choices(self.state, self.prompt.side).actions

    @property
    def spot(self):
        """Who has the ball, and in which zone as they see it."""
        return self.state.ball.side, self.state.ball.zone

    @property
    def seconds_used(self):
        return self.state.clock.seconds - self.started

    @property
    def story(self):
        return [type(event).__name__ for event in self.events]

    def the(self, kind):
        (event,) = (event for event in self.events if isinstance(event, kind))
        return event

    def team(self, side=HOME):
        return self.state.teams[side]

    def lineup(self, side=HOME):
        return [card and card.id for card in self.team(side).lineup]

    def odds(self, command):
        return RULES.hint(self.state, self.prompt.side, command).odds

    def view(self, side):
        return RULES.view(self.state, Viewer(side))


def scene(player, zone, lane=Lane.CENTRE, *, half=1, minute=10, **terms):
    """A match in which `player` is on the ball."""
    return Scene(**terms).kick_off().ball_with(player, zone, lane, half=half, minute=minute)


def refusal(stage, command, side=None):
    """Why the rules refuse a command. No die may have been rolled."""
    with pytest.raises(AgainstTheRules) as refused:
        stage.send(command, side=side)
    return refused.value
