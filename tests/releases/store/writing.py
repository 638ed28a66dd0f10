"""Has a release write one of everything into a store, and keeps what its clients would have kept."""

import lzma
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from http.client import HTTPException

from tests.releases.installed import checkout, executable
from tests.releases.moves import (
    ADA,
    COACH,
    DELEGATE,
    ELEVEN,
    GALEANO,
    GRACE,
    INVITE,
    OPEN,
    RESIGN,
    Match,
    create,
    get,
    key,
    play,
    post,
    terms,
)
from tests.releases.processes import run, serving
from tests.releases.store.reading import FEED, read_lists, read_matches
from tests.releases.transcript import Transcript
from tests.releases.wire import Request, exchange

_IMPORTED = "tests/archive/files/five-a-side.v1.people.jsonl.xz"


@dataclass
class Kept:
    """`keyed`, `lists` and `readings` are steps of a transcript.

    Two unlisted matches are in none of them: `ticking` has a short clock, and `busy` was being played when
    the server ended.
    """

    accounts: dict = field(default_factory=dict)
    matches: dict = field(default_factory=dict)
    imported: str = ""
    pack: str = ""
    replaced_tokens: list = field(default_factory=list)
    keyed: list = field(default_factory=list)
    lists: list = field(default_factory=list)
    readings: list = field(default_factory=list)
    feed_cursor: str = ""
    ticking: Match | None = None
    busy: Match | None = None
    acknowledged: list = field(default_factory=list)
    unanswered: Request | None = None
    ended: datetime | None = None


def write_store(release, database, folder, ending):
    """The server gets the signal `ending` while it is being written to."""
    kept = Kept()
    with ThreadPoolExecutor(1) as thread:
        with serving(executable(release), database, ending=ending) as port:
            api = Transcript(port)
            _accounts_and_a_pack(api, kept)
            _finished_matches(api, kept)
            _live_matches(api, kept)
            _an_import(api, kept, release, database, folder)
            kept.keyed = [step for step in api.steps if step.request.key]
            kept.lists, kept.readings = (_steps(read, port, kept) for read in (read_lists, read_matches))
            kept.feed_cursor = api.pages(FEED)[-1]["cursor"]
            kept.ticking = create(api, visibility="unlisted", clock={"seconds": 2})
            kept.busy = create(api, visibility="unlisted")
            writer = thread.submit(_write_until_cut_off, port, kept)
            while len(kept.acknowledged) < 10 and not writer.done():
                time.sleep(0.001)
        writer.result()
    kept.ended = datetime.now(UTC)
    return kept


def _steps(read, port, kept):
    read(transcript := Transcript(port), kept)
    return transcript.steps


def _accounts_and_a_pack(api, kept):
    for name in ("Ada", "Grace", "Lin"):
        kept.accounts[name] = api.post("/v1/managers", {"name": name}, None, key(name))
    old = kept.accounts["Grace"]["token"]
    kept.replaced_tokens.append(create(api, token=old, visibility="unlisted").home)  # it ends with `old`
    kept.accounts["Grace"] = api.post("/v1/managers/me/token", None, old, key("new-token"))
    kept.replaced_tokens.append(old)
    pack = api.get("/v1/packs/standard") | {"name": "Mine"}
    kept.pack = api.post("/v1/packs", pack, None, key("pack"))["id"]


def _finished_matches(api, kept):
    ada, grace = (kept.accounts[name]["token"] for name in ("Ada", "Grace"))
    for name, token, body in (
        ("rated five", ada, terms(seed=None)),
        ("rated again", grace, terms(seed=None, visibility="unlisted")),
        ("rated eleven", grace, terms(ADA, COACH, ELEVEN, seed=None)),
        ("custom pack", ada, terms(seed=None, pack=kept.pack)),
        ("seeded", ada, terms()),
    ):
        match = kept.matches[name] = Match(api.post("/v1/matches", body, token, key(name.replace(" ", "-"))))
        api.post(match.commands, match.first_action, match.home, key("first-action"))
        api.post(match.commands, DELEGATE, token, key("play-it-out"))
    kept.matches["two AIs"] = create(api, GALEANO, {"ai": "mourne"}, seed=None)
    resigned = kept.matches["resigned"] = create(api, ADA, OPEN, seed=None, token=ada)
    resigned.away = api.post(f"{resigned.url}/seats/away", {}, grace, key("join"))["token"]
    api.post(resigned.commands, RESIGN, grace)
    api.post("/v1/verifications", api.ok(get(f"{resigned.url}/export")).content, None, key("verification"))


def _live_matches(api, kept):
    ada, matches = kept.accounts["Ada"]["token"], kept.matches
    five = matches["live five"] = create(api, seed=None, token=ada, clock={"seconds": 86_400})
    play(api, five, five.home, until="select_lineup")
    kept.replaced_tokens.append(five.home)
    five.home = api.post(f"{five.url}/seats/home/token", None, five.home, key("new-token"))["token"]
    api.post(f"{five.url}/seats/home/tickets", None, five.home, key("ticket"))
    eleven = matches["live eleven"] = create(api, ADA, COACH, ruleset=ELEVEN, seed=None, token=ada)
    play(api, eleven, eleven.home, most=12)
    api.post(eleven.commands, {"type": "change_formation", "formation": "3-5-2"}, ada, key("order"))
    api.post(eleven.commands, DELEGATE | {"kinds": ["challenge"]}, ada)
    custom = matches["live custom pack"] = create(api, pack=kept.pack, entropy=True)
    api.post(custom.commands, {"type": "add_entropy", "entropy": "é⚽"}, custom.home)
    body = {"at": 40, "nearest": True, "seats": terms()["seats"]}
    matches["live fork"] = Match(api.post(f"{matches['seeded'].url}/forks", body, None, key("fork")))
    matches["account's fork"] = Match(api.post(f"{matches['seeded'].url}/forks", body, ada))
    matches["two people"] = create(api, ADA, GRACE, ruleset=ELEVEN)
    play(api, matches["two people"], matches["two people"].home, most=1)
    matches["invitation"] = Match(api.post("/v1/matches", terms(ADA, INVITE), ada, key("invitation")))


def _an_import(api, kept, release, database, folder):
    file = folder / "export.jsonl"
    file.write_bytes(lzma.decompress((checkout(release) / _IMPORTED).read_bytes()))
    run(executable(release), "import", file, "--database", database)
    kept.imported = api.post("/v1/verifications", file.read_bytes())["match"]
    # A server on SQLite takes a moment to notice what another process wrote.
    deadline = time.monotonic() + 30
    while api.get("/v1/matches")["items"][0]["id"] != kept.imported:
        assert time.monotonic() < deadline, "The import was never listed."
        time.sleep(0.05)


def _write_until_cut_off(port, kept):
    """Taking back a delegation is a command that is always legal, up to 500 times."""
    with suppress(OSError, HTTPException):
        for number in range(400):
            kept.unanswered = post(kept.busy.commands, DELEGATE | {"kinds": []}, kept.busy.home, key(number))
            reply = exchange(port, kept.unanswered)
            if reply.status == 503:
                return
            assert reply.status == 200, reply.body
            kept.acknowledged += reply.body["events"]
        kept.unanswered = replace(kept.unanswered, key=key("one-never-sent"))
