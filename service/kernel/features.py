"""What a feature declares. The kernel builds and runs all of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.streams import StreamKind
from touchline.service.store.entries import Logged
from touchline.service.store.poller import Poller


class Background:
    """A part that lives as long as the service, and keeps nothing in the store. Each hook is optional."""

    pollers: Sequence[Poller] = ()

    def notice(self, logged: list[Logged[Any]]) -> None:
        """Hears of each new event, whichever process wrote it."""

    def stop(self) -> None:
        """Ends whatever a request may be waiting for, when the server is shutting down."""

    async def close(self) -> None:
        """Waits until its own work has ended."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    streams: Sequence[StreamKind[Any, Any]] = ()
    projections: Sequence[Projection[Any]] = ()
    processes: Sequence[type[ProcessManager[Any]]] = ()
    background: Sequence[type[Background]] = ()
