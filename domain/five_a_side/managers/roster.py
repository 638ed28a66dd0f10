"""The AI managers that a deck offers."""

from collections.abc import Mapping

from touchline.domain.five_a_side.managers.expert.manager import Expert
from touchline.domain.five_a_side.managers.random_manager import RandomFiveASide
from touchline.domain.five_a_side.managers.scripted import ScriptedManager
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import EXPERT, RANDOM, STAND_IN
from touchline.domain.five_a_side.reporting.view import FiveASideView
from touchline.domain.match.interface.managers import AiManager


def managers(deck: Deck) -> Mapping[str, AiManager[FiveASideView]]:
    scripted = {script.id: ScriptedManager(deck, script) for script in deck.managers}
    return {**scripted, EXPERT: Expert(deck, model=scripted[STAND_IN]), RANDOM: RandomFiveASide()}
