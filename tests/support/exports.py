"""Finished matches as exports, with no server; and what a forger could do to them."""

import json
from functools import cache, partial

from tests.support.table import ADA, Table
from touchline.domain.audit.chain import chained
from touchline.domain.audit.export import read_export, write_export
from touchline.domain.audit.forking import Parent
from touchline.domain.audit.upcasting import RawEnvelope
from touchline.domain.audit.verification import verify
from touchline.domain.eleven_a_side.model.commands import (
    CancelOrders,
    ChangeFormation,
    Condition,
    PlannedOrder,
    SetPlan,
)
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.games import CURRENT
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.commands import AddEntropy, Delegate, Pause, Resign
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Clock, Seat, SeatKind
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play
from touchline.domain.simulation.headless import ai_seat

GALEANO = ai_seat("galeano")
OPEN = Seat(SeatKind.OPEN)
AWKWARD_NAME = 'Zoë "/\\" 蹴球 ⚽🥅'


def id_for(label):
    return seed_from(f"id of {label}")[:32]


def hosted(rules, *seats, seed="hosted", **terms):
    return Table(rules, *seats, seed=seed, id=id_for(seed), **terms)


def stored(table):
    return [item.document if isinstance(item, RawEnvelope) else canonical(item) for item in table.log]


def export_of(table):
    return write_export(table.record, stored(table))


def parent_of(table):
    return Parent(table.record, [json.loads(row) for row in stored(table)])


def fork_of(table, at, home, away, seed="fork", **terms):
    """Forks at the decision that led to event `at`."""
    parent, fork = parent_of(table), table.branch()
    fork.wait(3600)
    made = parent.fork(
        parent.nearest(at), id_for(seed), Setup(Pair(home, away), seed_from(seed), **terms), fork.now
    )
    fork.record, fork.log = made.record, [*made.copied, *made.own]
    return fork


def answer(table, decisions):
    """People take their first offered action, a few seconds apart."""
    for _, side in zip(range(decisions), table.turns(), strict=False):
        table.wait(2.5)
        table.send(side, table.actions(side)[0])
    return table


def _two_people(rules, seed):
    """A seat is taken, both add entropy, and a clock runs out."""
    table = hosted(rules, ADA, OPEN, seed=seed, entropy=True, clock=Clock(60))
    table.wait(40)
    table.do(Play.take_seat, AWAY, AWKWARD_NAME, id_for("an account"))
    table.send(HOME, AddEntropy("mother of pearl"))
    table.send(AWAY, AddEntropy("añejo"))
    answer(table, 5).wait(61)
    table.do(Play.time_out, next(table.turns()))
    return table


@cache
def against_galeano():
    return hosted(FIVE_A_SIDE, ADA, GALEANO, seed="against Galeano").play_on()


@cache
def five_a_side():
    table = _two_people(FIVE_A_SIDE, "five")
    table.send(AWAY, Delegate(ai="random"))
    return answer(table, 1000)


@cache
def eleven_a_side(*, whole=False):
    """Unless it is `whole`, home resigns after a few minutes."""
    table = _two_people(ELEVEN_A_SIDE, f"eleven, {whole}")
    table.send(HOME, ChangeFormation("3-5-2"))
    table.send(AWAY, Delegate())
    answer(table, 15).send(HOME, Delegate(ai="random") if whole else Resign())
    return table


@cache
def fork_of_a_fork():
    first = fork_of(against_galeano(), 45, GALEANO, ai_seat("random"), seed="first fork")
    second = fork_of(first, len(first.log) * 2 // 3, ADA, GALEANO, seed="second fork", entropy=True)
    second.send(HOME, AddEntropy("once more"))
    return answer(second, 1000)


PLAN = SetPlan(tuple(PlannedOrder(Condition(minute), ChangeFormation("4-3-3")) for minute in (2, 100)))


@cache
def from_the_bench():
    """Ada hands everything in before Ben comes, and watches a few stoppages. The clock takes his seat."""
    table = hosted(ELEVEN_A_SIDE, ADA, OPEN, seed="from the bench", clock=Clock(60, hand_over_after=1))
    for command in (
        table.rules.choices(table.match.game, HOME).actions[1],
        PLAN,
        Delegate(pause=Pause.STOPPAGES),
    ):
        table.send(HOME, command)
    table.do(Play.take_seat, AWAY, "Ben", None)
    table.wait(60)
    table.do(Play.time_out, AWAY)
    table.send(HOME, ChangeFormation("5-3-2"))
    table.send(HOME, CancelOrders())
    answer(table, 5).send(HOME, Resign())
    return table


@cache
def at_the_spot(game):
    """The first of a line of seeds that comes to a shoot-out, with pauses, and any plan and extra time."""
    rules = CURRENT[game]
    options = {"tiebreak": "extra_time" if rules is ELEVEN_A_SIDE else "penalties"}
    rest = tuple(kind for kind in rules.delegable if kind != KICKING_ORDER)
    for number in range(100):
        table = hosted(rules, seed=f"cup tie {number}", options=options)
        if SetPlan in rules.orders:
            table.send(HOME, PLAN)
        table.send(HOME, Delegate(rest, pause=Pause.KEY_MOMENTS))
        table.send(AWAY, Delegate(rest))
        for side in table.turns():
            if table.match.decisions[side].kind == KICKING_ORDER:
                return table
            table.send(side, table.actions(side)[0])
    raise AssertionError(f"no {game} match came to a shoot-out")


@cache
def cup_tie(game):
    return at_the_spot(game).branch().play_on()


SAMPLES = (
    against_galeano,
    five_a_side,
    eleven_a_side,
    fork_of_a_fork,
    from_the_bench,
    partial(cup_tie, FIVE_A_SIDE.id),
)


class Forgery:
    """An export's `header` and `log` as plain JSON, to change at will. `log[seq - 1]` is event `seq`."""

    def __init__(self, table):
        self.header, *self.log = map(json.loads, export_of(table).splitlines())

    def first(self, kind, /, **fields):
        """The `seq` and the event of the first that fits."""
        wanted = {"type": kind, **fields}.items()
        return next((item["seq"], item["event"]) for item in self.log if wanted <= item["event"].items())

    def rehashed(self):
        """The seed is in the file, so anyone can make the running hash fit again."""
        self.log = list(chained(self.header["match"], self.header["seed"], self.log))
        return self

    def file(self):
        return "".join(f"{json.dumps(line)}\n" for line in (self.header, *self.log)).encode()

    def verdict(self, receipt=None):
        return verify(read_export(self.file()), receipt)

    def caught(self, receipt=None):
        """The `seq` and the check of the first mismatch, or None."""
        mismatch = self.verdict(receipt).first_mismatch
        return mismatch and (mismatch.seq, mismatch.check)
