"""What a user gets from pip, in a clean environment outside the checkout. Run by `make test-install`."""

import subprocess
import sys

import pytest

from tests.install.environments import ROOT, environment_with


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """In a clone, nothing left over from an earlier build can hide a missing file."""
    folder = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    return folder


@pytest.fixture(scope="session")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    build = [folder / "env" / "bin" / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, clone]
    subprocess.run(build, check=True)
    return next(folder.glob("touchline-*.whl"))


@pytest.fixture(scope="session", params=["wheel", "git URL"])
def scripts(request, tmp_path_factory):
    """The `bin` folder of an environment that has Touchline, without its extras."""
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    return environment_with(tmp_path_factory.mktemp("installed"), source)
