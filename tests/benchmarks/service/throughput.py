"""Commands a second beside the bare POST, and a lone client's latency."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.service.players import play, post_bare
from tests.benchmarks.service.rig import announce, in_turns, measure

ACTIVE_MATCHES = 64


def throughput(rig):
    with ExitStack() as stack:
        bare = stack.enter_context(rig.bare_server())
        busy = {"bare POST": partial(measure, bare, post_bare, ACTIVE_MATCHES, 4)}
        alone = {"bare POST": partial(measure, bare, post_bare, 1, 1)}
        for name in rig.stores:
            server = stack.enter_context(rig.server(name))
            busy[name] = partial(measure, server, play, ACTIVE_MATCHES, 4)
            busy[f"{name}, idempotency keys"] = partial(
                measure, server, partial(play, keyed=True), ACTIVE_MATCHES, 4
            )
            alone[name] = partial(measure, server, play, 1, 2)
        announce(f"{ACTIVE_MATCHES} active matches")
        runs = in_turns(3, busy)
        announce("a lone client")
        lone = in_turns(3, alone)
    yield "64 clients", "commands/s", "of bare", "median ms", "p99 ms", "server CPU ms", "generator's core"
    for name, run in runs.items():
        share = run.rate / runs["bare POST"].rate
        figures = f"{run.rate:,.0f} {share:.0%} {run.median:.0f} {run.p99:.0f} {run.server_cpu:.2f}"
        yield name, *figures.split(), f"{run.generator:.0%}"
    yield ()
    yield "a lone client", "median ms", "p99 ms", "server CPU ms"
    for name, run in lone.items():
        yield name, f"{run.median:.2f}", f"{run.p99:.1f}", f"{run.server_cpu:.2f}"
