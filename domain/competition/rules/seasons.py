"""What a finished competition hands on to its next season."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import UNSET
from msgspec.structs import replace

from touchline.domain.competition.model.events import PreviousSeason
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import EDITION, CompetitionTerms, Entrant, Schedule, entrant_id
from touchline.domain.competition.rules.timetable import carried_on, checked_schedule
from touchline.domain.match.model.terms import PlayMode


def next_terms(
    competition: Competition, stayed: Sequence[Entrant], name: str, schedule: Schedule | None, now: datetime
) -> CompetitionTerms:
    """The same terms, under today's edition. It is never `seeded`, since the old seed is now public."""
    terms = competition.terms
    as_before = (
        carried_on(terms.schedule, max(now, competition.timetable[competition.rounds]))
        if terms.schedule
        else UNSET
    )
    return replace(
        terms,
        name=name,
        places=terms.places - sum(entrant.id not in competition.named for entrant in stayed),
        seeded=False,
        edition=EDITION,
        schedule=checked_schedule(schedule, now) if schedule else as_before,
        play=terms.play or PlayMode.LIVE,
        entropy=bool(terms.entropy),
    )


def handed_on(competition: Competition, stayed: Sequence[Entrant]) -> PreviousSeason:
    ids = {entrant.id: entrant_id(number) for number, entrant in enumerate(stayed, 1)}
    absences = {new: tuple(owed) for old, new in ids.items() if (owed := competition.absences[old])}
    imposed = tuple(new for old, new in ids.items() if competition.has_imposed_club(old))
    return PreviousSeason(competition.id, absences, imposed)
