"""A competition run in memory, whose matches end however the test says."""

from datetime import UTC, datetime

from touchline.domain.competition.model.fixtures import MatchReport
from touchline.domain.competition.model.state import evolve
from touchline.domain.competition.model.terms import EDITION, CompetitionFormat, CompetitionTerms, Entrant
from touchline.domain.competition.rules.decider import Decider, first_envelope
from touchline.domain.competition.rules.founding import founding
from touchline.domain.football.scoring import full_time_result
from touchline.domain.games import rules_for
from touchline.domain.match.model.dice import commitment_to, seed_from
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Reason, Result

NOW = datetime(2030, 8, 1, tzinfo=UTC)


class Desk:
    """Entrants are AIs, `e1` onwards. It has started."""

    def __init__(self, format, size, *, game="five-a-side", seed="desk", teams=(), **terms):
        self.now_is = NOW
        self.rules = rules = rules_for(game)
        self.pack, seed = next(iter(rules.packs().values())), seed_from(seed)
        terms = CompetitionTerms(
            name="Desk",
            ruleset=game,
            rules_version=1,
            pack=self.pack.id,
            format=CompetitionFormat(format),
            **{"edition": EDITION} | terms,
        )
        entrants = [Entrant("", "", ai="random", team=team) for team in teams or [None] * size]
        created = founding(rules, self.pack, "0" * 32, "olive", terms, entrants, commitment_to(seed))
        self.competition = evolve(None, first_envelope(created, NOW))
        self.do(Decider.start, seed)

    def decider(self):
        return Decider(self.rules, self.pack, self.competition, self.now_is)

    def do(self, act, *arguments, **named):
        """Gives the new events."""
        decider = act(self.decider(), *arguments, **named)
        self.competition = decider.competition
        return [envelope.event for envelope in decider.envelopes]

    @property
    def fixtures(self):
        return list(self.competition.fixtures.values())

    @property
    def due(self):
        return list(filter(self.competition.is_due, self.fixtures))

    @property
    def rows(self):
        return {row.entrant: row for row in self.competition.tables}

    def now(self, fixture):
        return self.competition.fixtures[fixture.id]

    def of(self, entrant):
        return [fixture for fixture in self.fixtures if fixture.side_of(entrant)]

    def between(self, home, away):
        return next(fixture for fixture in self.fixtures if fixture.entrants == Pair(home, away))

    def award(self, fixture, home, away):
        return self.do(Decider.award, fixture.id, Pair(home, away), "Test")

    def beat(self, winner, loser, scored=1, conceded=0):
        """In their one meeting, wherever it is."""
        [fixture] = [each for each in self.of(winner) if each.side_of(loser)]
        self.award(fixture, *((scored, conceded) if fixture.side_of(winner) is HOME else (conceded, scored)))

    def withdraw(self, entrant):
        return self.do(Decider.withdraw, entrant, removed=False)

    def kick_off(self, fixture):
        assigned = self.decider().assignment(fixture.id, f"m{self.competition.version}")
        self.do(Decider.assign, assigned)
        return assigned

    def play(self, fixture, home=1, away=0, *, result=None, awaited=(), players=()):
        """Gives its assignment."""
        assigned, score = self.kick_off(fixture), Pair(home, away)
        if fixture.is_tie and home == away and not result:
            result = Result(AWAY, Reason.FULL_TIME, shoot_out=Pair(3, 4))
        report = MatchReport("", score, result or full_time_result(score), tuple(awaited), tuple(players))
        self.do(Decider.take_result, assigned.match, report)
        return assigned

    def play_round(self, score=lambda: (1, 0)):
        for fixture in self.due:
            self.play(fixture, *score())

    def play_on(self, score=lambda: (1, 0)):
        while self.due:
            self.play_round(score)
