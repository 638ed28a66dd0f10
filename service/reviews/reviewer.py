"""Reviews matches in a process of its own, so that no review can hold up a match.

Run as a module, this is that process.
"""

from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.games import rules_for, stored_pack
from touchline.domain.match.interface.evaluation import PACKS_REMEMBERED
from touchline.domain.match.model.secrecy import Names, Viewer, redact
from touchline.domain.review.report import report_of
from touchline.domain.review.review import review_of
from touchline.service.kernel.worker_pool import WorkerPool, work
from touchline.service.limits import ConcurrencyLimit
from touchline.service.refusals import Unavailable

WORKERS = 1
ADMITTED = 8
"""Matches that may be in hand or waiting. Past it they are refused at once."""
PATIENCE = 30
"""Seconds for one match."""

# A pack's evaluation is remembered only for as long as it is the same object.
_pack = lru_cache(PACKS_REMEMBERED)(stored_pack)


class Reviewed(Struct, frozen=True):
    """A review as JSON, and the report."""

    review: Raw
    report: str


class _Job(Struct, frozen=True):
    pack: Raw
    envelopes: list[Raw]
    names: Names


class Reviewer(WorkerPool):
    def __init__(self) -> None:
        super().__init__(__name__, WORKERS)
        self.capacity = ConcurrencyLimit(ADMITTED, "matches to review")

    async def review(self, pack: bytes, envelopes: list[bytes], names: Names) -> Reviewed:
        job = msgspec.json.encode(_Job(Raw(pack), list(map(Raw, envelopes)), names))
        return msgspec.json.decode(await self.ask(job, PATIENCE), type=Reviewed)

    def interrupted(self) -> Unavailable:
        detail = "The review was cut short. Try again, or run `touchline review` on the match's export."
        return Unavailable("review_interrupted", detail)


def _review(written: bytes) -> Reviewed:
    job = msgspec.json.decode(written, type=_Job)
    viewer, pack = Viewer(hindsight=True, names=job.names), _pack(bytes(job.pack))
    events = [redact(read_envelope(msgspec.json.decode(each)).event, viewer) for each in job.envelopes]
    rules = rules_for(events[0].ruleset, events[0].rules_version)
    review = review_of(rules, pack, events)
    return Reviewed(Raw(msgspec.json.encode(review)), report_of(rules, pack, events, review))


if __name__ == "__main__":
    work(_review)
