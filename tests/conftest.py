import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes empty stores."""
    return lambda: tmp_path_factory.mktemp("store") / "touchline.db"


@pytest.fixture(scope="session")
def server(tmp_path_factory, new_database):
    """One server for all the tests that do not need an empty store, a flag or a restart."""
    with Server(tmp_path_factory.mktemp("server"), new_database()) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def client(server):
    return server.client


@pytest.fixture
def start_server(tmp_path, new_database):
    """Starts a server of the test's own, with these flags, on an empty store unless given one."""
    started = []

    def start(*flags, database=None, **options):
        started.append(Server(tmp_path, database or new_database(), *flags, **options).start())
        return started[-1]

    yield start
    for running in started:
        running.__exit__()
        assert "Traceback" not in running.log, running.log
