"""Creating a competition, and the commands of its entrants and its organiser."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, assert_never

from msgspec import UNSET, Struct
from msgspec.structs import replace

from touchline.domain.competition.model.commands import (
    AddCompetitionEntropy,
    AddEntrant,
    AwardFixture,
    CancelCompetition,
    CompetitionCommand,
    EnterCompetition,
    ReplayFixture,
    RescheduleRound,
    StartCompetition,
    StartNextSeason,
    WithdrawEntrant,
)
from touchline.domain.competition.model.events import CompetitionCreated
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import (
    EDITION,
    CompetitionStatus,
    CompetitionTerms,
    Entrant,
    Schedule,
)
from touchline.domain.competition.rules.decider import Decider, first_envelope
from touchline.domain.competition.rules.draw import DRAW, derived_seed
from touchline.domain.competition.rules.founding import check_size, founding
from touchline.domain.competition.rules.seasons import handed_on, next_terms
from touchline.domain.competition.rules.timetable import checked_schedule
from touchline.domain.competition.view import CompetitionView
from touchline.domain.games import rules_for
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.secrecy import HIDDEN
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import in_utc
from touchline.domain.refusals import AgainstTheRules
from touchline.service.accounts.streams import ACCOUNT, check_not_banned, find_opponent, imposed_name
from touchline.service.accounts.views import Manager
from touchline.service.competitions.match_changes import MatchChanges, ties_decided_in
from touchline.service.competitions.projections import TASKS
from touchline.service.competitions.queries import CompetitionQueries
from touchline.service.competitions.streams import (
    COMPETITION,
    ORGANISER,
    SECRET,
    CompetitionOrganised,
    SecretKept,
    find_competition,
    secret_of,
)
from touchline.service.identity.caller import Caller
from touchline.service.ids import new_id, new_seed
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.moderation.queries import Masks
from touchline.service.packs.commands import include
from touchline.service.packs.queries import PackQueries
from touchline.service.refusals import Damaged, Forbidden

UNFINISHED = 20
"""Competitions that one account may have open or running."""


class _Outcome(Struct, frozen=True):
    competition: str
    version: int


class CompetitionCommands:
    def __init__(
        self,
        kernel: Kernel,
        packs: PackQueries,
        matches: MatchChanges,
        queries: CompetitionQueries,
        masks: Masks,
    ) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now
        self._packs, self._matches, self._queries, self._masks = packs, matches, queries, masks
        self._tasks = kernel.projectors[TASKS.name]

    async def create(
        self,
        ruleset: str,
        pack_name: str | None,
        chosen: dict[str, Any],
        schedule: Schedule | None,
        entrants: Sequence[Entrant],
        secret: str,
        caller: Caller,
    ) -> CompetitionView:
        """`chosen` has the rest of its terms. An entrant's `manager` may be a handle."""
        organiser, rules = caller.own_account().id, rules_for(ruleset)
        pack = await self._packs.choose(rules, pack_name)
        terms = CompetitionTerms(
            ruleset=rules.id, rules_version=rules.version, pack=pack.id, edition=EDITION, **chosen
        )
        check_size(terms, len(entrants) + terms.places)

        async def decide(transaction: Transaction) -> _Outcome:
            id, named = new_id(), [await _with_account(transaction, entrant) for entrant in entrants]
            timed = replace(terms, schedule=checked_schedule(schedule, self._now()) if schedule else UNSET)
            created = founding(rules, pack, id, organiser, timed, named, _commitment(secret))
            await include(transaction, pack)
            await self._found(transaction, created, secret)
            return _Outcome(id, 1)

        return await self._view(await self._commands.run(decide), caller)

    async def command(
        self, id: str, caller: Caller, command: CompetitionCommand, check_may_create: Callable[[], None]
    ) -> CompetitionView:
        account = caller.own_account()

        async def decide(transaction: Transaction) -> _Outcome:
            decider = await self.lock(transaction, id)
            _check_may_send(decider.competition, account, command)
            if isinstance(command, StartNextSeason):
                check_may_create()
            await self._obey(transaction, decider, account, command)
            await self.record(transaction, decider)
            return _Outcome(id, decider.competition.version)

        outcome = await self._commands.run(decide)
        self._tasks.advancing.nudge()
        return await self._view(outcome, caller)

    async def decider(self, competition: Competition) -> Decider:
        terms = competition.terms
        rules, pack = rules_for(terms.ruleset, terms.rules_version), await self._packs.get(terms.pack)
        return Decider(rules, pack, competition, self._now())

    async def lock(self, transaction: Transaction, id: str) -> Decider:
        return await self.decider(await find_competition(partial(transaction.load, lock=True), id))

    async def record(self, transaction: Transaction, decider: Decider) -> None:
        await self._matches.follow(transaction, decider)
        transaction.append(COMPETITION, decider.competition.id, *decider.envelopes, state=decider.competition)

    async def _obey(
        self, transaction: Transaction, decider: Decider, account: Manager, command: CompetitionCommand
    ) -> None:
        competition = decider.competition
        own = competition.entrant_of(account.id)
        match command:
            case EnterCompetition(name, team, entropy):
                imposed = await imposed_name(account.id, transaction.load)
                decider.enter(account.id, imposed or name or (own or account).name, team)
                if entropy is not None and (entered := decider.competition.entrant_of(account.id)):
                    decider.add_entropy(entered.id, entropy)
            case AddCompetitionEntropy(entropy):
                decider.add_entropy(own.id if own else "", entropy)
            case AddEntrant(manager, ai, name, team):
                decider.add_entrant(
                    await _with_account(transaction, Entrant("", name or "", manager, ai, team))
                )
            case WithdrawEntrant(entrant) if own and entrant in (None, own.id):
                decider.withdraw(own.id, removed=False)
            case WithdrawEntrant(entrant):
                decider.withdraw(entrant or "", removed=True)
            case StartCompetition():
                decider.start(derived_seed(await secret_of(transaction.load, competition.id), DRAW))
            case CancelCompetition():
                decider.cancel()
            case AwardFixture(fixture, reason, score):
                decider.award(fixture, score, reason, await ties_decided_in(transaction, competition))
            case ReplayFixture(fixture, reason):
                decider.replay(fixture, reason, await ties_decided_in(transaction, competition))
                await _check_can_be_played(transaction, competition, fixture)
            case RescheduleRound(round, kick_off):
                decider.reschedule(round, in_utc(kick_off))
            case StartNextSeason():
                await self._open_next_season(transaction, decider, command)
            case _:
                assert_never(command)

    async def _open_next_season(
        self, transaction: Transaction, decider: Decider, asked: StartNextSeason
    ) -> None:
        """No name that the host has masked is carried on."""
        last, id, secret = decider.competition, new_id(), new_seed()
        decider.open_next_season(id)
        stayed = [e for e in last.entrants.values() if e.is_in and not await _is_banned(transaction, e)]
        hidden = await self._masks.any_hidden(last.id)
        entrants = [await _with_account(transaction, replace(e, name="") if hidden else e) for e in stayed]
        name = asked.name or (HIDDEN if hidden else last.terms.name)
        terms, previous = next_terms(last, stayed, name, asked.schedule, decider.now), handed_on(last, stayed)
        organiser = last.created.organiser
        created = founding(
            decider.rules, decider.pack, id, organiser, terms, entrants, _commitment(secret), previous
        )
        await self._found(transaction, created, secret)

    async def _found(self, transaction: Transaction, created: CompetitionCreated, secret: str) -> None:
        await _count_against(transaction, created.organiser, created.id)
        transaction.append(SECRET, created.id, SecretKept(secret))
        transaction.append(COMPETITION, created.id, first_envelope(created, self._now()))

    async def _view(self, outcome: _Outcome, caller: Caller) -> CompetitionView:
        then = await self._repository.at(COMPETITION, outcome.competition, outcome.version)
        return await self._queries.present(then, caller)


def _check_may_send(competition: Competition, account: Manager, command: CompetitionCommand) -> None:
    own = competition.entrant_of(account.id)
    match command:
        case EnterCompetition():
            if competition.status is CompetitionStatus.OPEN and not (own or competition.terms.places):
                raise Forbidden("not_invited", "Only the accounts that the organiser has named may enter.")
        case AddCompetitionEntropy():
            if own is None:
                raise Forbidden("not_an_entrant", "Only an entrant can add entropy.")
        case WithdrawEntrant(entrant) if entrant is None or (own and entrant == own.id):
            if own is None:
                raise Forbidden(
                    "not_an_entrant", "Your account has not entered. An organiser names an `entrant`."
                )
        case _ if account.id != competition.created.organiser:
            raise Forbidden("not_the_organiser", "Only the competition's organiser may do that.")


def _commitment(secret: str) -> str:
    return commitment_to(derived_seed(secret, DRAW))


async def _is_banned(transaction: Transaction, entrant: Entrant) -> bool:
    account = await transaction.load(ACCOUNT, entrant.manager) if entrant.manager else None
    return bool(account and account.banned)


async def _check_can_be_played(transaction: Transaction, competition: Competition, fixture: str) -> None:
    """A ban removes nobody from a finished competition, which a replay opens again."""
    for side in SIDES:
        if manager := competition.entrants[competition.fixtures[fixture].known[side]].manager:
            check_not_banned(await transaction.load(ACCOUNT, manager))


async def _with_account(transaction: Transaction, entrant: Entrant) -> Entrant:
    if entrant.manager is None:
        return entrant
    id, account = await find_opponent(entrant.manager, transaction.load)
    name = await imposed_name(id, transaction.load) or entrant.name or account.name
    return replace(entrant, manager=id, name=name)


async def _count_against(transaction: Transaction, organiser: str, id: str) -> None:
    others = await transaction.load(ORGANISER, organiser, lock=True) or ()
    if len(others) >= UNFINISHED:
        others = [other for other in others if await _is_unfinished(transaction, other)]
    if len(others) >= UNFINISHED:
        detail = f"You have {UNFINISHED} competitions open or running, the most allowed. Cancel one, or wait."
        raise AgainstTheRules("too_many_competitions", detail)
    transaction.append(ORGANISER, organiser, CompetitionOrganised((*others, id)))


async def _is_unfinished(transaction: Transaction, id: str) -> bool:
    with suppress(Damaged):
        return not (await find_competition(transaction.load, id)).status.is_over
    return False
