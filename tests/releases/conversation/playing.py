"""Requests that succeed: both games, every way to read a match, and the lists."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.releases.moves import (
    ADA,
    CALIBRATED,
    COACH,
    DELEGATE,
    ELEVEN,
    FIVE,
    GALEANO,
    GRACE,
    INVITE,
    OPEN,
    RESIGN,
    Match,
    create,
    get,
    play,
    post,
    terms,
)
from tests.releases.transcript import PRESENT, nothing, without_cursor
from tests.releases.wire import Request, exchange


def an_empty_server(api):
    for target in ("/v1/matches", "/v1/standings", "/v1/events", "/v1/events?wait=0.05"):
        api.get(target)
    for target in ("/health/live", "/health/ready"):
        api.get(target)
        api.get(target, "no-token-is-read-here")
        api.ok(Request("HEAD", target))
    api.ok(Request("HEAD", "/metrics"))
    for target in ("/", "/docs", "/openapi.json"):
        api.get(target, keep=nothing)
    api.get("/health/live", headers={"X-Request-ID": "from-a-proxy.1"})
    api.get("/health/live", headers={"X-Request-ID": "not acceptable"})


def games_and_packs(api):
    for game in api.get("/v1/rulesets", grows=True, keep=_without_ids_of_mended_packs)["items"]:
        if game["id"] in (FIVE, ELEVEN):
            api.get(f"/v1/rulesets/{game['id']}", grows=True, keep=_without_ids_of_mended_packs)
    for name, ruleset, ai in (("standard", FIVE, GALEANO), (CALIBRATED, ELEVEN, COACH)):
        pack = api.get(f"/v1/packs/{name}") | {"name": "Mine"}
        stored = api.post("/v1/packs", pack)
        api.post("/v1/packs", json.dumps(pack, indent=1).encode())
        api.get(f"/v1/packs/{stored['id']}")
        create(api, ADA, ai, ruleset=ruleset, pack=stored["id"])
        create(api, ADA, ai, ruleset=ruleset, pack=name)


def _without_ids_of_mended_packs(body):
    """`printed` and `calibrated` name packs with mended cards, and a pack's id is its content's hash."""
    if "items" in body:
        return body | {"items": list(map(_without_ids_of_mended_packs, body["items"]))}
    mended = ("printed", "calibrated")
    return body | {"packs": [p | {"id": PRESENT} if p["name"] in mended else p for p in body["packs"]]}


def five_a_side_against_an_ai(api):
    match = create(api, options={"ask_always": True}, clock={"seconds": 3600})
    play(api, match, match.home, until="play_boost")
    _read(api, match, None, match.home)
    play(api, match, match.home)
    _read(api, match, None, match.home)
    _audit(api, match)


def eleven_a_side_against_an_ai(api):
    match = create(api, ADA | {"team": "fennick"}, COACH, ruleset=ELEVEN, options={"substitutes": 3})
    play(api, match, match.home, most=25)
    api.post(match.commands, {"type": "change_formation", "formation": "3-5-2"}, match.home)
    api.post(match.commands, {"type": "set_marking", "marking": []}, match.home)
    api.post(match.commands, DELEGATE | {"ai": "random", "kinds": ["challenge"]}, match.home)
    api.post(match.commands, DELEGATE | {"kinds": []}, match.home)
    _read(api, match, None, match.home)
    api.post(match.commands, DELEGATE, match.home)
    _read(api, match, None)
    _audit(api, match)


def two_people(api):
    match = create(api, ADA, INVITE, entropy=True, visibility="unlisted")
    away = api.post(f"{match.url}/seats/away", GRACE | {"invite": match.invites["away"]})["token"]
    for token in (match.home, away):
        api.post(match.commands, {"type": "add_entropy", "entropy": "é⚽"}, token)
    for _ in range(6):
        for token in (match.home, away):
            play(api, match, token, most=1)
    _read(api, match, None, match.home, away)
    api.post(match.commands, RESIGN, away)
    _read(api, match, None, away)


def other_seatings(api):
    create(api, GALEANO, {"ai": "mourne"})
    create(api, GALEANO, {"name": "Zoë 李"})
    create(api, ADA, GRACE, ruleset=ELEVEN)
    unjoined = create(api, ADA, OPEN)
    api.post(unjoined.commands, RESIGN, unjoined.home)
    nobodys = create(api, OPEN, OPEN)
    for side in ("away", "home"):
        api.post(f"{nobodys.url}/seats/{side}", ADA)


def an_account(api):
    account = api.post("/v1/managers", ADA)
    token = account["token"]
    api.get("/v1/managers/me", token)
    api.get("/v1/managers/me/turns?wait=0.05", token)
    both = create(api, ADA, GRACE, ruleset=ELEVEN, token=token, visibility="unlisted")
    create(api, token=token)
    api.post(f"{create(api, GRACE, OPEN).url}/seats/away", {}, token)
    api.get("/v1/managers/me/turns?wait=30", token)
    api.pages("/v1/managers/me/turns?limit=1", token)
    api.get(both.url, token)
    action = api.get(f"{both.url}?side=away", token)["decision"]["actions"][0]
    api.post(f"{both.commands}?side=away", action, token)
    for part in ("events", "commentary", "stats"):
        api.get(f"{both.url}/{part}?side=away", token)
    api.post(f"{both.url}/seats/home/token", None, token)
    api.get("/v1/matches?manager=me", token)
    for viewer in (token, None):
        api.get(f"/v1/matches?manager={account['id']}", viewer)
    api.get("/v1/managers/me", api.post("/v1/managers/me/token", None, token)["token"])
    api.refuses("bad_token", get("/v1/managers/me", token), post("/v1/managers/me/token", None, token))


def streams(api):
    match = create(api)
    ticket = api.post(f"{match.url}/seats/home/tickets", None, match.home)["ticket"]
    with (
        api.stream(get(f"{match.url}/stream")) as spectator,
        api.stream(get(f"{match.url}/stream?after=3", match.home)) as seat,
        api.stream(get(f"{match.url}/stream?ticket={ticket}&after=1", None, {"Last-Event-ID": "5"})) as page,
    ):
        version = play(api, match, match.home, until="select_lineup")["version"]
        for read in (spectator, seat, page):
            read(to=version)
        spectator(heartbeat=True)
        token = api.post(f"{match.url}/seats/home/token", None, match.home)["token"]
        seat()
        page()
        api.refuses("bad_ticket", get(f"{match.url}/stream?ticket={ticket}"))
        api.refuses("bad_token", get(f"{match.url}/stream", match.home))
        api.post(match.commands, RESIGN, token)
        spectator()
    api.get(f"{match.url}/stream")
    api.get(f"{match.url}/stream?after=9", headers={"Last-Event-ID": ""})


def long_polls(api):
    token = api.post("/v1/managers", GRACE)["token"]
    match = create(api, ADA, OPEN, ruleset=ELEVEN, token=token)
    version = match.view["version"]
    for query in (f"after={version}", f"after={version}&wait=0.05", "after=0&wait=60"):
        api.get(f"{match.url}?{query}")
    head = api.pages("/v1/events?limit=1000", keep=nothing)[-1]["cursor"]
    _woken(api, get(f"{match.url}?after={version}&wait=20"), post(f"{match.url}/seats/away", GRACE))
    api.get(f"/v1/events?cursor={head}")
    head = api.get(f"/v1/events?after={head}")["cursor"]
    _woken(api, get(f"/v1/events?cursor={head}&wait=20"), post(match.commands, RESIGN, token))
    _woken(api, get("/v1/managers/me/turns?wait=20", token), post("/v1/matches", terms(), token))


def a_clock(api):
    match = create(api, clock={"seconds": 1, "on_timeout": "forfeit"})
    api.get(f"{match.url}?after={match.view['version']}&wait=20")
    api.get(f"{match.url}/events")


def ratings(api):
    """A rated match has no seed. These are unlisted and given up after one decision, so no dice show."""
    tokens = [api.post("/v1/managers", {"name": name})["token"] for name in ("Una", "Dos")]
    for token, ruleset, ai in (
        (0, FIVE, GALEANO),
        (1, FIVE, GALEANO),
        (0, FIVE, GALEANO),
        (1, ELEVEN, COACH),
    ):
        body = terms(ADA, ai, ruleset, seed=None, visibility="unlisted")
        match = Match(api.post("/v1/matches", body, tokens[token], keep=nothing))
        api.post(match.commands, match.first_action, match.home, keep=nothing)
        api.post(match.commands, RESIGN, match.home, keep=nothing)
    for query in ("limit=100", "limit=2", f"ruleset={FIVE}&limit=1", f"ruleset={ELEVEN}"):
        api.pages(f"/v1/standings?{query}", keep=without_cursor)


def the_lists(api):
    api.get("/v1/matches")
    statuses = (f"status={status}" for status in ("waiting", "playing", "finished"))
    for query in ("limit=4", *statuses, f"ruleset={ELEVEN}&status=playing", "manager=nobody"):
        api.pages(f"/v1/matches?{query}")
    api.pages("/v1/events?limit=700")
    api.get("/metrics", keep=_metric_types)


def _read(api, match, *tokens):
    for token in tokens:
        api.pages(f"{match.url}/events?limit=1000", token, cursor="after")
        for part in ("", "?at=1", "?at=9", "/stats", "/stats?at=9", "/events?after=2&limit=3"):
            api.get(match.url + part, token)
        for part in ("/commentary", "/commentary?after=9"):
            api.get(match.url + part, token)


def _audit(api, match):
    export = api.ok(get(f"{match.url}/export"))
    header, *log = export.body
    api.get(f"{match.url}/export", match.home, headers={"Accept": "text/plain"})
    for query in ("", f"?receipt={log[20]['receipt']}", f"?receipt={'0' * 64}"):
        api.post(
            f"/v1/verifications{query}", export.content, headers={"Content-Type": "application/x-ndjson"}
        )
    api.post("/v1/verifications", export.content.decode().encode("utf-16"))
    backdated = log[5] | {"time": log[0]["time"], "receipt": "0" * 64}
    for tampered in ([header, *log[:-1]], [header, *log[:5], backdated], [header | {"seed": "0" * 64}, *log]):
        api.post("/v1/verifications", tampered)
    seats = {"home": GRACE, "away": {"ai": "random"}}
    fork = Match(api.post(f"{match.url}/forks", {"at": 40, "nearest": True, "seats": seats, "seed": "again"}))
    play(api, fork, fork.home, most=3)
    api.get(f"{fork.url}/events")


def _woken(api, poll, news):
    """The answer is the same if the news comes before the poll, so the pause need not be long enough."""

    def soon():
        time.sleep(0.2)
        return exchange(api.port, news)

    with ThreadPoolExecutor(1) as thread:
        sent, started = thread.submit(soon), time.monotonic()
        api.ok(poll)
        assert sent.result().status < 300
        assert time.monotonic() - started < 15, f"{poll} was not woken."


def _metric_types(text):
    types = dict(re.findall(r"^# TYPE (touchline_\w+) (\w+)$", text, re.M))
    series = re.findall(r"^touchline_requests_total(\{.*\})", text, re.M)
    return types | {labels: PRESENT for labels in series if 'status="20' in labels}


CHAPTERS = (
    an_empty_server,
    games_and_packs,
    five_a_side_against_an_ai,
    eleven_a_side_against_an_ai,
    two_people,
    other_seatings,
    an_account,
    streams,
    long_polls,
    a_clock,
    ratings,
    the_lists,
)
