"""A receiver that is failing is left in peace, and then gets everything."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.api.http.test_webhooks import LOOPBACK, RESIGN, Hook
from tests.support.cli import refused
from tests.support.client import GALEANO, ok
from tests.support.competitions import START, Contest, founding, register
from tests.support.receiver import Receiver
from tests.support.service import act, create, soon, tell
from touchline.service.webhooks.backoff import end_of_pause

NOW = datetime(2030, 6, 1, tzinfo=UTC)


class Scene:
    """An account with a webhook, under a clock that the test can put forward."""

    ahead = timedelta()

    def play(self, story, database, status, *types):
        async def begin(service, client):
            self.service, self.client, self.ada = service, client, await register(client, "Ada")
            self.hook = await Hook.add(client, self.ada, self.receiver, *types)
            await story()

        with Receiver(lambda: status) as self.receiver:
            tell(begin, database, now=lambda: datetime.now(UTC) + self.ahead, **LOOPBACK)

    async def finish(self, matches):
        for _ in range(matches):
            await act(self.client, ok(await create(self.client, token=self.ada["token"])), RESIGN)

    async def attempts_after(self, expected, **time):
        """Waits for so many attempts in all, and gives any more their chance."""

        async def made():
            await self.service.runners["deliveries"].timers.complete()
            return len(await self.hook.attempts()) >= expected

        self.ahead += timedelta(**time)
        await soon(made)
        for _ in range(5):
            await made()
        return len(self.receiver.requests)


@pytest.fixture
def scene():
    return Scene()


def test_after_a_retry_after_nothing_comes_for_that_long_and_then_everything(scene, tmp_path):
    async def story():
        scene.receiver.headers["retry-after"] = "300"
        await scene.finish(6)
        assert (await scene.attempts_after(1), await scene.attempts_after(1, seconds=240)) == (1, 1)
        scene.receiver.answer = lambda: 204
        assert await scene.attempts_after(7, seconds=62) == 7
        assert (await scene.hook.info())["failing_since"] is None

    scene.play(story, tmp_path / "touchline.db", 429, "match.finished")


@pytest.mark.parametrize("status", [500, 502])
def test_a_webhook_that_fails_for_days_is_disabled_and_its_owner_can_enable_it(scene, tmp_path, status):
    async def story():
        await scene.finish(3)
        for day in range(1, 4):
            assert await scene.attempts_after(day, hours=37 * (day > 1)) >= day
        await scene.finish(1)
        tried, info = await scene.attempts_after(3), await scene.hook.info()
        assert (info["active"], info["waiting"], bool(info["failing_since"])) == (False, 4, True)
        scene.receiver.answer = lambda: 204
        assert await scene.attempts_after(3, days=9) == tried

        assert (await scene.client.post(f"{scene.hook.path}/enable", headers=scene.hook.headers)).is_success
        await scene.hook.drained()
        assert ((await scene.hook.info())["active"], len(scene.receiver.requests)) == (True, tried + 4)

    scene.play(story, tmp_path / "touchline.db", status, "match.finished")


def test_a_pause_doubles_up_to_an_hour_and_is_never_twice_the_same():
    for failures, longest in ((0, 5), (3, 40), (1_000, 3_600)):
        pauses = {(end_of_pause(failures, None, NOW) - NOW).total_seconds() for _ in range(20)}
        assert (len(pauses), min(pauses) >= longest / 2, max(pauses) <= longest) == (20, True, True)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("30", 30), (format_datetime(NOW + timedelta(minutes=9), True), 540), ("9" * 30, 86_400), ("soon", 2.5)],
)
def test_retry_after_is_read_in_both_of_its_forms(header, seconds):
    assert seconds <= (end_of_pause(0, header, NOW) - NOW).total_seconds() <= seconds + 2.5


def test_a_late_message_tells_of_a_competition_as_it_was(scene, tmp_path):
    async def story():
        contest = Contest(scene.client, scene.ada, ok(await founding(scene.client, scene.ada, [GALEANO] * 2)))
        ok(await contest.send(START))
        await contest.finished()
        scene.receiver.answer, scene.ahead = lambda: 204, timedelta(minutes=2)
        await scene.hook.drained()

        bodies = {(sent["webhook-id"], body) for sent, body, _ in scene.receiver.requests}
        statuses = {news["event"]: news["status"] for news in scene.receiver.news("competition.updated")}
        assert len(bodies) == len(scene.receiver.delivered)
        assert (statuses["CompetitionCreated"], statuses["FixtureSettled"]) == ("open", "running")

    scene.play(story, tmp_path / "touchline.db", 503, "competition.updated")


def test_a_bad_file_of_certificates_is_the_hosts_fault(tmp_path, monkeypatch):
    (tmp_path / "empty.pem").touch()
    for name in ("absent.pem", "empty.pem"):
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / name))
        assert "SSL_CERT_FILE" in refused("serve", "--port", 0, "--database", tmp_path / "touchline.db")
