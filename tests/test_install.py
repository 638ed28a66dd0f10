"""What a user gets from pip, in a clean environment outside the checkout. Run by `make test-install`."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import ADA, ok
from tests.support.server import Server

ROOT = Path(__file__).parent.parent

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


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_touchline_serves_and_finishes_a_match_of_each_game(tmp_path, source):
    scripts = tmp_path / "env" / "bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    subprocess.run([scripts / "pip", "install", "--quiet", source(tmp_path, scripts / "pip")], check=True)

    with Server(tmp_path, tmp_path / "touchline.db", command=[scripts / "touchline"]) as server:
        client = server.client
        for ruleset in ok(client.get("/v1/rulesets"))["items"]:
            created = client.create(ADA, {"ai": ruleset["stand_in"]}, ruleset=ruleset["id"])
            assert client.play_until(created["match"], created["tokens"]["home"])["status"] == "finished"
        for page in ("/", "/docs", "/openapi.json", "/metrics"):
            assert client.get(page).status_code == 200, page
