"""The comparison fails when it should, says where, and lets additions through."""

import pytest

from tests.releases.comparison import SameStore, TwoStores, assert_nothing_lost, losses
from tests.releases.moves import get
from tests.releases.transcript import Step
from tests.releases.wire import Reply

A, B, C = "a" * 32, "b" * 32, "c" * 32
NOON, LATER = "2030-01-01T12:00:00Z", "2030-01-01T12:00:01.5Z"


def found(old, new, stores=TwoStores, **options):
    return list(losses(old, new, stores(), "body", **options))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "body.a[0].b: was 1, now 2"),
        ({"a": None}, {}, "body.a: was None, now missing"),
        ({"a": 1}, {"a": True}, "body.a: was 1, now True"),
        ([1], [1, 2], "body: had 1 items, now has 2"),
        ({"detail": "Do this."}, {"detail": "Do that."}, "body.detail: was 'Do this.', now 'Do that.'"),
        ({"next": "7"}, {"next": None}, "body.next: was '7', now None"),
        ({"time": NOON}, {"time": "noon"}, f"body.time: was '{NOON}', now 'noon'"),
        ([A, A], [B, C], f"body[1]: was '{A}', now '{C}'"),
        ([A, B], [C, C], f"body[1]: was '{B}', now '{C}'"),
        ([{"token": "x"}] * 2, [{"token": "y"}, {"token": "z"}], "body[1].token: was 'x', now 'z'"),
        ({"pack": A * 2}, {"pack": B * 2}, f"body.pack: was '{A * 2}', now '{B * 2}'"),
    ],
)
def test_a_loss_is_reported_with_its_path_and_both_values(old, new, said):
    assert found(old, new) == [said]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("id", A, B), ("time", NOON, LATER), ("token", "x", "y"), ("receipt", A * 2, B * 2), ("next", "7", "9")],
)
def test_what_may_differ_between_two_stores_may_not_within_one(name, old, new):
    assert found({name: old}, {name: new}, TwoStores) == []
    assert found({name: old}, {name: new}, SameStore) == [f"body.{name}: was {old!r}, now {new!r}"]


def test_fields_may_be_added():
    assert found({"a": [{"id": A}]}, {"first": C, "a": [{"id": B, "rated": True}]}) == []


def test_what_is_on_offer_may_grow_but_not_shrink():
    fewer = {"options": [{"id": "referee"}], "detail": "Choose from: b."}
    more = {"options": [{"id": "tiebreak"}, {"id": "referee"}], "detail": "Choose from: a, b."}

    assert found(fewer, more, grows=True) == []
    assert [loss.split(":")[0] for loss in found(more, fewer, grows=True)] == [
        "body.options[0]",
        "body.detail",
    ]


def test_the_report_names_the_request_its_status_its_headers_and_a_script_cut_short():
    old = Step("playing.py:7", get("/v1/matches"), Reply(200, {"cache-control": "no-store"}, {}))
    new = Step("playing.py:7", get("/v1/matches"), Reply(201, {"link": "added"}, {}))

    with pytest.raises(AssertionError) as failure:
        assert_nothing_lost([old, old], [new], TwoStores())

    assert str(failure.value).splitlines() == [
        "Differences (2):",
        "playing.py:7  GET /v1/matches",
        "    status: was 200, now 201",
        "    headers.cache-control: was 'no-store', now missing",
        "The release answered 2 requests, and this code 1.",
    ]
