"""Whatever is done to a pack, it is either refused or played to the end, in a match that verifies.

`EDITED_PACKS=2000 pytest tests/domain/test_edited_packs.py` tries that many for each game.
"""

import json
import os
from collections import defaultdict
from copy import deepcopy
from enum import Enum
from math import isfinite
from random import Random
from typing import get_args, get_origin

import pytest

from tests.support.exports import export_of, hosted
from touchline.domain.audit.export import read_export
from touchline.domain.audit.verification import verify
from touchline.domain.games import CURRENT
from touchline.domain.match.model.sides import each_side
from touchline.domain.packs.shapes import bare, fields_of
from touchline.domain.packs.vetting import PackRefused, vetted
from touchline.domain.review.report import MOST_WORDS, report_of
from touchline.domain.review.review import review_of
from touchline.domain.simulation.headless import ai_seat

TRIES = int(os.environ.get("EDITED_PACKS", 40))
WALK = 100
"""Edits that pass pile up, for this many tries, so that the pack gets stranger and stranger."""
JUNK = (None, "", "\x07", -1, 2**53, 0.5, True, [], {})


def places(holder, key, kind, path=()):
    """Every part of a document, with a path that is the same for its like in other rows."""
    yield path, (holder, key, kind)
    value, kind = holder.get(key) if isinstance(holder, dict) else holder[key], bare(kind)[0]
    if fields := fields_of(kind):
        for name, field in fields.items():
            yield from places(value, name, field.type, (*path, name))
    elif get_origin(kind) in (tuple, dict) and value:
        inner = get_args(kind)[get_origin(kind) is dict]
        for index in value if isinstance(value, dict) else range(len(value)):
            yield from places(value, index, inner, path)


def another(value, kind, random):
    """Mostly a value that its type allows, and often one at the very edge."""
    kind, limits = bare(kind)
    if random.random() < 0.03:
        return random.choice(JUNK)
    if kind is int:
        least, most = limits.ge or 0, 2**53 - 1 if limits.le is None else limits.le
        return random.choice((least, most, random.randint(least, most)))
    if kind is bool:
        return not value
    if isinstance(value, list) and value:
        return random.choice(([], value[1:], value[::-1], value[:1] * len(value), value[: len(value) // 2]))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return random.choice(list(kind)).value
    return value


def fresh(rules, random):
    """The default pack, with only two of its teams so that checking it is quick."""
    document = json.loads(next(iter(rules.packs().values())).document)
    if "teams" in document:
        document["teams"] = random.sample(document["teams"], 2)
        kept = {team["id"] for team in document["teams"]}
        document["players"] = [player for player in document["players"] if player["team"] in kept]
    return document


def edited(rules, document, random):
    """A few kinds of thing are changed, each in one place or in all of them alike."""
    root = [deepcopy(document)]
    alike = defaultdict(list)
    for path, place in places(root, 0, rules.pack_type):
        alike[path, place[2]].append(place)
    for group in random.sample(list(alike.values()), random.randint(1, 3)):
        seed = random.random()
        for holder, key, kind in random.choice((group, [random.choice(group)])):
            value = holder.get(key) if isinstance(holder, dict) else holder[key]
            holder[key] = another(value, kind, Random(seed))
    return root[0]


def play(rules, pack, random):
    ais, teams = sorted(rules.managers(pack.content)), rules.teams(pack.content) or [None]
    seats = each_side(lambda side: ai_seat(random.choice(ais), random.choice(teams)))
    return hosted(rules, seats.home, seats.away, seed=str(random.random()), pack=pack)


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_a_pack_that_passes_is_played_to_the_end(rules):
    played = 0
    for number in range(TRIES):
        random = Random(number)
        if number % WALK == 0:
            document = fresh(rules, random)
        try:
            pack = vetted(edited(rules, document, random), CURRENT)
        except PackRefused:
            continue
        document = json.loads(pack.document)
        match = play(rules, pack, random)
        assert match.match.result, number
        assert {mark.measure for mark in rules.tally(match.events)} <= set(rules.measures)
        assert verify(read_export(export_of(match))).first_mismatch is None, number
        if played % 5 == 0:
            review = review_of(rules, pack, match.events)
            assert all(0 <= chance <= 1 for c in review.chances for chance in (c.home, c.draw, c.away)), (
                number
            )
            assert isfinite(review.luck), number
            assert len(report_of(rules, pack, match.events, review).split()) <= MOST_WORDS, number
        played += 1
    assert TRIES / 10 < played < TRIES


@pytest.mark.parametrize("code", [*range(0x20), *range(0x7F, 0xA0)])
def test_no_control_character_passes(code):
    deck = json.loads(CURRENT["five-a-side"].packs()["standard"].document)
    with pytest.raises(PackRefused, match=f"description: must not hold control .* U\\+{code:04X}"):
        vetted(deck | {"description": f"A{chr(code)}"}, CURRENT)


def test_text_that_only_looks_like_a_control_character_or_a_huge_number_passes():
    deck = json.loads(CURRENT["five-a-side"].packs()["standard"].document)
    description = f"C:\\new\\u0007, {2**60}"
    assert vetted(deck | {"description": description}, CURRENT).content.description == description
