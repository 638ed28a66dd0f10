from collections import Counter

import pytest
from msgspec.structs import replace

from tests.domain.eleven_a_side.scene import KEEP, OPP_2, OWN_4, PRINTED, RULES, scene
from tests.domain.eleven_a_side.test_challenges import offered
from tests.support.odds import Ledger, consequences
from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.model.commands import (
    Challenge,
    Delivery,
    MakePlay,
    SetOffsideTrap,
    TakeFreeKick,
)
from touchline.domain.eleven_a_side.model.steps import DirectFreeKick
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import CardShown
from touchline.domain.match.model.events import CommandAccepted, MatchEvent
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.simulation.headless import ai_seat, play_out

MOMENTS, ROLLS = 30, 40
"""Of each kind of action, and at each moment."""

TURNOVERS = {"lose", "offside", "concede_foul", "goal_kick", "opposing_throw_in", "opposing_breakaway"}


def moments():
    """Decisions from matches with so many cards that players are often booked, and slots often empty."""
    referee = replace(PRINTED.numbers.referee, yellow=Pair(60, 60), red_from=Pair(88, 88))
    pack = Pack.of(replace(PRINTED, numbers=replace(PRINTED.numbers, referee=referee)))
    for team in PRINTED.teams:
        seats = Pair(ai_seat("coach", team.id), ai_seat("random"))
        play = play_out(RULES, pack, seats, team.id)
        state = RULES.start(pack.content, play.match.game.options, seats)
        for event in play.events:
            if isinstance(event, CommandAccepted):
                yield state, event.side
            elif not isinstance(event, MatchEvent):
                state = RULES.evolve(state, event)


def kind_of(state, action):
    match action:
        case MakePlay(option):
            return option.value
        case Challenge(player):
            return "booked challenge" if player in state.conduct.booked else "challenge"
        case SetOffsideTrap(trap):
            return "trap" if trap else "no trap"
        case TakeFreeKick(chart):
            return chart.value


def of_chart(read, following, state):
    slot = read.outcome.slot
    if read.outcome.result not in ("concede_foul", "own_goal") and slot and not state.attack.lineup[slot]:
        return read.outcome.result.value if next(following).won else "lose"
    return read.outcome.result.value


def outcome_of(following, state):
    """What a watcher would call the action's result."""
    for event in following:
        match event:
            case events.ChallengeMade(result="yellow" | "red"):
                shown = next(later for later in following if isinstance(later, CardShown))
                return "red" if shown.card.sends_off else "yellow"
            case events.ChallengeMade() | events.ShotTaken():
                return event.result.value
            case events.OffsideCalled():
                return "offside"
            case events.ChartRead():
                result = of_chart(event, following, state)
                if result == "shot" and event.chart != "cross":
                    return "goal" if next(following).result == "goal" else "shot"
                return result
            case events.PlayMade(outcome=None):
                return event.reading.value
            case events.PlayMade(d6=int(), outcome=outcome) if outcome.result == "advance":
                return f"gain_{outcome.move}" if outcome.move > 0 else "back_or_sideways"
            case events.PlayMade(d6=int()):
                return event.outcome.result.value
    return None


def fate_of_the_ball(following, state):
    for event in following:
        match event:
            case events.PowerContested():
                return "kept" if event.winner is event.side else "lost"
            case events.ChartRead():
                return "lost" if of_chart(event, following, state) in TURNOVERS else "kept"
            case events.PlayMade(d6=int(), outcome=outcome) if outcome:
                return "lost" if outcome.result in TURNOVERS else "kept"
    return None


def test_the_dice_do_what_every_hint_says():
    ledger, offers = Ledger(), {}
    for state, side in moments():
        for action in RULES.choices(state, side).actions:
            if kind := kind_of(state, action):
                offers.setdefault(kind, []).append((state, side, action))

    for kind, offered_at in offers.items():
        for state, side, action in offered_at[:: len(offered_at) // MOMENTS + 1]:
            hint, terms = RULES.hint(state, side, action), (RULES, state, side, action, ledger.dice)
            tries = (consequences(*terms, SetOffsideTrap(False)) for _ in range(2 * ROLLS))
            ledger.enter(kind, hint.odds, [outcome_of(next(tries), state) for _ in range(ROLLS)])
            if hint.risk is not None:
                fates = [fate_of_the_ball(following, state) for following in tries]
                ledger.enter(f"risk of {kind}", {"lost": hint.risk, "kept": 1 - hint.risk}, fates)

    plays = {"keep", "aggressive_keep", "short_pass", "long_pass", "cross", "kill_time"}
    others = {"shoot", "challenge", "booked challenge", "trap", "no trap", "driven", "curled"}
    assert ledger.kinds == plays | others | {f"risk of {play}" for play in plays}
    assert ledger.broken_promises() == {}


def test_a_booked_challenger_is_sent_off_by_either_card():
    """A d1 takes the ball on 01-10, and gets a yellow on 76-99 and a red on 00."""
    stage = offered(cards={"a4": {"defence": 1}}).change(conduct=Conduct(booked=("a4",)))

    assert stage.odds(Challenge("a4")) == {"takes_ball": 0.1, "no_effect": 0.65, "yellow": 0, "red": 0.25}


def test_a_free_kick_that_scores_is_not_also_counted_as_a_shot():
    """A curled one is a shot on 01-80, here on target on 01-42 and then a goal on 01-35."""
    odds = scene("h7", OPP_2).change(due=DirectFreeKick()).odds(TakeFreeKick(Delivery.CURLED))

    goal = 0.8 * 0.42 * 0.35
    assert odds == pytest.approx({"goal": goal, "shot": 0.8 - goal, "corner": 0.08, "lose": 0.12})


def test_the_risk_of_a_play_counts_the_charts_that_overrule_it():
    """Keep is lost on 80-00, and an even power contest on 56-00."""
    stage = scene("h6", OWN_4)
    charts = PRINTED.charts

    def lost(chart):
        faces = Counter(row.result for row in chart.rows for _ in range(row.d100[0], row.d100[1] + 1))
        return sum(faces[result] for result in TURNOVERS) / faces.total()

    x_reading = (
        lost(PRINTED.x_charts["possession"]) / 2 + (lost(charts.general_x_1) + lost(charts.general_x_2)) / 4
    )
    on_a_5 = 0.8 * 0.45 + 0.1 * lost(charts.work_rate) + 0.1 * x_reading
    risk = (4 * 0.21 + on_a_5 + lost(PRINTED.formations["4-4-2"].chart)) / 6

    hint = RULES.hint(stage.state, HOME, KEEP)

    assert hint.risk == pytest.approx(risk, abs=1e-4)
    assert hint.note.startswith(f"Loses the ball {risk:.0%} of the time, counting the 33% of plays")
