"""The running hash over a log as it was written. It needs no rules."""

from collections.abc import Iterable, Iterator
from itertools import tee

from touchline.domain.audit.upcasting import Document
from touchline.domain.audit.verdict import Check, CheckFailed
from touchline.domain.match.rules.record import next_receipt


def chained(match_id: str, seed: str, log: Iterable[Document]) -> Iterator[Document]:
    """The same events at the same times, numbered and hashed as those of this match."""
    receipt = match_id
    for seq, written in enumerate(log, 1):
        time, event = written.get("time"), written.get("event")
        receipt = next_receipt(seed, receipt, seq, time, event)
        yield {"event": event, "receipt": receipt, "seq": seq, "time": time}


def check_chain(match_id: str, seed: str, log: Iterable[Document]) -> None:
    to_hash, to_compare = tee(log)
    for expected, found in zip(chained(match_id, seed, to_hash), to_compare, strict=True):
        seq = expected["seq"]
        if found.get("seq") != seq:
            detail = "The events are not numbered in order: one was dropped, added or moved."
            raise CheckFailed(seq, Check.RUNNING_HASH, detail, {"seq": seq}, found)
        if found != expected:
            detail = "The event does not fit its receipt: it was changed after it was recorded."
            raise CheckFailed(seq, Check.RUNNING_HASH, detail, {"receipt": expected["receipt"]}, found)
