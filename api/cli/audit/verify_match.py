"""What `touchline verify` says of a match. Names are quoted, so that none can pass for our words."""

from collections.abc import Iterator, Sequence

from touchline.api.cli.audit.export_file import describe_mismatch, headlines, receipt_in_words, who
from touchline.domain.audit.origin import Receipt
from touchline.domain.audit.verdict import Findings, SeatFindings, Verification
from touchline.domain.match.model.events import DecisionsDelegated
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import Reason
from touchline.domain.match.model.text import counted

_UNDER = " " * 14


def match_report(verdict: Verification, receipts: Sequence[Receipt]) -> Iterator[str]:
    if verdict.first_mismatch:
        yield describe_mismatch(verdict.first_mismatch)
    if not (found := verdict.findings):
        return
    pack = f"the built-in pack `{found.built_in_pack}`" if found.built_in_pack else "not a built-in pack"
    legal = f"all {verdict.events:,} events follow from the seed, the choices and the rules."
    yield from headlines(legal, found.origin, found.signed_with)
    yield f"  match       {verdict.match}"
    if found.parent:
        yield f"  a fork of   {found.parent!r}: these seats played only from event {found.opened_at:,}"
    yield f"  game        {found.ruleset}, rules version {found.rules_version}"
    yield f"  pack        {found.pack}, {pack}"
    yield f"  played      from {found.began:%F %T} to {found.ended:%F %T} UTC"
    for side in SIDES:
        seat = found.seats[side].seat
        yield f"  {side:<12}{who(seat.name, seat.manager, seat.ai) if seat.name else 'never taken'}"
        if not (seat.ai or seat.vacant):
            yield from _conduct(found.seats[side])
    yield f"  result      {found.score.home}–{found.score.away}, {_outcome(found)}"
    if kicks := found.result.shoot_out:
        yield f"  shoot-out   {kicks.home}–{kicks.away}, won by the {found.result.winner} side"
    yield f"  commitment  {found.commitment}"
    yield f"  receipt     {found.receipt}"
    yield _about_the_receipt(receipt_in_words(receipts, found.origin), found.receipt_covers, verdict.events)
    yield _about_the_seed(found)


def _conduct(person: SeatFindings) -> Iterator[str]:
    yield f"{_UNDER}took {counted(person.decisions, 'decision')}, and an AI took {person.stood_in}"
    where = f", at event {', '.join(map(str, person.timeouts))}" if person.timeouts else ""
    yield f"{_UNDER}had {counted(len(person.timeouts), 'timeout')}{where}"
    for made in person.delegations:
        yield f"{_UNDER}at event {made.seq}, {_delegation(made.event)}"


def _delegation(made: DecisionsDelegated) -> str:
    if made.handed_over:
        return f"the clock delegated the seat to `{made.ai}`"
    return (
        f"delegated to `{made.ai}`: {', '.join(made.kinds)}" if made.kinds else "delegated nothing any more"
    )


def _outcome(found: Findings) -> str:
    winner, reason = found.result.winner, found.result.reason.replace("_", " ")
    if winner:
        return f"{reason}: won by {found.seats[winner].seat.name!r} ({winner})"
    return f"{reason}: {'a draw' if found.result.reason is Reason.FULL_TIME else 'no winner'}"


def _about_the_receipt(yours: str, covers: int | None, events: int) -> str:
    if covers is None:
        return "To know that this is the match that you played, give a receipt from it with --receipt."
    if covers == events:
        return f"{yours} vouches for every event."
    return f"{yours} vouches for events 1 to {covers:,}, but not for the choices after them."


def _about_the_seed(found: Findings) -> str:
    if sides := [side for side in SIDES if found.entropy[side]]:
        rest = "" if sides[1:] else f" The {sides[0].opponent} side added none."
        return f"Entropy from {' and '.join(sides)} went into the dice after the commitment.{rest}"
    if found.seeded:
        return "The match's creator chose the seed, and nobody added entropy."
    return "Nobody added entropy, so the host could have picked the seed."
