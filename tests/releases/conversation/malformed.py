"""Requests that cannot be read or routed, and odd ones that can."""

import json
from codecs import BOM_UTF8

from tests.releases.moves import ADA, FIVE, GALEANO, NO_MATCH, OPEN, RESIGN, create, get, post, terms
from tests.releases.wire import Request

KB, MB = 2**10, 2**20


def json_bodies(api):
    match = create(api)
    routes = ("/v1/matches", "/v1/managers", "/v1/packs", match.commands)
    for target in (*routes, f"{match.url}/forks", f"{match.url}/seats/away"):
        broken = (
            None,
            b"",
            b"{",
            b"{} {}",
            b"name=Ada",
            b'{"a": NaN}',
            b'{"a": "\xff"}',
            "{}".encode("utf-16"),
        )
        api.refuses("invalid_json", *(post(target, body, match.home) for body in broken))
        deep = (b"[" * 65 + b"]" * 65, b'{"a":' * 5_000)
        api.refuses("too_deep", *(post(target, body, match.home) for body in deep))
        wrong = (b"[" * 64 + b"]" * 64, b"null", b"7", {"nonsense": 1})
        code = "flawed_pack" if target == "/v1/packs" else "invalid_body"
        api.refuses(code, *(post(target, body, match.home) for body in wrong))
        api.refuses("invalid_body", post(target, b'{"a": 1e999}', match.home))


def fields(api):
    seats = ({}, ADA | GALEANO, {"open": False}, {"open": "true"}, ADA | {"colour": "red"}, None)
    clocks = ({"seconds": "1"}, {"seconds": 0}, {"seconds": 10**9}, {"seconds": 5, "on_timeout": "sulk"})
    bodies = (
        {},
        {"ruleset": FIVE},
        terms(colour="red"),
        terms(seed=1),
        terms(visibility="secret"),
        terms(options=[]),
        *(terms(seat) for seat in seats),
        *(terms(clock=clock) for clock in clocks),
    )
    api.refuses("invalid_body", *(post("/v1/matches", body) for body in bodies))
    match = create(api, ADA, OPEN)
    for name in ("", " ", "x" * 81, "a\nb", 1, None):
        api.refuses(
            "invalid_body",
            post("/v1/managers", {"name": name}),
            post("/v1/matches", terms({"name": name})),
            post(f"{match.url}/seats/away", {"name": name}),
        )
    commands = ({"type": "dance"}, {"type": "draft_player"}, RESIGN | {"why": 1}, RESIGN | {"decision": "1"})
    api.refuses("invalid_body", *(post(match.commands, command, match.home) for command in commands))
    api.refuses("invalid_body", post("/v1/managers", ADA | {"hint": "only a command may have one"}))
    options = ({"offside": True}, {"referee": 1})
    api.refuses("invalid_options", *(post("/v1/matches", terms(options=o)) for o in options), grows=True)


def odd_bodies_that_are_read(api):
    body = json.dumps(ADA).encode()
    types = ("application/json; charset=utf-8", "text/plain", "application/x-www-form-urlencoded", "nonsense")
    for content_type in (*types, "multipart/form-data", "application/x-msgpack", ""):
        api.post("/v1/managers", body, headers={"Content-Type": content_type})
    twice, brackets = b'{"name": "A", "name": "B"}', {"name": "[" * 70}
    for odd in (body, BOM_UTF8 + body, iter([body[:5], body[5:]]), body.ljust(64 * KB), twice, brackets):
        api.post("/v1/managers", odd)
    api.post("/v1/managers", ADA, headers={"Accept": "text/html"})
    match = create(api)
    api.post(match.commands, match.first_action | {"hint": [None]}, match.home)
    api.post(f"{match.url}/seats/home/tickets", b"not read", match.home)
    api.post(f"{match.url}/seats/home/token", b"not read", match.home)


def large_bodies(api):
    match = create(api)
    parts = ("commands", "forks", "seats/away", "seats/home/token", "seats/home/tickets")
    small = ("/v1/matches", "/v1/managers", "/v1/managers/me/token", *(f"{match.url}/{p}" for p in parts))
    limits = dict.fromkeys(small, 64 * KB) | {"/v1/packs": MB, "/v1/verifications": 16 * MB}
    for target, limit in limits.items():
        declared = post(target, None, match.home, None, {"Content-Length": str(limit + 1)})
        api.refuses("too_large", declared, post(target, iter([b" " * limit, b" "]), match.home))
    api.refuses("invalid_json", post("/v1/packs", b" " * MB))


def queries(api):
    token = api.post("/v1/managers", ADA)["token"]
    match = create(api, token=token)
    paging = ("limit=0", "limit=1001", "limit=x", "limit=", "limit=1.5", "limit=null")
    cursors = ("cursor=x", "cursor=-1", "cursor=", "cursor=null")
    waits = ("wait=61", "wait=-1", "wait=nan", "wait=soon")
    sides = ("side=left", "side=HOME", "side=null", "side=NULL")
    afters = ("after=-1", "after=x", f"after={2**31}", "after=null")
    wrong = {
        "/v1/matches": (*paging, *cursors, "status=over", "status=null", "ruleset=chess", "manager=a%20b"),
        "/v1/standings": (*paging, "ruleset=chess", "ruleset=null"),
        "/v1/events": (*paging, *waits, "after=x"),
        "/v1/managers/me/turns": (*paging, *cursors, *waits, "limit=201"),
        match.url: (*waits, *sides, *afters, "at=x", "at=null", "at=-1", "at=1&after=1", "at=%ff"),
        f"{match.url}/events": (*paging, *sides, *afters, "limit=x&limit=y", "limit=x&after=y"),
        f"{match.url}/stream": (*sides, *afters),
        f"{match.url}/commentary": (*sides, *afters),
        f"{match.url}/stats": (*sides, "at=x", "at=null"),
    }
    for target, bad in wrong.items():
        api.refuses("invalid_query", *(get(f"{target}?{query}", token) for query in bad))
    api.refuses("invalid_query", *(get(f"/v1/events?{query}", token) for query in cursors), grows=True)
    api.refuses("invalid_query", *(post(f"{match.commands}?{side}", RESIGN, token) for side in sides))
    api.refuses("invalid_query", *(post(f"/v1/verifications?receipt={r}", b"") for r in ("x", "null")))
    for part in ("?at=0", "?at=9999", "/stats?at=0", "/stats?at=9999"):
        api.refuses("out_of_range", get(match.url + part))
    for last in ("x", "-1", "1" * 10):
        api.refuses("invalid_last_event_id", get(f"{match.url}/stream", None, {"Last-Event-ID": last}))
    repeated = ("limit=1&limit=2", "limit=x&limit=2", "limit=2&limit=x")
    for query in (*repeated, "unknown=null", "limit=%32", "limit=2.0", "limit=02", "limit", "&&limit=1&"):
        api.send(get(f"{match.url}/events?{query}"))
    api.get("/v1/rulesets/five-a-side?limit=x", grows=True)
    api.send(get("/v1/matches?manager=null"))


def routes(api):
    match = create(api)
    unknown = ("/v1", "/v2/matches", "/V1/matches", "/health", "/web/nothing.js", f"{match.url}/nothing")
    api.refuses("no_such_route", *map(get, unknown), post("/v1/nothing", {}))
    api.refuses(
        "method_not_allowed",
        get(match.commands),
        get("/v1/verifications"),
        post(match.url, {}),
        post("/v1/standings", {}),
        post("/health/live"),
        *(Request(method, "/v1/matches") for method in ("PUT", "PATCH", "DELETE")),
    )
    api.send(Request("OPTIONS", "/v1/matches"))
    for target in (f"{match.url}/", f"{match.url}/events/", f"{match.url}//stats", "/health/live/"):
        api.send(get(target))
    api.send(post("/v1/managers/", ADA))
    api.get("/v1/packs/st%61ndard")
    api.refuses("ruleset_not_found", get("/v1/rulesets/chess"))
    api.refuses("pack_not_found", get("/v1/packs/nothing"), get(f"/v1/packs/{'0' * 64}"))
    for url in (NO_MATCH, "/v1/matches/nothing", "/v1/matches/%C3%A9", f"/v1/matches/{'F' * 32}"):
        api.refuses(
            "match_not_found",
            *(get(url + part) for part in ("", "/events", "/stream", "/commentary", "/stats", "/export")),
            *(post(f"{url}/seats/home{part}", ADA, match.home) for part in ("", "/token", "/tickets")),
            post(f"{url}/commands", RESIGN, match.home),
            post(f"{url}/forks", {"at": 1, "seats": terms()["seats"]}),
        )
    for part in ("", "/token", "/tickets"):
        api.refuses("no_such_seat", post(f"{match.url}/seats/left{part}", ADA, match.home))


def exports(api):
    header = {"format": "touchline-export", "version": 1}
    whole = header | {"match": "0" * 32, "commitment": "0" * 64, "seed": "0" * 64, "pack": {}}
    refused = {
        "not_an_export": (b"", b"hello", b"\x1f\x8b", {"format": "other"}),
        "truncated": (b'{"format": "touch',),
        "invalid_json": (b"{}\n{nonsense}",),
        "invalid_export": (header, header | {"version": "1"}, [whole, 7], [whole, whole], b'{"a": "\xff"}'),
        "too_deep": (b"[" * 200_000,),
    }
    for code, files in refused.items():
        api.refuses(code, *(post("/v1/verifications", file) for file in files))
    api.refuses("newer_export", post("/v1/verifications", header | {"version": 99}))


CHAPTERS = (json_bodies, fields, odd_bodies_that_are_read, large_bodies, queries, routes, exports)
