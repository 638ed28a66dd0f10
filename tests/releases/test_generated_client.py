"""A client generated from a release's OpenAPI document works against this code.

It raises on a missing field, and on an enum value or a kind of event that it does not know.
"""

import subprocess
import sys
from importlib import import_module

import pytest

from tests.releases.installed import CURRENT, openapi_path
from tests.releases.moves import ELEVEN, FIVE
from tests.releases.processes import serving

pytestmark = pytest.mark.releases

STAND_INS = {FIVE: "galeano", ELEVEN: "coach"}


class Manager:
    """An account that uses nothing but the generated package."""

    def __init__(self, package, port):
        self._package, self.models = package, import_module(f"{package}.models")
        url, options = f"http://127.0.0.1:{port}", {"httpx_args": {"trust_env": False}}
        with import_module(package).Client(url, **options) as self.client:
            self.account = self.call("managers.create_manager", body=self.models.NewManager(name="Ada"))
        self.client = import_module(package).AuthenticatedClient(url, self.account.token, **options)

    def call(self, operation, *path, **details):
        return import_module(f"{self._package}.api.{operation}").sync(*path, client=self.client, **details)

    def start(self, game, **away):
        models = self.models
        seats = models.SeatRequestPair(home=models.SeatRequest(name="Ada"), away=models.SeatRequest(**away))
        return self.call("matches.create_match", body=models.NewMatch(ruleset=game, seats=seats)).match

    def finish(self, match):
        while match.decision:
            match = self.call("matches.send_command", match.id, body=match.decision.actions[-1]).match
        return match

    def read_all(self, operation, *path, cursor="cursor"):
        pages = [self.call(operation, *path)]
        while pages[-1].next_ is not None:
            pages.append(self.call(operation, *path, **{cursor: pages[-1].next_}))
        return [item for page in pages for item in page.items]


@pytest.fixture(scope="module")
def manager(release, tmp_path_factory):
    folder, package = tmp_path_factory.mktemp("generated"), f"release_{release}_client"
    (folder / "config.json").write_text('{"post_hooks": []}')
    flags = ["--path", openapi_path(release), "--meta", "none", "--output-path", package]
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--config", "config.json"]
    subprocess.run([*generate, *flags, "--fail-on-warning"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch, serving(CURRENT, folder / "touchline.db") as port:
        patch.syspath_prepend(folder)
        manager = Manager(package, port)
        with manager.client:
            yield manager


@pytest.fixture(scope="module")
def finished(manager):
    return {game: manager.finish(manager.start(game, ai=ai)) for game, ai in STAND_INS.items()}


@pytest.mark.parametrize("game", STAND_INS)
def test_it_finishes_a_match_and_reads_it_back(manager, finished, game):
    match = finished[game]

    events = manager.read_all("events.list_events", match.id, cursor="after")

    assert match.result.reason == "full_time"
    assert [envelope.seq for envelope in events] == list(range(1, match.version + 1))
    goals = [envelope for envelope in events if isinstance(envelope.event, manager.models.GoalScored)]
    assert len(goals) == match.score.home + match.score.away
    assert manager.call("matches.get_match", match.id).score == match.score
    assert manager.call("events.get_commentary", match.id).items
    assert isinstance(manager.call("audit.get_stats", match.id), manager.models.Statistics)


def test_it_reads_the_lists(manager, finished):
    live, waiting = manager.start(FIVE, ai="galeano"), manager.start(ELEVEN, invite=True)
    matches = [*finished.values(), live, waiting]

    listed = manager.read_all("matches.list_matches")
    standings = manager.read_all("managers.list_standings")

    assert [(item.id, item.status) for item in listed] == [(m.id, m.status) for m in reversed(matches)]
    assert [view.id for view in manager.read_all("managers.list_turns")] == [live.id]
    own = {row.ruleset: row.played for row in standings if row.manager == manager.account.id}
    assert own == {FIVE: 1, ELEVEN: 1}
    assert len(manager.read_all("events.get_feed")) == sum(match.version for match in matches)
    assert {game.id for game in manager.read_all("rulesets.list_rulesets")} >= set(STAND_INS)


def test_it_reads_packs_and_problems(manager):
    assert isinstance(manager.call("packs.get_pack", "standard"), manager.models.Deck)
    assert isinstance(manager.call("packs.get_pack", "printed"), manager.models.ElevenASidePack)
    assert manager.call("matches.get_match", "nothing").code == "match_not_found"
