"""`touchline serve` with input that it cannot use, and an environment that it must not heed."""

import os

import click
import pytest

from tests.support.server import run_cli
from touchline.api.cli.hosting.serve import serve


def refused(*flags, **options):
    result = run_cli("serve", "--port", "0", *flags, **options)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    return result.stderr


def test_every_flag_has_a_variable():
    flags = [parameter for parameter in serve.params if isinstance(parameter, click.Option)]

    assert [flag.envvar for flag in flags] == [f"TOUCHLINE_{flag.name.upper()}" for flag in flags]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--database", "missing/touchline.db"), "missing/touchline.db"),
        (("--database", "notes.txt"), "not a database"),
        (("--abandon-after", "soon"), "not a duration"),
        (("--allowed-hosts", "https://club.example"), "not a host's name"),
        (("--allowed-hosts", "*.club.example"), "not a host's name"),
        (("--rate-limit", "-1"), "requests a second"),
    ],
)
def test_unusable_input_gets_one_clear_message(tmp_path, flags, message):
    notes = tmp_path / "notes.txt"
    notes.write_text("Remember the oranges at half time.\n" * 50)

    assert message in refused(*flags, cwd=tmp_path)
    assert notes.read_text() == "Remember the oranges at half time.\n" * 50


def test_a_port_in_use_is_named(start_sqlite_server, tmp_path):
    port = start_sqlite_server(database=tmp_path / "first.db").port

    assert f"port {port}" in refused("--port", port, cwd=tmp_path)


def test_eventsourcings_own_variables_do_not_redirect_the_store(start_sqlite_server, tmp_path):
    stray = os.environ | {"PERSISTENCE_MODULE": "eventsourcing.popo", "SQLITE_DBNAME": ":memory:"}
    server = start_sqlite_server(database=tmp_path / "a store?#%20.db", env=stray)
    match = server.client.create()["match"]
    server.kill()

    assert server.start().client.view(match)["version"] == match["version"]
    assert (tmp_path / "a store?#%20.db").exists()
