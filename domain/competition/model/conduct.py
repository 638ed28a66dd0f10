"""A club's cards and bans as a running tally, which is how the first edition of the rules keeps them."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model.absences import earns_a_ban
from touchline.domain.competition.model.fixtures import Absence, PlayerReport


class Conduct(Struct, frozen=True):
    """Each player's yellow cards so far, and the bans still to be served, the oldest first."""

    yellows: dict[str, int] = {}
    bans: tuple[Absence, ...] = ()

    def after(self, players: Iterable[PlayerReport]) -> "Conduct":
        yellows, bans = dict(self.yellows), list(self.bans)
        for each in players:
            before = yellows.get(each.player, 0)
            yellows[each.player] = before + each.yellow_cards
            if earns_a_ban(each, before):
                bans.append(Absence(each.player, each.name))
        return Conduct(yellows, tuple(bans))

    def serving(self, served: Iterable[Absence]) -> "Conduct":
        bans = list(self.bans)
        for ban in served:
            bans.remove(ban)
        return replace(self, bans=tuple(bans))

    def owing(self, unserved: Iterable[Absence]) -> "Conduct":
        return replace(self, bans=(*unserved, *self.bans))
