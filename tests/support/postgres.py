"""A throw-away PostgreSQL on a free loopback port."""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.server import eventually

PASSWORD = "not-for-the-logs"
MISSING = "PostgreSQL's server (initdb and postgres) is not installed"


def binaries():
    """The folder that holds the server's programs, or None. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    """It has PostgreSQL's default settings, so every commit is flushed to the disk."""

    def __init__(self):
        self._names = (f"store_{number}" for number in itertools.count())
        # PostgreSQL refuses to run as root, and pytest's folders are closed to anybody else.
        self._folder = Path(tempfile.mkdtemp(prefix="touchline-postgres-"))
        self._as_owner = {"cwd": self._folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        password = self._folder / "password"
        password.write_text(PASSWORD)
        password.chmod(0o644)
        flags = ["-U", "touchline", "--pwfile", password, "-A", "scram-sha-256", "-E", "UTF8", "--no-sync"]
        command = [binaries() / "initdb", "-D", "data", "--no-locale", *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as_owner)
        self.port = free_port()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        command = [binaries() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        eventually(self._answers, seconds=60)

    def stop(self):
        """As in a crash: there is no checkpoint, and the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(timeout=30)

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers on them."""
        main = self.process.pid
        os.kill(main, signal.SIGSTOP)
        children = Path(f"/proc/{main}/task/{main}/children").read_text().split()
        try:
            for child in children:
                os.kill(int(child), signal.SIGSTOP)
            yield
        finally:
            for process in (*children, main):
                os.kill(int(process), signal.SIGCONT)

    def url(self, database):
        return f"postgresql://touchline:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """An empty store in a schema of its own. A whole database is 300 files to make and to delete."""
        name = next(self._names)
        run_sql(self.url("postgres"), f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}?options=-csearch_path%3D{name}"

    def whole_database(self, options=""):
        name = next(self._names)
        run_sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _answers(self):
        assert self.process.poll() is None, (self._folder / "log").read_text()
        try:
            return run_sql(self.url("postgres"), "SELECT 1")
        except psycopg.OperationalError:
            return False


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
