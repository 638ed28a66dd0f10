"""A rule cannot change under an old match: the same pack, seed and choices must give the same events."""

from dataclasses import replace

import msgspec
import pytest
from msgspec import structs

from tests.archive.contents import edition, fingerprints, label, names, unpacked
from tests.archive.specimens import Specimens
from touchline.domain.five_a_side.model.events import HeadToHeadRolled
from touchline.domain.games import CURRENT, RULESETS
from touchline.domain.refusals import Refusal
from touchline.service.matches.streams import MATCH


def specimens_of(rules):
    return msgspec.json.decode(unpacked(f"{label(rules)}.specimens.json"), type=Specimens)


def changes(specimens, rules):
    """What comes out otherwise today. An event that has a newer shape is left to the archived exports."""
    try:
        today = fingerprints(specimens.events(rules))
    except Refusal as refusal:
        return [f"an old choice is refused: {refusal}"]
    then = specimens.fingerprints
    return [
        topic for topic in map(edition, MATCH.topic_of) if topic in then and today.get(topic) != then[topic]
    ]


def test_each_rules_version_has_specimens_and_none_was_withdrawn():
    assert names(".specimens.json") == sorted(map(label, RULESETS)), (
        "See docs/architecture.md on changing the rules."
    )


@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_the_rules_have_not_changed_without_a_new_version(rules):
    assert not changes(specimens_of(rules), rules), (
        f"Version {rules.version} of {rules.id} no longer plays as it did. Keep it as it was, "
        "and make the change in a new version: see docs/architecture.md."
    )


class TestTheGuardItself:
    @pytest.fixture
    def rules(self):
        return CURRENT["five-a-side"]

    @pytest.fixture
    def few(self, rules):
        few = specimens_of(rules)
        del few.matches[5:]
        few.fingerprints = fingerprints(few.events(rules))
        return few

    def test_it_notices_one_number(self, rules, few):
        def advance(game, dice):
            for event in rules.advance(game, dice):
                is_roll = isinstance(event, HeadToHeadRolled)
                yield structs.replace(event, chance=event.chance + 1) if is_roll else event

        assert changes(few, replace(rules, advance=advance)) == [edition(HeadToHeadRolled)]

    def test_it_notices_one_more_die(self, rules, few):
        def advance(game, dice):
            dice.roll(6)
            return rules.advance(game, dice)

        assert changes(few, replace(rules, advance=advance))

    def test_it_depends_on_no_built_in_pack_and_no_unscripted_ai(self, rules, few):
        def scripted(deck):
            return {name: manager for name, manager in rules.managers(deck).items() if manager.scripted}

        assert not changes(few, replace(rules, packs=dict, managers=scripted))
