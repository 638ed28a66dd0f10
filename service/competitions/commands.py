"""Creating a competition, and the commands of its entrants and its organiser."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model.commands import (
    AwardFixture,
    CancelCompetition,
    CompetitionCommand,
    EnterCompetition,
    ReplayFixture,
    StartCompetition,
    WithdrawEntrant,
)
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import CompetitionStatus, CompetitionTerms, Entrant
from touchline.domain.competition.rules.decider import Decider, first_envelope
from touchline.domain.competition.rules.draw import DRAW, derived_seed
from touchline.domain.competition.rules.founding import check_field, founding
from touchline.domain.competition.view import CompetitionView
from touchline.domain.games import rules_for
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.sides import SIDES
from touchline.domain.refusals import AgainstTheRules
from touchline.service.accounts.streams import ACCOUNT, check_not_banned, find_opponent, imposed_name
from touchline.service.accounts.views import Manager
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
from touchline.service.competitions.void_matches import abandon_void_matches
from touchline.service.identity.caller import Caller
from touchline.service.ids import new_id
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.commands import MatchCommands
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
        self, kernel: Kernel, packs: PackQueries, matches: MatchCommands, queries: CompetitionQueries
    ) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now
        self._packs, self._matches, self._queries = packs, matches, queries
        self._tasks = kernel.projectors[TASKS.name]

    async def create(
        self,
        ruleset: str,
        pack_name: str | None,
        chosen: dict[str, Any],
        entrants: Sequence[Entrant],
        secret: str,
        caller: Caller,
    ) -> CompetitionView:
        """`chosen` has the rest of its terms. An entrant's `manager` may be a handle."""
        organiser, rules = caller.own_account().id, rules_for(ruleset)
        pack = await self._packs.choose(rules, pack_name)
        terms = CompetitionTerms(ruleset=rules.id, rules_version=rules.version, pack=pack.id, **chosen)
        check_field(terms, entrants)

        async def decide(transaction: Transaction) -> _Outcome:
            id, named = new_id(), [await _with_account(transaction, entrant) for entrant in entrants]
            created = founding(
                rules, pack, id, organiser, terms, named, commitment_to(derived_seed(secret, DRAW))
            )
            await _count_against(transaction, organiser, id)
            await include(transaction, pack)
            transaction.append(SECRET, id, SecretKept(secret))
            transaction.append(COMPETITION, id, first_envelope(created, self._now()))
            return _Outcome(id, 1)

        return await self._view(await self._commands.run(decide), caller)

    async def command(self, id: str, caller: Caller, command: CompetitionCommand) -> CompetitionView:
        account = caller.own_account()

        async def decide(transaction: Transaction) -> _Outcome:
            decider = await self.lock(transaction, id)
            _check_may_send(decider.competition, account, command)
            imposed = await imposed_name(account.id, transaction.load)
            _obey(decider, account, imposed, command, await secret_of(transaction.load, id))
            if isinstance(command, ReplayFixture):
                await _check_can_be_played(transaction, decider.competition, command.fixture)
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
        await abandon_void_matches(transaction, decider, self._repository, self._matches)
        transaction.append(COMPETITION, decider.competition.id, *decider.envelopes, state=decider.competition)

    async def _view(self, outcome: _Outcome, caller: Caller) -> CompetitionView:
        then = await self._repository.at(COMPETITION, outcome.competition, outcome.version)
        return await self._queries.present(then, caller)


def _check_may_send(competition: Competition, account: Manager, command: CompetitionCommand) -> None:
    own = competition.entrant_of(account.id)
    match command:
        case EnterCompetition():
            if competition.status is CompetitionStatus.OPEN and not (own or competition.terms.places):
                raise Forbidden("not_invited", "Only the accounts that the organiser has named may enter.")
        case WithdrawEntrant(entrant) if entrant is None or (own and entrant == own.id):
            if own is None:
                raise Forbidden(
                    "not_an_entrant", "Your account has not entered. An organiser names an `entrant`."
                )
        case _ if account.id != competition.created.organiser:
            raise Forbidden("not_the_organiser", "Only the competition's organiser may do that.")


def _obey(
    decider: Decider, account: Manager, imposed: str | None, command: CompetitionCommand, secret: str
) -> Decider:
    own = decider.competition.entrant_of(account.id)
    match command:
        case EnterCompetition(name, team):
            return decider.enter(account.id, imposed or name or (own or account).name, team)
        case WithdrawEntrant(entrant):
            if own and entrant in (None, own.id):
                return decider.withdraw(own.id, removed=False)
            return decider.withdraw(entrant or "", removed=True)
        case StartCompetition():
            return decider.start(derived_seed(secret, DRAW))
        case CancelCompetition():
            return decider.cancel()
        case AwardFixture(fixture, reason, score):
            return decider.award(fixture, score, reason)
        case ReplayFixture(fixture, reason):
            return decider.replay(fixture, reason)
    assert_never(command)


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
