"""CPU against an earlier release, or against a server with no webhooks.

Those that are compared work at once on one core, so they meet the same machine.
"""

import json
import statistics
import subprocess
from contextlib import ExitStack
from itertools import count

from tests.benchmarks.service.players import play, play_in_batches
from tests.benchmarks.service.rig import SQLITE, announce, paired_rounds, pinned
from tests.releases.installed import CURRENT, executable
from tests.support.client import auth, ok
from touchline.domain.games import CURRENT as GAMES
from touchline.service.webhooks.commands import MOST_WEBHOOKS

ACTIVE_MATCHES = 64
ROUNDS, SECONDS = 7, 5
MINIMAL = "Prefer: return=minimal\r\n"
WEBHOOKS = 1_000
HEADLESS = {"five-a-side": 1_500, "eleven-a-side": 300}


def paired(rig):
    yield "CPU ms a command", "release 2", "now", "ratio", "lowest", "highest"
    for store in rig.stores:
        for reply, headers in (("", ""), (", minimal reply", MINIMAL)):
            announce(f"release 2 and the current code, on {store}{reply}")
            with rig.server(store, [str(executable(2))]) as old, rig.server(store) as new:
                yield store + reply, *_compared(old, new, headers)


def batches(rig):
    """Two clients with 32 matches each, against 64 that send single commands and get full replies."""

    async def two_of_them(wire, *measuring):
        if next(clients) % ACTIVE_MATCHES < 2:
            await play_in_batches(wire, *measuring)

    yield "CPU ms a command", "release 2, singly", "in batches of 32", "ratio", "lowest", "highest"
    for store in rig.stores:
        announce(f"batches on {store}")
        with rig.server(store, [str(executable(2))]) as old, rig.server(store) as new:
            clients = count()
            yield (
                store,
                *_figures(paired_rounds([old, new], [play, two_of_them], ACTIVE_MATCHES, ROUNDS, SECONDS)),
            )


def webhooks(rig):
    """They belong to other accounts, so none is ever called."""
    yield "CPU ms a command", "no webhooks", f"{WEBHOOKS:,}", "ratio", "lowest", "highest"
    announce(f"{WEBHOOKS:,} webhooks")
    with (
        rig.server(SQLITE) as without,
        rig.server(SQLITE, flags=["--webhook-networks", "127.0.0.1"]) as server,
    ):
        for _ in range(WEBHOOKS // MOST_WEBHOOKS):
            headers = auth(server.client.register("Relay")["token"])
            for _ in range(MOST_WEBHOOKS):
                ok(server.client.post("/v1/webhooks", json={"url": server.url}, headers=headers))
        yield SQLITE, *_compared(without, server)


def _compared(old, new, headers=""):
    return _figures(paired_rounds([old, new], [play, play], ACTIVE_MATCHES, ROUNDS, SECONDS, ("", headers)))


def _figures(rounds):
    ratios = [now / then for then, now in rounds]
    figures = (*map(statistics.median, (*zip(*rounds, strict=True), ratios)), min(ratios), max(ratios))
    return [f"{figure:.2f}" for figure in figures]


_PLAY = """
import gc, json, sys, time
from touchline.domain.games import rules_for
try:
    from touchline.domain.match.model.sides import Pair
    from touchline.domain.simulation.headless import ai_seat, play_out
except ModuleNotFoundError:  # release 1
    from touchline.domain.match.headless import ai_seat, play_out
    from touchline.domain.match.sides import Pair

gc.set_threshold(10_000)
rules, count = rules_for(sys.argv[1]), int(sys.argv[2])
packs = [*getattr(rules, "earlier_packs", tuple)(), *rules.packs().items()]
pack = next(pack for name, pack in packs if name == next(iter(rules.packs())))
seats, started = Pair(ai_seat(rules.stand_in), ai_seat(rules.stand_in)), time.process_time()
events = sum(len(play_out(rules, pack, seats, str(seed)).events) for seed in range(count))
print(json.dumps([count / (time.process_time() - started), events, pack.id]))
"""


def headless(_):
    """On release 1's packs, so both play the very same matches."""
    yield "headless matches a CPU second", "release 1", "now", "ratio", "lowest", "highest"
    for game in GAMES:
        announce(f"{game} with no server")
        yield game, *_figures([_race(game) for _ in range(5)])


def _race(game):
    with ExitStack() as stack:
        pythons = (executable(1).with_name("python"), CURRENT.with_name("python"))
        commands = (pinned([str(python), "-I", "-c", _PLAY, game, str(HEADLESS[game])]) for python in pythons)
        running = [
            stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE)) for command in commands
        ]
        (then, *played), (now, *same) = (json.loads(process.communicate()[0]) for process in running)
    assert played == same
    return then, now
