"""The expert. `python -m tests.benchmarks.eleven_a_side_expert` measures him over thousands of matches."""

from statistics import fmean

from tests.benchmarks.eleven_a_side_expert import EVERYTHING, against_the_coach
from touchline import Game
from touchline.domain.eleven_a_side.model.events import OrderLapsed, SubstitutionMade


def test_he_outplays_the_coach_once_luck_is_taken_out():
    _, _, fair = against_the_coach(EVERYTHING, 8)
    assert fmean(fair) > 0.5


def test_he_uses_his_bench_after_half_time_within_the_limit_and_plays_the_same_match_twice():
    def match():
        return Game("eleven-a-side", home="expert", away="random", seed=3, options={"substitutes": 2}).events

    events = match()
    second_half = [type(event).__name__ for event in events].index("HalfEnded")
    changes = [
        n
        for n, e in enumerate(events)
        if isinstance(e, SubstitutionMade) and e.side == "home" and not e.forced
    ]
    assert changes
    assert min(changes) > second_half
    assert not any(isinstance(event, OrderLapsed) and event.side == "home" for event in events)
    assert events == match()
