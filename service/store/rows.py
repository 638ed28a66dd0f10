"""A commit as a row of the log: eventsourcing's mapper, transcoder and compressor for store format 3.

A row's version is that of its first entry, so two writers who decided on the same state collide. Its position
is that of its last, and its topic is its stream's kind. Its state is a header, and then the deflated entries.
"""

import struct
import zlib
from collections.abc import Sequence
from importlib.resources import files
from random import getrandbits
from typing import Any, NamedTuple

import msgspec
from eventsourcing.persistence import Compressor, Mapper, MapperDeserialisationError, StoredEvent, Transcoder
from msgspec import Struct

from touchline.service.store import receipts
from touchline.service.store.entries import kind_of

MOST_ENTRIES = 64
"""In one row. A match between AIs is a single commit, and a reader of its start should not get all of it."""
MARK = 8
"""A state's first bytes, which tell it from every other: a checksum and a random number."""

_CHECKSUM, _HEADER = struct.Struct(">I"), struct.Struct(">IBI")
HEADER_SIZE = _CHECKSUM.size + _HEADER.size


class Commit(Struct, frozen=True):
    """What one row holds. `skipped` counts unused positions before it, which only an upgrade leaves."""

    originator_id: str
    originator_version: int
    topics: Sequence[str]
    documents: Sequence[bytes]
    key: bytes = b""
    skipped: int = 0


class Row(NamedTuple):
    """A row as the database has it. eventsourcing takes it for a Notification."""

    id: int
    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class Extent(NamedTuple):
    entries: int
    skipped: int


def extent_of(state: bytes) -> Extent:
    """The positions that a row takes up, by its header alone. A row that is cut short counts for one."""
    if not isinstance(state, bytes) or len(state) < HEADER_SIZE:
        return Extent(1, 0)
    return Extent(*_HEADER.unpack_from(state, _CHECKSUM.size)[1:])


class _Entries(Transcoder):
    _decoder = msgspec.msgpack.Decoder(tuple[bytes, list[str], list[bytes]])

    def encode(self, obj: Commit) -> bytes:
        stripped = obj.key and receipts.strip(obj.key, obj.documents)
        return msgspec.msgpack.encode((obj.key if stripped else b"", obj.topics, stripped or obj.documents))

    def decode(self, data: bytes) -> tuple[list[str], list[bytes]]:
        key, topics, documents = self._decoder.decode(data)
        return topics, receipts.restore(key, documents) if key else documents


class _Deflate(Compressor):
    """A command's row is too short to compress alone, so it may quote a dictionary of typical events.

    That halves a match with a person in it. The dictionary is part of the format, and can never change.
    """

    _DICTIONARY, _RAW_16_KB = files(__package__).joinpath("dictionary.txt").read_bytes(), -14
    _primed = zlib.compressobj(3, wbits=_RAW_16_KB, memLevel=6, zdict=_DICTIONARY)

    def compress(self, data: bytes) -> bytes:
        deflater = self._primed.copy()
        return deflater.compress(data) + deflater.flush()

    def decompress(self, data: bytes) -> bytes:
        return zlib.decompressobj(self._RAW_16_KB, self._DICTIONARY).decompress(data)


class CommitMapper(Mapper[str]):
    compressor: Compressor

    def __init__(self) -> None:
        super().__init__(_Entries(), _Deflate())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        commit: Commit = domain_event
        stream, version = commit.originator_id, commit.originator_version
        header = _HEADER.pack(getrandbits(32), len(commit.topics), commit.skipped)
        kind, rest = kind_of(stream), header + self.compressor.compress(self.transcoder.encode(commit))
        return StoredEvent(stream, version, kind, _checksum(stream, version, kind, rest) + rest)

    def to_domain_event(self, stored_event: StoredEvent | Row) -> Any:
        """Raises MapperDeserialisationError."""
        if not is_intact(stored_event):
            raise MapperDeserialisationError("it does not fit its checksum")
        entries = self.transcoder.decode(self.compressor.decompress(stored_event.state[HEADER_SIZE:]))
        return Commit(str(stored_event.originator_id), stored_event.originator_version, *entries)


def is_intact(row: StoredEvent | Row) -> bool:
    state, size = row.state, _CHECKSUM.size
    return isinstance(state, bytes) and state[:size] == _checksum(
        row.originator_id, row.originator_version, row.topic, state[size:]
    )


def _checksum(stream: object, version: int, kind: str, rest: bytes) -> bytes:
    return _CHECKSUM.pack(zlib.crc32(rest, zlib.crc32(f"{stream} {version} {kind}".encode())))
