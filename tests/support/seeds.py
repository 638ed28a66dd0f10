"""A server draws a secret seed for each match. In the tests, those seeds follow from the test's name.

The name and a count of the draws are in a file, which the test shares with the servers that it uses.
"""

import os
import sys
from hashlib import sha256
from pathlib import Path

from touchline.service import ids

FILE = "TOUCHLINE_TEST_SEEDS"
"""The environment variable that names the file."""


def restart_seeds(name):
    Path(os.environ[FILE]).write_text(f"{name}\n")


def use_seeds():
    """Replaces `new_seed` wherever this process has imported it."""
    unseeded = ids.new_seed
    for name, module in list(sys.modules.items()):
        if name.startswith("touchline.") and vars(module).get("new_seed") is unseeded:
            module.new_seed = _draw


def _draw():
    with Path(os.environ[FILE]).open("ab+", buffering=0) as draws:
        draws.write(b".")
        count = draws.tell()
        draws.seek(0)
        return sha256(b"%s%d" % (draws.readline(), count)).hexdigest()
