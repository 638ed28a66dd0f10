"""How the game's statistics compare with real football's."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.reporting import tally
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.football.events import GoalScored, HalfEnded
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.football.tally import FOULS, RED_CARDS, SHOTS, YELLOW_CARDS
from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.rules.opening import built_in_name
from touchline.domain.match.rules.play import Play
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.summary import fixtures

MATCHES = "matches"


class Target(Struct, frozen=True):
    """The real figure for `count` divided by `per`, and how far from it ours may be."""

    label: str
    count: str
    real: float
    tolerance: float
    per: str = MATCHES
    share: bool = False
    cards: bool = False

    def binds(self, pack: Pack) -> bool:
        """Whether the pack must meet this target. `printed` is known to give too many cards."""
        return not self.cards or built_in_name(ELEVEN_A_SIDE, pack.id) != "printed"

    def measure(self, counts: Counter[str]) -> float:
        return counts[self.count] / counts[self.per] if counts[self.per] else 0.0

    def met_by(self, counts: Counter[str]) -> bool:
        return abs(self.measure(counts) - self.real) <= self.tolerance


def _within(percent: int, label: str, count: str, real: float, *, cards: bool = False) -> Target:
    return Target(label, count, real, real * percent / 100, cards=cards)


TARGETS = (
    _within(6, "Home goals", "home_goals", 1.55),
    _within(6, "Away goals", "away_goals", 1.23),
    Target("Home wins", "home_wins", 0.445, 0.03, share=True),
    Target("Draws", "draws", 0.251, 0.03, share=True),
    Target("Away wins", "away_wins", 0.303, 0.03, share=True),
    Target("Goals before half time", "first_half_goals", 0.439, 0.02, per=GOALS, share=True),
    Target("Goalless draws", "goalless", 0.067, 0.015, share=True),
    _within(6, "Shots", SHOTS, 24.95),
    _within(6, "Shots on target", tally.SHOTS_ON_TARGET, 8.79),
    _within(8, "Corners", tally.CORNERS, 9.83),
    _within(8, "Fouls", FOULS, 24.70),
    _within(8, "Yellow cards", YELLOW_CARDS, 4.07, cards=True),
    Target("Red cards", RED_CARDS, 0.20, 0.04, cards=True),
    Target("Penalties", tally.PENALTIES, 0.30, 0.07),
    Target("Penalties scored", tally.PENALTIES_SCORED, 0.73, 0.05, per=tally.PENALTIES, share=True),
    _within(25, "Offsides", tally.OFFSIDES, 4.3),
    Target("Goals by forwards", Role.FORWARD, 0.55, 0.06, per=GOALS, share=True),
    Target("Goals by midfielders", Role.MIDFIELDER, 0.31, 0.06, per=GOALS, share=True),
    Target("Goals by defenders", Role.DEFENDER, 0.11, 0.06, per=GOALS, share=True),
    Target("Own goals", "own_goals", 0.03, 0.06, per=GOALS, share=True),
)


def round_robin(pack: Pack, seed: str, numbers: Iterable[int]) -> Counter[str]:
    """The counts from these matches of an endless double round robin under `coach`."""
    schedule = fixtures(ELEVEN_A_SIDE, pack)
    counts: Counter[str] = Counter()
    for number in numbers:
        seats = schedule[number % len(schedule)].map(lambda team: ai_seat("coach", team))
        counts.update(count_match(play_out(ELEVEN_A_SIDE, pack, seats, f"{seed}/{number}")))
    return counts


def count_match(play: Play) -> Counter[str]:
    """All that the targets need, counted from a finished match's events."""
    counts: Counter[str] = Counter({MATCHES: 1})
    for mark in tally.tally(play.events):
        if isinstance(mark.amount, int):
            counts[mark.measure] += mark.amount
    teams = play.match.game.teams
    for goal in play.events:
        if isinstance(goal, GoalScored):
            counts[f"{goal.side}_goals"] += 1
            squad = (*teams[goal.side].playing(), *teams[goal.side].gone)
            counts[next((card.position for card in squad if card.id == goal.player), "own_goals")] += 1
    half_time = next((event.score for event in play.events if isinstance(event, HalfEnded)), play.match.score)
    counts["first_half_goals"] = half_time.home + half_time.away
    winner = play.match.result and play.match.result.winner
    counts[f"{winner}_wins" if winner else "draws"] += 1
    counts["goalless"] += play.match.score == NIL_NIL
    return counts
