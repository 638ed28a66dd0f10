"""A store that a release wrote, and then left by a stop or by `kill -9`, works under this code."""

import itertools
import shutil
import signal
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import pytest

from tests.releases.comparison import SameStore, assert_same_answers, losses
from tests.releases.installed import CURRENT
from tests.releases.moves import DELEGATE, GRACE, Match, get, play, post, terms
from tests.releases.processes import run, serving
from tests.releases.store.reading import read_lists, read_matches
from tests.releases.store.writing import write_store
from tests.releases.transcript import Transcript
from tests.support.postgres import run_sql

pytestmark = pytest.mark.releases

ENDINGS = {"stopped": signal.SIGTERM, "killed": signal.SIGKILL}


@pytest.fixture(scope="module", params=[f"{db}-{end}" for db in ("sqlite", "postgres") for end in ENDINGS])
def written(request, release, tmp_path_factory):
    """What the release's clients kept, and a function that gives a copy of the store as it was left."""
    kind, ending = request.param.split("-")
    folder = tmp_path_factory.mktemp("written")
    if kind == "sqlite":
        database = folder / "touchline.db"
        copy = partial(_copy_file, database, tmp_path_factory)
    else:
        postgres = request.getfixturevalue("postgres")
        database = postgres.whole_database()
        copy = partial(_copy_database, database, postgres, itertools.count())
    return write_store(release, database, folder, ENDINGS[ending]), copy


def _copy_file(database, tmp_path_factory):
    """With its write-ahead log, if a kill left one."""
    folder = shutil.copytree(database.parent, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)
    return Path(folder) / database.name


def _copy_database(url, postgres, numbers):
    name = url.rpartition("/")[2]
    copy = f"{name}_copy_{next(numbers)}"
    run_sql(postgres.url("postgres"), f"CREATE DATABASE {copy} TEMPLATE {name}")
    return postgres.url(copy)


@pytest.fixture(scope="module")
def kept(written):
    return written[0]


@pytest.fixture
def store(written):
    return written[1]()


@pytest.fixture(scope="module")
def api(written):
    """A server that the tests which play share. Each has matches of its own."""
    with serving(CURRENT, written[1]()) as port:
        yield Transcript(port)


def assert_reads_the_same(port, kept):
    for steps, read in ((kept.lists, read_lists), (kept.readings, read_matches)):
        assert_same_answers(steps, partial(read, kept=kept), Transcript(port), SameStore())


def assert_verifies(api, url):
    verdict = api.post("/v1/verifications", api.ok(get(f"{url}/export")).content)
    assert verdict["valid"], verdict


def events_of(api, match, token=None):
    pages = api.pages(f"{match.url}/events?limit=1000", token, cursor="after")
    return [item for page in pages for item in page["items"]]


def games_played(api, account):
    rows = api.get("/v1/standings")["items"]
    return sum(row["played"] for row in rows if row["manager"] == account["id"])


def test_all_reads_the_same_and_old_keys_give_the_first_answers_and_add_nothing(kept, store):
    def retry(api):
        for step in kept.keyed:
            api.send(step.request)

    with serving(CURRENT, store) as port:
        assert_reads_the_same(port, kept)
        assert_same_answers(kept.keyed, retry, Transcript(port), SameStore())
        assert_reads_the_same(port, kept)


def test_a_rebuild_gives_the_same_lists_and_ratings(kept, store):
    run(CURRENT, "rebuild", "--database", store)

    with serving(CURRENT, store) as port:
        assert_same_answers(kept.lists, partial(read_lists, kept=kept), Transcript(port), SameStore())


def test_it_is_sound_and_its_copy_reads_the_same(kept, store, postgres, tmp_path):
    other = postgres.new_database() if isinstance(store, Path) else tmp_path / "copy.db"
    run(CURRENT, "upgrade", "--database", store)
    run(CURRENT, "check", "--database", store)
    run(CURRENT, "copy", store, other)

    with serving(CURRENT, other) as port:
        assert_reads_the_same(port, kept)


def test_an_old_key_refuses_another_body(api, kept):
    others = {"/v1/managers": {"name": "Another"}, "/v1/matches": terms(seed="another")}
    requests = [step.request for step in kept.keyed if step.request.target in others]

    assert requests
    api.refuses("idempotency_key_reused", *(replace(sent, body=others[sent.target]) for sent in requests))


def test_replaced_tokens_stay_dead(api, kept):
    api.refuses("bad_token", *(get(kept.matches["live five"].url, token) for token in kept.replaced_tokens))


def test_old_tokens_can_be_replaced(api, kept):
    account, match = kept.accounts["Lin"], kept.matches["two people"]

    manager = api.post("/v1/managers/me/token", None, account["token"])["token"]
    seat = api.post(f"{match.url}/seats/away/token", None, match.away)["token"]

    assert api.get("/v1/managers/me", manager)["id"] == account["id"]
    assert api.get(match.url, seat)["you"] == "away"
    api.refuses("bad_token", get(match.url, account["token"]), get(match.url, match.away))


def test_an_old_seat_token_ends_with_its_accounts_token(kept, store):
    fork = kept.matches["account's fork"]
    seats = [(match.url, match.home) for match in (kept.matches["live five"], kept.matches["resigned"], fork)]

    with serving(CURRENT, store) as port:
        api = Transcript(port)
        assert [api.get(*seat)["you"] for seat in seats] == ["home"] * 3
        api.post("/v1/managers/me/token", None, kept.accounts["Ada"]["token"])

        api.refuses("bad_token", *(get(*seat) for seat in seats))
        assert api.get(kept.matches["resigned"].url, kept.matches["resigned"].away)["you"] == "away"


def test_the_invitation_seats_its_holder(api, kept):
    match = kept.matches["invitation"]
    api.refuses("bad_invite", post(f"{match.url}/seats/away", GRACE | {"invite": "a guess"}))

    seated = api.post(f"{match.url}/seats/away", GRACE | {"invite": match.invites["away"]})

    assert (seated["match"]["status"], seated["match"]["you"]) == ("playing", "away")


@pytest.mark.parametrize(
    ("name", "rated"), [("live five", 1), ("live eleven", 1), ("live custom pack", 0), ("live fork", 0)]
)
def test_a_live_match_finishes_verifies_and_reaches_the_feed_and_standings(api, kept, name, rated):
    match, ada = kept.matches[name], kept.accounts["Ada"]
    version, played = api.get(match.url)["version"], games_played(api, ada)

    view = play(api, match, match.home, most=5_000 if rated else 10)  # what an AI wins for her is not rated
    if not view["result"]:
        view = api.post(match.commands, DELEGATE, match.home)["match"]

    assert view["result"]["reason"] == "full_time"
    assert_verifies(api, match.url)
    assert games_played(api, ada) == played + rated
    fed = _feed_from(api, kept.feed_cursor)
    assert [item["seq"] for item in fed if item["match"] == match.id] == list(
        range(version + 1, view["version"] + 1)
    )


def _feed_from(api, cursor):
    while cursor:
        page = api.get(f"/v1/events?cursor={cursor}")
        yield from page["items"]
        cursor = page["next"]


def test_finished_matches_verify_and_fork(api, kept):
    finished = (kept.matches[name].url for name in ("rated eleven", "custom pack"))
    fork = {"at": 40, "nearest": True, "seats": {"home": {"ai": "random"}, "away": {"ai": "random"}}}

    for url in (*finished, f"/v1/matches/{kept.imported}"):
        assert_verifies(api, url)
        assert_verifies(api, Match(api.post(f"{url}/forks", fork | {"visibility": "unlisted"})).url)


def test_the_clock_fires(api, kept):
    match = kept.ticking
    api.get(f"{match.url}?after={api.get(match.url)['version']}&wait=20")

    timeouts = [item["time"] for item in events_of(api, match) if item["event"].get("by") == "clock"]

    assert [time for time in timeouts if datetime.fromisoformat(time) > kept.ended]


def test_no_acknowledged_command_is_lost_and_the_one_cut_off_counts_once(api, kept):
    retried = api.ok(kept.unanswered).body["events"]

    stored = events_of(api, kept.busy, kept.busy.home)[kept.busy.view["version"] :]

    assert list(losses([*kept.acknowledged, *retried], stored, SameStore(), "events")) == []
