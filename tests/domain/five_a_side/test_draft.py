import pytest
from msgspec.structs import replace

from tests.domain.five_a_side.stories import DECK, GALEANO, RULES, Story, keeper, outfielder
from tests.support.table import ADA, Table, refused
from touchline.domain.five_a_side.model.commands import DraftPlayer
from touchline.domain.five_a_side.model.events import DraftOpened, PlayerDrafted, PlayersDealt
from touchline.domain.five_a_side.model.state import Drafting
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.simulation.headless import ai_seat

TOP_CARDS = (1,) * 16
TWO_KEEPERS = [keeper("first"), keeper("second")]


def deck_of(salary):
    """Keepers k0 to k2, then outfielders o0 to o13."""
    keepers = [keeper(f"k{n}", salary(5)) for n in range(3)]
    return replace(DECK, players=(*keepers, *(outfielder(f"o{n}", salary(n)) for n in range(14))))


def to_pick(squad, pool):
    return Story().squads(squad, pool=pool).given(phase=Drafting(tuple(pool), HOME))


def test_each_side_is_dealt_a_keeper_and_two_outfielders_and_ten_others_form_the_pool_by_falling_salary():
    (dealt,) = Story(deck=deck_of(lambda n: 10 * n + 1)).roll(3, 1, *TOP_CARDS[2:])

    assert dealt == PlayersDealt(
        Pair(("k2", "o0", "o1"), ("k0", "o2", "o3")),
        ("o12", "o11", "o10", "o9", "o8", "o7", "o6", "k1", "o5", "o4"),
    )


def test_of_equal_salaries_the_card_listed_first_counts_as_the_higher():
    bottom_cards = range(11, 1, -1)
    (dealt,) = Story(deck=deck_of(lambda n: 7)).roll(*TOP_CARDS[:6], *bottom_cards)

    assert dealt.pool == tuple(f"o{n}" for n in range(4, 14))


def test_the_deal_is_face_up():
    story = Story()
    (dealt,) = story.roll(*TOP_CARDS)

    assert tuple(player.id for player in story.view().pool) == dealt.pool
    assert tuple(player.id for player in story.view(HOME).teams.away.squad) == dealt.squads.away


@pytest.mark.parametrize(("seats", "first"), [((GALEANO, ADA), HOME), ((ADA, GALEANO), AWAY)])
def test_galeano_picks_first_without_a_roll(seats, first):
    assert Story(*seats).roll(*TOP_CARDS)[-1] == DraftOpened(first, ())


@pytest.mark.parametrize("seat", [ADA, GALEANO])
@pytest.mark.parametrize(("faces", "first"), [((7, 6), HOME), ((6, 7), AWAY)])
def test_with_no_galeano_or_two_the_higher_d12_picks_first(seat, faces, first):
    assert Story(seat, seat).roll(*TOP_CARDS, *faces)[-1] == DraftOpened(first, (Pair(*faces),))


def test_equal_d12s_are_rolled_again():
    assert Story().roll(*TOP_CARDS, 4, 4, 1, 2)[-1] == DraftOpened(AWAY, (Pair(4, 4), Pair(1, 2)))


def test_picks_alternate_until_each_side_has_eight():
    story = Story()
    story.roll(*TOP_CARDS, 1, 2)
    while story.view().stage == "draft":
        (side,) = story.asked
        story.send(side, story.actions(side)[0])

    assert [pick.side for pick in story.all(PlayerDrafted)] == [AWAY, HOME] * 5
    assert [len(story.game.teams[side].squad) for side in SIDES] == [8, 8]


def test_only_a_player_in_the_pool_can_be_taken():
    story = to_pick([keeper("own")], [outfielder("free")])

    with refused("not_in_pool"):
        story.send(HOME, DraftPlayer("own"))


def test_a_second_keeper_may_be_taken():
    story = to_pick(TWO_KEEPERS[:1], [keeper("k"), outfielder("o")])

    assert story.actions(HOME) == (DraftPlayer("k"), DraftPlayer("o"))
    assert story.send(HOME, DraftPlayer("k")) == [PlayerDrafted(HOME, "k", ())]


def test_a_third_keeper_may_not_be_taken_while_the_pool_holds_an_outfielder():
    story = to_pick(TWO_KEEPERS, [keeper("k"), outfielder("o")])

    assert story.actions(HOME) == (DraftPlayer("o"),)
    with refused("third_keeper"):
        story.send(HOME, DraftPlayer("k"))


def test_a_third_keeper_may_be_taken_when_only_keepers_remain():
    story = to_pick(TWO_KEEPERS, [keeper("k"), keeper("l")])

    assert story.send(HOME, DraftPlayer("l")) == [PlayerDrafted(HOME, "l", ())]


@pytest.mark.parametrize("hoarder", SIDES)
def test_with_all_six_keepers_in_play_every_squad_gets_four_outfielders(hoarder):
    story = Story()
    story.roll(*TOP_CARDS, 2, 1)
    assert sum(player.keeper for player in story.view().pool) == 4
    while story.view().stage == "draft":
        (side,) = story.asked
        actions = sorted(story.actions(side), key=lambda action: DECK.player[action.player].keeper)
        story.send(side, actions[-1] if side is hoarder else actions[0])

    assert min(sum(not p.keeper for p in story.game.teams[side].squad) for side in SIDES) >= 4


def test_only_a_scripted_managers_picks_carry_his_d12s():
    picks = Table(RULES, GALEANO, ai_seat("random")).events_of(PlayerDrafted)

    assert picks[0].rolls
    assert {pick.rolls for pick in picks if pick.side is AWAY} == {()}
