"""A competition's news, in a line each."""

from touchline.domain.competition.model import events
from touchline.domain.competition.model.fixtures import SettledBy, Settlement
from touchline.domain.competition.model.state import Competition
from touchline.domain.match.model.secrecy import Names
from touchline.domain.match.model.sides import Pair

_REMARKS = {
    SettledBy.PLAY: "",
    SettledBy.DEFAULT: ", by default",
    SettledBy.DOUBLE_DEFAULT: " is lost by both, by default",
    SettledBy.AWARD: ", as awarded",
    SettledBy.STRIKING_OUT: " is struck out",
}


def headline(competition: Competition, event: events.CompetitionEvent, names: Names) -> str | None:
    """An event in a line. Its words must be masked already, and the competition may have moved on."""

    def name(id: str | None) -> str:
        entrant = competition.entrants.get(id or "")
        return names.of(entrant.name, entrant.manager) if entrant else "An entrant" if id else "Nobody"

    match event:
        case events.CompetitionCreated():
            return "Entries are open."
        case events.EntrantAdded(entrant):
            return f"{entrant.name} {'is invited' if entrant.manager else 'has entered'}."
        case events.EntrantEntered(entrant):
            return f"{entrant.name} has entered."
        case events.EntrantWithdrew(id, removed):
            return f"{name(id)} has {'been removed' if removed else 'withdrawn'}."
        case events.DrawMade():
            return "The draw is made."
        case events.RoundStarted(round):
            return f"Round {round} of {competition.rounds} has started."
        case events.RoundRescheduled(round, kick_off):
            return f"Round {round} now kicks off at {kick_off:%Y-%m-%d %H:%M} UTC."
        case events.NextSeasonOpened():
            return "The next season is open."
        case events.FixtureSettled(fixture, settlement):
            return result_in_words(competition.fixtures[fixture].entrants.map(name), settlement)
        case events.ReplayOrdered(_, entrants, reason):
            return f"{name(entrants.home)} against {name(entrants.away)} is to be replayed: {reason}"
        case events.CompetitionFinished(winner):
            return f"{name(winner)} has won." if winner else "It is over, with nobody left to win it."
        case events.CompetitionCancelled():
            return "It is cancelled."
    return None


def result_in_words(names: Pair[str], settlement: Settlement) -> str:
    score, kicks = settlement.score, settlement.shoot_out
    between = f"{score.home}–{score.away}" if score else "against"
    penalties = f", {kicks.home}–{kicks.away} on penalties" if kicks else ""
    return f"{names.home} {between} {names.away}{penalties}{_REMARKS[settlement.by]}."
