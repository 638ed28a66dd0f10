"""The AI managers that a deck offers."""

from collections.abc import Callable, Mapping

from touchline.domain.five_a_side.deck import Deck
from touchline.domain.five_a_side.managers.chance import RandomFiveASide
from touchline.domain.five_a_side.managers.expert.manager import Expert
from touchline.domain.five_a_side.managers.scripted import ScriptedManager
from touchline.domain.five_a_side.view import FiveASideView
from touchline.domain.match.managers import AiManager

STAND_IN = "galeano"

UNSCRIPTED: Mapping[str, Callable[[Deck], AiManager[FiveASideView]]] = {
    "expert": lambda deck: Expert(deck, model=ScriptedManager(deck, deck.script[STAND_IN])),
    "random": lambda deck: RandomFiveASide(),
}


def managers(deck: Deck) -> Mapping[str, AiManager[FiveASideView]]:
    scripted = {script.id: ScriptedManager(deck, script) for script in deck.managers}
    return {**scripted, **{name: hire(deck) for name, hire in UNSCRIPTED.items()}}
