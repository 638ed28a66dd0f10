"""`turn.imagine` agrees with all that the seat has seen, and knows nothing else."""

from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from tests.support.games import RULESETS, played, turns, until
from tests.support.table import ADA, BEN, Table
from touchline import Game, Refusal
from touchline.domain.eleven_a_side.model.events import OrderGiven
from touchline.domain.five_a_side.model.events import BoostDealt, BoostsReshuffled, BoostUsed, BoostWithheld
from touchline.domain.football.events import KickingOrderNamed, LineUpSelected, TacticChosen
from touchline.domain.games import CURRENT
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.events import CommandAccepted, MatchEvent, MatchForked
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer, redact
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.rules.opening import Setup
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.state import Match
from touchline.domain.simulation.headless import ai_seat
from touchline.domain.simulation.imagination import StateSampler

DECK = CURRENT["five-a-side"].packs()["standard"]
THIN_DECK = Pack.of(
    replace(DECK.content, boosts=tuple(replace(b, copies=1) for b in DECK.content.boosts[::2]))
)
"""Seven boost cards, so the discards are dealt again in nearly every match."""


def story(events, side, pack=None):
    """Before each of the game's events, the seat's view and who the rules say must decide."""
    rules = CURRENT[events[0].ruleset]
    state = Match.begin(rules, pack or next(iter(rules.packs().values())), events[0]).game
    for event in events:
        if isinstance(event, MatchForked):
            state = rules.reseat(state, event.seats)
        elif not isinstance(event, MatchEvent):
            yield rules.view(state, Viewer(side)), rules.prompts(state)
            state = rules.evolve(state, event)
    yield rules.view(state, Viewer(side)), rules.prompts(state)


def check(game, turn, seed, pack=None):
    imagined = turn.imagine(seed)
    assert imagined.turn() == turn
    assert list(story(imagined.events, turn.side, pack)) == list(story(game.events, turn.side, pack))
    return imagined


def of(kind, game, side):
    return [event for event in game.events if isinstance(event, kind) and event.side == side]


@pytest.mark.parametrize("pack", [DECK, THIN_DECK], ids=["standard", "thin"])
@pytest.mark.parametrize(("away", "ask_always"), [(None, False), (None, True), ("galeano", False)])
def test_an_imagined_five_a_side_would_have_looked_the_same_at_every_moment(away, ask_always, pack):
    reshuffles = 0
    for seed in range(3):
        game = Game("five-a-side", away=away, seed=seed, pack=pack, options={"ask_always": ask_always})
        for turn in islice(turns(game, seed), seed % 3, None, 3):
            imagined = check(game, turn, seed, pack)
        assert played(imagined).result
        reshuffles += any(isinstance(event, BoostsReshuffled) for event in game.events)

    assert reshuffles or pack is DECK


@pytest.mark.parametrize("away", ["coach", "random"])
def test_an_imagined_eleven_a_side_would_have_looked_the_same_at_every_moment(away):
    game = Game("eleven-a-side", away=away, seed=3)
    for turn in islice(turns(game), 0, None, 15):
        imagined = check(game, turn, turn.decision)

    assert of(OrderGiven, imagined, "away")
    assert played(imagined).result


def test_a_fork_turns_a_face_up_deck_into_a_hand_that_is_imagined_as_well():
    rules = CURRENT["five-a-side"]
    for seed in range(2):
        table = Table(rules, away=ai_seat("galeano"), seed=str(seed)).play_until("play_boost")
        table.do(
            Play.fork,
            MatchForked(
                parent="p",
                parent_seed="",
                parent_receipt="",
                **Setup(Pair(ADA, BEN), seed_from("fork")).opening_fields(rules, DECK),
            ),
        )
        for side in table.turns():
            seen = [redact(event, Viewer(side)) for event in table.events]
            _, imagined = StateSampler(rules, DECK, seen, side).imagine("x")
            assert list(story(imagined, side)) == list(story(table.events, side))
            table.send(side, table.actions(side)[-1])


def test_a_rival_who_has_been_asked_for_a_boost_could_still_hold_many_hands():
    game = Game("five-a-side", seed=2)
    turn = next(t for t in turns(game) if t.side == "home" and of(BoostWithheld, game, "away"))

    imagined = [check(game, turn, seed) for seed in range(10)]

    assert len({frozenset(event.boost for event in of(BoostDealt, each, "away")) for each in imagined}) > 5


def test_a_face_down_deck_is_any_of_the_cards_that_the_seat_has_not_seen():
    game = Game("five-a-side", away="galeano", seed=4)
    turn = until(game, "play_boost")
    shown = [
        event.boost for event in turn.events if getattr(event, "boost", None) and type(event) is not BoostUsed
    ]
    unseen = Counter({boost.id: boost.copies for boost in DECK.content.boosts}) - Counter(shown)
    turned = Counter(shown) - Counter(event.boost for event in of(BoostDealt, game, "home"))

    drawn = Counter()
    for seed in range(300):
        drawn += Counter(event.boost for event in of(BoostDealt, turn.imagine(seed), "away")) - turned

    assert drawn.keys() == unseen.keys()
    expected = {card: drawn.total() * copies / unseen.total() for card, copies in unseen.items()}
    assert sum((drawn[card] - mean) ** 2 / mean for card, mean in expected.items()) < 35  # 0.1% at 13 degrees


def level_at_full_time(ruleset):
    """A game in which both sides are to name their kickers."""
    for seed in range(50):
        game = Game(ruleset, seed=seed, options={"tiebreak": "penalties"})
        kinds = [kind for kind in CURRENT[ruleset].answers if kind != "kicking_order"]
        for side in ("home", "away"):
            game.act({"type": "delegate", "kinds": kinds}, side)
        if game.turn():
            return game
    raise AssertionError("No match was drawn.")


def at(ruleset, kind):
    game = Game(ruleset, seed="secrets")
    next(turn for turn in turns(game) if turn.kind == kind and len(turn.actions) > 1 and turn.side == "home")
    return game


@pytest.mark.parametrize(
    ("position", "secret"),
    [
        (lambda: at("five-a-side", "choose_tactic"), TacticChosen),
        (lambda: at("five-a-side", "select_lineup"), LineUpSelected),
        (lambda: at("eleven-a-side", "team_sheet"), TacticChosen),
        (lambda: level_at_full_time("five-a-side"), KickingOrderNamed),
        (lambda: level_at_full_time("eleven-a-side"), KickingOrderNamed),
    ],
    ids=["tactic", "line-up", "team sheet", "five kickers", "eleven kickers"],
)
def test_the_rivals_secret_answer_changes_neither_the_turn_nor_what_is_imagined(position, secret):
    one = position()
    other = one.clone()
    one.act(one.turn().actions[0])
    other.act(other.turn().actions[1])
    assert of(secret, one, "home") != of(secret, other, "home")

    assert one.turn() == other.turn()
    assert played(check(one, one.turn(), "x")).events == played(other.turn().imagine("x")).events
    assert len({str(of(secret, one.turn().imagine(seed), "home")) for seed in range(12)}) > 1


def test_nor_do_his_orders_or_his_plan():
    one = at("eleven-a-side", "play")
    other, team = one.clone(), one.turn().view.teams.away
    change = {"type": "change_formation", "formation": "5-3-2"}
    one.act(change, "away")
    other.act({"type": "substitute", "player_off": team.lineup[5].id, "player_on": team.bench[-1].id}, "away")
    one.act({"type": "set_plan", "orders": []}, "away")
    other.act({"type": "set_plan", "orders": [{"when": {"minute": 80}, "do": change}]}, "away")

    assert one.turn() == other.turn()
    assert played(check(one, one.turn(), "x")).events == played(other.turn().imagine("x")).events
    assert len({str(of(OrderGiven, one.turn().imagine(seed), "away")) for seed in range(12)}) > 1


def test_nor_do_his_cards_or_the_seed():
    """Two imagined games are two matches that differ in those, and in nothing else."""
    turn = until(Game("five-a-side", away="expert", seed=5), "play_boost")
    one, other = turn.imagine(1), turn.imagine(2)
    assert of(BoostDealt, one, "away") != of(BoostDealt, other, "away")

    assert one.turn() == other.turn()
    assert played(one.turn().imagine("x")).events == played(other.turn().imagine("x")).events


def test_those_who_have_kicked_head_the_imagined_order():
    game = level_at_full_time("five-a-side")
    game.act({"type": "delegate", "kinds": [], "pause": "key_moments"}, "away")
    for turn in turns(game):
        check(game, turn, turn.decision)

    assert turn.view.shoot_out.taken(turn.side.opponent) > 1
    kicked = [kick.player for kick in turn.view.shoot_out.kicks if kick.side == "home"][:4]
    for seed in range(6):
        assert list(of(KickingOrderNamed, turn.imagine(seed), "home")[0].players[: len(kicked)]) == kicked


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_dice_to_come_are_not_the_matchs_own(ruleset):
    game = Game(ruleset, away="random", seed="x")
    turn, seen = game.turn(), len(game.events)

    futures = [played(future).events[seen:] for future in (game, turn.imagine("x"), turn.imagine("y"))]

    assert futures[0] != futures[1] != futures[2]


@pytest.mark.parametrize("real", ["expert", None])
def test_another_ai_can_take_the_opponents_seat(real):
    game = Game("five-a-side", away=real, seed=1)
    while (turn := game.turn()).kind != "choose_tactic":
        game.act(turn.actions[0])

    imagined = turn.imagine(1, opponent="random")
    while later := imagined.turn():
        assert later.side == turn.side
        imagined.act(later.actions[0])

    choosers = {e.ai for e in imagined.events[len(turn.events) :] if isinstance(e, CommandAccepted)}
    assert choosers == {None, "random"}
    with pytest.raises(Refusal, match="Choose from: galeano"):
        turn.imagine(1, opponent="nobody")
