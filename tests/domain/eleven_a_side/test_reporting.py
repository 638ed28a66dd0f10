"""What a manager is told of orders, departures and refusals."""

import pytest

from tests.domain.eleven_a_side.scene import (
    BADLY_HURT,
    CHARTS,
    KEEP,
    LONG_PASS,
    NO_CARD,
    OPP_2,
    OPP_5,
    OWN_2,
    OWN_4,
    PLAIN,
    RULES,
    SEATS,
    UNHURT,
    naming,
    refusal,
    scene,
)
from tests.domain.eleven_a_side.test_challenges import offered
from touchline.domain.eleven_a_side.model.commands import Challenge, Marking, SetMarking, Substitute
from touchline.domain.eleven_a_side.model.events import OrderLapsed
from touchline.domain.eleven_a_side.model.team import Departure
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS
from touchline.domain.football.events import LineUpsRevealed
from touchline.domain.match.model.secrecy import SPECTATOR, Viewer, redact
from touchline.domain.match.model.sides import AWAY, HOME, Pair

FOUL = (KEEP, 1, 71)
ORDINARY, RED = 50, 100


def said_of_the_lapse(stage, viewer):
    commentator = RULES.commentator(PLAIN, SEATS)
    elevens = ({key: f"{side}{slot}" for slot, key in enumerate(SLOT_KEYS)} for side in "ha")
    commentator.hear(LineUpsRevealed(Pair(*elevens)))
    remarks = {type(event): commentator.hear(redact(event, viewer)) for event in stage.events}
    return remarks[OrderLapsed].text


def injured_after_an_order():
    stage = scene("h6", OWN_4).send(Substitute("h6", "hmf2"), side=HOME)
    return stage.send(*FOUL, BADLY_HURT, naming(CHARTS.foul, 7, OPP_5 + 1), NO_CARD, ORDINARY)


def sent_off_after(order):
    stage = scene("a6", OPP_2).send(order, side=HOME)
    return stage.send(*FOUL, UNHURT, naming(CHARTS.foul, 4, OWN_2), RED)


def test_an_order_that_an_injury_brought_forward_is_told_as_carried_out():
    stage = injured_after_an_order()

    assert (
        said_of_the_lapse(stage, Viewer(HOME))
        == "Hosts: the order for HMF2 to replace H6 has been carried out."
    )
    assert said_of_the_lapse(stage, SPECTATOR) == "An order from the bench of Hosts is no longer waiting."


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Substitute("h4", "hdf"), "lapses, as H4 is not on the pitch."),
        (SetMarking((Marking("h4", "a9"),)), "for H4 to mark A9 lapses, as H4 is not playing outfield."),
    ],
)
def test_only_its_own_side_is_told_why_an_order_lapsed(order, reason):
    stage = sent_off_after(order)

    assert said_of_the_lapse(stage, Viewer(HOME)).endswith(reason)
    assert said_of_the_lapse(stage, Viewer(AWAY)) == "An order from the bench of Hosts is no longer waiting."


def test_the_view_says_why_and_when_each_player_left():
    """Each scene starts at 10:00, and no play here takes a minute."""
    replaced = scene("h6", OWN_4).send(Substitute("h9", "hfw"), side=HOME).send(LONG_PASS, 1, 100, ORDINARY)
    stages = (replaced, injured_after_an_order(), sent_off_after(Substitute("h4", "hdf")))

    assert [stage.view(AWAY).teams.home.departures for stage in stages] == [
        (Departure("h9", "substituted", "11'", "hfw"),),
        (Departure("h6", "injured", "11'", "hmf2"),),
        (Departure("h4", "sent_off", "11'", None),),
    ]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Substitute("hdf", "hmf"), "HDF is not on the pitch"),
        (Substitute("h1", "a2"), "A2 is not on the bench"),
        (Substitute("h1", "nobody"), "'nobody' is not on the bench"),
        (SetMarking((Marking("h1", "a0"),)), "H1 cannot mark A0."),
    ],
)
def test_a_refusal_calls_players_by_their_names(command, words):
    assert words in refusal(scene("h6", OWN_4), command, HOME).detail


def test_a_refused_challenge_names_those_who_may_make_it():
    assert "Send A4 or A3, or stand off." in refusal(offered(), Challenge("a9")).detail
