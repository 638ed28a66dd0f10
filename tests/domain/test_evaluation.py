"""Both games' evaluations, against the rules themselves."""

from itertools import pairwise, product
from math import sqrt
from statistics import fmean, stdev, variance

import pytest
from msgspec.structs import replace

from touchline import Game
from touchline.domain.football import shoot_out_odds
from touchline.domain.football.outlook import DRAWN, binomial, outlook
from touchline.domain.games import CURRENT
from touchline.domain.match.interface.evaluation import HINDSIGHT, Chances
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import MatchEvent
from touchline.domain.match.model.secrecy import SPECTATOR, Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.review.chances import chances_in, each_step, luck_in
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.imagination import StateSampler

FIVE, ELEVEN = CURRENT["five-a-side"], CURRENT["eleven-a-side"]
each_game = pytest.mark.parametrize("rules", [FIVE, ELEVEN], ids=lambda rules: rules.id)


def usual(rules):
    return next(iter(rules.packs().values()))


def match_of(rules, seed, ai=None, teams=(None, None), **options):
    seats = Pair(*(ai_seat(ai or rules.stand_in, team) for team in teams))
    return play_out(rules, usual(rules), seats, seed, options)


def steps_of(play):
    return list(each_step(play.match.rules, play.match.pack, play.events))


def parts(chances):
    return chances.home, chances.draw, chances.away


@pytest.mark.parametrize("lead", [-5, -1, 0, 1, 2, 6])
def test_an_outlook_counts_every_way_in_which_the_goals_could_come(lead):
    home, away = [0.5, 0.3, 0.2], [0.1, 0.2, 0.3, 0.4]

    def counted(lead):
        ends = [(p * q, lead + h - a) for (h, p), (a, q) in product(enumerate(home), enumerate(away))]
        return [sum(p for p, end in ends if (end > 0) - (end < 0) == sign) for sign in (1, 0, -1)]

    found = outlook(Pair(5 + lead, 5), Pair(home, away), DRAWN)
    assert parts(found.stands) == pytest.approx(counted(lead))
    assert parts(found.after_goal.home) == pytest.approx(counted(lead + 1))
    assert parts(found.after_goal.away) == pytest.approx(counted(lead - 1))
    assert binomial(2, 0.5) == pytest.approx([9 / 16, 6 / 16, 1 / 16])


def test_a_side_that_never_misses_wins_a_shoot_out_unless_the_other_scores_thirty_times_and_wins_the_lot():
    chances = shoot_out_odds.before_it_starts(Pair([1.0, 1.0], [0.9, 0.9]))
    assert parts(chances) == pytest.approx((1 - 0.9**30 / 2, 0, 0.9**30 / 2))


@pytest.mark.parametrize(("rules", "tiebreak"), [(FIVE, "penalties"), (ELEVEN, "extra_time")])
def test_chances_add_up_from_the_first_event_to_the_last_kick_of_a_shoot_out(rules, tiebreak):
    plays = (match_of(rules, f"tie/{number}", "random", tiebreak=tiebreak) for number in range(60))
    play = next(play for play in plays if play.match.result.shoot_out)
    for before, _, _ in steps_of(play):
        for viewer in (SPECTATOR, HINDSIGHT):
            chances = chances_in(before, viewer)
            assert sum(parts(chances)) == pytest.approx(1)
            assert (chances.draw, min(chances.home, chances.away) >= 0) == (0, True)
    assert chances == Chances.certain(play.match.result.winner)


@each_game
def test_a_goal_is_counted_once(rules):
    """It is certain from the roll before, so announcing it moves nothing much."""
    steps = [step for seed in "abc" for step in steps_of(match_of(rules, seed))]
    goals = [(before, after) for before, event, after in steps if type(event).__name__ == "GoalScored"]
    assert goals
    for before, after in goals:
        assert chances_in(after, SPECTATOR).score(HOME) == pytest.approx(
            chances_in(before, SPECTATOR).score(HOME), abs=0.02
        )


def same_to_home(rules, one, other, actions):
    evaluation = rules.evaluation(usual(rules).content)
    for viewer in (Viewer(HOME), SPECTATOR):
        assert evaluation.chances(one, viewer) == evaluation.chances(other, viewer)
    assert evaluation.values(one, HOME, actions) == evaluation.values(other, HOME, actions)


@pytest.mark.parametrize("rival", ["random", "mourne"])
def test_the_rivals_cards_tactic_and_line_up_change_neither_a_seats_chances_nor_its_values(rival):
    different = 0
    for game in (Game(FIVE.id, away=rival, seed=seed) for seed in range(4)):
        while turn := game.turn():
            imagined, _ = StateSampler(FIVE, usual(FIVE), turn.events, HOME).imagine(str(turn.decision))
            different += game._match.game != imagined.game
            same_to_home(FIVE, game._match.game, imagined.game, turn.actions)
            game.act(turn.actions[0])
    assert different > 5


def test_the_rivals_team_sheet_and_orders_change_neither_a_seats_chances_nor_its_values():
    game = Game(ELEVEN.id, seed="secrets")
    one, other, sheets = game.clone(), game.clone(), ELEVEN.choices(game._match.game, AWAY).actions
    one.act(sheets[0], "away")
    other.act(sheets[1], "away")
    same_to_home(ELEVEN, one._match.game, other._match.game, game.turn().actions)

    one.act(game.turn().actions[0])
    while one.turn().side is AWAY:
        one.act(one.turn().actions[0])
    other = one.clone()
    other.act({"type": "change_formation", "formation": "4-3-3"}, "away")
    assert other._match.game != one._match.game
    same_to_home(ELEVEN, one._match.game, other._match.game, one.turn().actions)


@each_game
def test_the_luck_of_each_kind_of_step_averages_zero_over_fresh_dice(rules):
    evaluation, dice, lucks = rules.evaluation(usual(rules).content), Dice(b"luck", "play"), {}
    steps = steps_of(match_of(rules, "steps", "random"))
    for (before, event, _), (_, following, _) in pairwise(steps):
        chosen = getattr(event, "command", None)
        rolled = not (isinstance(event, MatchEvent) or rules.prompts(before.game))
        kind = type(following if chosen else event).__name__
        if (chosen or rolled) and len(lucks.setdefault(kind, [])) < 600:
            for _ in range(100):
                state = before.game
                events = (
                    rules.decide(state, Move(event.side, chosen), dice)
                    if chosen
                    else rules.advance(state, dice)
                )
                lucks[kind].append(0)
                for again in events:
                    lucks[kind][-1] += evaluation.luck(state, again)
                    state = rules.evolve(state, again)
    rolled = {kind: sample for kind, sample in lucks.items() if any(sample)}
    assert len(rolled) >= 4
    for kind, sample in rolled.items():
        assert abs(fmean(sample)) < 3.5 * stdev(sample) / sqrt(len(sample)), kind


@pytest.mark.parametrize(("rules", "matches", "share"), [(FIVE, 80, 1 / 5), (ELEVEN, 20, 1 / 10)])
def test_a_result_less_its_luck_is_far_less_noisy(rules, matches, share):
    plays = [match_of(rules, f"noise/{number}") for number in range(matches)]
    scores = [Chances.certain(play.match.result.winner).score(HOME) for play in plays]
    fair = [
        score - luck_in(rules, usual(rules), play.events) for score, play in zip(scores, plays, strict=True)
    ]
    assert variance(fair) < share * variance(scores)


def test_the_champions_are_favourites_and_a_pack_that_blunts_them_is_believed_with_no_training():
    pack, seats = usual(ELEVEN).content, Pair(ai_seat("coach", "mossgrave"), ai_seat("coach", "caldermouth"))
    blunt = tuple(replace(p, on_target=0) if p.team == "caldermouth" else p for p in pack.players)
    scores = [
        ELEVEN.evaluation(content)
        .chances(ELEVEN.start(content, ELEVEN.options_type(), seats), SPECTATOR)
        .score(AWAY)
        for content in (pack, replace(pack, players=blunt))
    ]
    assert scores[0] > 0.65
    assert scores[1] < scores[0] - 0.15
