"""Reasons why a store must be upgraded first, or cannot be."""

from touchline.service.refusals import UnusableStore


class OutdatedStore(UnusableStore):
    """The store needs its migrations."""


class NoRoom(UnusableStore):
    def __init__(self, size: int) -> None:
        needed = f"about {size / 1e6 + 0.5:,.0f} MB more on the store's disk"
        super().__init__(f"The upgrade needs {needed}, and there is not that much. Nothing was changed.")
