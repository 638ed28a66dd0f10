"""Earlier releases, each installed once from git history with its own locked dependencies."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

RELEASES = {
    1: "fab2557a0b7661d386ccfe205dd0915a91844998",
    2: "30873723d9d257eb68a3c350cbce54d43c6ea128",
}

ROOT = Path(__file__).parents[2]
CURRENT = Path(sys.executable).with_name("touchline")

_TOOLS = (ROOT / ".tools").resolve()


def executable(release):
    """The path of a release's `touchline`."""
    return checkout(release) / ".venv" / "bin" / "touchline"


def openapi_path(release):
    return checkout(release) / "openapi" / "openapi.json"


def openapi(release):
    return json.loads(openapi_path(release).read_bytes())


def checkout(release):
    """The folder that holds a release's files. Several processes may ask for it at once."""
    folder = _TOOLS / "releases" / RELEASES[release]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # A virtual environment cannot be moved, and an interrupted install must not pass for a whole one.
        stamp = folder / ".installed"
        if not stamp.exists() or stamp.read_text() != str(folder):
            _install(RELEASES[release], folder)
            stamp.write_text(str(folder))
    return folder


def _install(commit, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"In a shallow clone, `git fetch --unshallow`. {archive.stderr.decode()}"
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    # It runs from its checkout, because release 2's wheel lacks a file.
    flags = ["--quiet", "--locked", "--all-extras", "--no-dev", "--compile-bytecode"]
    own = str(folder / ".venv")
    subprocess.run(
        [_TOOLS / "bin" / "uv", "sync", *flags, "--python", Path(sys.executable).resolve()],
        cwd=folder,
        env=os.environ | {"UV_PROJECT_ENVIRONMENT": own, "VIRTUAL_ENV": own},
        check=True,
    )
