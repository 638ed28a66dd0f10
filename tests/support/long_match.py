"""A legal match of any size, as release 1 allowed: a line of forks, in each of which both people dither."""

from msgspec.json import decode

from tests.support.exports import hosted, id_for
from tests.support.table import ADA, BEN
from touchline.domain.audit.chain import chained
from touchline.domain.audit.export import write_export
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.commands import Delegate, Resign
from touchline.domain.match.model.events import MatchForked
from touchline.domain.match.model.sides import HOME, SIDES, Pair
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play

_DITHERS = 90


def long_export(forks):
    """About 80 KB for each fork."""
    table = hosted(FIVE_A_SIDE, ADA, BEN)
    seed, parent = table.match.opening.seed, id_for("a parent")
    fields = Setup(Pair(ADA, BEN), seed).opening_fields(table.rules, table.pack)
    play = Play(table.match, table.now)
    for _ in range(forks):
        for side in SIDES * _DITHERS:
            play.command(side, Delegate(kinds=()))
        last_fork = len(table.log) + len(play.events)
        play.fork(MatchForked(parent=parent, parent_seed=seed, parent_receipt="", **fields))
    play.command(HOME, Resign())
    log = [decode(canonical({"event": event, "time": table.now})) for event in (*table.events, *play.events)]
    *_, forked_at = chained(parent, seed, log[:last_fork])
    log[last_fork]["event"]["parent_receipt"] = forked_at["receipt"]
    table.send(HOME, Resign())
    return write_export(table.record, map(canonical, chained(table.record.id, seed, log)))
