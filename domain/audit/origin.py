"""Whose word stands behind an export: its host's signature, and the receipts that people kept."""

from collections.abc import Iterable, Sequence

from touchline.domain.audit.export import Log
from touchline.domain.audit.signing import BadSignature, Keys, MatchStatement, Signed, Statement
from touchline.domain.audit.verdict import Check, CheckFailed, Origin

Receipt = str | Signed
"""A running hash, or one that the host has signed."""


def origin_of(signature: str | None, due: Statement, keys: Keys | None) -> tuple[Origin, str | None]:
    """How far a signature shows where a file is from, and the `kid` that it was checked against.

    Raises CheckFailed if it does not fit the file. With `keys` one is demanded, since anybody can drop it.
    """
    if signature is None:
        if keys is None:
            return Origin.UNSIGNED, None
        detail = "The file has no signature, so nothing shows where it is from."
        raise CheckFailed(None, Check.SIGNATURE, detail, "a `signature` in the header", None)
    try:
        signed = Signed.read(signature)
        if keys is not None:
            signed.check(keys)
    except BadSignature as bad:
        expected = list(keys) if keys else "a compact JWS"
        raise CheckFailed(
            None, Check.SIGNATURE, f"The file's signature {bad}.", expected, signature
        ) from None
    if signed.statement.subject != due.subject:
        detail = f"The file's signature is for something else: {signed.statement.subject}."
        raise CheckFailed(None, Check.SIGNATURE, detail, due, signed.statement)
    if signed.statement != due:
        detail = "The signature is for another history than this: the file was changed after it was signed."
        raise CheckFailed(None, Check.SIGNATURE, detail, due, signed.statement)
    return (Origin.UNCHECKED, None) if keys is None else (Origin.SIGNED, signed.kid)


def places_of(receipts: Sequence[Receipt], own: Statement, log: Log, keys: Keys | None) -> dict[Receipt, int]:
    """The `seq` of each receipt that is of this log. Raises CheckFailed if a signed one contradicts it.

    `own` is the statement of the whole log, which the host is known to have signed if there are `keys`.
    The last receipt alone would not do: the host may have rewritten the past before signing it.
    """
    hashes = {each if isinstance(each, str) else each.statement.receipt for each in receipts}
    found = {w["receipt"]: w["seq"] for w in log if w["receipt"] in hashes} if hashes else {}
    places: dict[Receipt, int] = {}
    for receipt in receipts:
        if isinstance(receipt, Signed) and receipt.statement.subject == own.subject:
            _check_signed(receipt, own, found.get(receipt.statement.receipt), keys)
            places[receipt] = receipt.statement.seq
        elif receipt in found:
            places[receipt] = found[receipt]
    return places


def _check_signed(receipt: Signed, own: Statement, found_at: int | None, keys: Keys | None) -> None:
    kept = receipt.statement
    if keys is not None:
        try:
            receipt.check(keys)
        except BadSignature as bad:
            detail = f"Your receipt {bad}. So it proves nothing against the file, which the host did sign."
            raise CheckFailed(None, Check.RECEIPT, detail, list(keys), receipt.jws) from None
    if (found_at, own.commitment) == (kept.seq, kept.commitment):
        return
    if kept.seq > own.seq and not isinstance(own, MatchStatement):  # a competition may always go on
        detail = (
            f"Your receipt is for event {kept.seq:,}, and this export stops before it. Fetch a later one."
        )
    elif keys is None:
        detail = (
            f"Your signed receipt for event {kept.seq:,} is not in this file. If both signatures are the "
            "host's, which their keys would show, they have signed two histories."
        )
    else:
        detail = f"The host has signed two histories: this file, and another up to event {kept.seq:,}."
    raise CheckFailed(None, Check.RECEIPT, detail, kept, "no such event")


def check_all_placed(receipts: Iterable[Receipt], placed: Iterable[Receipt], what: str) -> None:
    """Raises CheckFailed for a receipt that is of nothing in the file."""
    known = set(placed)
    match next((receipt for receipt in receipts if receipt not in known), None):
        case Signed(statement=statement):
            detail = f"Your receipt is for something else than this {what}: {statement.subject}."
            raise CheckFailed(None, Check.RECEIPT, detail, statement, "no such receipt")
        case str(stray):
            causes = f"this is another {what}, or yours was rewritten before that point"
            detail = f"No event has your receipt: {causes}."
            raise CheckFailed(None, Check.RECEIPT, detail, stray, "no such receipt")


def as_receipts(given: str | Sequence[Receipt] | None) -> Sequence[Receipt]:
    return [given] if isinstance(given, str) else given or []
