"""Idempotency keys."""

import json
from dataclasses import replace

from tests.releases.moves import ADA, DELEGATE, GRACE, INVITE, RESIGN, Match, get, key, play, post, terms


def every_write_twice(api):
    def twice(target, body=None, token=None, *, other=None):
        request = post(target, body, token, key("every-route"))
        first = api.ok(request).body
        assert api.ok(request).body == first, f"{request} was answered anew."
        if other is not None:
            api.refuses("idempotency_key_reused", replace(request, body=other))
        return first

    account = twice("/v1/managers", ADA, other=GRACE)["token"]
    twice("/v1/managers/me/token", None, account, other=b"another body")
    pack = api.get("/v1/packs/standard")
    twice("/v1/packs", pack | {"name": "One"}, other=pack | {"name": "Two"})
    match = Match(twice("/v1/matches", terms(ADA, INVITE), other=terms()))
    twice(f"{match.url}/seats/away", GRACE | {"invite": match.invites["away"]}, other=ADA)
    twice(f"{match.url}/seats/home/tickets", None, match.home, other=b"another body")
    token = twice(f"{match.url}/seats/home/token", None, match.home, other=b"another body")["token"]
    twice(match.commands, RESIGN, token, other=DELEGATE)
    fork = {"at": api.get(match.url)["version"], "nearest": True, "seats": terms()["seats"], "seed": "again"}
    twice(f"{match.url}/forks", fork, other=fork | {"seed": "other"})
    twice("/v1/verifications", api.ok(get(f"{match.url}/export")).content)


def what_makes_a_request_the_same(api):
    creation = post("/v1/matches", terms(), None, key("creation"))
    match = Match(api.ok(creation).body)
    command = post(match.commands, match.first_action, match.home, key("command"))
    api.refuses("wrong_decision", replace(command, body={"type": "pass"}))
    api.ok(command)
    play(api, match, match.home, most=2)
    respelled = json.dumps(match.first_action | {"hint": "another"}, indent=2, sort_keys=True).encode()
    for retry in (creation, command, replace(command, body=respelled)):
        api.ok(retry)
    api.refuses("stale_decision", replace(command, target=f"{match.commands}?side=home"))
    api.refuses("invalid_body", replace(command, body={"type": "dance"}))
    api.refuses("unknown_ruleset", replace(creation, body=terms(ruleset="chess")), grows=True)
    api.ok(replace(creation, token=api.post("/v1/managers", ADA)["token"]))
    token = api.post(f"{match.url}/seats/home/token", None, match.home)["token"]
    api.post(match.commands, RESIGN, token)
    api.ok(creation)
    api.refuses("bad_token", command)


def the_form_of_a_key(api):
    for good in ("k" * 22, "~" * 128):
        api.post("/v1/managers", ADA, None, good)
    for bad in ("", "k" * 21, "k" * 129, "a key with spaces in it, and long", "é" * 22):
        api.refuses("invalid_idempotency_key", post("/v1/managers", ADA, headers={"Idempotency-Key": bad}))
    api.get("/v1/packs/standard", headers={"Idempotency-Key": "unread"})


CHAPTERS = (every_write_twice, what_makes_a_request_the_same, the_form_of_a_key)
