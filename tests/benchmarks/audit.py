"""What verifying costs beside playing, and how `?at=` grows. Each figure is a ratio of CPU times.

python -m tests.benchmarks.audit [MATCHES]
"""

import asyncio
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from tests.support.exports import export_of, hosted
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.model.packs import Pack
from touchline.domain.simulation.headless import ai_seat
from touchline.service.application import Touchline
from touchline.service.audit.commands import AuditCommands
from touchline.service.identity.caller import NOBODY
from touchline.service.matches.queries import MatchQueries

VERIFYING_LIMIT = 3
GROWTH_LIMIT = 1.5
"""For the cost of an event late in a match over one early on. Quadratic growth would give 8."""
ROUNDS = 30


BUILT_IN = next(iter(ELEVEN_A_SIDE.packs().values()))
# A verifier must decode another's pack and look for its flaws, which a server did once, before any match.
PACKS = {"built-in": BUILT_IN, "own": Pack.of(replace(BUILT_IN.content, name="A host's own"))}


def play(ai, number, pack=BUILT_IN):
    return hosted(ELEVEN_A_SIDE, ai_seat(ai), ai_seat(ai), seed=f"benchmark/{number}", pack=pack)


def verifying_and_playing(ai, pack, matches):
    """Seconds a match. Verifying starts from the file's bytes; playing includes the running hash."""
    play(ai, "warm-up", pack)
    playing = verifying = 0
    for number in range(matches):
        began = time.process_time()
        table = play(ai, number, pack)
        playing += time.process_time() - began
        export = export_of(table)
        began = time.process_time()
        assert verify(read_export(export)).valid
        verifying += time.process_time() - began
    return verifying / matches, playing / matches


async def seconds_for_views(folder):
    """Through the service and a SQLite store, at an eighth of a match, a quarter, a half and its end."""
    table = play("coach", 0)
    seconds = {(len(table.log) - 1) // part: 0 for part in (8, 4, 2, 1)}
    async with Touchline(str(folder / "store.db")).running() as service:
        await service[AuditCommands].take_in(read_export(export_of(table)))
        await service[MatchQueries].view(table.record.id, NOBODY)
        for _ in range(ROUNDS):
            for at in seconds:
                began = time.process_time()
                await service[MatchQueries].view(table.record.id, NOBODY, at=at)
                seconds[at] += (time.process_time() - began) / ROUNDS
    return seconds


def main(matches=40):
    met = True
    for ai, pack in product(("coach", "random"), PACKS):
        verifying, playing = verifying_and_playing(ai, PACKS[pack], matches)
        met &= verifying / playing < VERIFYING_LIMIT
        print(
            f"{ai}, {pack} pack: verifying {verifying * 1e3:.0f} ms, playing {playing * 1e3:.0f} ms", end=", "
        )
        print(f"ratio {verifying / playing:.2f} (under {VERIFYING_LIMIT})")
    with tempfile.TemporaryDirectory() as folder:
        seconds = asyncio.run(seconds_for_views(Path(folder)))
    for at, spent in seconds.items():
        print(f"?at={at}: {spent * 1e3:.1f} ms, {spent / at * 1e6:.1f} µs an event")
    first, *_, last = (spent / at for at, spent in seconds.items())
    print(f"an event at the end over one at an eighth: {last / first:.2f} (under {GROWTH_LIMIT})")
    return 0 if met and last / first < GROWTH_LIMIT else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
