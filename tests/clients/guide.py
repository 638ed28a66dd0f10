"""The manual's examples for clients, and a way to run them as a reader would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NODE = Path(__file__).parents[1] / "node"
_DOCS = Path(__file__).parents[2] / "docs"
_PAGES = "".join(
    (_DOCS / name).read_text(encoding="utf-8")
    for name in (
        "bots.md",
        "competitions.md",
        "generated-clients.md",
        "webhooks.md",
        "walk-throughs/client.md",
    )
)


def examples(heading, language):
    """The code blocks under a heading, as one text."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", _PAGES, re.M | re.S)[1]
    blocks = re.findall(rf"^```{language}\n(.*?)^```", section, re.M | re.S)
    assert blocks, f"There is no {language} example under {heading}"
    return "".join(blocks)


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} must be installed")


def environment(url, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"URL": url, "PATH": path, "no_proxy": "127.0.0.1"} | variables


def run(command, url, folder=None):
    """What a command printed, on both outputs. It must succeed."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment(url),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def shell(script, url, folder=None):
    return run(["bash", "-euo", "pipefail", "-c", script], url, folder)


def installed_packages(url):
    """npm writes its own copy of the lock file last, so that tells whether an install is whole and fresh."""
    stamp = NODE / "node_modules" / ".package-lock.json"
    if not stamp.exists() or stamp.stat().st_mtime < (NODE / "package-lock.json").stat().st_mtime:
        run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], url, NODE)
    return stamp.parent
