"""A test runs on SQLite. If it is marked `both_databases`, it runs on PostgreSQL too.

In a module that has that mark, the `sqlite_` fixtures keep one test to SQLite.
"""

import os
import random
from contextlib import contextmanager

import pytest

from tests.support.forking import only_loopback
from tests.support.postgres import MISSING, Postgres, binaries
from tests.support.seeds import FILE, restart_seeds, use_seeds
from tests.support.server import Server
from tests.support.service import tell
from touchline.service.webhooks import sender


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="How often to kill -9 a server under load.")


def pytest_generate_tests(metafunc):
    if "new_database" in metafunc.fixturenames:
        both = metafunc.definition.get_closest_marker("both_databases")
        metafunc.parametrize(
            "new_database", ["sqlite", "postgres"][: 2 if both else 1], indirect=True, scope="session"
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every program that the tests need, so a skip is a failure there."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not item.get_closest_marker("outside_data"):
        report.outcome, report.longrepr = "failed", f"CI may not skip this test: {call.excinfo.value}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    """A fixture that tests share has the same dice whichever of them is the first to need it."""
    if fixturedef.scope != "function" and FILE in os.environ:
        restart_seeds(fixturedef.argname)


@pytest.fixture(scope="session", autouse=True)
def _seeded_servers(tmp_path_factory):
    os.environ[FILE] = str(tmp_path_factory.mktemp("seeds") / "draws")
    use_seeds()


@pytest.fixture(autouse=True)
def _seeded(request):
    restart_seeds(request.node.nodeid)
    random.seed(request.node.nodeid)


@pytest.fixture(autouse=True)
def _no_look_ups(monkeypatch):
    monkeypatch.setattr(sender, "look_up", only_loopback)


@pytest.fixture(scope="session")
def postgres():
    if binaries() is None:
        pytest.skip(MISSING)
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Makes empty stores: the path of a file, or a URL."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    return lambda: tmp_path_factory.mktemp("store") / "touchline.db"


@pytest.fixture
def run(new_database):
    """Runs a story with the service and an HTTP client of it, on an empty store and with no server."""
    return lambda story, **how: tell(story, new_database(), **how)


@pytest.fixture(scope="session")
def server(tmp_path_factory, new_database):
    """One server for all the tests that do not need an empty store, a flag or a restart."""
    with _servers(tmp_path_factory.mktemp("server"), new_database) as start:
        yield start()


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    """As `server`, where the store is beside the point."""
    folder = tmp_path_factory.mktemp("server")
    with _servers(folder, lambda: folder / "touchline.db") as start:
        yield start()


@pytest.fixture
def client(server):
    return server.client


@pytest.fixture
def sqlite_client(sqlite_server):
    return sqlite_server.client


@pytest.fixture
def start_server(tmp_path, new_database):
    """Starts a server of the test's own, with these flags, on an empty store unless given one."""
    with _servers(tmp_path, new_database) as start:
        yield start


@pytest.fixture
def start_sqlite_server(tmp_path, tmp_path_factory):
    with _servers(tmp_path, lambda: tmp_path_factory.mktemp("store") / "touchline.db") as start:
        yield start


@pytest.fixture
def start_postgres_server(tmp_path, postgres):
    with _servers(tmp_path, postgres.new_database) as start:
        yield start


@contextmanager
def _servers(folder, new_database):
    started = []

    def start(*flags, database=None, **options):
        started.append(Server(folder, database or new_database(), *flags, **options))
        return started[-1].start()

    yield start
    for running in started:
        running.__exit__()
    for running in started:
        assert "Traceback" not in running.log, running.log
