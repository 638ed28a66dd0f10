"""Whatever is done to an export is caught, and at the right place."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.support.exports import SAMPLES, Forgery, cup_tie, from_the_bench
from touchline.domain.refusals import AgainstTheRules

seeded = settings(
    max_examples=80, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
# A seed of its own, because hypothesis would favour the first events of a match.
chance = st.randoms(use_true_random=True)

INPUTS = ("MatchCreated", "MatchForked", "SeatTaken", "DecisionTimedOut", "CommandAccepted")
STRANGERS = (None, True, -1, 0, 2**70, 1.5, "", "home", "\x1b[2J", [], [[0, 0]], {}, {"type": "resign"})


def places(value):
    """Each container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


def change_something(document, random):
    holder, key = random.choice(list(places(document)))
    old = holder[key]
    if isinstance(old, bool):
        near = not old
    elif isinstance(old, int):
        near = old + random.choice((-1, 1))
    else:
        near = {"home": "away", "away": "home"}.get(old, f"{old}x") if isinstance(old, str) else 1
    holder[key] = random.choice((near, near, random.choice([s for s in STRANGERS if s != old])))


def change(log, index, random):
    change_something(log[index]["event"], random)


def drop(log, index, random):
    del log[index]


def add(log, index, random):
    log.insert(index, random.choice([item for item in log if item["event"] != log[index]["event"]]))


def swap(log, index, random):
    later = [n for n in range(index + 1, len(log)) if log[n]["event"] != log[index]["event"]]
    assume(later)
    other = random.choice((later[0], random.choice(later)))
    log[index], log[other] = log[other], log[index]


def is_consequence(event):
    if event["type"] == "CommandAccepted":
        return event["ai"] == "galeano"
    return event["type"] not in INPUTS


samples, tricks = st.sampled_from(SAMPLES), st.sampled_from((change, drop, add, swap))


@seeded
@given(samples, tricks, chance)
def test_changing_dropping_adding_or_swapping_an_event_is_caught_there(sample, trick, random):
    forgery = Forgery(sample())
    index = random.randrange(len(forgery.log))
    trick(forgery.log, index, random)
    assert forgery.caught()[0] == index + 1


@seeded
@given(samples, chance)
def test_a_change_to_any_part_of_an_envelope_is_caught_there(sample, random):
    forgery = Forgery(sample())
    envelope = random.choice(forgery.log)
    seq, part = envelope["seq"], random.choice(("seq", "time", "receipt", "extra"))
    envelope[part] = random.choice([s for s in STRANGERS if s is not envelope.get(part, ...)])
    assert forgery.caught()[0] == seq


@seeded
@given(samples, chance)
def test_any_change_to_the_pack_is_caught(sample, random):
    forgery = Forgery(sample())
    change_something(forgery.header["pack"], random)
    assert forgery.caught() == (1, "pack")


@seeded
@given(samples, st.sampled_from((change, drop)), chance)
def test_with_the_hash_made_to_fit_the_replay_catches_a_consequence_there(sample, trick, random):
    forgery = Forgery(sample())
    events = [item["event"] for item in forgery.log]
    # Dropping one of two equal neighbours is the same as dropping the other.
    index = random.choice(
        [n for n, e in enumerate(events) if is_consequence(e) and [e] != events[n + 1 : n + 2]]
    )
    trick(forgery.log, index, random)
    assert forgery.rehashed().caught()[0] == index + 1


@seeded
@given(samples, tricks, chance)
def test_with_the_hash_made_to_fit_the_last_receipt_catches_any_input(sample, trick, random):
    forgery = Forgery(sample())
    index = random.choice([n for n, item in enumerate(forgery.log) if not is_consequence(item["event"])])
    trick(forgery.log, index, random)
    with suppress(AgainstTheRules):  # a game that we do not have gets no verdict at all
        assert not forgery.rehashed().verdict(sample().record.receipt).valid


FIVE, ELEVEN = partial(cup_tie, "five-a-side"), partial(cup_tie, "eleven-a-side")


@pytest.mark.parametrize(
    ("sample", "kind", "which", "forged"),
    [
        (from_the_bench, "PlanSet", {}, {"orders": []}),
        (from_the_bench, "OrderGiven", {"when": {"minute": 2}}, {"when": {"minute": 100}}),
        (from_the_bench, "DecisionOpened", {"kind": "continue"}, {"cause": "half_time"}),
        (from_the_bench, "DecisionsDelegated", {"handed_over": True}, {"ai": "random"}),
        (FIVE, "KickingOrderNamed", {}, {"players": []}),
        (FIVE, "ShootOutKickTaken", {"result": "saved"}, {"result": "scored"}),
        (FIVE, "MatchFinished", {}, {"shoot_out": {"home": 9, "away": 0}}),
        (ELEVEN, "ShootOutKickTaken", {"result": "scored"}, {"result": "missed"}),
    ],
)
def test_a_forged_pause_plan_or_shoot_out_is_caught_there(sample, kind, which, forged):
    forgery = Forgery(sample())
    seq, event = forgery.first(kind, **which)
    event.update(forged)
    assert forgery.rehashed().caught() == (seq, "rules")
