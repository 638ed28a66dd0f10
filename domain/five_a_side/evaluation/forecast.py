"""The attacks that are still to come in a match, as one viewer can foresee them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil

from msgspec import Struct

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five, shot
from touchline.domain.five_a_side.evaluation.boosting import BOOST_IN_GOALS, CARRIED_OVER
from touchline.domain.five_a_side.evaluation.holdings import Attacks, Help, Holdings
from touchline.domain.five_a_side.evaluation.selection import Plan, Selector, Squad, typical_five
from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck, Holding
from touchline.domain.five_a_side.model.state import (
    ChoosingTactics,
    DealingBoosts,
    Drafting,
    EarningBonuses,
    Game,
    NamingLineUps,
)
from touchline.domain.five_a_side.pack.cards import Player
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import BoostScript
from touchline.domain.five_a_side.rules.lineups import outfield_places
from touchline.domain.five_a_side.rules.tactics import bonuses
from touchline.domain.football import shoot_out_odds
from touchline.domain.football.outlook import DRAWN, Outlook, binomial, outlook
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Pair, Side, each_side

_LIKELY_TACTICS = 2
"""Against a rival who is hard to predict, a side is taken to choose among this many of its best."""

_BEFORE_A_HALF = (Drafting, ChoosingTactics, NamingLineUps, EarningBonuses)


class Prospect(Struct, frozen=True):
    """A side's attacks in a half, their goals without any boosts, and the boosts still to be dealt to it."""

    attacks: float
    goals: float
    boosts: float
    five: Five


Half = Pair[Prospect]


class Forecaster:
    def __init__(self, deck: Deck, *, referee: bool) -> None:
        self.odds, typical = AttackOdds(deck, referee=referee), typical_five(deck)
        self.selector, self.holdings = Selector(deck, self.odds, typical), Holdings(deck, self.odds, typical)
        self._unchosen = lru_cache(512)(lambda squads: self._half(squads, Pair(None, None)))

    def outlook(self, game: Game, viewer: Viewer) -> Outlook:
        """It leaves out the attack that is under way, if one is."""
        squads = self._squads(game)
        halves = [
            self._this_half(game, viewer, squads),
            *([self._unchosen(squads)] if game.half == 1 else []),
        ]
        helps = each_side(lambda side: self._help(game, viewer, side, halves))

        def goals(side: Side) -> Sequence[float]:
            boosted = sum([h.made for h in helps[side]]) - sum([h.stopped for h in helps[side.opponent]])
            attacks = ceil(sum([half[side].attacks for half in halves]))
            return binomial(attacks, sum([half[side].goals for half in halves]) + boosted)

        if_level = DRAWN if game.options.tiebreak is Tiebreak.NONE else _shoot_out(halves[-1])
        return outlook(game.score, each_side(goals), if_level)

    def squad(self, game: Game, side: Side, players: Sequence[Player]) -> Squad:
        available, script = [p for p in players if p.id not in game.conduct.sent_off], game.teams[side].script
        return Squad(
            frozenset([p.id for p in available]),
            outfield_places(players, available),
            script.id if script else None,
        )

    def _squads(self, game: Game) -> Pair[Squad]:
        players: Pair[Sequence[Player]] = Pair(game.teams.home.squad, game.teams.away.squad)
        if type(game.phase) is Drafting:
            scripts = game.teams.map(lambda team: team.script)
            players = self.selector.drafted(players, scripts, game.phase.pool, game.phase.to_pick or HOME)
        return each_side(lambda side: self.squad(game, side, players[side]))

    def _this_half(self, game: Game, viewer: Viewer, squads: Pair[Squad]) -> Half:
        phase, teams = type(game.phase), game.teams
        if phase in _BEFORE_A_HALF or (phase is DealingBoosts and not teams.away.attacks_left):
            chosen = each_side(lambda side: self._seen_plan(game, viewer, side, squads[side]))
            return self._half(squads, chosen) if chosen.home or chosen.away else self._unchosen(squads)
        fives = teams.map(lambda team: Five.of(game.deck, team.lineup))

        def prospect(side: Side) -> Prospect:
            left, owed = teams[side].attacks_left, teams[side].boosts_owed * (phase is DealingBoosts)
            return Prospect(
                left, left * self.odds.scoring(fives[side], fives[side.opponent]), owed, fives[side]
            )

        return each_side(prospect)

    def _seen_plan(self, game: Game, viewer: Viewer, side: Side, squad: Squad) -> Plan | None:
        team, own, phase = game.teams[side], viewer.sees(side), type(game.phase)
        if team.tactic is None or (phase is ChoosingTactics and not own):
            return None
        if team.lineup and (own or phase is not NamingLineUps):
            return Plan.of(game.tactic_of(side), Five.of(game.deck, team.lineup))
        return self.selector.plan(squad, team.tactic)

    def _half(self, squads: Pair[Squad], chosen: Pair[Plan | None]) -> Half:
        def likely(side: Side) -> list[Plan]:
            if plan := chosen[side]:
                return [plan]
            plans, rival = self.selector.plans(squads[side]), squads[side.opponent]
            if squads[side].script:
                return plans
            if rival.script:
                return [max(plans, key=lambda plan: self._margin([plan], self.selector.plans(rival)))]
            return plans[:_LIKELY_TACTICS]

        home, away = likely(HOME), likely(AWAY)
        return Pair(self._prospect(home, away), self._prospect(away, home))

    def _prospect(self, ours: Sequence[Plan], theirs: Sequence[Plan]) -> Prospect:
        attacks = goals = boosts = 0.0
        for plan, rival in product(ours, theirs):
            earned = bonuses(HOME, plan.tactic, plan.specialists, rival.tactic.id)
            attacks, boosts = attacks + earned.attacks, boosts + earned.boosts
            goals += earned.attacks * self.odds.scoring(plan.five, rival.five)
        ways = len(ours) * len(theirs)
        return Prospect(attacks / ways, goals / ways, boosts / ways, ours[0].five)

    def _margin(self, ours: Sequence[Plan], theirs: Sequence[Plan]) -> float:
        us, them = self._prospect(ours, theirs), self._prospect(theirs, ours)
        return us.goals - them.goals + BOOST_IN_GOALS * (us.boosts - them.boosts)

    def _help(self, game: Game, viewer: Viewer, side: Side, halves: Sequence[Half]) -> list[Help]:
        holding, (now, *later) = game.teams[side].boosts, halves
        seen = seen_cards(holding, side, viewer)
        unseen, script = len(holding.cards) - len(seen) + now[side].boosts, script_of(holding)
        helps = [
            self.holdings.help(script, seen, unseen, to_come(game, side, now.map(lambda p: round(p.attacks))))
        ]
        for half in later:
            attacks = Attacks(round(half[side].attacks), round(half[side.opponent].attacks))
            helps.append(self.holdings.help(script, (), half[side].boosts, attacks))
        return helps


def to_come(game: Game, side: Side, left: Pair[int]) -> Attacks:
    """The attacks in which the cards now held could be played."""
    later = CARRIED_OVER if game.half == 1 else 0
    return Attacks(left[side] + later, left[side.opponent] + later)


def script_of(holding: Holding) -> BoostScript | None:
    return holding.script if type(holding) is FaceUpDeck else None


def seen_cards(holding: Holding, side: Side, viewer: Viewer) -> tuple[str, ...]:
    if type(holding) is FaceUpDeck:
        return holding.cards if viewer.hindsight else holding.showing()
    return holding.cards if viewer.sees(side) else ()


def _shoot_out(last: Half) -> Chances:
    def kicks(side: Side) -> list[float]:
        return [shot(player, last[side.opponent].five.keeper) for player in last[side].five.outfield.values()]

    return shoot_out_odds.before_it_starts(Pair(kicks(HOME), kicks(AWAY)))
