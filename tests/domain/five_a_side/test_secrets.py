"""Two matches that differ only in one side's secrets look the same to everybody else."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.domain.five_a_side.stories import RULES
from tests.support.table import Table
from touchline.domain.five_a_side.model.commands import BOOST, LINEUP, TACTIC, Pass, SelectLineUp
from touchline.domain.five_a_side.model.events import BoostDealt
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.rules.record import MatchRecord

seeded = settings(max_examples=25, derandomize=True, database=None, deadline=None)
seeds, sides, halves = st.integers(0, 10**6).map(str), st.sampled_from(SIDES), st.sampled_from([1, 2])


def played_until(seed, stop, *, ask_always=True):
    table, whim = Table(RULES, seed=seed, options={"ask_always": ask_always}), Dice(b"", seed)
    for side in table.turns():
        if stop(table.match.game, table.match.decisions[side].kind):
            break
        table.send(side, whim.pick(table.actions(side)))
    return table


def look_the_same(table, twin, side):
    """To the opponent of `side` and to a spectator: events, commentary, view and actions."""
    return all(table.seen_by(viewer) == twin.seen_by(viewer) for viewer in (side.opponent, None))


def assert_secret(table, side, command, other_command):
    twin = table.branch()
    table.send(side, command)
    twin.send(side, other_command)

    assert table.seen_by(side) != twin.seen_by(side)
    assert look_the_same(table, twin, side)


@seeded
@given(seeds, sides, halves, st.permutations(range(6)))
def test_a_tactic(seed, side, half, order):
    table = played_until(seed, lambda game, kind: (game.half, kind) == (half, TACTIC))
    actions = table.actions(side)

    assert_secret(table, side, actions[order[0]], actions[order[1]])


@seeded
@given(seeds, sides, halves, st.integers(1, 3))
def test_a_line_up(seed, side, half, shift):
    table = played_until(seed, lambda game, kind: (game.half, kind) == (half, LINEUP))
    lineup = table.actions(side)[-1].lineup
    gk, *outfield = lineup.values()
    rotated = dict(zip(lineup, [gk, *outfield[shift:], *outfield[:shift]], strict=True))

    assert_secret(table, side, SelectLineUp(lineup), SelectLineUp(rotated))


def with_other_cards(table, side, kept):
    """The same match, had the side been dealt cards that are still in the deck after its first `kept`."""
    spare = list(table.match.game.boost_deck)
    deals = [e.seq for e in table.log if isinstance(e.event, BoostDealt) and e.event.side is side]
    twin = table.branch()
    twin.log = [
        replace(e, event=BoostDealt(side, spare.pop())) if e.seq in deals[kept:] else e for e in table.log
    ]
    twin.record = MatchRecord.fold(table.record.id, RULES, table.pack, twin.log)
    return twin


def hand_stays_secret(seed, side, kept, *, ask_always):
    """Plays the first half twice over. The side plays only cards that it holds in both matches."""
    table = played_until(seed, lambda game, kind: kind == BOOST, ask_always=ask_always)
    twin, whim = with_other_cards(table, side, kept), Dice(b"", seed)
    for turn in table.turns():
        if table.view(side.opponent).state != twin.view(side.opponent).state:
            return False
        if table.view().waiting_for != twin.view().waiting_for:
            return False
        if table.match.game.half == 2:
            break
        offered = twin.actions(turn)
        assert turn is side or offered == table.actions(turn)
        action = whim.pick([a for a in table.actions(turn) if a in offered] or [Pass()])
        table.send(turn, action)
        twin.send(turn, action)
    return look_the_same(table, twin, side)


@seeded
@given(seeds, sides, st.integers(0, 2))
def test_a_hand_through_a_whole_half_with_ask_always(seed, side, kept):
    assert hand_stays_secret(seed, side, kept, ask_always=True)


def test_without_ask_always_being_asked_gives_a_hand_away():
    assert not all(hand_stays_secret(seed, SIDES[0], 0, ask_always=False) for seed in "abc")


def test_a_question_that_can_only_be_passed_does_not_count_as_playing():
    """Or fifty of them would let an AI take a person's whole draft within the tenth that he may leave."""
    table, real, formal = Table(RULES), 0, 0
    while side := next((side for side in SIDES if table.match.decisions[side]), None):
        kind = table.match.decisions[side].kind
        actions = table.match.choices(side, kind).actions
        is_formal = kind == BOOST and len(actions) == 1
        real, formal = real + (not is_formal), formal + is_formal
        table.send(side, actions[0])

    assert formal > 0
    assert table.match.played.home + table.match.played.away == real
