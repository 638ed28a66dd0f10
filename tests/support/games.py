"""Playing a `Game` as a user's program would."""

from random import Random

import msgspec

from touchline.api.cli.bots.simulation import Simulation

RULESETS = ("five-a-side", "eleven-a-side")
STAND_INS = {"five-a-side": "galeano", "eleven-a-side": "coach"}


def turns(game, whim=0):
    """Yields each turn, and then answers it with any of its actions."""
    choose = Random(whim).choice
    while turn := game.turn():
        yield turn
        game.act(choose(turn.actions))


def played(game, whim=0):
    for _ in turns(game, whim):
        pass
    return game


def until(game, kind):
    return next(turn for turn in turns(game) if turn.kind == kind)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def simulate(rules, pack, ais, seed, numbers, options=None):
    return Simulation(rules.id, pack, ais, seed, options or {}, None).play(numbers)
