"""Gives a competition's inputs to the rules again, and compares what follows with its log."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from msgspec import Struct

from touchline.domain.audit.chain import check_chain
from touchline.domain.audit.openings import check_commitment, check_times, checked_pack
from touchline.domain.audit.upcasting import Document
from touchline.domain.audit.verdict import Check, CheckFailed
from touchline.domain.competition.model.events import (
    CompetitionCancelled,
    CompetitionCreated,
    CompetitionEnvelope,
    DrawMade,
    EntrantAdded,
    EntrantAddedEntropy,
    EntrantEntered,
    EntrantWithdrew,
    FixtureAwarded,
    MatchAssigned,
    MatchReported,
    NextSeasonOpened,
    ReplayOrdered,
    RoundRescheduled,
)
from touchline.domain.competition.model.fixtures import Fixture, MatchReport
from touchline.domain.competition.model.state import Competition, evolve
from touchline.domain.competition.rules.decider import Decider, first_envelope
from touchline.domain.competition.rules.draw import seed_purpose
from touchline.domain.competition.rules.founding import founding
from touchline.domain.competition.rules.match_day import match_for
from touchline.domain.games import rules_for
from touchline.domain.match.model.events import MatchCreated
from touchline.domain.match.model.terms import LAST_YEAR
from touchline.domain.match.model.text import NAME_RULE, is_id, is_name
from touchline.domain.refusals import AgainstTheRules, Refusal


class LoggedMatch(Struct):
    """What the log says of one match: how it was to be created, but for its seed, and how it ended.

    Its seed derives from the `purpose`, if it has one. `in_the_end` is its fixture when it was reported.
    """

    seq: int
    fixture: str
    purpose: str | None
    created: MatchCreated
    report: MatchReport | None = None
    in_the_end: Fixture | None = None


class Replay:
    """Runs a competition's log again. Raises CheckFailed, or a Refusal if the game's rules are unknown."""

    competition: Competition

    def __init__(self, id: str, log: Sequence[Document], pack: Document) -> None:
        self._log = log
        self.claims: dict[str, LoggedMatch] = {}
        created = (first := self._read(1)).event
        if not isinstance(created, CompetitionCreated):
            raise self._differs(1, "A competition begins with its creation.", {"type": "CompetitionCreated"})
        terms, commitment, seq = created.terms, created.commitment, 1
        self._rules = rules_for(terms.ruleset, terms.rules_version)
        self._pack = checked_pack(self._rules, terms.pack, pack)
        check_chain(id, commitment, log)
        try:
            _check_named(terms.name, created.organiser)
            for entrant in created.entrants:
                _check_named(entrant.name, entrant.manager, entrant.ai)
            check_times(terms.schedule.first if terms.schedule else None)
            founded = founding(
                self._rules,
                self._pack,
                id,
                created.organiser,
                terms,
                created.entrants,
                commitment,
                created.previous_season,
            )
            self._compare([first_envelope(founded, first.time)])
            self.competition = evolve(None, first)
            while (seq := self.competition.version + 1) <= len(log):
                decider = self._take_input(self._read(seq))
                self._compare(decider.envelopes)
                self.competition = decider.competition
        except Refusal as refusal:
            raise self._differs(seq, f"The rules refuse this: {refusal}", "a legal input") from None

    def _take_input(self, envelope: CompetitionEnvelope) -> Decider:
        """An input is known by the first event that it causes."""
        decider = Decider(self._rules, self._pack, self.competition, envelope.time)
        match envelope.event:
            case EntrantEntered(entrant) if entrant.manager:
                _check_named(entrant.name, entrant.manager)
                return decider.enter(entrant.manager, entrant.name, entrant.team)
            case EntrantAdded(entrant):
                _check_named(entrant.name, entrant.manager, entrant.ai)
                return decider.add_entrant(entrant)
            case EntrantAddedEntropy(entrant_id, entropy):
                return decider.add_entropy(entrant_id, entropy)
            case RoundRescheduled(round, kick_off):
                check_times(kick_off)
                return decider.reschedule(round, kick_off)
            case NextSeasonOpened(id):
                return decider.open_next_season(id)
            case EntrantWithdrew(entrant_id, removed):
                return decider.withdraw(entrant_id, removed=removed)
            case DrawMade(seed, kick_offs=times):
                check_times(*times)
                check_commitment(envelope.seq, seed, self.competition.created.commitment)
                return decider.start(seed, times)
            case MatchAssigned() as assigned:
                decider.assign(assigned)
                self._claim(envelope.seq, assigned)
                return decider
            case MatchReported(match, report):
                decider.take_result(match, report)
                self.claims[match].report = report
                self.claims[match].in_the_end = self.competition.waiting_for(match)
                return decider
            case FixtureAwarded(fixture, score, reason):
                return decider.award(fixture, score, reason)
            case ReplayOrdered(fixture, _, reason):
                return decider.replay(fixture, reason)
            case CompetitionCancelled():
                return decider.cancel()
        raise self._differs(envelope.seq, "Nothing in the rules leads to this event.", "an input")

    def _claim(self, seq: int, assigned: MatchAssigned) -> None:
        if assigned.match in self.claims:
            raise AgainstTheRules("match_twice", "A match belongs to one fixture.")
        created = match_for(self._rules, self._pack, self.competition, assigned, "")
        purpose = seed_purpose(self.competition, self.competition.fixtures[assigned.fixture])
        self.claims[assigned.match] = LoggedMatch(seq, assigned.fixture, purpose, created)

    def _compare(self, due: Sequence[CompetitionEnvelope]) -> None:
        for envelope in due:
            found = self._read(envelope.seq)
            if found.event != envelope.event:
                raise self._differs(found.seq, "The rules and the draw give another event.", envelope.event)
            if found.time != envelope.time:
                raise self._differs(found.seq, "Its time is not that of its input.", envelope.time, "time")

    def _read(self, seq: int) -> CompetitionEnvelope:
        if seq > len(self._log):
            detail = f"The log is truncated: it ends after event {seq - 1}, and more must follow."
            raise CheckFailed(seq, Check.COMPLETENESS, detail, "another event", "the end of the log")
        try:
            envelope = msgspec.convert(self._log[seq - 1], CompetitionEnvelope)
        except msgspec.ValidationError as error:
            raise self._differs(
                seq, f"No competition has such an event: {error}.", "a well-formed event"
            ) from None
        if envelope.time.utcoffset() != timedelta(0) or envelope.time.year > LAST_YEAR:
            raise self._differs(seq, "No server would record this time.", f"UTC, up to {LAST_YEAR}", "time")
        return envelope

    def _differs(self, seq: int, detail: str, expected: object, field: str = "event") -> CheckFailed:
        return CheckFailed(seq, Check.RULES, detail, expected, self._log[seq - 1].get(field))


def _check_named(name: str, account: str | None, ai: str | None = None) -> None:
    """A server checks these as they come in, and so the rules do not."""
    if not is_name(name):
        raise AgainstTheRules("invalid_name", f"A name has {NAME_RULE}.")
    if not (is_id(account or "") if ai is None else account is None):
        raise AgainstTheRules("invalid_account", "A person has the id of an account, and an AI has none.")
