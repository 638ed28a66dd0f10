"""How true the evaluation is: its calibration, its luck, and what its costs say of each AI.

    python -m tests.benchmarks.reviews [MATCHES] [PART …] [RULESET]

The parts are calibration, luck, cost, forks, speed and live. The evaluation was tuned on other seeds, which
`SEED=tuning` gives.
"""

import os
import sys
import time
from collections import defaultdict
from datetime import UTC, datetime
from itertools import combinations, combinations_with_replacement, cycle
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev, variance
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tests.benchmarks.service.rig import cpu_seconds
from tests.support.client import auth, ok
from tests.support.server import Server
from touchline import Game
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify
from touchline.domain.games import CURRENT
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.events import By, MatchEvent
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import SPECTATOR
from touchline.domain.match.model.sides import HOME, SIDES, Pair
from touchline.domain.match.rules.play import Play
from touchline.domain.review.chances import chances_in, each_step, luck_in
from touchline.domain.review.review import review_of
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.summary import fixtures

SEED = os.environ.get("SEED", "unseen")
FIVE, ELEVEN = CURRENT["five-a-side"], CURRENT["eleven-a-side"]
GAMES = [CURRENT[id] for id in sys.argv if id in CURRENT] or [FIVE, ELEVEN]
POSITIONS_A_MATCH = 20
FORKS_A_MISTAKE = 2


def usual(rules):
    return next(iter(rules.packs().values()))


def custom_deck():
    """Poor keepers, more attacks, stronger boosts, and a white d8 that seldom finds the striker."""
    deck = usual(FIVE).content
    return Pack.of(
        replace(
            deck,
            players=tuple(replace(p, saving=max(0, p.saving - 3)) for p in deck.players),
            tactics=tuple(replace(t, attacks=tuple(n + 2 for n in t.attacks)) for t in deck.tactics),
            boosts=tuple(replace(b, bonus=b.bonus and b.bonus + 2) for b in deck.boosts),
            white_d8=deck.red_d8,
        )
    )


def custom_charts():
    """Nobody tires, play is quicker, and finishing is far better: about twice the goals."""
    pack = usual(ELEVEN).content
    plays = pack.numbers.plays
    plays = replace(plays, short_pass=replace(plays.short_pass, seconds=10))
    players = tuple(replace(p, in_goal=p.in_goal + 25, long_2=min(100, p.long_2 + 15)) for p in pack.players)
    return Pack.of(replace(pack, numbers=replace(pack.numbers, plays=plays, tiredness=None), players=players))


def played(rules, pack, ais, matches, label, schedule=None, options=None):
    schedule = schedule or fixtures(rules, pack)
    for number in range(matches):
        teams = schedule[number % len(schedule)]
        seats = Pair(ai_seat(ais[0], teams.home), ai_seat(ais[1], teams.away))
        yield play_out(rules, pack, seats, f"{SEED}/{label}/{number}", options)


def equal_teams(rules):
    return [Pair(team, team) for team in rules.teams(usual(rules).content)] or None


def outcome(play):
    return Chances.certain(play.match.result.winner)


def report(met, line):
    print(f"{'ok    ' if met else 'MISSED'} {line}", flush=True)
    return met


def positions(play):
    """Evenly spaced ones: a spectator's chances, and the score and time."""
    match = play.match
    steps = [
        after
        for _, event, after in each_step(match.rules, match.pack, play.events)
        if not isinstance(event, MatchEvent)
    ]
    for number in range(POSITIONS_A_MATCH):
        then = steps[(2 * number + 1) * len(steps) // (2 * POSITIONS_A_MATCH)]
        game, lead = then.game, then.score.home - then.score.away
        when = game.clock.minute // 10 if match.rules is ELEVEN else (game.half, game.attacks_left // 2)
        yield chances_in(then, SPECTATOR), (max(-4, min(4, lead)), when)


def parts(chances):
    return chances.home, chances.draw, chances.away


def brier(pairs):
    return fmean(
        sum((f - o) ** 2 for f, o in zip(parts(said), parts(was), strict=True)) for said, was in pairs
    )


def calibrate(label, plays, limit):
    """The table of score and time is fitted to these very matches, which flatters it."""
    samples = [(*position, outcome(play)) for play in plays for position in positions(play)]
    tenths, cells = defaultdict(list), defaultdict(list)
    for said, cell, was in samples:
        cells[cell].append(was)
        for forecast, happened in zip(parts(said), parts(was), strict=True):
            tenths[min(9, int(forecast * 10))].append(happened - forecast)
    errors = [100 * fmean(tenths[tenth]) for tenth in sorted(tenths) if len(tenths[tenth]) >= 500]
    table = {cell: Chances.mean(results) for cell, results in cells.items()}
    ours, theirs = brier((s, was) for s, _, was in samples), brier((table[c], was) for _, c, was in samples)
    figures = f"{' '.join(f'{error:+.1f}' for error in errors)}; Brier {ours:.4f}, table {theirs:.4f}"
    return report(max(map(abs, errors)) <= limit and ours < theirs, f"{label}: points off by tenth {figures}")


def calibration(matches):
    unequal = [Pair("caldermouth", "mossgrave"), Pair("mossgrave", "caldermouth")]
    for label, rules, pack, ais, schedule, limit in (
        ("five-a-side", FIVE, usual(FIVE), ("galeano", "galeano"), None, 3),
        ("five-a-side, unequal", FIVE, usual(FIVE), ("mourne", "falcaro"), None, 3),
        ("five-a-side, custom", FIVE, custom_deck(), ("galeano", "galeano"), None, 5),
        ("eleven-a-side", ELEVEN, usual(ELEVEN), ("coach", "coach"), None, 3),
        ("eleven-a-side, unequal", ELEVEN, usual(ELEVEN), ("coach", "coach"), unequal, 3),
        ("eleven-a-side, custom", ELEVEN, custom_charts(), ("coach", "coach"), None, 5),
    ):
        if rules in GAMES:
            yield calibrate(label, played(rules, pack, ais, matches, label, schedule), limit)


def luck(matches):
    """The matches are shared among a game's pairings."""
    for rules in GAMES:
        pack, share = usual(rules), 1 / 5 if rules is FIVE else 1 / 10
        pairings = list(combinations_with_replacement(rules.managers(pack.content), 2))
        for ais in pairings:
            plays = played(rules, pack, ais, matches // len(pairings), f"luck/{ais}", equal_teams(rules))
            rows = [(outcome(play).score(HOME), luck_in(rules, pack, play.events)) for play in plays]
            scores, lucks = zip(*rows, strict=True)
            errors = fmean(lucks) / (stdev(lucks) / sqrt(len(lucks)))
            left = variance([score - luck for score, luck in rows]) / variance(scores)
            figures = f"luck {fmean(lucks):+.3f} ({errors:+.1f} standard errors), variance left {left:.3f}"
            yield report(abs(errors) <= 3 and left <= share, f"{rules.id}, {' v '.join(ais)}: {figures}")


def cost(matches):
    """A round robin, with sides swapped. Results have their luck taken out."""
    for rules in GAMES:
        pack, scores, costs = usual(rules), defaultdict(list), defaultdict(list)
        pairings = [
            way for pair in combinations(rules.managers(pack.content), 2) for way in (pair, pair[::-1])
        ]
        for ais in pairings:
            for play in played(rules, pack, ais, matches // len(pairings), f"cost/{ais}", equal_teams(rules)):
                review = review_of(rules, pack, play.events)
                fair = outcome(play).score(HOME) - review.luck
                for side, ai, score in zip(SIDES, ais, (fair, 1 - fair), strict=True):
                    scores[ai].append(score)
                    costs[ai].append(review.cost[side])
        ranked = sorted(scores, key=lambda ai: -fmean(scores[ai]))
        figures = ", ".join(
            f"{ai} scores {fmean(scores[ai]):.3f} at a cost of {fmean(costs[ai]):.3f}" for ai in ranked
        )
        yield report(ranked == sorted(costs, key=lambda ai: fmean(costs[ai])), f"{rules.id}: {figures}")


def played_on(match, side, command, seed):
    """The side's score, with the same AIs and fresh dice."""
    play = Play(replace(match, opening=replace(match.opening, seed=seed_from(seed))), datetime.now(UTC))
    play._accept(side, command, By.AI)
    return outcome(play.run_on()).score(side)


def forks(matches):
    """Each flagged mistake is played on both ways, on the same dice. The results keep their luck."""
    for rules in GAMES:
        pack, ais, gains, claimed = usual(rules), ("random", rules.stand_in), [], []
        for play in played(rules, pack, ais, matches, "forks", equal_teams(rules)):
            before = [match for match, _, _ in each_step(rules, pack, play.events)]
            for mistake in review_of(rules, pack, play.events).mistakes:
                for _ in range(FORKS_A_MISTAKE):
                    then, seed = before[mistake.seq - 2], f"{SEED}/fork/{len(gains)}"
                    better, same = (
                        played_on(then, mistake.side, c, seed) for c in (mistake.better, mistake.played)
                    )
                    gains.append(better - same)
                    claimed.append(mistake.cost)
            if len(gains) >= matches:
                break
        error = stdev(gains) / sqrt(len(gains))
        figures = f"gains {fmean(gains):+.3f} ± {error:.3f} in {len(gains)} pairs of forks"
        figures += f", and claimed {fmean(claimed):.3f}"
        yield report(fmean(gains) > 2 * error, f"{rules.id}: the better choice {figures}")


def speed(matches):
    for rules in GAMES:
        for ai in (rules.stand_in, "random"):
            verifying = reviewing = 0
            for number, teams in zip(range(count := min(matches, 40)), cycle(fixtures(rules, usual(rules)))):
                game = Game(
                    rules.id, home=ai, away=ai, seed=f"{SEED}/{number}", teams=(teams.home, teams.away)
                )
                export, started = game.export(), time.process_time()
                verify(read_export(export))
                verified = time.process_time()
                review_of(rules, usual(rules), game.events)
                verifying, reviewing = (
                    verifying + verified - started,
                    reviewing + time.process_time() - verified,
                )
            figures = f"{1000 * reviewing / count:.0f} ms, {reviewing / verifying:.1f} times a verification"
            yield report(reviewing <= 10 * verifying, f"{rules.id}, {ai}: a review takes {figures}")


def server_seconds(server, match, suffix, token):
    started = cpu_seconds(server)
    ok(server.client.get(f"/v1/matches/{match['id']}{suffix}", headers=auth(token)))
    return cpu_seconds(server) - started


def live(_):
    """A new server's CPU for a view and for the chances, once each after every command of some matches."""
    for rules in GAMES:
        with TemporaryDirectory() as folder, Server(Path(folder), Path(folder) / "live.db") as server:
            viewing = forecasting = requests = 0
            while requests < 600:
                seed = f"{SEED}/{requests}"
                created = server.client.create(away={"ai": rules.stand_in}, ruleset=rules.id, seed=seed)
                view, token = created["match"], created["tokens"]["home"]
                while not (view := server.client.act(view, token))["result"]:
                    viewing += server_seconds(server, view, "", token)
                    forecasting += server_seconds(server, view, "/chances", token)
                    requests += 1
        figures = f"{1000 * forecasting / requests:.2f} ms, {forecasting / viewing:.1f} times a view"
        yield report(forecasting <= 2 * viewing, f"{rules.id}: live chances take {figures}")


PARTS = {part.__name__: part for part in (calibration, luck, cost, forks, speed, live)}


def main(matches="5000", *names):
    names = [name for name in names if name not in CURRENT]
    results = [met for name in names or PARTS for met in PARTS[name](int(matches))]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
