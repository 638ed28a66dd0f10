"""The best line-up for each tactic, against a rival's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import erf, sqrt

from msgspec import Struct

from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five
from touchline.domain.five_a_side.evaluation.boosting import BOOST_IN_GOALS
from touchline.domain.five_a_side.pack.cards import OUTFIELD, POSITIONS, Player, Position, Tactic
from touchline.domain.five_a_side.rules.tactics import bonuses, specialists
from touchline.domain.match.model.sides import HOME

_LEAST_VARIANCE = 0.1
"""Boosts leave some doubt even where the ratings leave none."""


class Eligible(Struct, frozen=True):
    """The players that a side can choose from, and the outfield places that it may fill."""

    players: Sequence[Player]
    places: int = len(OUTFIELD)


class Rival(Struct, frozen=True):
    tactic: Tactic
    five: Five


class Standing(Struct, frozen=True):
    """Goals ahead, and halves still to play."""

    lead: int
    halves: int


class Plan(Struct, frozen=True):
    """A line-up, with the score (1 for a win, a half for a draw) that it is expected to make."""

    score: float
    five: Five


class Trial(Struct, frozen=True):
    """A line-up, with the chance of a goal in one of its attacks and in one of the rival's."""

    five: Five
    scoring: float
    conceding: float


def trials(chances: AttackOdds, eligible: Eligible, rival: Five) -> Iterator[Trial]:
    """Every choice of keeper, outfielders and empty positions, with each outfielder where he does most good.

    A player who both scores and lets in more than another belongs further forward. So with players and
    positions each sorted from the back, a choice of both has one arrangement to try instead of 24.
    """
    white, red, squad, places = chances.white, chances.red, eligible.players, eligible.places
    positions = sorted(OUTFIELD, key=lambda at: white[at] - red[at])
    threats = [(chances.threat(player, rival), player) for player in squad if not player.keeper]
    for keeper in (player for player in squad if player.keeper):
        empty = chances.danger(rival, None, keeper)
        rated = [(threat, chances.danger(rival, player, keeper), player) for threat, player in threats]
        rated.sort(key=lambda each: each[0] + each[1])
        for filled in combinations(positions, places):
            selectable = sum(white[at] for at in filled)
            for starters in combinations(rated, places):
                scoring, conceding, outfield = 0.0, empty, dict[Position, Player]()
                for at, (threat, danger, player) in zip(filled, starters, strict=True):
                    scoring += white[at] / selectable * threat
                    conceding += red[at] * (danger - empty)
                    outfield[at] = player
                yield Trial(Five(keeper, outfield), scoring, conceding)


def best_plan(tried: Iterable[Trial], tactic: Tactic, rival: Rival, standing: Standing) -> Plan:
    theirs = bonuses(HOME, rival.tactic, specialists(rival.five.players, rival.tactic.id), tactic.id)
    earned = [bonuses(HOME, tactic, count, rival.tactic.id) for count in range(len(POSITIONS) + 1)]

    def margin(trial: Trial) -> float:
        """By how many standard deviations the match should be won, if every half left goes like this one."""
        ours = earned[specialists(trial.five.players, tactic.id)]
        scored, conceded = ours.attacks * trial.scoring, theirs.attacks * trial.conceding
        gain = scored - conceded + BOOST_IN_GOALS * (ours.boosts - theirs.boosts)
        variance = scored * (1 - trial.scoring) + conceded * (1 - trial.conceding)
        return (standing.lead + standing.halves * gain) / sqrt(standing.halves * variance + _LEAST_VARIANCE)

    best = max(tried, key=margin)
    return Plan((1 + erf(margin(best) / sqrt(2))) / 2, best.five)
