"""Whose word stands behind an export: its host's signature, and a receipt that somebody kept."""

from collections.abc import Sequence

from touchline.domain.audit.signing import BadSignature, Keys, MatchStatement, Signed, Statement
from touchline.domain.audit.upcasting import Document
from touchline.domain.audit.verdict import Check, Differs, Origin

Receipt = str | tuple[Signed, ...]
"""A running hash, or any that the host has signed for one match or competition.

The last alone would not do: he may have rewritten the past before he signed it.
"""


def origin_of(signature: str | None, due: Statement, keys: Keys | None) -> tuple[Origin, str | None]:
    """With the `kid` that signed. Only with `keys` can it raise Differs: anybody can drop a signature."""
    if keys is None:
        return _without_keys(signature, due), None
    if signature is None:
        detail = "The file has no signature, so nothing shows where it is from."
        raise Differs(None, Check.SIGNATURE, detail, "a `signature` in the header", None)
    try:
        (signed := Signed.read(signature)).check(keys)
    except BadSignature as bad:
        raise Differs(None, Check.SIGNATURE, f"The file's signature {bad}.", list(keys), signature) from None
    if signed.statement.subject != due.subject:
        detail = f"The file's signature is for something else: {signed.statement.subject}."
        raise Differs(None, Check.SIGNATURE, detail, due, signed.statement)
    if signed.statement != due:
        detail = "The host signed another history than this: the file was changed after it was signed."
        raise Differs(None, Check.SIGNATURE, detail, due, signed.statement)
    return Origin.SIGNED, signed.kid


def _without_keys(signature: str | None, due: Statement) -> Origin:
    if signature is None:
        return Origin.UNSIGNED
    try:
        return Origin.UNCHECKED if Signed.read(signature).statement == due else Origin.ALTERED
    except BadSignature:
        return Origin.ALTERED


def reach_of(
    receipt: Receipt | None, own: Statement, log: Sequence[Document], keys: Keys | None
) -> int | None:
    """The last event that it vouches for, if it is of this log at all. Raises Differs if it contradicts it.

    `own` is the statement of the whole log, which the host is known to have signed if there are `keys`.
    """
    if not isinstance(receipt, tuple):
        return next((seq for seq, written in enumerate(log, 1) if written["receipt"] == receipt), None)
    ours = (signed for signed in receipt if signed.statement.subject == own.subject)
    return max((_place_of(signed, own, log, keys) for signed in ours), default=None)


def _place_of(receipt: Signed, own: Statement, log: Sequence[Document], keys: Keys | None) -> int:
    kept = receipt.statement
    if keys is not None:
        try:
            receipt.check(keys)
        except BadSignature as bad:
            detail = f"Your receipt {bad}. So it proves nothing against the file, which the host did sign."
            raise Differs(None, Check.RECEIPT, detail, list(keys), receipt.jws) from None
    found = log[kept.seq - 1]["receipt"] if 1 <= kept.seq <= len(log) else None
    if (found, own.commitment) == (kept.receipt, kept.commitment):
        return kept.seq
    if kept.seq > len(log) and not isinstance(own, MatchStatement):  # a competition may always go on
        detail = (
            f"Your receipt is for event {kept.seq:,}, and this export stops before it. Fetch a later one."
        )
    elif keys is None:
        detail = (
            f"Your signed receipt for event {kept.seq:,} is not in this file. If both signatures are the "
            "host's, which his key would show, he has signed two histories."
        )
    else:
        detail = f"The host has signed two histories: this file, and another up to event {kept.seq:,}."
    raise Differs(None, Check.RECEIPT, detail, kept, found or "no such event")


def stray(receipt: Receipt, what: str) -> Differs:
    """For a receipt that is of nothing in the file."""
    if isinstance(receipt, tuple):
        detail = f"Your receipt is for something else than this {what}: {receipt[0].statement.subject}."
        return Differs(None, Check.RECEIPT, detail, receipt[0].statement, "no such receipt")
    detail = f"No event has your receipt: this is another {what}, or yours was rewritten before that point."
    return Differs(None, Check.RECEIPT, detail, receipt, "no such receipt")
