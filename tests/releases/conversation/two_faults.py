"""Requests with two faults each, so that the order of the checks is held."""

from itertools import combinations

from tests.releases.moves import (
    ADA,
    COACH,
    DELEGATE,
    GRACE,
    INVITE,
    NO_MATCH,
    OPEN,
    RESIGN,
    create,
    get,
    post,
    terms,
)

TOO_LARGE = {"Content-Length": str(2**25)}


def every_pair_on_every_write(api):
    """Which fault wins differs from route to route, so the release alone says what is expected."""
    match, stranger = create(api, ADA, OPEN), create(api)
    account = api.post("/v1/managers", ADA)["token"]
    faults = [
        {"token": None},
        {"token": "nonsense"},
        {"token": stranger.home},
        {"url": NO_MATCH},
        {"side": "left"},
        {"query": "?side=left&receipt=x"},
        {"body": None, "headers": TOO_LARGE},
        {"body": b"{"},
        {"body": {"nonsense": 1}},
        {"key": "short"},
    ]
    routes = {
        "{url}/commands": (DELEGATE, match.home),
        "{url}/seats/{side}": (GRACE, None),
        "{url}/seats/{side}/tickets": (None, stranger.home),
        "{url}/seats/{side}/token": (None, account),
        "{url}/forks": ({"at": 1, "seats": terms()["seats"]}, None),
        "/v1/matches": (terms(ruleset="chess"), None),
        "/v1/managers": ({}, None),
        "/v1/managers/me/token": (None, stranger.home),
        "/v1/packs": ({}, None),
        "/v1/verifications": (b"", None),
    }
    for route, (body, token) in routes.items():
        for first, second in combinations(faults, 2):
            if first.keys().isdisjoint(second):
                usual = {"url": match.url, "side": "home", "query": "", "key": None, "headers": None}
                sent = usual | {"body": body, "token": token} | first | second
                target = route.format(**sent) + sent["query"]
                reply = api.send(post(target, sent["body"], sent["token"], sent["key"], sent["headers"]))
                assert 400 <= reply.status < 500, f"{target} with {first} and {second}: {reply.body}"


def pairs_on_reads(api):
    match, stranger = create(api), create(api)
    bad_resumption = {"Last-Event-ID": "x"}
    api.refuses("no_such_route", get("/v1/nothing", "nonsense"))
    api.refuses("method_not_allowed", get(f"{NO_MATCH}/commands", "nonsense"))
    api.refuses("missing_token", get("/v1/managers/me/turns?limit=x"))
    api.refuses(
        "bad_token",
        get(NO_MATCH, "nonsense"),
        get(f"{match.url}?at=x", "nonsense"),
        get("/v1/packs/nothing", "nonsense"),
        get(f"{match.url}/stream?ticket=x", "nonsense", bad_resumption),
    )
    api.refuses(
        "invalid_query",
        get(f"{NO_MATCH}?at=x"),
        get(f"{NO_MATCH}?at=1&after=1"),
        get(f"{match.url}?at=x", stranger.home),
        get("/v1/managers/me/turns?limit=x", match.home),
        get("/v1/matches?manager=me&limit=x"),
        get(f"{match.url}/stream?after=x", None, bad_resumption),
    )
    api.refuses("invalid_last_event_id", get(f"{NO_MATCH}/stream?ticket=x", None, bad_resumption))
    api.refuses("match_not_found", get(f"{NO_MATCH}?side=home"), get(f"{NO_MATCH}/stream?ticket=x"))
    api.refuses("bad_ticket", get(f"{match.url}/stream?ticket=x", stranger.home))
    api.refuses("not_your_seat", get(f"{match.url}?at=9999", stranger.home))


def pairs_of_broken_rules(api):
    for code, body in (
        ("unknown_ruleset", terms(ruleset="chess", pack="nothing")),
        ("unknown_pack", terms(ADA, COACH, pack="nothing")),
        ("wrong_pack", terms(pack="printed", options={"offside": True})),
    ):
        api.refuses(code, post("/v1/matches", body), grows=True)
    api.send(post("/v1/matches", terms(ADA, COACH, options={"offside": True})), grows=True)
    match = create(api, ADA, INVITE)
    api.refuses("invalid_body", post(f"{NO_MATCH}/seats/away", {}), post(f"{match.url}/seats/away", {}))
    api.refuses("wrong_game", post(match.commands, {"type": "stand_off", "decision": 9}, match.home))
    api.refuses("stale_decision", post(match.commands, {"type": "pass", "decision": 9}, match.home))
    api.post(match.commands, RESIGN, match.home)
    api.refuses("match_over", post(match.commands, {"type": "stand_off"}, match.home))
    api.refuses("bad_invite", post(f"{match.url}/seats/away", GRACE))


CHAPTERS = (every_pair_on_every_write, pairs_on_reads, pairs_of_broken_rules)
