"""The cache is bounded, and never gives what it knows to be stale."""

import asyncio

import pytest

from touchline.service.kernel.cache import Cache, VersionedState


class Shelf:
    """A store of things a, b and c, behind a cache with room for two."""

    def __init__(self):
        self.versions, self.loads = dict.fromkeys("abc", 1), ""
        self.cache = Cache(self._load, size=2)

    def get(self, ids):
        return [asyncio.run(self.cache.slot(id).get()).version for id in ids]

    async def _load(self, id, older):
        self.loads += id
        return VersionedState(self.versions[id], id) if id in self.versions else older


@pytest.fixture
def shelf():
    return Shelf()


def test_the_least_recently_used_makes_room(shelf):
    shelf.get("abacab")

    assert (shelf.loads, len(shelf.cache.slots)) == ("abcb", 2)


def test_what_is_held_is_not_evicted(shelf):
    shelf.get("a")
    with shelf.cache.slot("a"):
        shelf.get("bca")

    assert shelf.loads == "abc"


def test_asking_for_what_does_not_exist_evicts_nothing(shelf):
    shelf.get("ab")
    shelf.get("xyz")
    shelf.get("ab")

    assert (shelf.loads, len(shelf.cache.slots)) == ("abxyz", 2)


def test_it_loads_again_only_what_the_log_has_moved_past(shelf):
    shelf.get("ab")
    shelf.versions["a"] = 2

    shelf.cache.slots["a"].announce(2)
    shelf.cache.slots["b"].announce(1)

    assert (shelf.get("ab"), shelf.loads) == ([2, 1], "aba")


def test_a_sweep_lets_go_of_what_has_outlived_its_time(shelf):
    shelf.get("ab")

    shelf.cache.sweep(lambda thing: 0 if thing == "a" else 3600)
    shelf.get("ab")

    assert shelf.loads == "aba"
