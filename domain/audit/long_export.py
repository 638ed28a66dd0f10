"""Reads an export that is too long to hold in memory. Only release 1, which had no limit, wrote them."""

import json
from collections.abc import Iterator
from io import BufferedRandom, BufferedReader, TextIOWrapper
from itertools import count
from typing import IO

import msgspec

from touchline.domain.audit.export import (
    FORMAT,
    SIZE_LIMIT,
    VERSION,
    Export,
    Header,
    envelope_of,
    header_of,
    json_values,
    not_unicode,
)
from touchline.domain.audit.upcasting import Document
from touchline.domain.refusals import Malformed

_BATCH = 2**16
"""Bytes of events that are read at once."""


class JsonLines:
    """A file's JSON objects, one from each line, in any Unicode encoding. `read` counts the characters."""

    def __init__(self, file: BufferedReader | BufferedRandom) -> None:
        self._text, self.read = TextIOWrapper(file, json.detect_encoding(file.peek())), 0

    def __iter__(self) -> Iterator[Document]:
        for number in count(1):
            try:
                line = self._text.readline(SIZE_LIMIT)
            except UnicodeDecodeError as error:
                raise not_unicode(error, f"near line {number:,}") from None
            if not line:
                return
            self.read += len(line)
            if len(line) == SIZE_LIMIT:
                detail = f"A line of an export is under {SIZE_LIMIT // 2**20} MB, and line {number:,} is not."
                raise Malformed("too_large", detail)
            if line.lstrip().startswith("[") or line.strip() == "{":
                detail = "A competition's export, or a very long match's, has one JSON object on each line."
                raise Malformed("invalid_export", detail)
            for value in json_values(line.strip().encode(), number):
                if not isinstance(value, dict):
                    raise Malformed("invalid_export", f"Line {number:,} of the export is not a JSON object.")
                yield value


class _SpooledLog:
    """Events that are kept in a file, and read from it again for each pass over them."""

    def __init__(self, envelopes: Iterator[Document], spool: IO[bytes]) -> None:
        self._spool, self._count = spool, 0
        for self._count, value in enumerate(envelopes, 1):
            spool.write(msgspec.json.encode(envelope_of(self._count, value)) + b"\n")

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Document]:
        offset = self._spool.seek(0)
        while batch := b"".join(self._spool.readlines(_BATCH)):
            offset += len(batch)
            yield from json_values(batch)
            self._spool.seek(offset)  # another pass may have moved it


def read_long_export(file: BufferedReader | BufferedRandom, spool: IO[bytes]) -> Export:
    """Reads an export into `spool`, an empty file that must stay open while the export is used."""
    lines = iter(JsonLines(file))
    return Export(header_of(next(lines, None), Header, FORMAT, VERSION), _SpooledLog(lines, spool))
