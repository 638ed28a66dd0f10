import pickle
from copy import deepcopy
from hashlib import sha256

import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from pettingzoo.test import api_test, seed_test

from tests.support.games import RULESETS, STAND_INS
from touchline import Game, Refusal
from touchline.env import aec_env, solo_env

pytestmark = [
    pytest.mark.filterwarnings("error"),
    # All are advice: to number the agents, to render, and to register; and a finished agent can do nothing.
    pytest.mark.filterwarnings("ignore:.*(agents to be named|render|no legal actions)"),
]


def named(env, observation):
    return {
        name: value
        for name, value in zip(env.feature_names, observation["observation"], strict=True)
        if value
    }


def legal(env, observation):
    return [env.action_names[index] for index in np.flatnonzero(observation["action_mask"])]


def steps(env, seed):
    """Yields each agent and observation of an AEC episode, and then takes any legal action."""
    env.reset(seed=seed)
    choose = np.random.default_rng(seed).choice
    while not env.terminations[agent := env.agent_selection]:
        observation = env.observe(agent)
        yield agent, observation
        env.step(choose(np.flatnonzero(observation["action_mask"])))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_passes_the_libraries_own_checks(ruleset):
    api_test(aec_env(ruleset), num_cycles=1000)
    seed_test(lambda: aec_env(ruleset))
    check_env(solo_env(ruleset, against=STAND_INS[ruleset]))


@pytest.mark.parametrize(
    ("ruleset", "seeds", "rare"),
    [("five-a-side", range(95, 120), "nobody"), ("eleven-a-side", range(3), "substitute")],
)
def test_whatever_the_mask_allows_is_legal_through_to_a_winner(ruleset, seeds, rare):
    env, offered, seen = aec_env(ruleset, options={"tiebreak": "penalties"}), set(), set()
    for seed in seeds:
        for _, observation in steps(env, seed):
            offered.update(legal(env, observation))
            seen.update(np.flatnonzero(observation["observation"]))
        assert sorted(env.rewards.values()) == [-1, 1]
        assert env.infos == {"home": {}, "away": {}}

    assert rare in offered
    assert offered == set(env.action_names)
    assert env.feature_names.index("deciding/kicking_order") in seen


def test_indices_are_those_that_trained_models_rely_on():
    five, eleven = map(aec_env, RULESETS)

    assert [(len(env.action_names), len(env.feature_names)) for env in (five, eleven)] == [
        (54, 353),
        (36, 362),
    ]
    assert [
        sha256(" ".join(env.action_names + env.feature_names).encode()).hexdigest()[:12]
        for env in (five, eleven)
    ] == ["9cfa0fe95958", "d75057fed342"]


def test_an_episode_is_the_game_of_its_seed_and_shows_what_its_view_does():
    env, game = solo_env("five-a-side", "galeano", side="away"), Game("five-a-side", home="galeano", seed=7)
    observation, _ = env.reset(seed=7)
    while (turn := game.turn()).kind == "draft_player":
        assert legal(env, observation) == sorted(
            (f"player/{a.player}" for a in turn.actions), key=env.action_names.index
        )
        assert {f"pool/{card.id}" for card in turn.view.pool} == {
            n for n in named(env, observation) if "pool/" in n
        }
        game.act(turn.actions[-1])
        observation, *_ = env.step(env.action_names.index(f"player/{turn.actions[-1].player}"))
    game.act({"type": "choose_tactic", "tactic": "direct"})
    env.step(env.action_names.index("tactic/direct"))
    lineup = game.turn().actions[0].lineup
    game.act(game.turn().actions[0])
    for player in lineup.values():
        observation, *_ = env.step(env.action_names.index(f"player/{player}"))
    striker = next(card for card in turn.view.teams.away.squad if card.id == lineup["S"])

    features, view = named(env, observation), game.turn().view
    assert features["own/S/shooting"] == pytest.approx(striker.shooting / 12)
    assert features["own/tactic/direct"] == features[f"rival/tactic/{view.teams.home.tactic}"] == 1
    assert {name for name in features if name.startswith("own/boost/")} == {
        f"own/boost/{card}" for card in view.teams.away.hand
    }
    assert list(env.action_masks()) == list(observation["action_mask"])


@pytest.mark.parametrize(
    ("ruleset", "kind"),
    [("five-a-side", "choose_tactic"), ("five-a-side", "select_lineup"), ("eleven-a-side", "team_sheet")],
)
def test_the_rivals_secret_choice_changes_no_observation(ruleset, kind):
    def after(choice):
        env = aec_env(ruleset)
        next(seen for _, seen in steps(env, 1) if f"deciding/{kind}" in named(env, seen))
        watched = []
        while env.agent_selection == "home":
            env.step(np.flatnonzero(env.observe("home")["action_mask"])[choice])
            watched.append(env.observe("away"))
        return env.observe("home"), watched

    (own_first, rivals_first), (own_last, rivals_last) = after(0), after(-1)

    assert not data_equivalence(own_first, own_last)
    assert data_equivalence(rivals_first, rivals_last, exact=True)


def test_nor_does_an_order_and_a_hand_is_shown_only_to_its_holder():
    env = aec_env("eleven-a-side")
    agent, observation = next(step for step in steps(env, 1) if "substitute" in legal(env, step[1]))
    rival = "away" if agent == "home" else "home"
    before = env.observe(rival)
    env.step(env.action_names.index(next(name for name in legal(env, observation) if "formation" in name)))
    assert "orders_waiting" in named(env, env.observe(agent))
    assert data_equivalence(env.observe(rival), before, exact=True)

    env = aec_env("five-a-side")
    shown = {name.rpartition("/")[0] for _, seen in steps(env, 1) for name in named(env, seen)}
    assert {"own/boost", "rival/boost"} & shown == {"own/boost"}


def test_one_seed_fixes_every_later_episode_and_they_differ():
    def openings(env):
        return [env.reset(seed=seed)[0]["observation"].tobytes() for seed in (3, None, None)]

    first = openings(solo_env("five-a-side"))

    assert first == openings(solo_env("five-a-side"))
    assert len(set(first)) == 3


def test_a_masked_action_loses_and_one_outside_the_space_is_an_error():
    env = solo_env("five-a-side")
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for action in (-1, len(env.action_names), 1.0, None):
        with pytest.raises(InvalidAction, match="from 0 to 53"):
            env.step(action)

    assert env.step(env.action_names.index("pass"))[1:] == (-1, True, False, {"illegal_action": "pass"})
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_copy_or_a_pickle_in_mid_episode_goes_on_alike(ruleset):
    env = solo_env(ruleset)
    env.reset(seed=1)
    envs = env, deepcopy(env), pickle.loads(pickle.dumps(env))
    for _ in range(20):
        first, *others = (each.step(each.action_masks().argmax()) for each in envs)
        assert all(data_equivalence(first, other) for other in others)


def test_bad_terms_are_refused_at_once():
    with pytest.raises(Refusal, match="Choose from: coach"):
        solo_env("eleven-a-side", against="galeano")


def test_a_vector_of_them_plays_one_episode_after_another():
    envs = SyncVectorEnv([lambda: solo_env("five-a-side", "random")] * 2)
    observations, _ = envs.reset(seed=1)
    rewards = set()
    for _ in range(150):
        observations, reward, ended, _, info = envs.step(observations["action_mask"].argmax(axis=1))
        rewards.update(reward[ended])
        assert "illegal_action" not in info

    assert rewards >= {-1, 1}
