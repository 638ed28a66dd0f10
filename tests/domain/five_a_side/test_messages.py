"""People are told of cards and managers by name. An id is quoted only if it names nothing."""

import pytest

from tests.domain.five_a_side.stories import DECK, RULES, STRIKER_ON_DEFENDER, attack, hand
from tests.support.table import ADA, BEN, Table
from touchline.domain.five_a_side.model.commands import DraftPlayer, PlayBoost, SelectLineUp
from touchline.domain.match.model.events import DecisionsDelegated
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.refusals import AgainstTheRules


def detail(at, side, command):
    with pytest.raises(AgainstTheRules) as refusal:
        at.send(side, command)
    return refusal.value.detail


def test_a_player_who_is_not_in_the_pool():
    table = Table(RULES)
    side, state = next(table.turns()), table.view().state
    taken = state.teams.home.squad[0]

    assert detail(table, side, DraftPlayer(taken.id)).startswith(
        f"{taken.name} is not in the pool, which holds: {state.pool[0].name}, "
    )
    assert detail(table, side, DraftPlayer("x")).startswith(
        f"'x' is not in the pool, which holds: {state.pool[0].id}, "
    )


def test_a_player_named_twice():
    table = Table(RULES).play_until("select_lineup")
    lineup = table.actions(HOME)[0].lineup

    refused = detail(table, HOME, SelectLineUp(lineup | {"D": lineup["S"]}))

    assert refused == f"{DECK.player[lineup['S']].name} is in the line-up twice."


def test_a_boost_that_does_not_fit():
    (shape,) = (boost.id for boost in DECK.boosts if boost.kind == "team_shape")
    story = attack(home=hand(shape, "luck"))
    story.roll(*STRIKER_ON_DEFENDER)

    refused = detail(story, HOME, PlayBoost("luck"))

    assert refused == f"{DECK.boost['luck'].name} does not fit now: only a team shape boost does."


def test_a_manager_who_takes_over():
    remark = RULES.commentator(DECK, Pair(ADA, BEN)).hear(
        DecisionsDelegated(HOME, "galeano", ("play_boost",))
    )

    assert remark.text == "Ada leaves these to a stand-in, Lorenzo Galeano: play boost."
