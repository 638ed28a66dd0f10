"""All that can be wrong with a pack that has the right shape."""

from collections.abc import Iterator

import msgspec

from touchline.domain.eleven_a_side.pack.cards import Role
from touchline.domain.eleven_a_side.pack.chains import PlayOption, chain
from touchline.domain.eleven_a_side.pack.chart_flaws import Path, chart_flaws
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import UP_FRONT
from touchline.domain.match.model.packs import Flaw, label_flaws
from touchline.domain.match.model.text import ID_RULE, check_printable, is_id

LARGEST_SQUAD = 40


def flaws(pack: ElevenASidePack) -> Iterator[Flaw]:
    yield from chart_flaws(pack)
    for folder, names in (("formations", pack.formations), ("x_charts", pack.x_charts)):
        for name in sorted(names):
            if not is_id(name):
                yield Flaw((folder, name), f"its name must be {ID_RULE}")
    for name, formation in sorted(pack.formations.items()):
        if len(formation.slots) != UP_FRONT or any(s.position is Role.KEEPER for s in formation.slots):
            yield Flaw(("formations", name, "slots"), f"must be {UP_FRONT} outfield slots")
    if not pack.teams:
        yield Flaw(("teams",), "a pack needs at least one team")
    yield from label_flaws("teams", pack.teams)
    yield from label_flaws("players", pack.players)
    yield from _teams(pack)
    yield from _players(pack)
    yield from _control_characters((), msgspec.to_builtins(pack))


def _teams(pack: ElevenASidePack) -> Iterator[Flaw]:
    squads: dict[str, list[Role]] = {}
    for card in pack.players:
        squads.setdefault(card.team, []).append(card.position)
    for row, club in enumerate(pack.teams):
        if club.formation not in pack.formations:
            yield Flaw(("teams", row, "formation"), f"there is no formation {club.formation!r}")
        if club.x_chart not in pack.x_charts:
            yield Flaw(("teams", row, "x_chart"), f"there is no X-chart {club.x_chart!r}")
        squad = squads.get(club.id, [])
        keepers = squad.count(Role.KEEPER)
        if not keepers or len(squad) - keepers < UP_FRONT or len(squad) > LARGEST_SQUAD:
            needs = f"a keeper, {UP_FRONT} outfielders and at most {LARGEST_SQUAD} players"
            has = f"{keepers} and {len(squad) - keepers}"
            yield Flaw(("teams", row), f"{club.id} needs {needs}, but has {has}")


def _players(pack: ElevenASidePack) -> Iterator[Flaw]:
    teams = {club.id for club in pack.teams}
    for row, card in enumerate(pack.players):
        if card.team not in teams:
            yield Flaw(("players", row, "team"), f"there is no team {card.team!r}")
        if card.gk and card.position is not Role.KEEPER:
            yield Flaw(("players", row, "gk"), "only a keeper has a GK number")
        for option in (PlayOption.AGGRESSIVE_KEEP, PlayOption.SHORT_PASS, PlayOption.LONG_PASS):
            thresholds = [threshold for threshold, _ in chain(card, option)]
            if thresholds != sorted(thresholds):
                yield Flaw(("players", row), f"his {option} chain must rise, but is {thresholds}")


def _control_characters(path: Path, part: object) -> Iterator[Flaw]:
    """Any text in a pack may be shown on somebody else's terminal."""
    if isinstance(part, str):
        try:
            check_printable(str(path[-1]), part)
        except ValueError as error:
            yield Flaw(path, str(error))
    elif isinstance(part, dict | list | tuple):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            if not (isinstance(inner, int) or (isinstance(inner, str) and inner.isprintable())):
                yield from _control_characters((*path, key), inner)
