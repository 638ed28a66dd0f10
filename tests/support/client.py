"""A client that knows only the public API."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Barrier

import httpx

ADA = {"name": "Ada"}
GRACE = {"name": "Grace"}
GALEANO = {"ai": "galeano"}
_DOCUMENTED = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_bytes())["components"][
    "responses"
]


def auth(token, key=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return headers | ({"Idempotency-Key": key} if key else {})


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """The status and code of a problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["detail"]
    assert problem["code"] in _DOCUMENTED[f"Problem{response.status_code}"]["x-codes"], "run `make openapi`"
    return response.status_code, problem["code"]


def messages(response):
    """The envelopes of an event stream, each checked against its `id`."""
    last_id = None
    for line in response.iter_lines():
        if line.startswith("id: "):
            last_id = int(line.removeprefix("id: "))
        elif line.startswith("data: "):
            envelope = json.loads(line.removeprefix("data: "))
            assert envelope["seq"] == last_id
            yield envelope


class Client(httpx.Client):
    def __init__(self, url):
        # It speaks plain HTTP on loopback, so it need not spend time loading certificates.
        super().__init__(base_url=url, timeout=60, trust_env=False, verify=False)

    def create(self, home=ADA, away=GALEANO, *, ruleset="five-a-side", token=None, key=None, **terms):
        body = {"ruleset": ruleset, "seats": {"home": home, "away": away}, **terms}
        return ok(self.post("/v1/matches", json=body, headers=auth(token, key)))

    def register(self, name):
        return ok(self.post("/v1/managers", json={"name": name}))

    def view(self, match, token=None, **query):
        return ok(self.get(f"/v1/matches/{match['id']}", params=query, headers=auth(token)))

    def command(self, match, token, command, key=None):
        return self.post(f"/v1/matches/{match['id']}/commands", json=command, headers=auth(token, key))

    def act(self, match, token, choice=0):
        """Sends one of the offered actions, and gives the view after it."""
        return ok(self.command(match, token, match["decision"]["actions"][choice]))["match"]

    def play_until(self, match, token, kind=None):
        """The whole client loop, up to a decision of this kind or for as long as there is a decision."""
        while match["decision"] and match["decision"]["kind"] != kind:
            match = self.act(match, token)
        return match

    def play_both_until(self, match, tokens, kind=None):
        """Plays two people's seats until one faces this kind of decision, or to the end."""
        while waiting := self.view(match)["waiting_for"]:
            view = self.view(match, tokens[waiting[0]])
            if view["decision"]["kind"] == kind:
                break
            self.act(view, tokens[waiting[0]])
        return self.view(match)

    def events(self, match, token=None):
        items, after = [], 0
        while after is not None:
            page = ok(
                self.get(f"/v1/matches/{match['id']}/events", params={"after": after}, headers=auth(token))
            )
            items, after = items + page["items"], page["next"]
        return items

    def events_of(self, match, kind, token=None):
        return [item["event"] for item in self.events(match, token) if item["event"]["type"] == kind]

    @contextmanager
    def follow(self, match, token=None, last=None, **query):
        headers = auth(token) | ({} if last is None else {"Last-Event-ID": str(last)})
        with self.stream(
            "GET", f"/v1/matches/{match['id']}/stream", params=query, headers=headers
        ) as response:
            yield response


def at_once(*calls):
    """Makes the calls from a thread each, released together, and gives their results in order."""
    barrier = Barrier(len(calls))

    def released(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(released, calls))
