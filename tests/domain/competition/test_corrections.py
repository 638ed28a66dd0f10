"""Whatever is played, awarded, replayed or struck out, the table and the absences follow from what counts."""

import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest

from tests.domain.competition.desk import NOW, Desk
from touchline.domain.competition.model.fixtures import MatchReport, PlayerReport
from touchline.domain.competition.model.terms import Schedule
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.football.scoring import full_time_result
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.model.terms import Reason, Result
from touchline.domain.refusals import Refusal

WEEKLY = Schedule(NOW + timedelta(days=1), 7 * 86_400)


class Books:
    """The test's own record: each fixture's score, and the matches that count in the order of their ends."""

    def __init__(self, desk):
        self.desk, self.scores, self.matches, self.struck, self.gone = desk, {}, {}, set(), set()

    def points(self):
        points = Counter()
        for fixture in self.desk.fixtures:
            home, away = fixture.known.home, fixture.known.away
            if fixture.id in self.scores and not {home, away} & self.struck:
                ours, theirs = self.scores[fixture.id]
                points[home] += 3 * (ours > theirs) + (ours == theirs)
                points[away] += 3 * (ours < theirs) + (ours == theirs)
        return +points

    def note_walkovers(self):
        for fixture in self.desk.fixtures:
            left = [fixture.known[side] in self.gone for side in SIDES]
            if sum(left) == 1:
                self.scores.setdefault(fixture.id, (0, 3) if left[0] else (3, 0))

    def owed(self, entrant):
        owed, yellows = Counter(), Counter()
        for fixture, report in self.matches.values():
            side = fixture.side_of(entrant)
            if side and not {fixture.known.home, fixture.known.away} & self.struck:
                if report.result.reason is Reason.FULL_TIME:
                    owed -= Counter(
                        (out.player, why) for out in fixture.suspended[side] for why in ("ban", "injury")
                    )
                for each in (player for player in report.players if player.side is side):
                    yellows[each.player] += each.yellow_cards
                    owed[each.player, "ban"] += each.sent_off or (
                        each.yellow_cards and yellows[each.player] % 5 == 0
                    )
                    owed[each.player, "injury"] += (0, 1, 1, 1, 2, 2, 4)[each.injury_roll]
        return +owed


def finish(desk, books, dice):
    playing = [fixture for fixture in desk.fixtures if desk.competition.is_playing(fixture)]
    fixture = min(playing, key=lambda each: each.kick_off or NOW)
    desk.now_is = max(desk.now_is, fixture.kick_off or NOW)
    squad = [c.id for c in desk.pack.content.players if c.team == "fennick" and c.position is not Role.KEEPER]
    deeds = [{"yellow_cards": 1}] * 4 + [{"sent_off": True}, {"injury_roll": dice.randint(1, 6)}]
    players = tuple(
        PlayerReport(side, player, player, **dice.choice(deeds))
        for side in SIDES
        for player in dice.sample(squad[:3], 2)
    )
    score, resigned = Pair(dice.randint(0, 2), dice.randint(0, 2)), dice.random() < 0.2
    result = Result(dice.choice([HOME, AWAY]), Reason.RESIGNATION) if resigned else full_time_result(score)
    desk.do(Decider.take_result, fixture.match, report := MatchReport("", score, result, (), players))
    books.matches[fixture.id] = (fixture, report)
    books.scores[fixture.id] = (
        ((3, 0) if result.winner is HOME else (0, 3)) if resigned else (score.home, score.away)
    )


def meddle(desk, books, dice):
    fixture, whim = dice.choice(desk.fixtures), dice.random()
    with suppress(Refusal):
        if whim < 0.35:
            desk.award(fixture, *(score := (dice.randint(0, 2), dice.randint(0, 2))))
            books.scores[fixture.id] = score
        elif whim < 0.93:
            desk.do(Decider.replay, fixture.id, "Test")
            books.scores.pop(fixture.id, None)
            books.matches.pop(fixture.id, None)
        else:
            withdrew = desk.withdraw(fixture.known.home)[0]
            books.gone.add(withdrew.entrant)
            books.struck |= {withdrew.entrant} if withdrew.struck_out else set()


@pytest.mark.parametrize("terms", [{}, {"schedule": WEEKLY}], ids=["live", "scheduled"])
def test_the_table_and_the_absences_are_those_of_the_matches_that_count(terms):
    for seed in range(20):
        dice = random.Random(seed)
        desk = Desk("league", 5, game="eleven-a-side", teams=["fennick"] * 5, legs=2, **terms)
        books = Books(desk)
        while not desk.competition.winner:
            for fixture in desk.due:
                desk.kick_off(fixture)
            (meddle if dice.random() < 0.4 else finish)(desk, books, dice)
            books.note_walkovers()
            assert {id: row.points for id, row in desk.rows.items() if row.points} == books.points(), seed
            assert [row.withdrawn for row in desk.rows.values()] == sorted(
                id in books.gone for id in desk.rows
            )
            for id, absences in desk.competition.absences.items():
                assert Counter((each.player, each.reason) for each in absences) == books.owed(id), seed
                to_come = [f for f in desk.of(id) if desk.competition.is_playing(f) or f in desk.due]
                if len(to_come) == 1 and to_come[0].awaits_kick_off(desk.now_is):
                    out = to_come[0].suspended[to_come[0].side_of(id)]
                    assert {each.player for each in out} == {player for player, _ in books.owed(id)}, seed
