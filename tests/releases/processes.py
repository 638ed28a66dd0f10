"""Runs any release's `touchline` as a black box."""

import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def run(touchline, *arguments):
    """Runs a command, which must succeed."""
    done = subprocess.run(
        [touchline, *arguments], capture_output=True, text=True, env=_environment(), timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def serving(touchline, database, *flags, ending=signal.SIGTERM):
    """Gives the port of a server on loopback, and ends it with that signal."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        command = [touchline, "serve", "--port", "0", "--database", database, "--no-access-log", *flags]
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder, env=_environment())
        try:
            yield _announced_port(process, log)
            process.send_signal(ending)
            process.wait(timeout=30)
        finally:
            process.kill()
            process.wait()
            print(log.read_text())


def _announced_port(process, log):
    deadline = time.monotonic() + 60
    while not (found := re.search(r"Touchline is at http://\S+:(\d+)", log.read_text())):
        assert process.poll() is None, log.read_text()
        assert time.monotonic() < deadline, "The server did not start."
        time.sleep(0.02)
    return int(found[1])


def _environment():
    """Nothing of the caller's may choose a release's settings or its modules."""
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("TOUCHLINE_", "PYTHONPATH"))
    }
