"""Group commit, on the real recorder."""

import asyncio
import threading
from functools import partial

import pytest
from eventsourcing.persistence import OperationalError

from touchline.domain.account.events import ManagerRegistered
from touchline.service.accounts.commands import AccountCommands
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.identity.authentication import Authenticator
from touchline.service.refusals import Unavailable
from touchline.service.store.committer import Conflict
from touchline.service.store.entries import Append

pytestmark = pytest.mark.both_databases


def write(stream, name="Ada"):
    return [Append(f"manager:{stream}", 0, [ManagerRegistered(name)])]


@pytest.fixture
def run(run):
    """Runs a story against the service. `around` stands between it and the store's insert."""

    def run_around(story, around=lambda insert, rows: insert(rows)):
        def intercepted(service, client):
            store = service.log.store
            store.insert = partial(around, store.insert)
            return story(service)

        return run(intercepted)

    return run_around


async def names(service, *streams):
    read = service.log.store.read
    return [[ACCOUNT.decode(*entry).name for entry in read(f"manager:{stream}")] for stream in streams]


async def commit_together(service, *writes):
    return await asyncio.gather(*map(service.committer.commit, writes), return_exceptions=True)


def test_writes_that_wait_together_share_a_transaction(run):
    sizes = []

    def counting(insert, rows):
        sizes.append(len(rows))
        return insert(rows)

    outcomes = run(lambda service: commit_together(service, *map(write, range(50))), counting)

    assert (outcomes, sizes) == ([None] * 50, [50])


def test_nothing_is_acknowledged_or_announced_before_it_is_committed(run):
    entered, released = threading.Event(), threading.Event()

    def held(insert, rows):
        entered.set()
        released.wait(30)
        return insert(rows)

    async def story(service):
        announced = []
        service.follower.listeners.append(announced.extend)
        commit = asyncio.create_task(service.committer.commit(write("a")))
        await asyncio.to_thread(entered.wait, 30)
        before = (commit.done(), len(announced))
        released.set()
        await commit
        return before, announced[0].event

    assert run(story, held) == ((False, 0), ManagerRegistered("Ada"))


def test_a_write_that_clashes_loses_whole_and_takes_no_other_with_it(run):
    async def story(service):
        await service.committer.commit(write("taken"))
        outcomes = await commit_together(
            service, write("a"), write("b") + write("taken", "Grace"), write("c")
        )
        return outcomes, await names(service, "a", "b", "c", "taken")

    (first, clash, last), stored = run(story)

    assert (first, type(clash), clash.streams, last) == (None, Conflict, {"manager:taken"}, None)
    assert stored == [["Ada"], [], ["Ada"], ["Ada"]]


def test_of_two_writes_to_one_place_in_one_batch_the_first_wins(run):
    async def story(service):
        outcomes = await commit_together(service, write("a", "First"), write("a", "Second"), write("b"))
        return [type(outcome) for outcome in outcomes], await names(service, "a", "b")

    assert run(story) == ([type(None), Conflict, type(None)], [["First"], ["Ada"]])


def test_an_equal_write_by_somebody_else_is_a_conflict_all_the_same(run):
    async def story(service):
        return [type(outcome) for outcome in await commit_together(service, write("a"), write("a"))]

    assert run(story) == [type(None), Conflict]


def test_a_write_whose_commit_reply_was_lost_is_a_success(run):
    def reply_lost(insert, rows):
        insert(rows)
        raise OperationalError("the connection is lost")

    async def story(service):
        manager = await service[AccountCommands].register("Ada")
        stored = service.repository.replay(ACCOUNT, manager.id)
        return (await service[Authenticator].identify(manager.token)).account.name, stored.version

    assert run(story, reply_lost) == ("Ada", 3)


def test_a_failed_write_is_refused_and_the_next_one_goes_through(run):
    failures = [OperationalError("disk I/O error")] * 2

    def failing(insert, rows):
        if failures:
            raise failures.pop()
        return insert(rows)

    async def story(service):
        [failed] = await commit_together(service, write("a"))
        await service.committer.commit(write("b"))
        return type(failed), await names(service, "a", "b")

    assert run(story, failing) == (Unavailable, [[], ["Ada"]])
