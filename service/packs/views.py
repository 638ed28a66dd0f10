"""An uploaded pack, as the API shows it."""

from msgspec import Struct


class StoredPack(Struct, frozen=True):
    """Give its `id` as a new match's `pack`."""

    id: str
    ruleset: str
    name: str
