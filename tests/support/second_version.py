"""Run as a script, this is `touchline` as a release with another version of five-a-side would have it.

That version has its own type of pack, which names a stadium, and its own type of view, which shows it.
"""

from dataclasses import replace

from msgspec.structs import asdict

from touchline.domain.five_a_side import ruleset
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.view import FiveASideView
from touchline.domain.match.model.packs import Pack

FIRST = ruleset.FIVE_A_SIDE


class StadiumDeck(Deck, tag="five-a-side.v3", frozen=True):
    stadium: str


class StadiumView(FiveASideView, tag="five-a-side.v3", frozen=True):
    stadium: str


STANDARD = Pack.of(StadiumDeck(**asdict(FIRST.packs()["standard"].content), stadium="The Cage"))

SECOND = replace(
    FIRST,
    version=3,
    pack_type=StadiumDeck,
    view_type=StadiumView,
    packs=lambda: {"standard": STANDARD},
    view=lambda game, viewer: StadiumView(**asdict(FIRST.view(game, viewer)), stadium=game.deck.stadium),
)

if __name__ == "__main__":
    ruleset.VERSIONS += (SECOND,)  # before anything imports the list of games
    from touchline.api.cli.main import main

    main(prog_name="touchline")
