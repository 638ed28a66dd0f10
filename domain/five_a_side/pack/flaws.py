"""What could be wrong with a deck, beyond its shape."""

from collections.abc import Iterator

from touchline.domain.five_a_side.pack.cards import OUTFIELD, Position
from touchline.domain.five_a_side.pack.deck import SQUAD_SIZE, Deck
from touchline.domain.five_a_side.pack.scripts import STAND_IN, UNSCRIPTED
from touchline.domain.match.model.packs import Flaw, label_flaws
from touchline.domain.match.model.text import NAME_RULE, is_name

MOST_KEEPERS = 6
"""With more, a squad could end the draft with fewer than four outfielders."""


def flaws(deck: Deck) -> Iterator[Flaw]:
    if not is_name(deck.name):
        yield Flaw(("name",), f"a name has {NAME_RULE}")
    yield from label_flaws("players", deck.players)
    yield from label_flaws("tactics", deck.tactics)
    yield from label_flaws("boosts", deck.boosts)
    yield from label_flaws("managers", deck.managers)
    yield from _enough_players(deck)
    yield from _named_tactics(deck)
    yield from _dice(deck)
    yield from _scripts(deck)


def _enough_players(deck: Deck) -> Iterator[Flaw]:
    keepers = sum(player.keeper for player in deck.players)
    if not 2 <= keepers <= MOST_KEEPERS:
        yield Flaw(("players",), f"a deck needs 2 to {MOST_KEEPERS} keepers, and this has {keepers}")
    needed = 2 * SQUAD_SIZE
    if len(deck.players) < needed:
        yield Flaw(("players",), f"the draft needs {needed} players, and this deck has {len(deck.players)}")


def _named_tactics(deck: Deck) -> Iterator[Flaw]:
    named: list[tuple[tuple[str | int, ...], str]] = []
    for index, player in enumerate(deck.players):
        named += [(("players", index, "tactics"), name) for name in player.tactics]
    for index, tactic in enumerate(deck.tactics):
        named.append((("tactics", index, "attack_against"), tactic.attack_against))
        named.append((("tactics", index, "boost_against"), tactic.boost_against))
    for index, script in enumerate(deck.managers):
        named += [(("managers", index, "tactic", "among"), name) for name in script.tactic.among]
    for path, name in named:
        if name not in deck.tactic:
            yield Flaw(path, f"there is no tactic {name!r}; the deck has {', '.join(deck.tactic)}")


def _dice(deck: Deck) -> Iterator[Flaw]:
    for name, die in (("white_d8", deck.white_d8), ("red_d8", deck.red_d8)):
        if Position.GK in die:
            yield Flaw((name,), "a d8 selects outfielders, so it cannot show GK")
    if len(set(deck.white_d8)) < 3:
        yield Flaw(("white_d8",), "it must show three positions or more, as two of them can be empty")


def _scripts(deck: Deck) -> Iterator[Flaw]:
    if STAND_IN not in deck.script:
        yield Flaw(("managers",), f"a deck needs the script {STAND_IN!r}, who answers when a clock runs out")
    for index, script in enumerate(deck.managers):
        if script.id in UNSCRIPTED:
            yield Flaw(("managers", index, "id"), f"{script.id!r} is the id of a built-in AI")
        if sorted(place.position for place in script.lineup.places) != sorted(OUTFIELD):
            yield Flaw(("managers", index, "lineup", "places"), "it must place D, ML, MR and S once each")
