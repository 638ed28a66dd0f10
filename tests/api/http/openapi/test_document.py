import json
import re

import jsonschema_rs
import pytest
import schemathesis
from click.testing import CliRunner

from tests.support.contract import COMMITTED, DOCUMENT
from touchline.api.cli.main import main
from touchline.api.http.openapi.answers import SEED
from touchline.domain.games import COMMAND_TYPES, CURRENT, EVENT_TYPES

SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = [(method, op) for item in DOCUMENT["paths"].values() for method, op in item.items()]


def test_the_committed_document_is_what_the_code_makes():
    is_fresh = CliRunner().invoke(main, ["openapi"], catch_exceptions=False).stdout == COMMITTED
    assert is_fresh, "openapi/openapi.json is stale: run `make openapi`"


def test_the_server_gives_the_committed_document(sqlite_client):
    assert sqlite_client.get("/openapi.json").json() == DOCUMENT


def test_the_document_is_valid_openapi():
    schema = schemathesis.openapi.from_dict(DOCUMENT)
    schema.validate()
    assert schema.specification.version == "3.1.0"


def test_schemas_have_plain_names():
    assert [name for name in SCHEMAS if not re.fullmatch("[A-Z][A-Za-z0-9]{1,40}", name)] == []


@pytest.mark.parametrize(
    ("union", "field", "tags"),
    [
        ("Command", "type", {command.type_name() for command in COMMAND_TYPES}),
        ("Event", "type", {event.__name__ for event in EVENT_TYPES}),
        ("GameState", "ruleset", set(CURRENT)),
        ("Pack", "ruleset", set(CURRENT)),
    ],
)
def test_a_union_leads_from_each_tag_to_the_schema_with_that_tag(union, field, tags):
    discriminator = SCHEMAS[union]["discriminator"]

    assert (discriminator["propertyName"], set(discriminator["mapping"])) == (field, tags)
    assert SCHEMAS[union]["oneOf"] == [{"$ref": target} for target in discriminator["mapping"].values()]
    for tag, target in discriminator["mapping"].items():
        assert SCHEMAS[target.rpartition("/")[2]]["properties"][field]["const"] == tag


def test_every_operation_has_its_own_id_and_a_summary_and_every_post_can_be_retried():
    assert len({op["operationId"] for _, op in OPERATIONS if op.get("summary")}) == len(OPERATIONS)
    for method, operation in OPERATIONS:
        names = [parameter["name"] for parameter in operation.get("parameters", ())]
        assert ("Idempotency-Key" in names) == (method == "post")


def test_the_example_answers_are_what_a_server_says(sqlite_client):
    def example(path, status):
        media = DOCUMENT["paths"][path]["post"]["responses"][status]["content"]["application/json"]
        (named,) = media["examples"].values()
        return named["value"]

    def timeless(answer):
        return re.sub(
            r'"(id|receipt|time)": "([0-9a-f]{32,}|[-0-9T:.]+Z)"|seat_[\w-]{76}', "", json.dumps(answer)
        )

    created = sqlite_client.create(seed=SEED)
    match, token = created["match"], created["tokens"]["home"]
    played = sqlite_client.command(match, token, match["decision"]["actions"][0]).json()

    assert timeless(created) == timeless(example("/v1/matches", "201"))
    assert timeless(played) == timeless(example("/v1/matches/{id}/commands", "200"))


def test_every_example_fits_its_schema():
    holders = [op.get("requestBody", {}) for _, op in OPERATIONS] + [
        *(response for _, op in OPERATIONS for response in op["responses"].values()),
        *DOCUMENT["components"]["responses"].values(),
    ]
    examples = [
        (media["schema"], example)
        for holder in holders
        for media in holder.get("content", {}).values()
        for example in [
            media.get("example"),
            *(named["value"] for named in media.get("examples", {}).values()),
        ]
        if example
    ]

    assert examples
    for schema, example in examples:
        jsonschema_rs.validate(schema | {"components": DOCUMENT["components"]}, example)
