"""What browsers, caches and pollers expect of HTTP."""

import asyncio
import socket
import threading

import pytest

from tests.support.client import ADA, GALEANO, auth, ok, refusal
from tests.support.competitions import START, Contest, founding
from tests.support.contract import ROUTES
from tests.support.server import eventually
from tests.support.service import act, create
from touchline.api.http.server import Server
from touchline.api.http.settings import HttpSettings
from touchline.domain.match.interface.commentary import Commentator
from touchline.service.application import Touchline
from touchline.service.feed.queries import FeedQueries
from touchline.service.feed.search import FeedFilter
from touchline.service.identity.caller import NOBODY
from touchline.service.listings.projections import LISTING

JSON, PROXIED = {"Content-Type": "application/json"}, {"Host": "127.0.0.1", "X-Forwarded-For": "203.0.113.9"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site", **JSON, **PROXIED}, 403),
        ({"Origin": "http://other.example", "Content-Type": "text/plain"}, 403),
        ({"Origin": "http://other.example", **JSON}, 403),
        (
            {"Origin": "http://other.example", "Content-Type": "Text/Plain; x=application/json", **PROXIED},
            403,
        ),
        ({"Origin": "null"}, 403),
        ({"Origin": "https://club.example", "Sec-Fetch-Site": "same-origin", **PROXIED}, 201),
        ({"Origin": "http://localhost:8000", "Host": "localhost:8000"}, 201),
        ({"Origin": "http://club.example", **JSON, **PROXIED}, 201),
    ],
    ids=str,
)
def test_another_sites_page_may_read_but_not_write(sqlite_client, headers, status):
    answer = sqlite_client.post("/v1/managers", content=b'{"name": "Ada"}', headers=headers)

    assert (answer.status_code, answer.json().get("code")) == (
        status,
        "cross_site_write" if status == 403 else None,
    )
    ok(sqlite_client.get("/v1/rulesets", headers=headers))


def test_a_listed_origin_may_write(start_sqlite_server):
    client = start_sqlite_server("--cors-origins", "https://club.example").client
    headers = {"Origin": "https://club.example", "Sec-Fetch-Site": "cross-site"}

    ok(client.post("/v1/managers", json=ADA, headers=headers))


def test_a_place_beyond_the_log_is_a_409(client):
    match, beyond = client.create()["match"], (409, "beyond_the_log")
    stream, after = f"/v1/matches/{match['id']}/stream", str(match["version"] + 1)

    assert refusal(client.get(stream, headers={"Last-Event-ID": after})) == beyond
    assert refusal(client.get(stream, params={"after": after})) == beyond
    assert refusal(client.get("/v1/events", params={"cursor": 10**9, "wait": 30})) == beyond
    assert refusal(client.get("/v1/standings", params={"cursor": 10**16})) == beyond


def test_head_is_get_without_the_body_and_allow_is_true(start_sqlite_server):
    sqlite_client = start_sqlite_server("--webhook-networks", "127.0.0.1").client
    ada = sqlite_client.register("Ada")
    hook = {"url": str(sqlite_client.base_url), "types": ["challenge.received"]}
    contest = Contest(sqlite_client, ada, ok(founding(sqlite_client, ada, [GALEANO] * 2)))
    ok(contest.send(START))
    match = sqlite_client.create(GALEANO)["match"]["id"]
    ids = {"packs": "standard", "rulesets": "five-a-side", "competitions": contest.id}
    ids["webhooks"] = ok(sqlite_client.post("/v1/webhooks", json=hook, headers=auth(ada["token"])))["id"]

    for path in [*{path for _, path in ROUTES}, "/", "/docs", "/openapi.json"]:
        methods = {method for method, other in ROUTES if other == path} or {"GET"}
        url = path.format(id=ids.get([*path.split("/"), ""][2], match), side="home", who=ada["id"])
        allowed = methods | {"OPTIONS"} | ({"HEAD"} if "GET" in methods else set())
        for answer in (sqlite_client.options(url), sqlite_client.put(url)):
            assert sorted(answer.headers["allow"].split(", ")) == sorted(allowed), path
        if "GET" in methods:
            head, get = (sqlite_client.request(m, url, headers=auth(ada["token"])) for m in ("HEAD", "GET"))
            assert (head.status_code, head.content, head.headers["content-type"]) == (
                403 if path.endswith("/carry-over") else 200,  # that is for entrants
                b"",
                get.headers["content-type"],
            )


def test_head_on_a_live_stream_ends_at_once(sqlite_client):
    stream = f"/v1/matches/{sqlite_client.create()['match']['id']}/stream"

    assert [sqlite_client.head(stream, timeout=20).status_code for _ in "12"] == [200, 200]


def test_pages_of_standings_neither_repeat_nor_skip_a_row_while_ratings_move(run):
    async def story(service, client):
        async def page(**query):
            return ok(await client.get("/v1/standings", params=query))

        async def lose(token):
            created = ok(await create(client, token=token))
            ok(await act(client, created | ok(await act(client, created)), {"type": "resign"}))

        tokens = {}
        for name in "ABCD":
            tokens[name] = ok(await client.post("/v1/managers", json={"name": name}))["token"]
            await lose(tokens[name])
        table, first = (await page())["items"], await page(limit=2)
        for _ in "12":
            await lose(tokens[first["items"][1]["name"]])

        assert (
            first["items"] + (await page(cursor=first["next"]))["items"] == table != (await page())["items"]
        )

    run(story)


def test_feed_polls_share_one_read_and_sleep_through_what_is_unlisted(run):
    async def story(service, client):
        public, unlisted = ok(await create(client)), ok(await create(client, visibility="unlisted"))
        store, scans = service.log.store, []
        cursor, scan = int(ok(await client.get("/v1/events"))["cursor"]), store.scan
        store.scan = lambda after, stop=None, topics=(): scans.append(topics) or scan(after, stop, topics)
        polls = [
            asyncio.create_task(service[FeedQueries].page(NOBODY, FeedFilter(), cursor, limit, 50))
            for limit in range(100, 300)
        ]
        await asyncio.sleep(0.05)

        ok(await act(client, unlisted))
        played = ok(await act(client, public))

        assert {len(feed.items) for feed in await asyncio.gather(*polls)} == {len(played["events"])}
        assert sum(map(bool, scans)) <= 2

    run(story)


def test_following_the_commentary_costs_only_its_new_events(run, monkeypatch):
    heard, hear = [], Commentator.hear
    monkeypatch.setattr(Commentator, "hear", lambda self, event: heard.append(event) or hear(self, event))

    async def story(service, client):
        created, lines, after = ok(await create(client)), [], 0
        url = f"/v1/matches/{created['match']['id']}/commentary"
        for _ in range(4):
            created |= ok(await act(client, created))
            lines += ok(await client.get(url, params={"after": after}))["items"]
            after = created["match"]["version"]

        assert (ok(await client.get(url))["items"], len(heard)) == (lines, after)

    run(story)


def test_one_turn_is_found_without_decoding_the_others(run, monkeypatch):
    async def story(service, client):
        token = ok(await client.post("/v1/managers", json=ADA))["token"]
        for _ in range(6):
            ok(await create(client, token=token))
        ok(await client.get("/health/ready"))
        found, select = [], LISTING.select
        monkeypatch.setattr(LISTING, "select", lambda *query: found.append(select(*query)) or found[-1])

        assert len(ok(await client.get("/v1/managers/me/turns?limit=1", headers=auth(token)))["items"]) == 1
        assert sum(map(len, found)) == 2, "the turn, and one to tell that there are more"

    run(story)


def test_replies_are_not_delayed_on_asyncios_own_loop(tmp_path):
    server = Server(Touchline(str(tmp_path / "touchline.db"), serving=True), HttpSettings(access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        serving = threading.Thread(target=lambda: asyncio.run(server.serve([listener])))
        serving.start()
        try:
            [connection] = eventually(lambda: list(server.server_state.connections))
            accepted = eventually(lambda: connection.transport).get_extra_info("socket")
            eventually(lambda: accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY), seconds=5)
        finally:
            server.should_exit = True
            serving.join()
