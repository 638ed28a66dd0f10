from itertools import product
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.benchmarks.eleven_a_side import coach_against_random, league_match
from tests.domain.eleven_a_side.audit import all_rows, audit, rows_read
from tests.domain.eleven_a_side.scene import CHARTS, OPP_2, PLAIN, PRINTED, RULES, SEATS, SHOOT, scene
from tests.support.table import ADA, Table
from touchline.domain.eleven_a_side.calibration import TARGETS, round_robin
from touchline.domain.eleven_a_side.model.commands import Order, SetOffsideTrap
from touchline.domain.eleven_a_side.model.events import (
    EVENTS,
    ChallengeDeclined,
    OffenderNamed,
    OffsideTrapDeclined,
    OrderGiven,
    OrdersCancelled,
    PlanSet,
    ShotTaken,
    XChartDrawn,
)
from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.pack.charts import Area, InjuryChart, InjuryRow, SlotChart, SlotRow
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer, redact
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Reason
from touchline.domain.simulation.headless import ai_seat, play_out

SAMPLE = 264
"""Two double round robins."""


@pytest.fixture(scope="module")
def counts():
    return round_robin(RULES.packs()["calibrated"], "sample", range(SAMPLE))


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.label)
def test_a_small_sample_is_near_real_football(counts, target):
    """The full tolerance, plus three standard errors for a count or a share of this size."""
    variance = target.real * (1 - target.real) if target.share else target.real
    sampling_error = (variance / counts[target.per]) ** 0.5

    assert target.measure(counts) == pytest.approx(target.real, abs=target.tolerance + 3 * sampling_error)


def test_the_counts_add_up(counts):
    scorers = sum(counts[kind] for kind in (*Role, "own_goals"))

    assert counts["home_wins"] + counts["draws"] + counts["away_wins"] == SAMPLE
    assert counts["home_goals"] + counts["away_goals"] == counts["goals"] == scorers
    assert counts["shots_on_target"] == counts["saves"] + counts["goals"] - counts["own_goals"]


def test_matches_between_any_managers_pass_the_audit_and_use_every_kind_of_order():
    plays = [
        league_match(number, ("random", "coach")[:: 1 if number % 2 else -1]) for number in range(0, 132, 3)
    ]
    orders = set()
    for play in plays:
        audit(play)
        given = (event for event in play.events if isinstance(event, OrderGiven))
        orders |= {(play.match.seats[event.side].ai, type(event.order)) for event in given}
        assert set(rows_read(PRINTED, play)) <= all_rows(PRINTED)

    assert orders == set(product(("coach", "random"), get_args(Order)))


def test_the_coach_beats_random():
    """The target of 75%, less two standard errors for this sample."""
    assert coach_against_random(96) >= 0.75 - 2 * 0.035


def test_a_brutal_match_still_ends_and_is_told():
    """Red cards and injuries by the dozen reach the rules that ordinary matches seldom do."""
    referee = replace(PRINTED.numbers.referee, red_from=Pair(70, 70))
    injuries = InjuryChart((InjuryRow((1, 40)), InjuryRow((41, 100), must_leave=True, text="is hurt.")))
    fouls = SlotChart((Area((0, 11), (SlotRow((1, 40), 0), SlotRow((41, 100), 5))),))
    charts = replace(CHARTS, injury=injuries, foul=fouls)
    pack = Pack.of(replace(PRINTED, charts=charts, numbers=replace(PRINTED.numbers, referee=referee)))
    seats, reasons, told = Pair(ai_seat("random"), ai_seat("coach")), set(), set()
    for seed in range(20):
        play = play_out(RULES, pack, seats, str(seed))
        audit(play)
        reasons.add(play.match.result.reason)
        commentator = RULES.commentator(pack.content, seats)
        told |= {type(event) for event in play.events if commentator.hear(redact(event, Viewer()))}

    assert reasons == {Reason.FORFEIT, Reason.FULL_TIME}
    untold = {XChartDrawn, OffenderNamed, ChallengeDeclined, OffsideTrapDeclined}
    assert set(EVENTS) - told == untold | {PlanSet, OrdersCancelled}, "no AI plans or withdraws an order"


def test_a_person_can_delegate_the_plays_and_take_them_back():
    table = Table(RULES, ADA, ai_seat("coach"))
    table.send(HOME, Delegate(("team_sheet", "play")))
    assert table.match.decisions.home.kind in ("challenge", "offside_trap", "free_kick")

    table.send(HOME, Delegate(()))
    while table.match.decisions.home.kind != "play":
        table.send(HOME, table.actions(HOME)[0])
    table.send(HOME, Delegate())

    assert table.match.result.reason is Reason.FULL_TIME


def test_commentary_tells_that_a_plan_was_made_or_orders_withdrawn():
    hear = RULES.commentator(PLAIN, SEATS).hear

    assert hear(PlanSet(HOME, None)).text.endswith(" have made their plans.")
    assert hear(OrdersCancelled(HOME)).text.endswith(" calls its orders back.")


def test_commentary_gives_a_shot_with_its_sums():
    stage = scene("h10", OPP_2).send(SHOOT).send(SetOffsideTrap(False), 39, 33)

    remark = RULES.commentator(PLAIN, SEATS).hear(stage.the(ShotTaken))

    assert remark.text == "H10 shoots from opposing 2. A0 saves."
    assert remark.dice == "a 12.5% chance: d100 39; on target up to 39; d100 33, a goal up to 32"
