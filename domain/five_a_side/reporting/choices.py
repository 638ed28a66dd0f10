"""A manager's choice in words, for a review."""

from touchline.domain.five_a_side.model.commands import ChooseTactic, DraftPlayer, PlayBoost, SelectLineUp
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.match.model.commands import Command


def in_words(deck: Deck, command: Command) -> str:
    match command:
        case DraftPlayer(player):
            return deck.called(player)
        case ChooseTactic(tactic):
            return deck.tactic[tactic].name
        case SelectLineUp(lineup):
            named = (f"{deck.called(player)} ({at})" for at, player in lineup.items() if player)
            return f"the line-up {', '.join(named)}"
        case PlayBoost(boost):
            return deck.boost[boost].name
        case NameKickers(players):
            return f"a kicking order led by {deck.called(players[0])}"
    return "no boost"
