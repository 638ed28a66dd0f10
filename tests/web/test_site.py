import subprocess
from pathlib import Path

import pytest

from tests.support.client import refusal

STATIC = Path(__file__).parents[2] / "api" / "web" / "static"
PAGES = {"index.html": "/", "reference.html": "/docs"}
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def test_every_file_is_served_as_it_is_written(sqlite_client):
    files = [file for file in STATIC.rglob("*") if file.is_file()]
    assert STATIC / "index.html" in files
    for file in files:
        address = PAGES.get(file.name, f"/web/{file.relative_to(STATIC)}")
        response = sqlite_client.get(address)
        assert response.content == file.read_bytes()
        assert response.headers["content-type"].split(";")[0] == TYPES[file.suffix]


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(sqlite_client):
    policy = sqlite_client.get("/").headers["content-security-policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert directives["default-src"] == "'none'"
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert set(directives.values()) == {"'self'", "'none'"}


def test_a_browser_must_revalidate_and_gets_only_what_changed(sqlite_client):
    script, page = sqlite_client.get("/web/scripts/main.js"), sqlite_client.get("/")
    assert script.headers["cache-control"] == "no-cache"

    same = sqlite_client.get("/web/scripts/main.js", headers={"If-None-Match": script.headers["etag"]})
    other = sqlite_client.get("/web/scripts/main.js", headers={"If-None-Match": page.headers["etag"]})
    assert (same.status_code, same.content) == (304, b"")
    assert (other.status_code, other.content) == (200, script.content)


def test_head_gives_the_headers_alone(sqlite_client):
    response = sqlite_client.head("/")
    assert (response.status_code, response.content) == (200, b"")
    assert response.headers["etag"] == sqlite_client.get("/").headers["etag"]


@pytest.mark.parametrize("path", ["/v1/nothing", "/nothing", "/web/nothing.js", "/web/%2e%2e/site.py"])
def test_any_other_path_is_still_a_problem(sqlite_client, path):
    assert refusal(sqlite_client.get(path)) == (404, "no_such_route")


@pytest.mark.parametrize("check", ["types", "formatted"])
def test_the_source_passes(node_tools, check):
    run = subprocess.run(["npm", "run", check], cwd=node_tools, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
