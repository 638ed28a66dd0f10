"""Holds the odds in hints against what seeded dice then do."""

from collections import Counter

import pytest

from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.dice import Dice

STANDARD_ERRORS = 4


def consequences(rules, state, side, action, dice, answer):
    """The events after an action, for as long as they are wanted. Any further prompt gets `answer`."""
    events = rules.decide(state, Move(side, action), dice)
    while True:
        for event in events:
            state = rules.evolve(state, event)
            yield event
        if prompts := rules.prompts(state):
            events = rules.decide(state, Move(prompts[0].side, answer), dice)
        else:
            events = rules.advance(state, dice)


class Ledger:
    """For each kind of action and each outcome: how often it was promised, and how often it came."""

    def __init__(self):
        self.dice = Dice(b"odds", "play")
        self.promised, self.variance, self.came = Counter(), Counter(), Counter()

    def enter(self, kind, odds, outcomes):
        assert sum(odds.values()) == pytest.approx(1, abs=2e-4), (kind, odds)
        assert min(odds.values()) >= 0
        assert [outcome for outcome in outcomes if not odds.get(outcome)] == [], (kind, odds)
        self.came.update((kind, outcome) for outcome in outcomes)
        for outcome, chance in odds.items():
            self.promised[kind, outcome] += len(outcomes) * chance
            self.variance[kind, outcome] += len(outcomes) * chance * (1 - chance)

    @property
    def kinds(self):
        return {kind for kind, _ in self.came}

    def broken_promises(self):
        """One more is allowed, as a rare outcome's count is far from normal."""
        return {
            key: (round(promised, 1), self.came[key])
            for key, promised in self.promised.items()
            if abs(self.came[key] - promised) > STANDARD_ERRORS * self.variance[key] ** 0.5 + 1
        }
