"""Matches kept as a pack, seeds and choices. Playing them again involves the rules' code and nothing else."""

from itertools import cycle, product
from typing import Any

import msgspec
from msgspec import Struct

from tests.support.table import KICK_OFF
from touchline.domain.games import AnyCommand
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.dice import Dice, seed_from
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import Options, Seat, SeatKind
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.simulation.headless import ai_seat
from touchline.domain.simulation.summary import fixtures


class Specimen(Struct):
    seed: str
    seats: Pair[Seat]
    options: Options
    commands: list[tuple[Side, AnyCommand]]


class Specimens(Struct):
    pack: dict[str, Any]
    matches: list[Specimen]
    fingerprints: dict[str, str]

    def events(self, rules):
        pack = Pack.of(msgspec.convert(self.pack, rules.pack_type))
        for specimen in self.matches:
            play = _kick_off(rules, pack, specimen)
            for side, command in specimen.commands:
                play.command(side, command)
            yield from play.events


def collect(rules, pack, matches):
    """Scripted managers take their own seats. A person's choices are borrowed from a quick AI."""
    scripted = [ai for ai, manager in rules.managers(pack.content).items() if manager.scripted]
    pairings = cycle(product([None, None, *scripted], repeat=2))
    defaults = msgspec.structs.asdict(rules.options_type())
    options = [{}, {}, *({name: not value} for name, value in defaults.items() if isinstance(value, bool))]
    lots = Dice(b"archive", "lots")
    for number in range(matches):
        teams = lots.pick(fixtures(rules, pack))
        seats = Pair(*map(_seat, next(pairings), (teams.home, teams.away)))
        specimen = Specimen(f"archive/{number}", seats, lots.pick(options), [])
        advisers = each_side(lambda _: lots.pick(("random", rules.stand_in)))
        specimen.commands += _choices(_kick_off(rules, pack, specimen), advisers, lots)
        yield specimen


def _seat(ai, team):
    return ai_seat(ai, team) if ai else Seat(SeatKind.PERSON, "Ada", team=team)


def _kick_off(rules, pack, specimen):
    setup = Setup(specimen.seats, seed_from(specimen.seed))
    return Play.create(rules, pack, creation(rules, pack, setup, specimen.options), KICK_OFF)


def _choices(play, advisers, dice):
    while side := next((side for side in SIDES if play.match.decisions[side]), None):
        match = play.match
        adviser, kind = match.managers[advisers[side]], match.decisions[side].kind
        view = match.rules.view(match.game, Viewer(side))
        question = Question(side, kind, view, match.choices(side, kind).actions)
        command = adviser.order(side, view, dice) or adviser.answer(question, dice)
        play.command(side, command)
        yield side, command
