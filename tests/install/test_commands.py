"""Every command does its job from an installed package, in an empty folder."""

import re

import click
import pytest

from tests.clients.guide import examples
from tests.support.client import ok
from tests.support.server import Server
from tests.support.user import BOT, RESULTS, User
from touchline.api.cli.main import main

pytestmark = pytest.mark.install

# Each line is typed in turn beside a running server, and must print the pattern that follows it.
JOB = [
    ("touchline serve --database other.db", "Touchline is at"),
    ("curl -fsS -o page $URL/ -o docs $URL/docs -o metrics $URL/metrics; cat page", "<title>Touchline"),
    ("touchline openapi", '"openapi": "3'),
    ("touchline play five-a-side --server $URL", "Result ·"),
    ("touchline play eleven-a-side --server $URL", "Result ·"),
    ("touchline play eleven-a-side", "Result ·"),
    ("python league.py", r"\n4 .+ \d [WDL]{3}"),
    ("touchline pack export printed mine; sed -i 's/^name = .*/name = \"Mine\"/' mine/pack.toml", "mine"),
    ("touchline pack check mine --upload $URL | grep Uploaded | grep -oE '[0-9a-f]{64}' | tee id", "^.{64}$"),
    ("touchline play eleven-a-side --server $URL --pack $(cat id)", "Result ·"),
    ("command curl -sS $URL/v1/packs/nothing", '"status":404'),
    ("touchline season results.csv --replays 1 --trials 40 --save-pack league", "Dunmow"),
    ("touchline simulate eleven-a-side --pack league --matches 2", "matches played: 2"),
    ("touchline compare five-a-side galeano bot.py:choose --matches 4", "after 4 matches"),
    ("touchline calibrate --matches 4 || [ $? = 1 ]", "(?i)corners"),
    (
        "touchline export --all --server $URL --folder all; ls all | wc -l; cp all/$MATCH.jsonl match.jsonl",
        "^10\n",
    ),
    ("touchline export --all --table matches | wc -l", "^11\n"),
    ("touchline verify match.jsonl --key $URL", "Signed by the host"),
    ("touchline replay match.jsonl", "Ada against Lorenzo Galeano"),
    ("touchline review match.jsonl; touchline review match.jsonl --markdown", "(?s)The dice gave.*# Ada"),
    ("touchline import all/*.jsonl --database other.db", ""),
    ("touchline export $MATCH --database other.db | cmp - match.jsonl && echo same", "same"),
    ("touchline bot bot.py:choose --server $URL --token $TOKEN --matches 1", r"\(full_time\)"),
    ("touchline mcp 2>&1 || true", "extra `mcp`"),
    ("touchline admin annul $MATCH; touchline admin hide $MATCH; touchline admin unhide $MATCH", ""),
    ("touchline admin ban $WHO; touchline admin unban $WHO; touchline admin rename $WHO Ann", ""),
    ("touchline admin reset-token ann; touchline admin rotate-key", ""),
    (
        "touchline admin revoke-key -- $KID; touchline export $MATCH | touchline verify - --key $URL",
        "Signed by the host",
    ),
    ("touchline admin log", "(?s)annul.*hide.*ban.*rename.*reset"),
    ("touchline backup friday.db; touchline copy friday.db copy.db", ""),
    ("touchline rebuild --database copy.db; touchline check --database copy.db", "no damage"),
    ("touchline restore friday.db --database copy.db", "The old store is kept"),
    ("touchline upgrade --database copy.db; touchline mend friday.db", "(?s)up to date.*no damage"),
]


def commands_of(group, words="touchline"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from (
            commands_of(command, f"{words} {name}")
            if isinstance(command, click.Group)
            else [f"{words} {name}"]
        )


def test_the_job_has_every_command():
    typed = "\n".join(line for line, _ in JOB)

    assert [command for command in commands_of(main) if not re.search(rf"{command}\b", typed)] == []


def test_a_user_hosts_plays_audits_and_looks_after_a_store(scripts, tmp_path):
    with Server(tmp_path, "touchline.db", command=[scripts / "touchline"]) as server:
        client = server.client
        ada = client.register("Ada")
        rated = client.play_until(client.create(token=ada["token"])["match"], ada["token"])
        client.create(token=ada["token"])  # for the bot
        files = {
            "results.csv": RESULTS,
            "bot.py": BOT,
            "league.py": examples("Run a league", "python"),
        }
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        [key] = ok(client.get("/.well-known/jwks.json"))["keys"]
        known = {"MATCH": rated["id"], "TOKEN": ada["token"], "WHO": ada["id"], "KID": key["kid"]}
        user = User(scripts, tmp_path, URL=server.url, **known)

        for line, pattern in JOB:
            assert re.search(pattern, printed := user.types(line)), f"{line}\n{printed}"
    assert "Traceback" not in server.log, server.log
