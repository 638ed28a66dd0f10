"""Where the archive's files are, and what is recorded of them."""

import json
import lzma
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

import msgspec

from touchline.domain.audit.upcasting import read_envelope
from touchline.domain.games import rules_for
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.events import MatchCreated
from touchline.domain.match.reporting.scoresheet import statistics_of
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import MatchRecord
from touchline.service.matches.streams import MATCH

FILES = Path(__file__).parent / "files"


def unpacked(name):
    return lzma.decompress((FILES / f"{name}.xz").read_bytes())


def loaded(name):
    return json.loads(unpacked(name))


def names(ending):
    return sorted(file.name.removesuffix(f"{ending}.xz") for file in FILES.glob(f"*{ending}.xz"))


def label(rules):
    return f"{rules.id}.v{rules.version}"


def shown(export):
    """The view and the statistics, at the first event, the last, and some between."""
    log = [read_envelope(written) for written in export.log]
    created = log[0].event
    rules, pack = rules_for(created.ruleset, created.rules_version), export.pack()

    def at(seq):
        record = MatchRecord.fold(export.header.match, rules, pack, log[:seq])
        statistics = statistics_of(record.match, [envelope.event for envelope in log[:seq]])
        return {"view": view_of(record, record.viewer(None)), "statistics": statistics}

    return json.loads(msgspec.json.encode([at(max(1, len(log) * fifth // 5)) for fifth in range(6)]))


def edition(event):
    return MATCH.topic_of[event].removeprefix("match:")


def fingerprints(events):
    """A hash of all the events of each type. A creation is left out, as it says which packs are built in."""
    hashes = defaultdict(sha256)
    for event in events:
        if not isinstance(event, MatchCreated):
            hashes[edition(type(event))].update(canonical(event))
    return {topic: digest.hexdigest() for topic, digest in hashes.items()}


def as_far_as(old, new):
    """`new` without the fields that `old` lacks: a later version may add to what it shows.

    That includes statistics, whose names are also listed in `measures`.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        if "measures" in old and "measures" in new:
            new = new | {"measures": [name for name in new["measures"] if name in old["measures"]]}
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new
