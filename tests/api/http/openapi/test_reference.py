import re
from base64 import b64encode
from hashlib import sha256

from touchline.api.http.catalogue import OPERATIONS
from touchline.api.http.openapi.document import build_document
from touchline.api.http.openapi.reference import render_reference


def test_the_page_has_a_place_for_every_operation_and_schema_and_no_broken_link(sqlite_client):
    page, document = sqlite_client.get("/docs").text, sqlite_client.get("/openapi.json").json()
    places = re.findall(r' id="([^"]+)"', page)

    assert len(places) == len(set(places))
    assert {operation.id for group in OPERATIONS.values() for operation in group} <= set(places)
    assert set(document["components"]["schemas"]) <= set(places)
    links = set(re.findall(r' (?:href|src)="([^"]+)"', page))
    assert links - {f"#{place}" for place in places} == {"openapi.json", "data:,"}


def test_the_policy_allows_the_pages_own_style_and_no_script(sqlite_client):
    response = sqlite_client.get("/docs")
    style = re.search("<style>(.*)</style>", response.text, re.S)[1]
    digest = b64encode(sha256(style.encode()).digest()).decode()

    policy = response.headers["content-security-policy"]
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}';")
    assert "script" not in policy


def test_text_stays_text():
    document = build_document(OPERATIONS)
    document["info"]["description"] = "<script>alert(1)</script> and `<b>`"

    assert "<p>&lt;script&gt;alert(1)&lt;/script&gt; and <code>&lt;b&gt;</code></p>" in render_reference(
        document
    )
