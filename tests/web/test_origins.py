"""Which pages may write. The browser finds any `.test` name at 127.0.0.1, yet treats it as remote."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.client import ADA, GALEANO, ok
from tests.support.nginx import RELEASE_1, documented, nginx
from tests.support.server import Server
from tests.web.visitor import scoreline

TERMS = json.dumps({"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}})


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>Another site</title>")


@pytest.fixture(scope="module")
def sqlite_server(tmp_path_factory):
    """Release 1's nginx sends the name of its upstream as the Host."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, folder / "touchline.db", "--allowed-hosts", "club.test,touchline") as server:
        yield server


@pytest.fixture(scope="module")
def ports(sqlite_server):
    with nginx(RELEASE_1, sqlite_server) as old, nginx(documented(), sqlite_server) as new:
        yield {"release 1's nginx": old, "the manual's nginx": new, "no proxy": sqlite_server.port}


@pytest.fixture(scope="module")
def other_port():
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,)).start()
        yield site.server_port
        site.shutdown()


@pytest.mark.parametrize(
    ("way", "host"),
    [
        ("release 1's nginx", "127.0.0.1"),
        ("release 1's nginx", "club.test"),
        ("the manual's nginx", "club.test"),
    ],
)
def test_the_page_plays_behind_a_proxy(visit, sqlite_server, ports, way, host):
    ada = visit(server=SimpleNamespace(url=f"http://{host}:{ports[way]}", client=sqlite_server.client))
    with ada.page.expect_request(lambda request: request.method == "POST") as creation:
        ada.start(seed="behind a proxy")
    assert ("sec-fetch-site" in creation.value.all_headers()) == (host == "127.0.0.1")

    ada.answer()
    ada.button("Resign").click()
    ada.confirm("Resign")
    expect(ada.page.locator(".period")).to_contain_text("by resignation")
    assert ada.match["result"]["reason"] == "resignation"
    expect(ada.score).to_have_text(scoreline(ada.match))


@pytest.mark.parametrize(("host", "other"), [("127.0.0.1", "127.0.0.1"), ("club.test", "other.test")])
def test_a_page_of_another_origin_cannot_write(browser, sqlite_server, ports, other_port, host, other):
    def newest():
        return [item["id"] for item in ok(sqlite_server.client.get("/v1/matches?limit=1"))["items"]]

    before = newest()
    with browser.new_page() as page:
        page.goto(f"http://{other}:{other_port}/")
        for way, port in ports.items():
            url = f"http://{host}:{port}/v1/matches"
            # Text and untyped bytes are sent unasked. For JSON the browser asks first, and is told no.
            for body in ("terms", "new Blob([terms])"):
                with page.expect_response(url) as answer:
                    send = f"([url, terms]) => fetch(url, {{method: 'POST', mode: 'no-cors', body: {body}}})"
                    page.evaluate(send, [url, TERMS])
                assert answer.value.status == 403, way
            as_json = "{method: 'POST', headers: {'Content-Type': 'application/json'}, body: terms}"
            assert (
                page.evaluate(f"([url, terms]) => fetch(url, {as_json}).catch(() => 'no')", [url, TERMS])
                == "no"
            )

            page.set_content(f"<form method=post enctype=text/plain action={url}><button>Go</button></form>")
            with page.expect_response(url) as answer:
                page.get_by_role("button").click()
            assert answer.value.json()["code"] == "cross_site_write", way
            page.goto(f"http://{other}:{other_port}/")
    assert newest() == before


@pytest.mark.parametrize("way", ["no proxy", "the manual's nginx"])
def test_a_name_that_was_pointed_at_loopback_gets_nothing(browser, ports, way):
    with browser.new_page() as page:
        answer = page.goto(f"http://rebound.test:{ports[way]}/v1/matches")

        assert (answer.status, answer.json()["code"]) == (400, "host_not_allowed")
