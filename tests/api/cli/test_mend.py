import pytest

from tests.support.cli import refused, touchline
from tests.support.client import GALEANO, auth, ok
from tests.support.rows import ROW, cut_short, lose, rows_of
from tests.support.server import eventually
from tests.support.service import change, create, tell

pytestmark = pytest.mark.both_databases


def mend(backup, database):
    return touchline("mend", backup, "--jobs", 1, "--database", database)


def test_damaged_and_lost_rows_come_back_and_all_since_the_backup_stays(start_server, tmp_path):
    server, backup = start_server(), tmp_path / "backup.db"
    client, database = server.client, server.database
    ada, created, cut = client.register("Ada"), client.create(), client.create(GALEANO)["match"]
    renamed = client.create(GALEANO)["match"]
    live, token = created["match"], created["tokens"]["home"]
    assert touchline("admin", "ban", ada["id"], "--reason", "spam", "--database", database).exit_code == 0
    server.stop()
    assert touchline("copy", database, backup).exit_code == 0
    played = server.start().client.act(live, token)
    listed = ok(server.client.get("/v1/matches"))
    server.stop()
    whole = rows_of(database)

    cut_short(database, f"match:{cut['id']}", "GoalScored")
    lose(database, f"match:{live['id']}", "MatchCreated")
    lose(database, f"manager:{ada['id']}", "BanSet")
    change(database, f"UPDATE {{log}} SET originator_id = 'x' WHERE {ROW}", (f"match:{renamed['id']}", 65))
    assert touchline("rebuild", "--database", database).exit_code == 0
    assert server.start().client.get("/v1/managers/me", headers=auth(ada["token"])).is_success

    result = mend(backup, database)

    assert (result.exit_code, result.stdout.count("Mended: "), rows_of(database)) == (0, 4, whole)
    eventually(lambda: "read afresh." in server.log)
    client = server.client
    assert (client.view(live, token), ok(client.get("/v1/matches"))) == (played, listed)
    assert client.get("/v1/managers/me", headers=auth(ada["token"])).status_code == 403


def test_what_the_backup_lacks_is_named_and_another_stores_backup_is_refused(tmp_path):
    def match(database):
        return f"match:{ok(tell(lambda _, client: create(client), database))['match']['id']}"

    database, backup, other = (tmp_path / name for name in ("touchline.db", "backup.db", "other.db"))
    for each in (database, other, other):
        match(each)
    assert touchline("backup", backup, "--database", database).exit_code == 0
    assert mend(backup, database).exit_code == 0
    cut_short(database, later := match(database), "MatchCreated")
    before = rows_of(database)

    result = mend(backup, database)

    assert (result.exit_code, f"Damaged: {later}" in result.stdout) == (1, True)
    assert "of another store" in refused("mend", other, "--database", database)
    assert rows_of(database) == before
