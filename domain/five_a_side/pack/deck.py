"""A five-a-side pack, and the one that is built in."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta

from touchline.domain.five_a_side.pack.cards import Boost, BoostKind, Player, Position, Tactic
from touchline.domain.five_a_side.pack.scripts import Script
from touchline.domain.football.discipline import RefereeNumbers
from touchline.domain.match.model.packs import Pack, PackContent

D8 = Annotated[tuple[Position, ...], Meta(min_length=8, max_length=8)]

SQUAD_SIZE = 8


class Deck(PackContent, tag="five-a-side", frozen=True, dict=True):
    """The cards, dice and scripted managers of five-a-side.

    The white d8 selects the attacker and the red d8 the defender. Against an empty position the
    attacker wins on a d12 of `unopposed_from` or more.
    """

    players: Annotated[tuple[Player, ...], Meta(max_length=500)]
    tactics: Annotated[tuple[Tactic, ...], Meta(min_length=1, max_length=24)]
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=48)]
    white_d8: D8
    red_d8: D8
    unopposed_from: Annotated[int, Meta(ge=1, le=13)]
    referee: RefereeNumbers
    managers: Annotated[tuple[Script, ...], Meta(max_length=24)]

    @cached_property
    def player(self) -> Mapping[str, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def tactic(self) -> Mapping[str, Tactic]:
        return {tactic.id: tactic for tactic in self.tactics}

    @cached_property
    def boost(self) -> Mapping[str, Boost]:
        return {boost.id: boost for boost in self.boosts}

    @cached_property
    def boosts_of_kind(self) -> Mapping[BoostKind, frozenset[str]]:
        return {kind: frozenset(b.id for b in self.boosts if b.kind is kind) for kind in BoostKind}

    @cached_property
    def script(self) -> Mapping[str | None, Script]:
        return {script.id: script for script in self.managers}

    @cached_property
    def _salary_rank(self) -> Mapping[str, int]:
        """The sort is stable, so of two equal salaries the card listed first counts as the higher."""
        return {p.id: rank for rank, p in enumerate(sorted(self.players, key=lambda p: -p.salary))}

    def called(self, card: str) -> str:
        """What a message calls a player: his name or, if the deck lacks him, the id as it was sent."""
        return self.player[card].name if card in self.player else repr(card)

    def by_salary(self, players: Iterable[Player]) -> list[Player]:
        rank = self._salary_rank
        return sorted(players, key=lambda player: rank[player.id])


@cache
def built_in_decks() -> Mapping[str, Pack]:
    text = files(__package__).joinpath("standard.toml").read_text(encoding="utf-8")
    return {"standard": Pack.of(msgspec.convert(tomllib.loads(text), Deck))}
