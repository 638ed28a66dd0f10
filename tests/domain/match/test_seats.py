import pytest
from msgspec.structs import replace

from tests.support.table import ADA, BEN, Table, refused
from touchline.domain.five_a_side.model.commands import SelectLineUp
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.events import DecisionOpened, MatchCreated, SeatTaken
from touchline.domain.match.model.secrecy import SPECTATOR
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.model.terms import Reason, Result, Seat, SeatKind, Status
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import Malformed, NotNow
from touchline.domain.simulation.headless import ai_seat

OPEN = Seat(SeatKind.OPEN)


@pytest.mark.parametrize("kind", [SeatKind.OPEN, SeatKind.INVITE])
def test_nothing_is_dealt_until_both_seats_are_taken(kind):
    table = Table(FIVE_A_SIDE, ADA, Seat(kind))
    assert list(map(type, table.events)) == [MatchCreated]
    assert (table.view().status, table.view().waiting_for) == (Status.WAITING, (AWAY,))

    events = table.do(Play.take_seat, AWAY, "Ben", "account-7")

    assert events[0] == SeatTaken(AWAY, "Ben", "account-7")
    assert isinstance(events[-1], DecisionOpened)
    assert table.view().seats.away == replace(BEN, manager="account-7")


def test_with_two_open_seats_the_first_to_join_waits_for_the_second():
    table = Table(FIVE_A_SIDE, OPEN, OPEN)

    assert table.do(Play.take_seat, AWAY, "Ben", None) == [SeatTaken(AWAY, "Ben", None)]
    assert table.view().waiting_for == (HOME,)


@pytest.mark.parametrize("sitter", [ADA, ai_seat("galeano")])
def test_a_seat_is_taken_once(sitter):
    with refused("seat_taken", NotNow):
        Table(FIVE_A_SIDE, sitter, OPEN).do(Play.take_seat, HOME, "Cy", None)


def test_five_a_side_cannot_be_played_while_a_seat_is_vacant():
    with refused("not_started", NotNow):
        Table(FIVE_A_SIDE, ADA, OPEN).send(HOME, SelectLineUp({}))


def test_resigning_before_anyone_joins_makes_no_winner_and_closes_the_seat():
    table = Table(FIVE_A_SIDE, ADA, OPEN)
    table.send(HOME, Resign())

    assert table.view().result == Result(None, Reason.RESIGNATION, called_off=True)
    with refused("match_over", NotNow):
        table.do(Play.take_seat, AWAY, "Ben", None)


def test_an_ai_sits_under_its_own_name():
    assert Table(FIVE_A_SIDE, ADA, ai_seat("galeano")).view().seats.away.name == "Lorenzo Galeano"


def test_commentary_tells_namesakes_apart():
    table = Table(FIVE_A_SIDE, ADA, OPEN)
    table.do(Play.take_seat, AWAY, "Ada", None)
    table.send(AWAY, Resign())

    *_, (_, _, remark) = table.commentary(SPECTATOR)
    assert remark.text.startswith("A win for Ada (home), by the resignation of Ada (away).")


@pytest.mark.parametrize(
    ("seat", "code"), [(ai_seat("nobody"), "unknown_ai"), (replace(ADA, team="rovers"), "unknown_team")]
)
def test_a_seat_names_only_what_the_game_has(seat, code):
    with refused(code):
        Table(FIVE_A_SIDE, seat)


def test_default_options_are_written_into_the_first_event():
    created = Table(FIVE_A_SIDE, options={"ask_always": True}).events[0]

    assert created.options == {"referee": True, "ask_always": True, "tiebreak": "none"}


@pytest.mark.parametrize("options", [{"offside": True}, {"referee": 1}])
def test_unknown_or_mistyped_options_are_refused(options):
    with refused("invalid_options", Malformed):
        Table(FIVE_A_SIDE, options=options)
