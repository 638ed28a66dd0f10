"""What a user gets from pip, in a clean environment outside the checkout. Run by `make test-install`."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.client import ADA, ok
from tests.support.server import Server

ROOT = Path(__file__).parent.parent
RL = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["rl"]
PROGRAM = (ROOT / "tests" / "api" / "python" / "users_program.py").read_text()

pytestmark = pytest.mark.install


def wheel(folder, pip):
    """Built from a clone, where nothing left over from an earlier build can hide a missing file."""
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    subprocess.run(
        [pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, folder / "clone"], check=True
    )
    return next(folder.glob("touchline-*.whl"))


def git_url(folder, pip):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def scripts(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    scripts = folder / "env" / "bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    subprocess.run(
        [scripts / "pip", "install", "--quiet", request.param(folder, scripts / "pip")], check=True
    )
    return scripts


def test_a_users_program_runs_and_passes_his_mypy(scripts, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mistaken.py").write_text("from touchline import Game\nGame('five-a-side').score.hmoe\n")

    assert "needs the extra `rl`" in run(scripts / "python", "-c", "import touchline.env")
    subprocess.run([scripts / "pip", "install", "--quiet", *RL], check=True)
    assert run(scripts / "python", "program.py") == "full_time []\n"
    mypy = (sys.executable, "-m", "mypy", "--strict", "--python-executable", scripts / "python")
    assert run(*mypy, "program.py").startswith("Success")
    assert 'has no attribute "hmoe"' in run(*mypy, "mistaken.py")


def test_an_installed_touchline_serves_and_finishes_a_match_of_each_game(scripts, tmp_path):
    with Server(tmp_path, tmp_path / "touchline.db", command=[scripts / "touchline"]) as server:
        client = server.client
        for ruleset in ok(client.get("/v1/rulesets"))["items"]:
            created = client.create(ADA, {"ai": ruleset["stand_in"]}, ruleset=ruleset["id"])
            assert client.play_until(created["match"], created["tokens"]["home"])["status"] == "finished"
        for page in ("/", "/docs", "/openapi.json", "/metrics"):
            assert client.get(page).status_code == 200, page
