"""Signed exports of matches and competitions, and what a forger could do to the latter."""

import json
import tempfile
from datetime import UTC, datetime, timedelta
from functools import cache
from io import BufferedReader, BytesIO
from pathlib import Path

import msgspec

from tests.support.client import ok
from tests.support.competitions import GALEANO, Contest, award, register, replay
from tests.support.exports import Forgery
from tests.support.service import tell
from touchline.domain.audit.chain import chained
from touchline.domain.audit.signing import MatchStatement, SigningKey, read_keys
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.competition.audit.verification import verify_competition

HOST, STRANGER = SigningKey(bytes(range(32))), SigningKey(bytes(range(1, 33)))
JWKS = msgspec.json.encode({"keys": [HOST.public]})
KEYS = read_keys(JWKS)


def statement(file, seq=None):
    envelope = file.log[seq - 1 if seq else -1]
    return MatchStatement(
        file.header["match"], envelope["seq"], envelope["receipt"], file.header["commitment"]
    )


def sign(file, key=HOST):
    file.header["signature"] = key.sign(statement(file))
    return file


def signed(table):
    return sign(Forgery(table))


def with_names_swapped(file):
    seats = file.log[0]["event"]["seats"]
    seats["home"]["name"], seats["away"]["name"] = seats["away"]["name"], seats["home"]["name"]
    return file.rehashed()


def on_a_host(story):
    with tempfile.TemporaryDirectory() as folder:
        return tell(story, Path(folder) / "touchline.db", signing_key=HOST)


@cache
def played_out(count, ai="galeano", seed="played out", **terms):
    async def story(_, client):
        contest = await Contest.start(client, ais=[{"ai": ai}] * count, seed=seed, **terms)
        await contest.finished()
        return await contest.export()

    return on_a_host(story)


@cache
def corrected_league():
    """Its exports while Ada plays, and at the end. She resigns twice; there is an award, and a replay."""

    async def story(_, client):
        ada = await register(client, "Ada")
        contest = await Contest.start(client, [ada], [GALEANO] * 2)
        for _ in range(2):
            fixture, early = await contest.playing(ada), await contest.export()
            await contest.in_match(fixture, ada, {"type": "resign"})
            await contest.settled(fixture)
        await contest.finished()
        ok(await contest.send(award(fixture, 2, 1)))
        [theirs] = (f for f in await contest.items("fixtures") if "e1" not in (f["home"], f["away"]))
        ok(await contest.send(replay(theirs)))
        await contest.finished()
        return early, await contest.export()

    return on_a_host(story)


def league_by_mail():
    """The export of a short season with entropy, a moved round, a kept sheet and a replay."""

    async def story(_, client):
        ada, first = await register(client, "Ada"), datetime.now(UTC) + timedelta(seconds=2)
        schedule = {"first": first.isoformat(), "every_seconds": 3, "zone": "Europe/London"}
        terms = {
            "ruleset": "eleven-a-side",
            "legs": 2,
            "schedule": schedule,
            "play": "by_mail",
            "entropy": True,
        }
        contest = await Contest.open(client, [ada], [{"ai": "coach"}], seed="archive", **terms)
        for command in ({"type": "add_entropy", "entropy": "añejo"}, {"type": "start"}):
            ok(await contest.send(command))
        await contest.decide(fixture := await contest.playing(ada), ada)
        await contest.settled(fixture)
        await contest.playing(ada)
        later = (first + timedelta(seconds=6)).isoformat()
        for command in ({"type": "reschedule", "round": 2, "kick_off": later}, replay(fixture)):
            ok(await contest.send(command))
        await contest.finished()
        ok(await contest.send({"type": "next_season"}))
        return await contest.export()

    return on_a_host(story)


class ForgedCompetition:
    """An export's `header`, `log` and `matches` as plain JSON. A match is its header and its envelopes."""

    def __init__(self, export):
        self.header, *lines = map(json.loads, export.splitlines())
        self.log, self.matches = lines[: self.header["events"]], []
        for line in lines[self.header["events"] :]:
            self.matches += [[]] if "format" in line else []
            self.matches[-1].append(line)

    first = Forgery.first

    def rehashed(self):
        """Every receipt is worked out again, and each report is given its match's."""
        for match in self.matches:
            match[1:] = chained(match[0]["match"], match[0]["seed"], match[1:])
        ends = {match[0]["match"]: match[-1]["receipt"] for match in self.matches}
        for event in (item["event"] for item in self.log):
            if event["type"] == "MatchReported" and event["match"] in ends:
                event["report"]["receipt"] = ends[event["match"]]
        self.log = list(chained(self.header["competition"], self.log[0]["event"]["commitment"], self.log))
        self.header["events"] = len(self.log)
        return self

    def unsigned(self):
        for header in (self.header, *(match[0] for match in self.matches)):
            header.pop("signature", None)
        return self

    def lines(self):
        return [*self.log, *(line for match in self.matches for line in match)]

    def file(self):
        return b"".join(msgspec.json.encode(line) + b"\n" for line in (self.header, *self.lines()))

    def verdict(self, receipt=None, keys=None):
        return verify_competition(CompetitionExport(BufferedReader(BytesIO(self.file()))), receipt, keys)

    def caught(self, receipt=None, keys=None):
        """The match that the first mismatch is in, its `seq` and its check; or None."""
        verdict = self.verdict(receipt, keys)
        return (found := verdict.first_mismatch) and (verdict.in_match, found.seq, found.check)
