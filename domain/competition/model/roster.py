"""Who is in a competition, and how its events change that."""

from collections.abc import Mapping

from msgspec.structs import replace

from touchline.domain.competition.model.events import (
    CompetitionCreated,
    CompetitionEvent,
    DrawMade,
    EntrantAdded,
    EntrantEntered,
    EntrantWithdrew,
)
from touchline.domain.competition.model.terms import CompetitionStatus, Entrant

Roster = Mapping[str, Entrant]

ROSTER_EVENTS = (CompetitionCreated, EntrantAdded, EntrantEntered, EntrantWithdrew, DrawMade)


def roster_after(roster: Roster, event: CompetitionEvent, status: CompetitionStatus) -> Roster:
    """The entrants after an event, less any left out of the draw. `status` is that before the event."""
    match event:
        case CompetitionCreated(entrants=named):
            return {entrant.id: entrant for entrant in named}
        case EntrantAdded(entrant) | EntrantEntered(entrant):
            return {**roster, entrant.id: entrant}
        case EntrantWithdrew(gone) if status is CompetitionStatus.OPEN:
            return {id: entrant for id, entrant in roster.items() if id != gone}
        case EntrantWithdrew(gone):
            return {**roster, gone: replace(roster[gone], status=event.status)}
        case DrawMade(teams=dealt):
            return {id: replace(e, team=dealt.get(id, e.team)) for id, e in roster.items() if e.is_in}
    return roster
