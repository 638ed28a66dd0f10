from itertools import permutations
from string import ascii_lowercase

import pytest
from msgspec.structs import replace

from tests.benchmarks.five_a_side import totals_against
from tests.domain.five_a_side.stories import (
    DECK,
    GALEANO,
    RULES,
    STRIKER_ON_DEFENDER,
    WIN,
    Story,
    attack,
    first_five,
    hand,
    keeper,
    outfielder,
    plain_squad,
)
from tests.support.table import ADA, Table
from touchline.domain.five_a_side.evaluation.attack_odds import AttackOdds, Five
from touchline.domain.five_a_side.evaluation.boosting import PitchEnd, keeping_prices
from touchline.domain.five_a_side.managers.expert.planning import Eligible, trials
from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck
from touchline.domain.five_a_side.model.commands import ANSWERS, Pass, PlayBoost
from touchline.domain.five_a_side.model.state import ChoosingTactics, Drafting, NamingLineUps
from touchline.domain.five_a_side.pack.cards import OUTFIELD
from touchline.domain.football.discipline import Conduct
from touchline.domain.match.model.commands import Delegate
from touchline.domain.match.model.dice import Dice, seed_from
from touchline.domain.match.model.events import CommandAccepted
from touchline.domain.match.model.sides import AWAY, HOME
from touchline.domain.match.rules.play import Play

CHANCES = AttackOdds(DECK, referee=False)
PLAIN = Five(keeper("k"), {at: outfielder(at) for at in OUTFIELD})


def test_a_seeded_sample_beats_galeano_by_the_target():
    assert totals_against("expert", "galeano", 200, "sample").score(HOME) >= 0.70


def expert_choice(match, now):
    """Through the match itself, so that he is given whatever a real seat is."""
    events = Play(match, now).command(HOME, Delegate((match.decisions.home.kind,), "expert")).events
    return next(e.command for e in events if isinstance(e, CommandAccepted) and e.ai == "expert")


def with_other_secrets(match, dice):
    """Another seed, other hidden boost cards, and another secret tactic or line-up for the away side."""
    game, away = match.game, match.game.teams.away
    hidden = ("upper", "lower") if isinstance(away.boosts, FaceUpDeck) else ("cards",)
    unseen = [*game.boost_deck, *(card for pile in hidden for card in getattr(away.boosts, pile))]
    shuffled = dice.draw(unseen, len(unseen))
    piles = {pile: tuple(shuffled.pop() for _ in getattr(away.boosts, pile)) for pile in hidden}
    game = replace(game.with_team(AWAY, boosts=replace(away.boosts, **piles)), boost_deck=tuple(shuffled))
    if isinstance(game.phase, ChoosingTactics) and away.tactic:
        game = game.with_team(AWAY, tactic=dice.pick([t for t in DECK.tactic if t != away.tactic]))
    if isinstance(game.phase, NamingLineUps):
        gk, first, *others = away.lineup.values()
        game = game.with_team(AWAY, lineup=dict(zip(away.lineup, [gk, *others, first], strict=True)))
    return replace(match, game=game, opening=replace(match.opening, seed=seed_from("another")))


@pytest.mark.parametrize("rival", [ADA, GALEANO], ids=["a person", "Galeano"])
def test_changing_what_he_cannot_see_does_not_change_his_choice(rival):
    dice, kinds = Dice(b"", "secrets"), set()
    for played, seed in enumerate(ascii_lowercase):
        if played >= 3 and "kicking_order" in kinds:
            break
        table = Table(RULES, ADA, rival, seed=seed, options={"ask_always": True, "tiebreak": "penalties"})
        for side in table.turns(order=(AWAY, HOME)):
            if side is HOME:
                changed = with_other_secrets(table.match, dice)
                assert changed.game != table.match.game
                assert expert_choice(changed, table.now) == expert_choice(table.match, table.now)
                kinds.add(table.match.decisions.home.kind)
            table.send(side, dice.pick(table.actions(side)))
    assert kinds == set(ANSWERS)


def test_between_equals_an_attack_is_two_even_head_to_heads():
    assert CHANCES.threat(outfielder("o"), PLAIN) == pytest.approx((66 / 144) ** 2)


def test_a_foul_adds_its_free_kick_and_an_empty_position_is_a_50_50():
    refereed = AttackOdds(DECK, referee=True)

    assert refereed.duel(0) == pytest.approx(66 / 144 + 12 / 144 * (0.55 + 0.45 * 66 / 144))
    assert refereed.through(outfielder("o"), None) == 0.5


def test_his_one_arrangement_of_four_players_is_the_best_of_all_24():
    for first in range(6, 29):
        four = DECK.players[first : first + 4]
        (trial,) = trials(CHANCES, Eligible([PLAIN.keeper, *four]), PLAIN)

        def margin(five):
            scoring = sum(chance * CHANCES.threat(p, PLAIN) for chance, p in CHANCES.attackers(five))
            return scoring - sum(chance * CHANCES.threat(p, five) for chance, p in CHANCES.attackers(PLAIN))

        fives = (Five(PLAIN.keeper, dict(zip(OUTFIELD, order, strict=True))) for order in permutations(four))
        assert trial.scoring - trial.conceding == pytest.approx(max(map(margin, fives)))


def all_rounder(name, salary, rating):
    return outfielder(name, salary, skill=rating, tackling=rating, shooting=rating)


def first_pick(*pool):
    story = Story().squads(plain_squad(HOME)[:5], plain_squad(AWAY)[:5], pool)
    return story.given(phase=Drafting(pool, HOME)).choice_of("expert", HOME).player


def test_he_drafts_by_quality_and_not_by_salary():
    assert first_pick(all_rounder("dear", 90, 3), all_rounder("bargain", 20, 8)) == "bargain"


def test_he_takes_the_dear_player_first_when_the_better_bargain_will_wait():
    pool = (all_rounder("good", 90, 7), all_rounder("poor", 80, 2), all_rounder("best", 20, 8))

    assert first_pick(*pool, all_rounder("poorer", 10, 1)) == "good"


def specialists_in(side, *tactics):
    return [replace(player, tactics=tactics) for player in plain_squad(side)]


@pytest.mark.parametrize(
    ("theirs", "tactic"),
    [(("high-press", "wing-play"), "direct"), (("possession", "counter-attack"), "high-press")],
)
def test_of_two_equal_tactics_he_takes_the_one_that_beats_the_rivals_likely_ones(theirs, tactic):
    story = Story().squads(specialists_in(HOME, "direct", "high-press"), specialists_in(AWAY, *theirs))

    assert story.given(phase=ChoosingTactics()).choice_of("expert", HOME).tactic == tactic


def lineup(squad, *sent_off):
    story = Story().squads(squad).team(HOME, tactic="direct").team(AWAY, tactic="direct")
    return (
        story.given(phase=NamingLineUps(), conduct=Conduct(sent_off=sent_off))
        .choice_of("expert", HOME)
        .lineup
    )


@pytest.mark.parametrize(("rating", "starts"), [(4, True), (0, False)])
def test_he_starts_a_weaker_specialist_only_if_the_extra_attack_is_worth_it(rating, starts):
    squad = [*specialists_in(HOME, "direct")[:4], all_rounder("plain", 10, 5)]
    weaker = replace(all_rounder("weaker", 10, rating), tactics=("direct",))

    assert ("weaker" in lineup([*squad, weaker]).values()) is starts


def test_a_player_short_he_leaves_empty_the_position_that_least_defends():
    squad = [keeper("k"), *(outfielder(f"o{n}", tackling=8) for n in range(4))]

    assert lineup(squad, "o0")["S"] is None


def boost_choice(story, *faces):
    story.roll(*faces)
    return story.choice_of("expert", HOME)


def last_attack(side=HOME, **setting):
    return attack(side, attacks_left=0, **setting).given(half=2)


def test_in_the_last_attack_of_the_match_he_plays_his_strongest_card():
    assert boost_choice(last_attack(home=hand("skill-2", "skill-4")), *STRIKER_ON_DEFENDER) == PlayBoost(
        "skill-4"
    )


@pytest.mark.parametrize(("white_d8", "command"), [(1, PlayBoost("skill-4")), (8, Pass())])
def test_he_keeps_a_skill_boost_for_a_player_who_can_shoot(white_d8, command):
    players = [outfielder("home-S", shooting=8), outfielder("home-D", shooting=1)]
    story = attack(home=hand("skill-4"), players=players).given(half=2)

    assert boost_choice(story, white_d8, 1) == command


@pytest.mark.parametrize(("keepers_die", "command"), [(2, PlayBoost("luck")), (11, Pass())])
def test_he_keeps_luck_unless_the_other_die_is_there_to_be_beaten(keepers_die, command):
    assert boost_choice(attack(home=hand("luck")), *STRIKER_ON_DEFENDER, *WIN, 1, keepers_die) == command


@pytest.mark.parametrize(("keepers_die", "command"), [(11, PlayBoost("luck")), (12, Pass())])
def test_with_nothing_to_keep_it_for_he_takes_any_chance_at_all(keepers_die, command):
    assert boost_choice(last_attack(home=hand("luck")), *STRIKER_ON_DEFENDER, *WIN, 1, keepers_die) == command


@pytest.mark.parametrize(("attackers_die", "command"), [(3, PlayBoost("luck")), (11, Pass())])
def test_beaten_in_the_last_duel_he_keeps_a_slim_reroll_for_the_shot(attackers_die, command):
    assert (
        boost_choice(last_attack(AWAY, home=hand("luck")), *STRIKER_ON_DEFENDER, attackers_die, 1) == command
    )


@pytest.mark.parametrize(("red_d8", "command"), [(1, PlayBoost("team-shape")), (4, Pass())])
def test_he_rerolls_his_team_shape_only_for_a_better_defender(red_d8, command):
    story = last_attack(AWAY, home=hand("team-shape"), players=[outfielder("home-ML", tackling=8)])

    assert boost_choice(story.team(HOME, lineup=first_five(HOME, D=None)), 1, red_d8) == command


def test_he_passes_when_asked_with_nothing_that_fits():
    assert boost_choice(attack(home=hand("saving-2"), ask_always=True), *STRIKER_ON_DEFENDER) == Pass()


@pytest.mark.parametrize(("attacks", "prices"), [(0, [0, 0]), (1, [0.2, 0]), (2, [0.3, 0.1])])
def test_a_kept_card_is_priced_at_the_use_that_it_can_expect(attacks, prices):
    """Each attack offers a gain of 0.4 or nothing, as likely as not."""

    class CoinToss(PitchEnd):
        def openings(self, card):
            yield 0.5, 0.4

    assert keeping_prices(
        [DECK.boost["luck"]] * 2, [(CoinToss(CHANCES, PLAIN, PLAIN, True), attacks)]
    ) == pytest.approx(prices)
