"""A real `touchline serve` process on a free loopback port."""

import re
import signal
import subprocess
import sys
import time

from tests.support.client import Client
from tests.support.forking import Forked

COMMAND = [sys.executable, "-m", "touchline.api.cli"]


def run_cli(*arguments, **options):
    """Runs `touchline` to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


def eventually(check, seconds=30):
    """The first true value of `check()`. The time allowed is generous, because it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, database, *flags, command=None, env=None, first=None):
        self.database, self.flags, self.command, self.env = str(database), flags, command, env
        self.folder, self.first = folder, first
        self.log_file = folder / f"server-{id(self)}.log"
        self.port = 0

    def start(self):
        """A restart keeps the port."""
        arguments = ["serve", "--port", str(self.port), "--database", self.database, *self.flags]
        with self.log_file.open("w") as log:
            if self.command is None and self.env is None and "--workers" not in self.flags:
                self.process = Forked(arguments, self.folder, self.log_file, self.first)
            else:
                command = [*(self.command or COMMAND), *arguments]
                self.process = subprocess.Popen(
                    command, stdout=log, stderr=log, cwd=self.folder, env=self.env
                )
        self.port = int(eventually(self._announced_port, seconds=60))
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = Client(self.url)
        return self

    def _announced_port(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"Touchline is at http://\S+:(\d+)", self.log)
        return found and found[1]

    @property
    def log(self):
        return self.log_file.read_text()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        code = self.process.wait(timeout=30)
        self.client.close()
        return code

    def kill(self):
        self.stop(signal.SIGKILL)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
