"""Upgrades that are killed, or that several servers share."""

import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.migrations.test_upgrade import OLD_FORMATS, assert_as_it_was, upgrade
from tests.support.old_store import old_store
from tests.support.rows import rows_of
from tests.support.server import Server

pytestmark = pytest.mark.both_databases

# `touchline upgrade` in small pages, which is killed before the given statement of SQL.
DOOMED = """
import itertools, os, signal, sys
from touchline.api.cli.main import main
from touchline.service.migrations import format_3, old_log
from touchline.service.store import postgres, sqlite

old_log.PAGE = format_3.PAGE = 200
statements, last = itertools.count(1), int(sys.argv.pop())

def doomed(run):
    def run_or_end(*arguments):
        if next(statements) == last:
            os.kill(os.getpid(), signal.SIGKILL)
        run(*arguments)
    return run_or_end

for each in (postgres, sqlite):
    each._Sql.run = doomed(each._Sql.run)
main()
"""


@pytest.mark.parametrize("number", OLD_FORMATS)
def test_an_upgrade_that_is_killed_again_and_again_ends_as_any_other(new_database, tmp_path, number):
    database, chance, kills = old_store(new_database(), number), random.Random(number), 0
    upgrade(calm := old_store(tmp_path / "calm.db", number))

    command = [sys.executable, "-c", DOOMED, "upgrade", "--database", database]
    while code := subprocess.run([*command, str(chance.randint(10, 25) + 8 * kills)], timeout=120).returncode:
        assert code == -signal.SIGKILL
        kills += 1

    assert kills > 3
    assert [(*row[:4], row.state[8:]) for row in rows_of(database)] == [
        (*row[:4], row.state[8:]) for row in rows_of(calm)
    ]
    assert_as_it_was(database, number)


def test_servers_that_start_together_share_the_upgrade(postgres, tmp_path):
    database = old_store(postgres.new_database(), 2)
    servers = [Server(tmp_path, database, "--abandon-after", "9999d", env={}) for _ in range(3)]

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(Server.start, servers))

    assert [server.stop() for server in servers] == [0] * 3
    assert "Upgrading the store" in "".join(server.log for server in servers)
    assert_as_it_was(database, 2)
