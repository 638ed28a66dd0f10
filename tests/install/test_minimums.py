"""The oldest versions that pyproject.toml allows of its own dependencies. Run by `make test-install`."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import ADA, GALEANO, ok, refusal

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools" / "bin" / "uv"
H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def touchline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minimums")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True)
    # Named as requirements, the dependencies are direct ones whatever uv makes of a package's own.
    wanted = ["--requirements", "pyproject.toml", "--all-extras", "."]
    lowest = ["--quiet", "--python", folder / "env", "--resolution", "lowest-direct"]
    subprocess.run([UV, "pip", "install", *lowest, *wanted], cwd=folder / "clone", check=True)
    return folder / "env" / "bin" / "touchline"


def test_the_oldest_dependencies_serve_play_check_and_copy(touchline, start_server, tmp_path):
    def run(*arguments):
        return subprocess.check_output([touchline, *arguments], text=True, cwd=tmp_path, timeout=120)

    server = start_server(command=[touchline])
    client = server.client
    for ruleset in ok(client.get("/v1/rulesets"))["items"]:
        created = client.create(ADA, {"ai": ruleset["stand_in"]}, ruleset=ruleset["id"])
        assert client.play_until(created["match"], created["tokens"]["home"])["status"] == "finished"
    with client.follow(created["match"]) as stream:
        assert "MatchFinished" in stream.read().decode()
    for page in ("/", "/docs", "/openapi.json", "/metrics", "/health/ready"):
        assert client.get(page).status_code == 200, page

    terms = {"ruleset": "five-a-side", "seats": {"home": ADA, "away": GALEANO}}
    assert client.post("/v1/matches", json=terms, headers=H2C).status_code == 201
    assert refusal(client.get("/", headers={"X-Padding": "x" * 70_000})) == (431, "headers_too_large")
    assert server.stop() == 0

    run("copy", server.database, "copy.db")
    assert "no damage" in run("check", "--database", "copy.db")
    run("pack", "export", "standard", "deck")
    assert run("pack", "check", "deck")


def test_the_oldest_dependencies_run_a_users_program(touchline):
    program = [touchline.with_name("python"), ROOT / "tests" / "api" / "python" / "users_program.py"]

    assert subprocess.check_output(program, text=True, timeout=120) == "full_time []\n"
