"""The comparison fails when it should, says where, and lets additions through."""

import pytest

from tests.releases.comparison import SameStore, assert_nothing_lost, losses
from tests.releases.moves import get
from tests.releases.transcript import Step
from tests.releases.wire import Reply


def found(old, new):
    return list(losses(old, new, SameStore(), "body"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, "body.a[0].b: was 1, now 2"),
        ({"a": None}, {}, "body.a: was None, now missing"),
        ({"a": 1}, {"a": True}, "body.a: was 1, now True"),
        ([1], [1, 2], "body: had 1 items, now has 2"),
        ({"detail": "Do this."}, {"detail": "Do that."}, "body.detail: was 'Do this.', now 'Do that.'"),
        ({"next": "7"}, {"next": None}, "body.next: was '7', now None"),
    ],
)
def test_a_loss_is_reported_with_its_path_and_both_values(old, new, said):
    assert found(old, new) == [said]


def test_fields_may_be_added():
    assert found({"a": [{"id": 1}]}, {"first": 2, "a": [{"id": 1, "rated": True}]}) == []


def test_the_report_names_the_request_its_status_its_headers_and_a_script_cut_short():
    old = Step("reading.py:7", get("/v1/matches"), Reply(200, {"cache-control": "no-store"}, {}))
    new = Step("reading.py:7", get("/v1/matches"), Reply(201, {"link": "added"}, {}))

    with pytest.raises(AssertionError) as failure:
        assert_nothing_lost([old, old], [new], SameStore())

    assert str(failure.value).splitlines() == [
        "Differences (2):",
        "reading.py:7  GET /v1/matches",
        "    status: was 200, now 201",
        "    headers.cache-control: was 'no-store', now missing",
        "The release answered 2 requests, and this code 1.",
    ]
