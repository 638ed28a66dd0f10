"""Leaves receipts out of a row, since each can be computed again from the one before.

They would be half of a match's bytes, and do not compress. docs/export-format.md defines the running hash.
"""

from collections.abc import Sequence
from hashlib import blake2b

_FIELD, _NEXT_FIELD, _DIGITS = b',"receipt":"', b',"seq":', 64
_WHOLE = len(_FIELD) + _DIGITS + 1


def strip(key: bytes, envelopes: Sequence[bytes]) -> list[bytes] | None:
    """The envelopes with only the first one's receipt, or None unless `restore` gives them back exactly."""
    stripped = [envelopes[0]]
    for envelope in envelopes[1:]:
        at = envelope.rfind(_FIELD)
        stripped.append(envelope[:at] + envelope[at + _WHOLE :])
    return stripped if restore(key, stripped) == envelopes else None


def restore(key: bytes, stripped: Sequence[bytes]) -> list[bytes]:
    """An envelope without its receipt is just what that receipt is the hash of."""
    envelopes, fresh = [stripped[0]], blake2b(key=key, digest_size=_DIGITS // 2).copy
    receipt = stripped[0].rpartition(_FIELD)[2][:_DIGITS]
    for hashed in stripped[1:]:
        link = fresh()
        link.update(receipt + hashed)
        receipt = link.hexdigest().encode()
        event, _, rest = hashed.rpartition(_NEXT_FIELD)
        envelopes.append(b"".join((event, _FIELD, receipt, b'"', _NEXT_FIELD, rest)))
    return envelopes
