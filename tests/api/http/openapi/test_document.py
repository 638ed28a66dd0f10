import json
import re
from pathlib import Path

from click.testing import CliRunner

from touchline.api.cli.main import main

COMMITTED = Path(__file__).parents[4] / "openapi" / "openapi.json"


def test_the_committed_document_is_what_the_code_makes():
    made = CliRunner().invoke(main, ["openapi"], catch_exceptions=False).stdout
    is_fresh = made == COMMITTED.read_text()
    assert is_fresh, "openapi/openapi.json is stale: run `make openapi`"


def test_the_server_gives_the_committed_document(client):
    assert client.get("/openapi.json").json() == json.loads(COMMITTED.read_text())


def test_schemas_have_plain_names():
    names = json.loads(COMMITTED.read_text())["components"]["schemas"]
    assert [name for name in names if not re.fullmatch("[A-Z][A-Za-z0-9]{1,40}", name)] == []
