"""A club's cards, and the bans that come of them."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model.fixtures import Ban, PlayerReport

YELLOWS_FOR_A_BAN = 5


class Conduct(Struct, frozen=True):
    """Each player's yellow cards so far, and the bans still to be served, the oldest first."""

    yellows: dict[str, int] = {}
    bans: tuple[Ban, ...] = ()

    def after(self, players: Iterable[PlayerReport]) -> "Conduct":
        yellows, bans = dict(self.yellows), list(self.bans)
        for each in players:
            before = yellows.get(each.player, 0)
            yellows[each.player] = now = before + each.yellow_cards
            if each.sent_off or now // YELLOWS_FOR_A_BAN > before // YELLOWS_FOR_A_BAN:
                bans.append(Ban(each.player, each.name))
        return Conduct(yellows, tuple(bans))

    def serving(self, served: Iterable[Ban]) -> "Conduct":
        bans = list(self.bans)
        for ban in served:
            bans.remove(ban)
        return replace(self, bans=tuple(bans))
