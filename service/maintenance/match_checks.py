"""What a stored match must pass besides folding. Each check raises Damaged.

A reason never quotes an event, since a match in play has secrets.
"""

import msgspec

from touchline.domain.audit.chain import check_chain
from touchline.domain.audit.export import FORMAT, VERSION, Export, Header
from touchline.domain.audit.upcasting import Document, edition_of
from touchline.domain.audit.verdict import Check, CheckFailed, Mismatch
from touchline.domain.audit.verification import verify
from touchline.domain.match.model.events import MatchCreated, MatchForked
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import Status
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.state import Match
from touchline.service.kernel.streams import Lookup
from touchline.service.matches.streams import COPIED, MATCH
from touchline.service.packs.streams import PACK
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Entries

_OPENINGS = (MatchCreated.__name__, MatchForked.__name__)


def check_match(record: MatchRecord, entries: Entries, lookup: Lookup) -> None:
    """As an export is verified, and an unfinished match as far as it goes."""
    match, opening = record.match, record.match.opening
    pack = msgspec.json.decode(match.pack.document)
    header = Header(FORMAT, VERSION, record.id, opening.commitment, known(opening.seed), pack)
    if mismatch := verify(Export(header, _documents(record.id, entries))).first_mismatch:
        if mismatch.check is not Check.COMPLETENESS:
            raise _damaged(record.id, mismatch)
        if not _awaits_input(match):
            raise Damaged(MATCH.stream(record.id), f"the entries after {record.version} are missing")
    # A built-in pack folds without its row, but only until a release changes that pack.
    lookup(PACK, match.pack.id)


def check_hash(id: str, entries: Entries) -> None:
    """All that can be checked of a match whose rules or events are unknown."""
    log = _documents(id, entries)
    seeds = [written["event"]["seed"] for written in log if written["event"]["type"] in _OPENINGS]
    try:
        check_chain(id, seeds[-1], log)
    except CheckFailed as differs:
        raise _damaged(id, differs.mismatch) from None


def _documents(id: str, entries: Entries) -> list[Document]:
    """No receipt covers a topic, and projections go by it."""
    log = [msgspec.json.decode(document) for _, document in entries]
    for seq, ((topic, _), written) in enumerate(zip(entries, log, strict=True), 1):
        name, version = edition_of(written["event"])
        if topic.removeprefix(COPIED) != f"{MATCH.name}:{name}.v{version}":
            reason = f"entry {seq} is a {name}, but has the topic {topic!r}"
            raise Damaged(MATCH.stream(id), reason)
    return log


def _awaits_input(match: Match) -> bool:
    return match.status is Status.WAITING or any(match.decisions[side] for side in SIDES)


def _damaged(id: str, mismatch: Mismatch) -> Damaged:
    return Damaged(MATCH.stream(id), f"entry {mismatch.seq} does not verify: {mismatch.detail}")
