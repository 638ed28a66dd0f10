"""Matches between AIs and bots, as `simulate` and `compare` play them."""

import random
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from typing import Any

from msgspec import Struct

from touchline.api.cli.bots.bot_file import Bot, BotFailed, is_bot
from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.options.pack import find_pack
from touchline.api.python.game import Game
from touchline.domain.games import rules_for
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Pair, each_side
from touchline.domain.match.model.terms import Options
from touchline.domain.match.rules.opening import all_options, check_ai
from touchline.domain.simulation import summary
from touchline.domain.simulation.headless import ai_seat, play_out
from touchline.domain.simulation.summary import Totals


class Simulation(Struct, frozen=True):
    """What a process needs to play its share. It names the rule set, as functions cannot be sent."""

    ruleset: str
    pack: Pack
    ais: Pair[str]
    seed: str
    options: Options
    pack_name: str | None

    @property
    def has_bot(self) -> bool:
        return is_bot(self.ais.home) or is_bot(self.ais.away)

    def play(self, numbers: range) -> Totals:
        with redirect_stdout(sys.stderr):  # what a bot prints is no part of the report
            return summary.sum_up(rules_for(self.ruleset), self.pack, self.match, self.seed, numbers)

    def match(self, teams: Pair[str | None], seed: str) -> Sequence[Event]:
        if not self.has_bot:
            seats = each_side(lambda side: ai_seat(self.ais[side], teams[side]))
            return play_out(rules_for(self.ruleset), self.pack, seats, seed, self.options).events
        bots = self.ais.map(lambda ai: Bot.named(ai) if is_bot(ai) else None)
        terms: dict[str, Any] = {side.value: self.ais[side] for side in SIDES if not bots[side]}
        terms |= {"seed": seed, "teams": teams.home and (teams.home, teams.away), "options": self.options}
        terms = {name: value for name, value in terms.items() if value}
        game = Game(self.ruleset, pack=self.pack, **terms)
        random.seed(seed)  # so a bot that rolls dice of its own plays alike in any process
        while (turn := game.turn()) and (bot := bots[turn.side]):
            try:
                bot.play(turn, partial(game.act, side=turn.side))
            except BotFailed as failure:
                again = f"The match had the seed {seed!r}: {self._recipe(terms)}"
                raise UnusableInput(f"{failure}\n{again}") from None
        return game.events

    def _recipe(self, terms: dict[str, Any]) -> str:
        if self.pack_name:
            terms = terms | {"pack": self.pack_name}
        return f"Game({self.ruleset!r}, {', '.join(f'{name}={value!r}' for name, value in terms.items())})"


def simulation_of(
    ruleset: str, home: str | None, away: str | None, pack: str | None, options: Options, seed: str
) -> Simulation:
    rules = rules_for(ruleset)
    found = find_pack(rules, pack)
    ais = Pair(home, away).map(lambda ai: rules.stand_in if ai is None else ai)
    for side in SIDES:
        if is_bot(ais[side]):
            with redirect_stdout(sys.stderr):
                Bot.named(ais[side])
        else:
            check_ai(rules, found, ais[side])
    usual = rules.between_people if is_bot(ais.home) and is_bot(ais.away) else {}
    return Simulation(rules.id, found, ais, seed, all_options(rules, usual | options), pack)
