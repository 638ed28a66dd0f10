"""Databases as hosts really have them."""

import pytest
from click.testing import CliRunner
from eventsourcing.application import Application

from tests.support.client import GALEANO, ok
from tests.support.postgres import PASSWORD, run_sql
from tests.support.service import act, create, opened, tell
from touchline.api.cli.main import main
from touchline.service.application import Touchline
from touchline.service.listings.projections import LISTING
from touchline.service.refusals import UnusableStore

pytestmark = pytest.mark.both_databases

NAME = "Łukasz 李"


async def a_day(service, client):
    ok(await act(client, ok(await create(client, {"name": NAME}))))
    ok(await create(client, GALEANO, {"ai": "random"}))
    for projector in service.projectors.values():
        async for _ in projector.rebuild():
            pass
    assert ok(await client.get("/v1/matches"))["items"][1]["seats"]["home"]["name"] == NAME
    assert len(ok(await client.get("/v1/standings"))["items"]) == 2


def encoded(postgres, encoding):
    run_sql(postgres.url("postgres"), f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    return postgres.url(encoding)


def test_an_encoding_that_cannot_hold_every_name_is_refused_with_the_remedy(postgres):
    with pytest.raises(UnusableStore, match=r"encoding is WIN1252.*--encoding UTF8"):
        Touchline(encoded(postgres, "win1252"))


def test_an_encoding_that_keeps_any_bytes_will_do_whatever_the_client_asks_for(postgres, monkeypatch):
    url = encoded(postgres, "sql_ascii")
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")

    tell(a_day, url)


@pytest.mark.parametrize("schema", ["touchline-app", "Touchline"])
def test_a_schemas_name_may_need_quotes(postgres, schema):
    run_sql(postgres.url("postgres"), f'CREATE SCHEMA "{schema}"')

    tell(a_day, f"{postgres.url('postgres')}?options=-csearch_path%3D%22{schema}%22")


def test_a_role_that_may_only_read_and_write_can_serve_and_rebuild_but_is_told_who_must_set_up(postgres):
    owners = postgres.new_database()
    [(schema,)] = run_sql(owners, "SELECT current_schema()")
    run_sql(
        owners, f"CREATE ROLE player LOGIN PASSWORD '{PASSWORD}'; GRANT USAGE ON SCHEMA {schema} TO player"
    )
    players = owners.replace("//touchline:", "//player:")
    with pytest.raises(UnusableStore, match=r"permission denied.*`touchline upgrade` as their owner"):
        Touchline(players)

    assert CliRunner().invoke(main, ["upgrade", "--database", owners]).exit_code == 0
    run_sql(owners, f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO player")

    tell(a_day, players)


def test_a_dead_idle_connection_costs_no_request_its_answer(postgres):
    url = postgres.new_database() + "&application_name=idle"
    drop = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'idle'"

    async def story(service, client):
        log = service.log
        for work in (
            log.probe,
            lambda: log.query(lambda sql: sql.rows("SELECT 1")),
            lambda: log.update("", bool),
        ):
            assert run_sql(postgres.url("postgres"), drop)
            await work()

    tell(story, url, serving=False, process_managers=False)


def test_no_statement_binds_more_than_an_older_sqlite_allows(tmp_path):
    async def story(service, client):
        match = ok(await create(client))["match"]["id"]
        found = await service.projectors["listings"].find(LISTING, [*map(str, range(2_500)), match])
        assert list(found) == [match]

    tell(story, tmp_path / "touchline.db")
    with (
        opened(tmp_path / "touchline.db") as store,
        pytest.raises(Exception, match="too many"),
        store.reading() as sql,
    ):
        sql.rows(f"SELECT 1 WHERE 1 IN ({', '.join('?' * 1000)})", [1] * 1000)


def test_eventsourcing_still_calls_our_hook_for_connections(tmp_path):
    """`_create_connection` is protected. Without it SQLite would keep its defaults, and not always flush."""
    with opened(tmp_path / "touchline.db") as store:
        for transaction in (store.reading(), store.writing("test")):
            with transaction as sql:
                assert sql.rows("PRAGMA fullfsync") + sql.rows("PRAGMA wal_autocheckpoint") == [
                    (1,),
                    (0,),
                ]


def test_the_store_is_an_application_that_the_environment_cannot_redirect(tmp_path, monkeypatch):
    for name, value in {"PERSISTENCE_MODULE": "nowhere", "AGGREGATE_CACHE_MAXSIZE": "5"}.items():
        monkeypatch.setenv(name, value)

    with opened(tmp_path / "touchline.db") as store:
        assert (isinstance(store, Application), store.repository.cache) == (True, None)
