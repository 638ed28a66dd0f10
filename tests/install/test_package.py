"""The installed package is whole, typed, and says which extra it lacks."""

import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.install.environments import EXTRAS, ROOT
from tests.support.user import User

PROGRAM = (ROOT / "tests" / "api" / "python" / "users_program.py").read_text()

pytestmark = pytest.mark.install


def installed_as(path):
    """The public package's files are also at the top."""
    return {f"touchline/{path}", f"touchline/{path.removeprefix('api/python/touchline/')}"}


def test_the_wheel_has_every_file_that_git_tracks_and_no_other(clone, wheel):
    tracked = subprocess.check_output(["git", "ls-files", "api", "domain", "service"], cwd=clone, text=True)

    with ZipFile(wheel) as packed:
        found = {name: packed.read(name) for name in packed.namelist() if ".dist-info/" not in name}

    expected = {
        name: (clone / path).read_bytes() for path in tracked.splitlines() for name in installed_as(path)
    }
    assert sorted(found) == sorted(expected)
    assert [name for name in found if found[name] != expected[name]] == []


def test_a_users_program_runs_and_passes_their_mypy_once_they_have_the_extra(scripts, tmp_path):
    user, mypy = (
        User(scripts, tmp_path),
        f"{sys.executable} -m mypy --strict --python-executable {scripts}/python",
    )
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mistaken.py").write_text("from touchline import Game\nGame('five-a-side').score.hmoe\n")

    assert "needs the extra `rl`" in user.types(
        "python -c 'import touchline.env' 2>&1 | tail -1", exit_code=1
    )
    subprocess.run([scripts / "pip", "install", "--quiet", *EXTRAS["rl"]], check=True)
    assert user.types("python program.py") == "full_time []\n"
    assert user.types(f"{mypy} program.py").startswith("Success")
    assert 'has no attribute "hmoe"' in user.types(f"{mypy} mistaken.py", exit_code=1)


def test_parquet_names_its_extra(scripts, tmp_path):
    export = "touchline export --all --server http://127.0.0.1:1 --table shots --output shots.parquet"

    assert "needs the extra `parquet`" in User(scripts, tmp_path).types(export, exit_code=2)
    assert list(tmp_path.iterdir()) == []
