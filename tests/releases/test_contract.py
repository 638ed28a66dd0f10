"""The OpenAPI document keeps all of each release's."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.releases.contract import breaks
from tests.releases.installed import ROOT, openapi

pytestmark = pytest.mark.releases

SCHEMAS = ("components", "schemas")
LIST = ("paths", "/v1/matches", "get")
NEW_QUERY = {"name": "q", "in": "query", "schema": {"type": "string"}}
WITHDRAWN = (
    "components > schemas > Origin > enum: had 'altered', now has only ['signed', 'unchecked', 'unsigned']",
    "paths > /v1/matches/{id}/commands > post > responses > 200 > content > application/json > schema",
    "components > schemas > CompetitionFinished > properties > winner > type",
    "components > schemas > Ban: ",
    "components > schemas > BanListPair: ",
    "components > schemas > EntrantView > properties > bans > items > $ref",
    "components > schemas > FixtureView > properties > suspended > $ref",
    "components > schemas > MatchAssigned > properties > suspended > $ref",
)
"""What was taken out on purpose. The changelog gives the upgrade step for each."""


def test_the_document_keeps_all_of_the_release(release):
    found = breaks(openapi(release), json.loads((ROOT / "openapi" / "openapi.json").read_bytes()))

    assert [each for each in found if not each.startswith(WITHDRAWN)] == []


def edited(path, edit):
    document = openapi(1)
    edit(reduce(getitem, path, document))
    return document


def require_a_new_field(schema):
    schema["properties"]["handle"] = {"type": "string"}
    schema["required"].append("handle")


def extend_the_cursor(ending):
    def edit(get):
        next(each for each in get["parameters"] if each["name"] == "cursor")["schema"]["pattern"] += ending

    return edit


@pytest.mark.parametrize(
    ("path", "edit", "said"),
    [
        (LIST, extend_the_cursor("now"), "pattern: was"),
        (("paths",), lambda paths: paths.pop("/v1/events"), "paths > /v1/events: was"),
        (LIST, lambda get: get.update(operationId="matches"), "was 'list_matches', now 'matches'"),
        (LIST, lambda get: get["parameters"].pop(0), "query status: was"),
        (LIST, lambda get: get["parameters"][0].update(required=True), "was False, now True"),
        (LIST, lambda get: get["parameters"].append(NEW_QUERY | {"required": True}), "new, and required"),
        ((*SCHEMAS, "Side"), lambda side: side["enum"].remove("home"), "had 'home'"),
        ((*SCHEMAS, "Command"), lambda union: union["oneOf"].pop(), "Command > oneOf: had"),
        ((*SCHEMAS, "AiInfo", "properties"), lambda fields: fields.pop("description"), "now missing"),
        ((*SCHEMAS, "Join"), lambda join: join.update(required=["name"]), "name: could be left out"),
        ((*SCHEMAS, "NewManager"), require_a_new_field, "handle: could be left out"),
        ((*SCHEMAS, "NewMatch", "properties", "ruleset"), lambda id: id.update(maxLength=3), "was not set"),
    ],
)
def test_a_break_is_found(path, edit, said):
    [found] = breaks(openapi(1), edited(path, edit))

    assert said in found


@pytest.mark.parametrize(
    ("path", "edit"),
    [
        (LIST, lambda get: get.update(summary="Other words", description="Other words")),
        (LIST, lambda get: get["parameters"].insert(0, NEW_QUERY)),
        ((*SCHEMAS, "Command"), lambda union: union["oneOf"].insert(0, {"$ref": "#/Continue"})),
        ((*SCHEMAS, "Manager"), require_a_new_field),
        (LIST, extend_the_cursor("|^now$")),
    ],
)
def test_an_addition_is_no_break(path, edit):
    assert breaks(openapi(1), edited(path, edit)) == []
