"""A feature that Touchline does not have: whoever wins a match gets a medal for his cabinet.

Run as a module, it is `touchline` with the feature. With DIE_AT set, it is killed at that medal, when
some are committed and its checkpoint has not moved.
"""

import os
import signal
from itertools import count

from msgspec import Struct

from touchline.api.cli.main import main
from touchline.domain.match.model.events import MatchFinished
from touchline.service import application
from touchline.service.kernel import process_managers
from touchline.service.kernel.features import Feature
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.tables import Table
from touchline.service.matches.streams import MATCH


class MedalAwarded(Struct, frozen=True):
    match: str


CABINET = StreamKind("cabinet", [MedalAwarded], lambda medals, event: (*(medals or ()), event.match))

TALLY = Table("medals", int)


def _count(logged, rows):
    rows.put(TALLY, logged.id, (rows.get(TALLY, logged.id) or 0) + 1)


MEDALS = Projection(
    name="medals", version=1, topics=CABINET.topics(MedalAwarded), tables=[TALLY], apply=_count
)


class Ceremonies(ProcessManager):
    name, topics = "ceremonies", MATCH.topics(MatchFinished)

    def __init__(self):
        self._held = count(1)

    async def react(self, cause, transaction):
        if next(self._held) == int(os.environ.get("DIE_AT", 0)):
            os.kill(os.getpid(), signal.SIGKILL)
        cabinet = cause.event.event.winner or "shared"
        await transaction.load(CABINET, cabinet)
        transaction.append(CABINET, cabinet, MedalAwarded(cause.id))


FEATURE = Feature(streams=[CABINET], projections=[MEDALS], processes=[Ceremonies])


def register(patch=setattr):
    patch(application, "FEATURES", [*application.FEATURES, FEATURE])


if __name__ == "__main__":
    process_managers.LEASE = 1
    register()
    main()
