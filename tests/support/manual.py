"""Follows a page of a manual as its reader would: every example in order, in one shell."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from tests.clients.guide import NODE, installed_packages
from tests.support.client import GALEANO
from tests.support.server import Server
from tests.support.user import BOT, RESULTS, User

_BLOCK = re.compile(r"(?:as `(\w+\.py)`:\n\n)?^```(\w*)\n(.*?)^```", re.M | re.S)
NOT_PROGRAMS = {"", "json", "nginx", "text", "toml"}

# What a reader would fill in or leave out, and smaller numbers.
EDITS = {
    r"^\$ ": "",
    r"^(make|pip install|createdb|.* docker compose) .*": "",  # for a clone, or done already
    r"postgresql://[^\s\"]+": "$POSTGRES",
    r"--pack ID": "--pack $(touchline pack check my-deck | grep -oE '[0-9a-f]{64}')",
    r"--matches \d\d+": "--matches 4",
    r"--replays \d+": "--replays 1 --trials 40",
    r"relay\.serve_forever\(\)": 'client.act(client.create("five-a-side", away="galeano").match.id, '
    '{"type": "delegate"}); relay.handle_request()',
}
BEFOREHAND = {"webhooks.md": "export TOUCHLINE_TOKEN=$TOKEN\n"}
RUN_TYPESCRIPT = """npx tsc
node --input-type=module --eval 'await (await import("./example.js")).play(process.env.URL)'
"""


def script_of(page):
    script = ""
    for file, language, block in _BLOCK.findall(page.read_text("utf-8")):
        if language in ("sh", "console"):
            script += block
        elif language == "python":
            name = file or ("bot.py" if "def choose(" in block else "example.py")
            script += f"cat > {name} <<'END'\n{block}END\npython {name}\n"
            script += "touchline simulate five-a-side --home bot.py:choose --matches 1\n" * (name == "bot.py")
        elif language == "ts":
            script += f"cat > example.ts <<'END'\n{block}END\n{RUN_TYPESCRIPT}"
        else:
            assert language in NOT_PROGRAMS, f"{page.name} has an example in {language}, which nothing runs"
    for pattern, replacement in EDITS.items():
        script = re.sub(pattern, replacement, script, flags=re.M)
    return script


@contextmanager
def running_club(scripts, folder):
    """A server at which a bot, `@grace`, takes on anybody."""
    touchline = scripts / "touchline"
    (folder / "bot.py").write_text(BOT)
    with Server(
        folder, folder / "touchline.db", "--webhook-networks", "127.0.0.1", command=[touchline]
    ) as server:
        variables = User(scripts, folder, TOUCHLINE_TOKEN=server.client.register("Grace")["token"]).variables
        bot = [touchline, "bot", "bot.py:choose", "--server", server.url, "--seek", "five-a-side"]
        with subprocess.Popen(bot, cwd=folder, env=variables) as grace:
            try:
                yield server
            finally:
                grace.terminate()
    assert "Traceback" not in server.log, server.log


def follow(page, scripts, club, postgres, folder):
    """Every command must succeed, and every match in the terminal must reach its result."""
    script = BEFOREHAND.get(page.name, "") + script_of(page).replace("http://127.0.0.1:8000", club.url)
    assert set(re.findall(r"://([\w.@-]+)", script)) <= {"127.0.0.1"}, "An example would call another host."

    from_nothing = page.parent.name == "walk-throughs" or page.name == "install.md"
    reader = User(scripts, folder, URL=club.url) if from_nothing else _reader(scripts, club, postgres, folder)
    printed = reader.types(script)

    assert printed.count("Result ·") == script.count("touchline play"), printed
    return printed


def _reader(scripts, club, postgres, folder):
    """Somebody who has the files and the ids that the manual supposes."""
    client = club.client
    token = client.register("Ada")["token"]
    rated = client.create(token=token)["match"]
    finished = client.play_until(rated, token)["id"]
    subprocess.run(
        [*club.command, "backup", folder / "touchline.db", "--database", club.database], check=True
    )
    (folder / "match.jsonl").write_bytes(client.get(f"/v1/matches/{finished}/export").content)
    (folder / "results.csv").write_text(RESULTS)
    (folder / "node_modules").symlink_to(installed_packages(club.url))
    for name in ("package.json", "tsconfig.json", "narrowing.ts"):
        shutil.copy(NODE / name, folder)
    return User(
        scripts,
        folder,
        URL=club.url,
        POSTGRES=postgres.new_database(),
        TOKEN=token,
        ID=finished,
        MATCH=client.create({"open": True}, GALEANO)["match"]["id"],
    )
