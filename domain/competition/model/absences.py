"""Who is banned or injured. It is worked out afresh from the matches that count."""

from collections import Counter
from collections.abc import Iterable, Sequence

from touchline.domain.competition.model.fixtures import Absence, AbsenceReason, Fixture, PlayerReport
from touchline.domain.match.model.sides import Side

YELLOWS_FOR_A_BAN = 5
MATCHES_INJURED = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 4}
"""By the roll of a d6."""


def earns_a_ban(player: PlayerReport, yellows_before: int) -> bool:
    yellows = yellows_before + player.yellow_cards
    return player.sent_off or yellows // YELLOWS_FOR_A_BAN > yellows_before // YELLOWS_FOR_A_BAN


def absences_after(carried: Sequence[Absence], matches: Iterable[tuple[Fixture, Side]]) -> list[Absence]:
    """What a club's players still owe after these matches of theirs: one for each match, the oldest first."""
    owed, yellows = list(carried), Counter[str]()
    for fixture, side in matches:
        if fixture.was_played:
            owed = less_one_match(owed, fixture.suspended[side])
        for each in fixture.report.players if fixture.report else ():
            if each.side is side:
                owed += [Absence(each.player, each.name)] * earns_a_ban(each, yellows[each.player])
                injury = Absence(each.player, each.name, AbsenceReason.INJURY)
                owed += [injury] * MATCHES_INJURED.get(each.injury_roll, 0)
                yellows[each.player] += each.yellow_cards
    return owed


def less_one_match(owed: Sequence[Absence], missed: Iterable[Absence]) -> list[Absence]:
    """A player who is both banned and injured serves both in the same match."""
    players, left = {absence.player for absence in missed}, list(owed)
    for absence in dict.fromkeys(owed):
        if absence.player in players:
            left.remove(absence)
    return left
