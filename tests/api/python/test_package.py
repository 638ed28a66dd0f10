import subprocess
import sys
from pathlib import Path

import pytest

import touchline


def test_a_program_in_the_checkouts_environment_loads_no_server(tmp_path):
    program = Path(__file__).with_name("users_program.py")

    assert subprocess.check_output([sys.executable, program], cwd=tmp_path, text=True) == "full_time []\n"


def test_it_has_only_the_names_that_it_promises():
    assert [getattr(touchline, name).__name__ for name in dir(touchline)] == touchline.__all__
    with pytest.raises(ImportError):
        from touchline import Play  # noqa: F401
