"""Reviews and reports, held against the events that they come from."""

import re
from collections import Counter
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from tests.domain.test_evaluation import ELEVEN, FIVE, match_of, usual
from touchline import Game
from touchline.domain.match.interface.commentary import RunningCommentary
from touchline.domain.match.model.events import By
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.reporting.scoresheet import statistics_of
from touchline.domain.match.rules.play import Play
from touchline.domain.review.report import MOST_WORDS, report_of
from touchline.domain.review.review import review_of
from touchline.domain.simulation.headless import ai_seat, play_out

NUMBERS = {
    "a": 1,
    **{
        word: n
        for n, word in enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2)
    },
}


def reviewed(match, events):
    review = review_of(match.rules, match.pack, events)
    return review, report_of(match.rules, match.pack, events, review)


def of_game(game):
    return reviewed(game._match, game.events)


def played_by(game, choose, turns=10_000):
    while turns and (turn := game.turn()):
        values, turns = turn.values(), turns - 1
        game.act(turn.actions[values.index(choose(values))])
    return game


def test_the_worst_choices_are_mistakes_that_cost_what_the_seat_was_told():
    game = Game(FIVE.id, away="galeano", seed="worst")
    told = {}
    while turn := game.turn():
        values = turn.values()
        told[len(game.events) + 1] = turn.kind, max(values) - min(values)
        game.act(turn.actions[values.index(min(values))])

    review, _ = of_game(game)

    own = [mistake for mistake in review.mistakes if mistake.side == "home"]
    assert len(own) == 3
    for mistake in own:
        kind, gap = told[mistake.seq]
        assert game.events[mistake.seq - 1].command == mistake.played != mistake.better
        assert kind == "select_lineup" or mistake.cost == pytest.approx(gap, abs=1e-4)
    assert review.cost.home >= sum(gap for _, gap in told.values()) - 1e-4


def test_the_best_choices_are_no_real_mistakes():
    review, _ = of_game(played_by(Game(ELEVEN.id, away="coach", seed="best"), max))
    assert review.cost.home == 0
    assert "made no real mistakes" in review.verdicts.home


def test_a_person_is_not_blamed_for_a_stand_in_nor_a_fork_for_its_parent():
    game = Game(FIVE.id, away="random", seed="blame")
    game.act({"type": "delegate", "ai": "random"})
    review, _ = of_game(game)
    assert any(getattr(event, "by", None) is By.AI and event.side == "home" for event in game.events)
    assert (review.cost.home, {mistake.side for mistake in review.mistakes}) == (0, {"away"})

    at = max(mistake.seq for mistake in review.mistakes) + 30
    fork, report = of_game(Game.load(game.export(), at=at, home="random", away="random", seed=1))
    assert all(mistake.seq > at - 30 for mistake in fork.mistakes)
    assert "played on from a moment in an earlier match" in report


def test_a_resignation_is_the_last_turning_point_and_an_abandoned_match_has_no_result():
    game = played_by(Game(ELEVEN.id, away="coach", seed="cut short"), max, turns=20)
    abandoned = Play(game._match, datetime.now(UTC)).abandon()
    review, report = reviewed(abandoned.match, [*game.events, *abandoned.events])
    assert "was called off" in report
    assert 0 < review.chances[-1].draw < 1

    game.act({"type": "resign"})
    review, report = of_game(game)
    assert "by the resignation of Ashcombe Rovers" in review.turning_points[-1].text
    assert "when Ashcombe Rovers resigned" in report
    assert review.cost.home == 0


def check_against_the_events(play):
    review, report = reviewed(play.match, play.events)
    report, match, events = re.sub(r"\\(.)", r"\1", report), play.match, play.events
    commentator = match.rules.commentator(match.pack.content, match.seats)
    lines, statistics = RunningCommentary(commentator).hear(events), statistics_of(match, events)
    incidents = [(each.name, each.moment, each.kind) for each in statistics.incidents]
    hurt = [line for line in lines if getattr(events[line.seq - 1], "must_leave", False)]
    incidents += [(commentator.players[events[line.seq - 1].player], line.moment, "injury") for line in hurt]
    players = {
        player.name: player.totals for side in (statistics.home, statistics.away) for player in side.players
    }
    names = "|".join(map(re.escape, sorted(commentator.players.values(), key=len, reverse=True)))

    assert len(report.split()) <= MOST_WORDS
    assert report.startswith(f"# {commentator.scoreline(match.score)}\n")
    assert all(name in report for name, _, kind in incidents if kind != "yellow")
    kickers = {commentator.players[e.player] for e in events if type(e).__name__ == "ShootOutKickTaken"}
    assert set(re.findall(names, report)) <= {name for name, *_ in incidents} | set(players) | kickers

    timed = rf"({names})(?:(?!{names})[^.])*?(?:in the (\d+)\w\w minute|added time \((\d+\+\d+)'\))"
    for name, minute, added in re.findall(timed, report):
        assert (name, f"{minute or added}'") in [incident[:2] for incident in incidents]

    scores, running = (
        {(0, 0), *([(kicks.home, kicks.away)] if (kicks := match.result.shoot_out) else [])},
        Counter(),
    )
    for goal in (each for each in statistics.incidents if "goal" in each.kind):
        running[goal.side] += 1
        scores.add(tuple(running[side] for side in SIDES))
    for score in re.findall(r"(\d+)–(\d+)", report):
        assert {tuple(map(int, score)), tuple(map(int, score[::-1]))} & scores
    half_time = next(event.score for event in events if type(event).__name__ == "HalfEnded")
    for score in re.findall(r"(\d+)–(\d+) (?:up )?at half time", report) + re.findall(
        r"break it was (\d+)–(\d+)", report
    ):
        assert sorted(map(int, score)) == sorted((half_time.home, half_time.away))

    expected = {f"{side.totals['expected_goals']:.1f}" for side in (statistics.home, statistics.away)}
    assert set(re.findall(r"-?\d+\.\d", report)) == expected
    percents = {round(100 * p) for c in review.chances for p in (c.home, c.away, 1 - c.home, 1 - c.away)}
    assert {int(n) for pair in re.findall(r"from (\d+)% to (\d+)%", report) for n in pair} <= percents

    praise = report.split("\n\n")[-1]
    deeds = re.findall(
        r"\b(a|two|three|four|five|six|seven|eight|nine|ten|\d+) (goal|save|tackle)s?\b", praise
    )
    for count, deed in deeds:
        assert players[re.search(names, praise)[0]][f"{deed}s"] == (NUMBERS.get(count) or int(count))
    return report


@pytest.mark.parametrize(
    ("rules", "matches", "tiebreaks"),
    [(FIVE, 175, ["none", "penalties"]), (ELEVEN, 30, ["none", "extra_time", "penalties"])],
)
def test_every_name_minute_and_number_in_a_report_agrees_with_the_events(rules, matches, tiebreaks):
    reports = []
    for number in range(matches):
        play = match_of(rules, f"report/{number}", tiebreak=tiebreaks[number % len(tiebreaks)])
        if play.match.result.reason == "full_time":
            reports.append(check_against_the_events(play))
    assert len(reports) > 0.95 * matches
    assert any("on penalties" in report for report in reports)


def test_long_names_full_of_markup_stay_text_and_the_report_stays_short():
    deck, name = usual(FIVE).content, "[x](http://a.b) @all *b* " + "y " * 25
    players = tuple(replace(p, name=f"{n} {name}", saving=0) for n, p in enumerate(deck.players))
    seats = Pair(
        replace(ai_seat("falcaro"), name=f"# {name}"), replace(ai_seat("falcaro"), name=f"<i> {name}")
    )
    play = play_out(FIVE, Pack.of(replace(deck, players=players)), seats, "markup")

    _, report = reviewed(play.match, play.events)

    assert len(report.split()) <= MOST_WORDS
    assert "expected goals" in report
    assert not re.search(r"(?<!\\)[\[*<#@]|://", report.removeprefix("# "))
