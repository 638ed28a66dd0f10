import re

import pytest
from msgspec.structs import replace

from tests.domain.five_a_side.stories import (
    DECK,
    RULES,
    STRIKER_ON_DEFENDER,
    WIN,
    attack,
    first_five,
    hand,
    outfielder,
)
from tests.support.odds import Ledger, consequences
from tests.support.table import Table
from touchline.domain.five_a_side.model.commands import Pass, PlayBoost
from touchline.domain.five_a_side.model.events import (
    AttackEnded,
    HeadToHeadStarted,
    UnopposedRunRolled,
)
from touchline.domain.five_a_side.model.state import Selected
from touchline.domain.football.events import FoulCommitted, GoalScored
from touchline.domain.match.model.events import CommandAccepted, MatchEvent
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import AWAY, HOME, Pair
from touchline.domain.simulation.headless import ai_seat, play_out

ROLLS = 12
(SHAPE,) = (boost.id for boost in DECK.boosts if boost.kind == "team_shape")


def moments():
    """Boost decisions from matches with so many red cards that positions are often empty."""
    pack = Pack.of(replace(DECK, referee=replace(DECK.referee, red_from=Pair(40, 40))))
    seats = Pair(ai_seat("random"), ai_seat("random"))
    for seed in range(24):
        play = play_out(RULES, pack, seats, str(seed), {"referee": seed % 4 > 0})
        game = RULES.start(pack.content, play.match.game.options, seats)
        for event in play.events:
            if isinstance(event, CommandAccepted) and isinstance(event.command, PlayBoost | Pass):
                yield game, event.side
            elif not isinstance(event, MatchEvent):
                game = RULES.evolve(game, event)


def outcome_of(following, attacking):
    """How the duel or the shot ends for the side, once everybody has passed."""
    for event in following:
        match event:
            case FoulCommitted():
                return "foul"
            case HeadToHeadStarted(contest="shot") | GoalScored() | UnopposedRunRolled(through=True):
                return "win" if attacking else "lose"
            case AttackEnded():
                return "lose" if attacking else "win"
    return None


def test_the_dice_do_what_every_hint_says():
    ledger = Ledger()
    for game, side in moments():
        attacking = side is game.phase.side
        for action in RULES.choices(game, side).actions:
            card = DECK.boost[action.boost].kind.value if isinstance(action, PlayBoost) else "pass"
            card += " at selection" * (card == "pass" and isinstance(game.phase.step, Selected))
            tries = (consequences(RULES, game, side, action, ledger.dice, Pass()) for _ in range(ROLLS))
            outcomes = [outcome_of(following, attacking) for following in tries]
            ledger.enter((card, attacking), RULES.hint(game, side, action).odds, outcomes)

    cards = {"skill", "tackling", "shooting", "saving", "luck", "team_shape", "pass", "pass at selection"}
    assert {card for card, _ in ledger.kinds} == cards
    assert ledger.broken_promises() == {}


def hints(story, side):
    return [RULES.hint(story.game, side, action) for action in story.actions(side)]


def test_a_team_shape_reroll_has_the_odds_of_each_face_of_the_d8():
    """The red d8 names D on three faces, and here the 50/50 of an empty position. All else is level."""
    story = attack(away=hand(SHAPE)).team(AWAY, lineup=first_five(AWAY, D=None))
    story.roll(*STRIKER_ON_DEFENDER)

    rerolled, left = hints(story, AWAY)

    won = 3 / 8 * 1 / 2 + 5 / 8 * 66 / 144
    assert rerolled.odds == pytest.approx({"win": won, "foul": 5 / 8 * 12 / 144, "lose": won}, abs=1e-4)
    assert left.odds == {"win": 0.5, "foul": 0, "lose": 0.5}
    assert left.note == f"The attacker gets through and scores {0.5 * 66 / 144:.0%} of the time."
    assert left.numbers == pytest.approx({"goal": 0.5 * 66 / 144}, abs=1e-4)


@pytest.mark.parametrize(("keepers_die", "futile"), [(11, False), (12, True)])
def test_a_luck_reroll_of_a_shot_is_futile_if_a_12_would_not_score(keepers_die, futile):
    story = attack(home=hand("luck"))
    story.roll(*STRIKER_ON_DEFENDER, *WIN, 2, keepers_die)

    reroll, _ = hints(story, HOME)

    assert (reroll.futile, "cannot help" in reroll.label) == (futile, futile)


@pytest.mark.parametrize(("tackling", "futile"), [(5, False), (6, True)])
def test_a_luck_reroll_of_a_duel_is_not_futile_if_it_could_win_a_foul(tackling, futile):
    story = attack(home=hand("luck"), players=[outfielder("away-D", tackling=tackling)])
    story.roll(*STRIKER_ON_DEFENDER, 2, 12)

    assert hints(story, HOME)[0].futile is futile


def test_a_luck_reroll_of_a_foul_is_futile_if_the_defender_cannot_do_better():
    story = attack(away=hand("luck"))
    story.roll(*STRIKER_ON_DEFENDER, 12, 12)

    assert hints(story, AWAY)[0].futile


@pytest.mark.parametrize("kind", ["draft_player", "choose_tactic", "select_lineup"])
def test_each_number_in_a_label_is_given_as_data_too(kind):
    table = Table(RULES, away=ai_seat("galeano")).play_until(kind)

    for action in table.actions(HOME):
        words = action.hint.label.rpartition(": ")[2]
        stated = (
            re.findall(r"(\w+) (\d+)", words)
            if kind == "draft_player"
            else [(f"{thing}s", n) for n, thing in re.findall(r"(\d+) (\w+?)s?\b", words)]
        )
        assert action.hint.numbers == {name: int(number) for name, number in stated} != {}
