"""Cards for real clubs. Each gets the same invented squad, made better or worse in five traits."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum
from math import floor
from typing import cast

from msgspec.structs import replace

from touchline.domain.eleven_a_side.pack.built_in import built_in_packs
from touchline.domain.eleven_a_side.pack.cards import Club, Footballer, Role
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.football.discipline import RefereeNumbers
from touchline.domain.match.model.text import NAME_LIMIT

INVENTED = "The clubs are rated from real results. Their squads are invented, and stand for no real players."
GOLDEN = 0.618
"""The fractional parts of its multiples spread evenly between 0 and 1."""


class Trait(Enum):
    """A way in which a club's cards differ from the model's, in faces of the d100."""

    CONTROL = "the power rating, and each player's chance of keeping the ball"
    AIM = "On Target"
    FINISHING = "In Goal"
    DEFENDING = "the GK number and the zones' defence"
    AGGRESSION = "the range of opposing plays that end in a foul"


Traits = Mapping[Trait, float]


def base_pack() -> ElevenASidePack:
    """Its charts are the season's, and its first team is the model for every club."""
    return cast(ElevenASidePack, built_in_packs()["calibrated"].content)


def team_ids(clubs: Iterable[str]) -> dict[str, str]:
    """An id for each club, as close to its name as an id can be."""
    ids: dict[str, str] = {}
    for club in sorted(clubs):
        plain = unicodedata.normalize("NFKD", club).encode("ascii", "ignore").decode().lower()
        stem = re.sub("[^a-z0-9]+", "-", plain)[:48].strip("-") or "club"
        ids[club] = f"{stem}_{len(ids) + 1}" if stem in ids.values() else stem
    return ids


def season_pack(name: str, clubs: Mapping[str, Traits], referee: RefereeNumbers) -> ElevenASidePack:
    base, ids = base_pack(), team_ids(clubs)
    model = base.teams[0]
    squad = [card for card in base.players if card.team == model.id]
    teams = [_club(replace(model, id=ids[club], name=club), clubs[club]) for club in ids]
    players = [
        _player(card, team, number, clubs[team.name])
        for team in teams
        for number, card in enumerate(squad, start=1)
    ]
    numbers = replace(base.numbers, referee=referee)
    return replace(
        base, name=name, description=INVENTED, numbers=numbers, teams=tuple(teams), players=tuple(players)
    )


def _club(card: Club, traits: Traits) -> Club:
    zones = ("defence_p", "defence_1", "defence_2", "defence_3", "defence_4")
    return replace(
        card,
        style="Rated from real results, with an invented squad",
        power=round(card.power + traits[Trait.CONTROL]),
        box_on_target=max(0, round(card.box_on_target + traits[Trait.AIM])),
        box_in_goal=max(0, round(card.box_in_goal + traits[Trait.FINISHING])),
        aggression=round(card.aggression + traits[Trait.AGGRESSION]),
        **{zone: round(getattr(card, zone) - traits[Trait.DEFENDING] / 2) for zone in zones},
    )


def _player(card: Footballer, team: Club, number: int, traits: Traits) -> Footballer:
    def shifted(rating: int, by: float, least: int = 0) -> int:
        # Each player rounds at another point, so that a squad can be a fraction of a face better.
        return max(least, min(100, floor(rating + by + number * GOLDEN % 1)))

    control, label = traits[Trait.CONTROL] / 2, f" No. {number}"
    return replace(
        card,
        id=f"{team.id}.{number}",
        team=team.id,
        name=team.name[: NAME_LIMIT - len(label)] + label,
        keep_1=shifted(card.keep_1, control),
        aggressive_1=shifted(card.aggressive_1, control, card.aggressive_2),
        short_1=shifted(card.short_1, control, card.short_2),
        long_2=shifted(card.long_2, control, card.long_3),
        on_target=shifted(card.on_target, traits[Trait.AIM]),
        in_goal=shifted(card.in_goal, traits[Trait.FINISHING]),
        gk=round(card.gk - traits[Trait.DEFENDING]) if card.position is Role.KEEPER else 0,
    )
