"""What a host's flags and a failed store change: the host key, CORS, the rate limit and 503."""

from tests.releases.conversation.two_faults import TOO_LARGE
from tests.releases.moves import ADA, GRACE, OPEN, RESIGN, Match, create, get, key, post, terms
from tests.releases.wire import Request

HOST_KEY = "the-key-of-the-host"
ORIGIN = "https://club.example"


def host_key(api):
    keyed = {"X-Host-Key": HOST_KEY}
    match = Match(api.post("/v1/matches", terms(ADA, OPEN), headers=keyed))
    api.post(f"{match.url}/seats/away", GRACE)
    version = api.post(match.commands, RESIGN, match.home)["match"]["version"]
    creations = {
        "/v1/matches": terms(),
        "/v1/managers": ADA,
        "/v1/packs": api.get("/v1/packs/standard") | {"name": "Mine"},
        f"{match.url}/forks": {"at": version, "nearest": True, "seats": terms()["seats"], "seed": "again"},
    }
    for target, body in creations.items():
        api.post(target, body, None, key("the-host"), headers=keyed)
        api.post(target, body, HOST_KEY, key("the-host"))
        api.refuses(
            "host_key_needed",
            post(target, body),
            post(target, body, None, key("the-host")),
            post(target, body, headers={"X-Host-Key": "é"}),
            post(target, body, "nonsense"),
            post(target, b"{"),
            post(target, headers=TOO_LARGE),
        )
        api.refuses(
            "bad_token",
            post(target, body, "nonsense", headers=keyed),
            post(target, body, headers={"Authorization": "Basic QWRh"}),
        )
    api.get(match.url, HOST_KEY)
    api.refuses("missing_token", get("/v1/managers/me", HOST_KEY))
    api.refuses("not_an_export", post("/v1/verifications", b""))


def cors(api):
    """Without the flag too, where no origin is allowed."""
    asked = "authorization, content-type, idempotency-key, last-event-id, x-host-key"
    for origin, method, headers in (
        (ORIGIN, "POST", asked),
        (ORIGIN, "GET", "authorization"),
        (ORIGIN, "TRACE", "authorization"),
        (ORIGIN, "POST", "x-unheard-of"),
        ("https://other.example", "POST", asked),
    ):
        preflight = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
        api.send(Request("OPTIONS", "/v1/matches", headers={"Origin": origin} | preflight))
    for origin in (ORIGIN, "https://other.example"):
        for target in ("/v1/standings", "/health/live", "/v1/managers/me", "/v1/nothing"):
            api.send(get(target, None, {"Origin": origin}))


def a_page_on_an_allowed_origin(api):
    origin = {"Origin": ORIGIN}
    match = Match(api.post("/v1/matches", terms(), HOST_KEY, headers=origin))
    api.post(match.commands, RESIGN, match.home, headers=origin)
    for part in ("stream", "export"):
        api.get(f"{match.url}/{part}", headers=origin)
    api.refuses("host_key_needed", post("/v1/managers", ADA, headers=origin))


def rate_limit(api):
    """At one request in 100 seconds, all but the first are refused."""
    api.get("/v1/matches")
    for request in (
        get("/v1/matches"),
        get("/v1/matches?limit=x", "nonsense"),
        get("/v1/managers/me", None, {"Authorization": "Basic QWRh"}),
        post("/v1/managers", b"{"),
        post("/v1/packs", headers=TOO_LARGE),
    ):
        api.refuses("rate_limited", request)
        headers = api.steps[-1].reply.headers
        if 70 <= int(headers["retry-after"]) <= 100:
            headers["retry-after"] = "100, less the time that has passed"
    api.get("/v1/matches", headers={"X-Forwarded-For": "192.0.2.1"})
    api.get("/health/ready")
    api.refuses("no_such_route", get("/v1/nothing"))
    api.refuses("method_not_allowed", post("/v1/standings"))


def outage(api, postgres):
    match = create(api)
    with postgres.down():
        api.get("/health/live")
        api.refuses(
            "store_unavailable",
            get("/v1/matches"),
            get(match.url),
            post(match.commands, RESIGN, match.home),
            get("/health/ready"),
        )
