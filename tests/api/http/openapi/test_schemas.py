from datetime import datetime
from typing import Annotated

import pytest
from msgspec import Meta, Struct, defstruct

from touchline.api.http.openapi.names import name_of
from touchline.api.http.openapi.schemas import NameClash, Schemas, reference
from touchline.domain.match.model.sides import Pair, Side
from touchline.service.matches.views import AnyEnvelope, View
from touchline.service.pages import Page


class Base(Struct, forbid_unknown_fields=True):
    """Says nothing of its subclasses."""


class Node(Base):
    children: "list[Node]"
    due: datetime | None = None
    weight: int = 1


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (Pair[tuple[str, ...]], "StringListPair"),
        (Pair[Side | None], "OptionalSidePair"),
        (Pair[Annotated[int, Meta(ge=-1, le=9)]], "IntegerMinus1To9Pair"),
        (AnyEnvelope, "Envelope"),
        (Page[View], "MatchViewPage"),
    ],
)
def test_a_generic_type_is_named_after_its_arguments(kind, name):
    assert name_of(kind) == name


def test_two_types_cannot_share_a_name():
    with pytest.raises(NameClash, match="Card"):
        Schemas([defstruct("Card", [("colour", str)])], [defstruct("Card", [("salary", int)])])


def test_a_response_always_has_every_field_and_may_gain_more():
    assert Schemas([], [Node]).components["Node"] == {
        "type": "object",
        "properties": {
            "children": {"type": "array", "items": reference("Node")},
            "due": {"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}]},
            "weight": {"type": "integer"},
        },
        "required": ["children", "due", "weight"],
    }


def test_a_request_may_leave_out_a_default_and_may_add_nothing():
    node = Schemas([Node], []).components["Node"]

    assert (node["required"], node["additionalProperties"]) == (["children"], False)
    assert node["properties"]["weight"] == {"type": "integer", "description": "By default `1`."}


def test_a_type_that_goes_both_ways_is_as_lenient_as_either():
    node = Schemas([Node], [Node]).components["Node"]

    assert node["required"] == ["children"]
    assert "additionalProperties" not in node
