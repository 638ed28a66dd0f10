import pytest

from tests.support.table import ADA, Table, refused
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import AddEntropy, Delegate
from touchline.domain.match.model.events import DecisionOpened, DiceRolled, MatchCreated
from touchline.domain.match.model.sides import AWAY, HOME, SIDES
from touchline.domain.refusals import NotNow
from touchline.domain.simulation.headless import ai_seat


def first_dice(*contributions):
    table = Table(FIVE_A_SIDE, entropy=True)
    for side, text in contributions:
        assert not table.events_of(DiceRolled)
        table.send(side, AddEntropy(text))
    return table.events_of(DiceRolled)[0]


def test_each_person_is_asked_after_the_commitment_and_before_any_dice():
    table = Table(FIVE_A_SIDE, entropy=True)

    assert list(map(type, table.events)) == [MatchCreated, DecisionOpened, DecisionOpened]
    assert [table.view(side).decision.kind for side in SIDES] == ["add_entropy"] * 2


def test_an_ai_is_not_asked():
    table = Table(FIVE_A_SIDE, ADA, ai_seat("galeano"), entropy=True)
    assert table.view().waiting_for == (HOME,)

    table.send(HOME, table.actions(HOME)[0])
    assert table.view(HOME).decision.kind == "draft_player"


def test_either_sides_text_changes_the_dice():
    texts = [("a", "b"), ("x", "b"), ("a", "x"), ("b", "a"), ("ab", "")]

    assert len({first_dice((HOME, home), (AWAY, away)) for home, away in texts}) == len(texts)


def test_the_order_of_arrival_does_not():
    assert first_dice((HOME, "a"), (AWAY, "b")) == first_dice((AWAY, "b"), (HOME, "a"))


@pytest.mark.parametrize(("entropy", "code"), [(True, "not_your_turn"), (False, "wrong_decision")])
def test_entropy_is_added_once_and_only_when_asked_for(entropy, code):
    table = Table(FIVE_A_SIDE, entropy=entropy)
    side = next(table.turns())
    if entropy:
        table.send(side, AddEntropy("first"))

    with refused(code, NotNow):
        table.send(side, AddEntropy("again"))


def test_a_side_cannot_delegate_until_it_has_added_its_own():
    table = Table(FIVE_A_SIDE, entropy=True)
    with refused("entropy_first", NotNow):
        table.send(HOME, Delegate())

    table.send(HOME, AddEntropy("a"))
    table.send(HOME, Delegate())
    assert table.view().waiting_for == (AWAY,)
    assert not table.events_of(DiceRolled)


def test_control_characters_are_refused():
    with pytest.raises(ValueError, match=r"U\+0000"):
        AddEntropy("a\0b")
