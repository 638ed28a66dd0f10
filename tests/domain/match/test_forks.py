from tests.support.table import ADA, BEN, Table
from touchline.domain.five_a_side.model.commands import BOOST, TACTIC
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.dice import commitment_to, seed_from
from touchline.domain.match.model.events import DiceRolled, MatchForked
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.match.model.terms import Seat, SeatKind, Status
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play
from touchline.domain.simulation.headless import ai_seat

GALEANO = ai_seat("galeano")


def fork(parent, home, away, seed="fork"):
    fields = Setup(Pair(home, away), seed_from(seed)).opening_fields(parent.rules, parent.pack)
    table = parent.branch()
    lineage = {
        "parent": "parent",
        "parent_seed": parent.match.opening.seed,
        "parent_receipt": parent.record.receipt,
    }
    table.do(Play.fork, MatchForked(**lineage, **fields))
    return table


def test_a_fork_keeps_the_position_and_has_its_own_seats_commitment_and_decisions():
    parent = Table(FIVE_A_SIDE).play_until(TACTIC)
    view = fork(parent, BEN, ADA).view(HOME)

    assert view.state == parent.view(HOME).state
    assert (view.parent, view.seats) == ("parent", Pair(BEN, ADA))
    assert (view.audit.commitment, view.audit.seed) == (commitment_to(seed_from("fork")), None)
    assert view.decision.id > parent.view(AWAY).decision.id


def test_its_dice_come_from_its_own_seed():
    parent = Table(FIVE_A_SIDE).play_until(TACTIC)
    first, again, other = (fork(parent, GALEANO, GALEANO, seed).events_of(DiceRolled) for seed in "aab")

    assert first == again != other


def test_delegations_stay_with_the_old_managers():
    parent = Table(FIVE_A_SIDE)
    parent.send(HOME, Delegate((BOOST,)))

    assert fork(parent, ADA, BEN).view().delegations == Pair(None, None)


def test_a_person_who_takes_galeanos_seat_holds_his_cards_as_a_secret_hand():
    parent = Table(FIVE_A_SIDE, ADA, GALEANO).play_until(BOOST)
    held = parent.view().state.teams.away.boosts_held
    table = fork(parent, GALEANO, Seat(SeatKind.OPEN))

    assert len(table.view(AWAY).state.teams.away.hand) == held > 0
    assert table.view().state.teams.away.active_boost is None
    table.do(Play.take_seat, AWAY, "Ben", None)
    assert table.play_on().view().status is Status.FINISHED


def test_galeano_can_take_over_both_seats_at_any_decision():
    parent = Table(FIVE_A_SIDE)
    for side in parent.turns():
        assert fork(parent, GALEANO, GALEANO).view().status is Status.FINISHED
        parent.send(side, parent.actions(side)[-1])
