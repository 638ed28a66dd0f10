import pytest

from tests.support.table import Table, refused
from touchline.domain.five_a_side.model.commands import BOOST
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.dice import commitment_to
from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.terms import Reason
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import NotNow


@pytest.mark.parametrize("side", SIDES)
def test_a_side_that_resigns_loses_in_turn_or_out_of_it_and_the_score_stands(side):
    table = Table(FIVE_A_SIDE)
    while table.match.score == Pair(0, 0):
        turn = next(table.turns())
        table.send(turn, table.actions(turn)[0])
    score = table.match.score

    assert table.send(side, Resign())[-1] == MatchFinished(side.opponent, Reason.RESIGNATION, score)
    assert table.view().waiting_for == ()


def test_an_abandoned_match_has_no_winner_and_ends_once():
    table = Table(FIVE_A_SIDE)

    assert table.do(Play.abandon) == [MatchFinished(None, Reason.ABANDONED, Pair(0, 0))]
    with refused("match_over", NotNow):
        table.do(Play.abandon)


def test_any_ending_reveals_the_seed_that_was_committed_to_and_the_hands():
    table = Table(FIVE_A_SIDE).play_until(BOOST)
    before, hand = table.view(), table.match.game.teams.home.boosts.cards
    table.do(Play.abandon)

    assert (before.audit.seed, before.state.teams.home.hand) == (None, None)
    assert commitment_to(table.view().audit.seed) == before.audit.commitment
    assert table.view().state.teams.home.hand == hand
