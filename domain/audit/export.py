"""The export: JSON Lines, a header with the pack inside, and then each envelope as it was first written."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
from msgspec import Meta, Struct

from touchline.domain.audit.upcasting import Document
from touchline.domain.games import stored_pack
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.size import EXPORT_LIMIT
from touchline.domain.refusals import Malformed, NotNow

FORMAT = "touchline-export"
COMPETITION_FORMAT = "touchline-competition"
VERSION = 1
SIZE_LIMIT = EXPORT_LIMIT

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Id = Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
Jws = Annotated[str, Meta(max_length=1_000)]
H = TypeVar("H")

_ARCHIVES = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"SQLite format 3": "SQLite"}
_SOURCE = "An export comes from GET /v1/matches/{id}/export."


class Header(Struct, frozen=True, forbid_unknown_fields=True):
    """The running hash starts from `match`, the match's id, and is keyed with `seed`."""

    format: str
    version: int
    match: Id
    commitment: Hash
    seed: Hash
    pack: Document
    signature: Jws | None = None


class Log(Protocol):
    """Envelopes as they were written. They may be gone through many times, and need not be in memory."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Document]: ...


class Export(Struct, frozen=True):
    """A file that has the form of an export. Nothing in it is to be trusted until it is verified."""

    header: Header
    log: Log

    def pack(self) -> Pack:
        """The pack in the header. Ask only once the first event is verified."""
        return stored_pack(canonical(self.header.pack))


def check_finished(record: MatchRecord, done_to_it: str) -> None:
    """Refuses an unfinished match, since its seed and much of its log are secret."""
    if not record.match.result:
        raise NotNow("match_not_finished", f"A match can be {done_to_it} only once it is finished.")


def write_export(record: MatchRecord, envelopes: Iterable[bytes], signature: str | None = None) -> bytes:
    check_finished(record, "exported")
    opening = record.match.opening
    header = {
        "format": FORMAT,
        "version": VERSION,
        "match": record.id,
        "commitment": opening.commitment,
        "seed": opening.seed,
        **({"signature": signature} if signature else {}),
        "pack": msgspec.Raw(record.match.pack.document),
    }
    return b"\n".join([msgspec.json.encode(header), *envelopes, b""])


def read_export(data: bytes, *, any_size: bool = False) -> Export:
    """Reads an export. Only its JSON values count: not spacing, key order, escapes or Unicode encoding."""
    if len(data) > SIZE_LIMIT and not any_size:
        raise Malformed("too_large", f"An export is at most {SIZE_LIMIT // 2**20} MB, and this is larger.")
    text = _as_utf8(data)
    if text and not text.lstrip().startswith((b"{", b"[")):
        raise _not_an_export("it does not begin with a JSON object")
    return export_of(json_values(text))


def export_of(values: list[Any]) -> Export:
    match values:
        case [] | [[]]:
            raise _not_an_export("it is empty")
        case [[first, *log]] | [first, *log]:  # `jq --slurp` makes one array of the lines
            header = header_of(first, Header, FORMAT, VERSION)
    return Export(header, [envelope_of(number, value) for number, value in enumerate(log, 1)])


def envelope_of(number: int, value: Any) -> Document:
    if not isinstance(value, dict):
        raise Malformed("invalid_export", f"Event {number} of the export is not a JSON object.")
    if value.get("format") == FORMAT:
        raise Malformed("invalid_export", "This holds more than one export. Give each a file of its own.")
    return value


def _as_utf8(data: bytes) -> bytes:
    """PowerShell's `>` saves a download as UTF-16."""
    for signature, name in _ARCHIVES.items():
        if data.startswith(signature):
            raise _not_an_export(f"it is a {name} file")
    try:
        return data.decode(json.detect_encoding(data)).encode().rstrip()
    except UnicodeDecodeError as error:
        raise not_unicode(error, f"at byte {error.start:,}") from None


def not_unicode(error: UnicodeDecodeError, where: str) -> Malformed:
    if error.end == len(error.object) and error.reason.endswith(("end of data", "truncated data")):
        return _truncated("a character")
    return Malformed("invalid_export", f"The file is not Unicode text, {where}. An export is saved as UTF-8.")


def json_values(text: bytes, first_line: int = 1) -> list[Any]:
    try:
        return msgspec.json.Decoder(float_hook=_number).decode_lines(text)
    except RecursionError:
        raise Malformed("too_deep", "The file's JSON is nested too deeply to be an export.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise _truncated("a line") from None
        offset = re.search(r"\(byte (\d+)\)", str(error))
        line = text.count(b"\n", 0, int(offset[1])) + first_line if offset else None
        where = f", on line {line:,}" if line else ""
        raise Malformed("invalid_json", f"The file is not JSON Lines{where}: {error}.") from None


def _number(text: str) -> float:
    """In JSON, 1.0 and 1e0 are spellings of 1."""
    number = float(text)
    return int(number) if number.is_integer() else number


def header_of(value: Any, kind: type[H], format: str, known: int) -> H:
    """The first line of a file in this `format`, whose latest version is `known`."""
    found = value.get("format") if isinstance(value, dict) else None
    if found == COMPETITION_FORMAT != format:
        detail = (
            "This is a whole competition's export, and not one match's. Only `touchline verify` reads it."
        )
        raise Malformed("not_an_export", detail)
    if found != format:
        raise _not_an_export(f'its first line is not a header with "format": "{format}"')
    version = value.get("version")
    if isinstance(version, int) and version > known:
        detail = f"The export is in version {version} of the format, newer than this Touchline's {known}."
        raise Malformed("newer_export", f"{detail} Upgrade Touchline to read it.")
    if canonical(version) != canonical(known):
        raise Malformed("invalid_export", f"The export's header must give the format's `version`: {known}.")
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Malformed("invalid_export", f"In the export's header: {error}.") from None


def _not_an_export(reason: str) -> Malformed:
    return Malformed("not_an_export", f"This is not a Touchline export: {reason}. {_SOURCE}")


def _truncated(what: str) -> Malformed:
    return Malformed("truncated", f"The file is truncated: it ends in the middle of {what}. Fetch it again.")
