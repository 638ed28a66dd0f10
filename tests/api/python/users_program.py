"""Uses every public name, for the tests that run it and check its types against an installed Touchline."""

import sys

from touchline import Action, Client, Game, Refusal, Turn
from touchline.env import aec_env, solo_env


def choose(turn: Turn) -> Action:
    return max(turn.actions, key=lambda action: action.hint.numbers.get("attacks", 0))


def play_on(url: str) -> str:
    try:
        with Client(url) as client:
            match = client.create("five-a-side", away="galeano").match.id
            while turn := client.turn(match):
                client.act(match, choose(turn))
    except Refusal as refusal:
        return refusal.code
    return match


game = Game("five-a-side", away="galeano", seed="x")
while turn := game.turn():
    turn.imagine(1).clone().act({"type": "resign"})
    game.act(choose(turn))

both, solo = aec_env("eleven-a-side"), solo_env("five-a-side", against="galeano")
both.reset(seed=game.score.home)
both.step(both.action_space("home").sample(both.observe("home")["action_mask"]))
solo.step(solo.action_space.sample(solo.reset(seed=1)[0]["action_mask"]))

print(game.result.reason, [name for name in ("litestar", "eventsourcing") if name in sys.modules])
