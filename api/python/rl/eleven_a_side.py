"""Eleven-a-side in numbers. `player/N` is the Nth of the seat's own squad, in the pack's order, from 0.

A team sheet is a formation, and then a player for each slot from the keeper on. During play a formation is
an order, and so is `substitute`, followed by who goes off and who comes on. An order answers nothing.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import count

from touchline.api.python.rl.encoding import (
    OWN,
    RIVAL,
    Encoding,
    Features,
    Options,
    Picks,
    flags,
    kickers,
    under,
)
from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL, SLOT_KEYS, ZONES, Lane
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import MIRROR_SUFFIX
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side

_SUBSTITUTE = "substitute"
_CHAINS = ("keep_1", "aggressive_1", "short_1", "short_2", "long_2", "long_through_ball")
_CARD = {"on_target": 200, "in_goal": 200, "defence": 5, "work_rate": 20, "short_1": 100, "gk": 100}
_CARRIER = dict.fromkeys(_CHAINS, 100) | {"on_target": 200, "in_goal": 200}
_RATINGS = {"power": 100, "keeper": 100, "box_on_target": 200, "box_in_goal": 200, "aggression": 100}


class ElevenASide(Encoding[ElevenASideView]):
    def __init__(self, pack: ElevenASidePack) -> None:
        numbers = defaultdict[str, "count[int]"](count)
        self._action_of = {card.id: f"player/{next(numbers[card.team])}" for card in pack.players}
        self._action_of |= {id + MIRROR_SUFFIX: action for id, action in self._action_of.items()}
        squad = list(dict.fromkeys(self._action_of.values()))
        self._formations = {f"formation/{name}": name for name in sorted(pack.formations)}
        self.actions = [
            *flags("play", PlayOption),
            *flags("free_kick", commands.Delivery),
            *("trap", "no_trap", "stand_off", _SUBSTITUTE),
            *self._formations,
            *squad,
        ]
        team: dict[str, float] = {
            "goals": 10,
            "players": 11,
            "substitutions": 11,
            "tiredness": 100,
            "ball": 1,
            **_RATINGS,
        }
        team |= flags("defence", range(5), 100) | dict.fromkeys(self._formations, 1)
        player = {"slot": 11, "bench": 1, "booked": 1, "tiredness": 100} | dict.fromkeys(Role, 1) | _CARD
        self.scales = {
            "half": 4,
            "minute": 120,
            "orders_waiting": 11,
            **flags("zone", ZONES),
            **flags("lane", Lane),
            **under(["carrier"], _CARRIER),
            **under((OWN, RIVAL), team),
            **under(squad, player),
        }

    def options(self, question: Question[ElevenASideView], picks: Picks) -> Options:
        view, side = question.view, question.side
        if question.kind == commands.TEAM_SHEET:
            return self._team_sheet(view.teams[side], picks)
        if view.shoot_out:
            return kickers(view.shoot_out, side, picks, self._action_of.__getitem__)
        if picks:
            return self._substitution(view, side, picks)
        return {self._action(command): command for command in question.actions} | self._orders(view, side)

    def _action(self, command: Command) -> str:
        match command:
            case commands.MakePlay(option):
                return f"play/{option}"
            case commands.TakeFreeKick(delivery):
                return f"free_kick/{delivery}"
            case commands.SetOffsideTrap(trap):
                return "trap" if trap else "no_trap"
            case commands.Challenge(player):
                return self._action_of[player]
        return command.type_name()

    def _team_sheet(self, team: Team, picks: Picks) -> Options:
        if not picks:
            return dict.fromkeys(self._formations)
        left = {self._action_of[card.id]: card for card in team.bench}
        formation, named = self._formations[picks[0]], [left.pop(pick).id for pick in picks[1:]]
        fitting = {action: card for action, card in left.items() if _fits(card, len(named))}
        if len(named) + 1 < len(SLOT_KEYS):
            return dict.fromkeys(fitting)
        return {
            action: commands.SubmitTeamSheet(formation, dict(zip(SLOT_KEYS, (*named, last.id), strict=True)))
            for action, last in fitting.items()
        }

    def _orders(self, view: ElevenASideView, side: Side) -> Options:
        """The orders on offer. One order waits at a time, so that no policy can give orders for ever."""
        team, orders = view.teams[side], Options()
        if view.orders[side]:
            return orders
        if team.substitutions < view.substitutes_allowed and _replaceable(team):
            orders[_SUBSTITUTE] = None
        for action, formation in self._formations.items():
            if formation != team.formation:
                orders[action] = commands.ChangeFormation(formation)
        return orders

    def _substitution(self, view: ElevenASideView, side: Side, picks: Picks) -> Options:
        team = view.teams[side]
        going = {self._action_of[card.id]: (slot, card) for slot, card in _replaceable(team)}
        if picks == (_SUBSTITUTE,):
            return dict.fromkeys(going)
        slot, off = going[picks[1]]
        return {
            self._action_of[on.id]: commands.Substitute(off.id, on.id) for on in team.bench if _fits(on, slot)
        }

    def features(self, view: ElevenASideView, side: Side) -> Features:
        yield "half", view.clock.half
        yield "minute", view.clock.minute
        yield "orders_waiting", len(view.orders[side] or ())
        if ball := view.ball:
            yield f"{OWN if ball.side is side else RIVAL}/ball", 1
            yield f"zone/{ball.zone}", 1
            yield f"lane/{ball.lane}", 1
            if (slot := view.teams[ball.side].slot_of(ball.player)) is not None:
                carrier = view.teams[ball.side].lineup[slot]
                yield from ((f"carrier/{name}", getattr(carrier, name)) for name in _CARRIER)
        yield from _team(view, side, OWN)
        yield from _team(view, side.opponent, RIVAL)
        team = view.teams[side]
        for slot, card in enumerate(team.lineup):
            if card:
                player = self._action_of[card.id]
                yield f"{player}/slot", slot + 1
                yield f"{player}/booked", card.id in view.conduct.booked
                yield f"{player}/tiredness", team.tiredness.get(card.id, 0)
                yield from _card(player, card)
        for card in team.bench:
            yield f"{self._action_of[card.id]}/bench", 1
            yield from _card(self._action_of[card.id], card)


def _fits(card: Footballer, slot: int) -> bool:
    return (card.position is Role.KEEPER) == (slot == IN_GOAL)


def _replaceable(team: Team) -> list[tuple[int, Footballer]]:
    in_goal = {on.position is Role.KEEPER for on in team.bench}
    return [(slot, card) for slot, card in enumerate(team.lineup) if card and (slot == IN_GOAL) in in_goal]


@lru_cache(maxsize=1024)
def _card(player: str, card: Footballer) -> tuple[tuple[str, float], ...]:
    return (f"{player}/{card.position}", 1), *((f"{player}/{name}", getattr(card, name)) for name in _CARD)


def _team(view: ElevenASideView, side: Side, whose: str) -> Features:
    team = view.teams[side]
    yield f"{whose}/goals", view.score[side]
    yield f"{whose}/players", len(SLOT_KEYS) - team.lineup.count(None)
    yield f"{whose}/substitutions", team.substitutions
    yield f"{whose}/tiredness", sum(team.tiredness.values()) / len(SLOT_KEYS)
    yield f"{whose}/formation/{team.formation}", 1
    yield from ((f"{whose}/{name}", getattr(team.ratings, name)) for name in _RATINGS)
    yield from ((f"{whose}/defence/{zone}", number) for zone, number in enumerate(team.ratings.defence))
