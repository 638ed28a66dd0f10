"""How fast `Game` and the environments are, and how the client guide's bots score against Galeano.

python -m tests.benchmarks.bots [speed] [strength]
"""

import sys
import time
from functools import partial
from random import Random
from statistics import median

import numpy as np
import pettingzoo

from tests.clients.guide import examples
from tests.support.games import STAND_INS
from touchline import Game
from touchline.domain.simulation.summary import Totals
from touchline.env import aec_env, solo_env

ROUNDS, SECONDS, MATCHES = 5, 1, 500

choose = Random(0).choice


def any_legal(observation):
    return choose(np.flatnonzero(observation["action_mask"]))


def game_episode(ruleset, away, seed):
    game, decisions = Game(ruleset, away=away, seed=seed), 0
    while turn := game.turn():
        game.act(choose(turn.actions))
        decisions += 1
    return decisions


def aec_episode(env, seed):
    env.reset(seed=seed)
    steps = 0
    for _ in env.agent_iter():
        observation, _, over, _, _ = env.last()
        env.step(None if over else any_legal(observation))
        steps += not over
    return steps


def solo_episode(env, seed):
    (observation, _), steps, over = env.reset(seed=seed), 0, False
    while not over:
        observation, _, over, _, _ = env.step(any_legal(observation))
        steps += 1
    return steps


def rate(episode, first_seed):
    started, steps, seed = time.process_time(), 0, first_seed
    while (spent := time.process_time() - started) < SECONDS:
        steps, seed = steps + episode(seed), seed + 1
    return steps / spent


def speed():
    """Only the caller's decisions count, and each has its hints or its observation made."""
    cases = {"connect_four": (partial(aec_episode, pettingzoo.make("aec", "classic/connect_four-v3")), 0)}
    for ruleset, ai in STAND_INS.items():
        cases[f"{ruleset} Game, both sides"] = (partial(game_episode, ruleset, None), 4000)
        cases[f"{ruleset} Game, against {ai}"] = (partial(game_episode, ruleset, ai), 4000)
        cases[f"{ruleset} aec_env"] = (partial(aec_episode, aec_env(ruleset)), 2500)
        cases[f"{ruleset} solo_env"] = (partial(solo_episode, solo_env(ruleset, ai)), 2500)
    rounds = [{name: rate(episode, n * 10**6) for name, (episode, _) in cases.items()} for n in range(ROUNDS)]
    for name, (_, target) in cases.items():
        rates = [each[name] for each in rounds]
        met = median(rates) >= target
        spread = f"({min(rates):,.0f} to {max(rates):,.0f})"
        print(f"{name:38} {median(rates):7,.0f} a CPU second {spread} {'' if met else f'MISSED {target}'}")
        yield met


def score(name, bot):
    totals, started = Totals(), time.process_time()
    for number in range(MATCHES):
        rival = ("away", "home")[number % 2]
        game = Game("five-a-side", seed=f"benchmark/{number}", **{rival: "galeano"})
        while turn := game.turn():
            game.act(bot(turn))
        winner = game.result.winner
        totals.wins[winner and ("away" if winner == rival else "home")] += 1
    (low, high), seconds = totals.score_interval("home"), (time.process_time() - started) / MATCHES
    print(
        f"{name:24} {totals.score('home'):.1%} (95%: {low:.1%} to {high:.1%}), {seconds:.3f} s a match",
        flush=True,
    )
    return totals.score("home")


def strength():
    short, ahead = {}, {}
    exec(examples("A bot", "python"), short)
    exec(source := examples("Looking ahead", "python"), ahead)
    score("the short bot", short["choose"])
    score("without looking ahead", lambda turn: max(turn.actions, key=ahead["worth"]))
    yield score("the look-ahead bot", ahead["choose"]) >= 0.6 and len(source.splitlines()) <= 40


if __name__ == "__main__":
    parts = {"speed": speed, "strength": strength}
    verdicts = [each for name in sys.argv[1:] or parts for each in parts[name]()]
    met = all(verdicts)
    print(f"targets: {'ok' if met else 'MISSED'}")
    sys.exit(not met)
