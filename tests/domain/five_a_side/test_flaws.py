import pytest
from msgspec.structs import replace

from tests.domain.five_a_side.stories import DECK, RULES, keeper, outfielder
from touchline.domain.five_a_side.pack.cards import Position
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Status
from touchline.domain.simulation.headless import ai_seat, play_out

GALEANO = DECK.script["galeano"]


def flawed_at(**changes):
    return [flaw.path for flaw in RULES.flaws(replace(DECK, **changes))]


def first_changed(part, **changes):
    first, *rest = getattr(DECK, part)
    return {part: (replace(first, **changes), *rest)}


def players(keepers, outfielders):
    return (*(keeper(f"k{n}") for n in range(keepers)), *(outfielder(f"o{n}") for n in range(outfielders)))


def d8(*faces):
    return tuple(Position(faces[n % len(faces)]) for n in range(8))


@pytest.mark.parametrize(
    ("keepers", "outfielders", "sound"),
    [(1, 20, False), (2, 20, True), (6, 20, True), (7, 20, False), (2, 13, False), (2, 14, True)],
)
def test_a_deck_has_2_to_6_keepers_and_16_players_or_more(keepers, outfielders, sound):
    assert flawed_at(players=players(keepers, outfielders)) == ([] if sound else [("players",)])


@pytest.mark.parametrize("part", ["players", "tactics", "boosts", "managers"])
def test_an_id_is_used_once(part):
    cards = getattr(DECK, part)

    assert flawed_at(**{part: (*cards, cards[-1])}) == [(part, len(cards), "id")]


@pytest.mark.parametrize(
    ("field", "text"), [("id", ""), ("id", "two words"), ("name", " "), ("name", "\0"), ("name", "x" * 81)]
)
def test_ids_and_names_are_fit_to_show(field, text):
    assert flawed_at(**first_changed("players", **{field: text})) == [("players", 0, field)]


def test_so_is_the_decks_own_name():
    assert flawed_at(name="\x1b[2J") == [("name",)]


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("players", "tactics", ("long-throw",)),
        ("tactics", "attack_against", "x"),
        ("tactics", "boost_against", "x"),
    ],
)
def test_every_tactic_that_is_named_exists(part, field, value):
    assert flawed_at(**first_changed(part, **{field: value})) == [(part, 0, field)]


@pytest.mark.parametrize("die", ["white_d8", "red_d8"])
def test_no_d8_shows_the_keeper(die):
    assert flawed_at(**{die: d8("GK", "D", "ML", "S")}) == [(die,)]


def test_the_white_d8_can_always_name_a_player():
    assert flawed_at(white_d8=d8("S", "ML")) == [("white_d8",)]
    assert flawed_at(white_d8=d8("S", "ML", "D")) == []


def test_the_stand_in_is_among_the_scripts():
    assert flawed_at(managers=()) == [("managers",)]


def test_a_script_chooses_among_tactics_that_exist():
    script = replace(GALEANO, tactic=replace(GALEANO.tactic, among=("direct", "long-throw")))

    assert flawed_at(managers=(script,)) == [("managers", 0, "tactic", "among")]


@pytest.mark.parametrize("taken", ["random", "expert"])
def test_a_script_does_not_take_the_id_of_a_built_in_ai(taken):
    assert flawed_at(managers=(GALEANO, replace(GALEANO, id=taken))) == [("managers", 1, "id")]


def test_a_script_places_each_position_once():
    places = GALEANO.lineup.places
    script = replace(GALEANO, lineup=replace(GALEANO.lineup, places=(*places[:3], places[0])))

    assert flawed_at(managers=(script,)) == [("managers", 0, "lineup", "places")]


EXTREMES = {
    "fewest cards": {"players": players(6, 10), "boosts": ()},
    "always sent off": {
        "referee": replace(DECK.referee, red_from=Pair(1, 1)),
        "white_d8": d8("S", "ML", "MR"),
    },
    "always indirect": {"referee": replace(DECK.referee, direct_free_kick=0), "red_d8": d8("D")},
    "no contest": {
        "players": (
            *(keeper(k, saving=12) for k in "ab"),
            *(outfielder(f"o{n}", shooting=0) for n in range(14)),
        )
    },
    "one greedy tactic": {
        "players": players(2, 14),
        "tactics": (
            replace(
                DECK.tactics[0],
                attacks=(24,) * 6,
                boosts=(24,) * 6,
                attack_against="direct",
                boost_against="direct",
            ),
        ),
        "managers": (GALEANO,),
    },
}


@pytest.mark.parametrize("changes", EXTREMES.values(), ids=EXTREMES)
def test_an_extreme_deck_without_flaws_is_played_to_the_end_by_every_manager(changes):
    pack = Pack.of(replace(DECK, **changes))

    assert flawed_at(**changes) == []
    for ai in RULES.managers(pack.content):
        for seed in range(8):
            play = play_out(RULES, pack, Pair(ai_seat(ai), ai_seat("random")), f"{ai}/{seed}")

            assert play.match.status is Status.FINISHED
