"""What the client must know of a game: how to show it, and the words that it adds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from touchline.api.cli.play.picking import pick
from touchline.api.cli.play.screen import BadInput, Screen
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.football.shoot_out import NameKickers, ShootOut
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.match.interface.ruleset import GameView
from touchline.domain.match.model.commands import Command, Hint
from touchline.domain.match.model.packs import PackContent
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.reporting.view import Decision, MatchView

P = TypeVar("P", bound=PackContent)
V = TypeVar("V", bound=GameView)

_FEW_OUTCOMES = 4


class TypedCommand(NamedTuple):
    """Something that can be typed. `act` takes the words after it, and gives the command to send, if any."""

    usage: str
    help: str
    act: Callable[[Sequence[str]], Command | None]


class Board(ABC, Generic[P, V]):
    """One view of a match, from the player's side."""

    def __init__(self, screen: Screen, pack: P, match: MatchView[V, Any], side: Side) -> None:
        self.screen, self.pack, self.match, self.side = screen, pack, match, side
        self.state = match.state

    @abstractmethod
    def moment(self) -> str: ...

    @abstractmethod
    def ask(self, decision: Decision[Any]) -> None:
        """Shows what the decision is about, and its actions numbered from 1."""

    @abstractmethod
    def words(self) -> list[TypedCommand]: ...

    @abstractmethod
    def shoot_out(self) -> ShootOut | None: ...

    @abstractmethod
    def player_names(self) -> Mapping[str, str]:
        """The names of the player's own side, by id."""

    def names(self) -> Pair[str]:
        return each_side(lambda side: self.match.seats[side].name or side.title())

    def scoreline(self) -> str:
        names, score, kicks = self.names(), self.match.score, self.shoot_out()
        penalties = f", penalties {kicks.score.home}–{kicks.score.away}" if kicks else ""
        return f"{names.home} {score.home}–{score.away} {names.away}{penalties}"

    def ask_kicking_order(self, shoot_out: ShootOut, decision: Decision[Any]) -> None:
        names, kickers = self.player_names(), shoot_out.kickers[self.side]
        rows = [(names[kicker.player], _percent(kicker.chance / CERTAIN)) for kicker in kickers]
        turn = "first" if shoot_out.first is self.side else "second"
        self.screen.table(f"You kick {turn}, with {shoot_out.takers} players", ("Player", ">Scores"), rows)
        self.menu("In which order, in secret?", decision)
        self.screen.say(f"Or name the first few, as in: kickers {kickers[-1].player}", "dim")

    def kickers(self, words: Sequence[str]) -> Command:
        """A kicking order: those who are named, and then the surest of the rest."""
        shoot_out, decision = self.shoot_out(), self.match.decision
        if not (shoot_out and decision and decision.kind == KICKING_ORDER):
            raise BadInput("It is not the moment for a kicking order.")
        names = {kicker.player: self.player_names()[kicker.player] for kicker in shoot_out.kickers[self.side]}
        named = [pick(word, names, "one of your kickers") for word in words]
        return NameKickers(tuple(dict.fromkeys([*named, *names]))[: shoot_out.takers])

    def menu(self, question: str, decision: Decision[Any]) -> None:
        hints = [action.hint or Hint(action.type_name()) for action in decision.actions]
        odds = [_outcomes(hint) for hint in hints]
        # What several actions have in common is no help in choosing between them, so it is said once.
        alike = [outcomes for outcomes in odds if len(outcomes) > _FEW_OUTCOMES]
        shared = [o for o in alike[0] if all(o in others for others in alike)] if len(alike) > 1 else []
        rows = [
            (number, _label(hint), ", ".join(o for o in outcomes if outcomes not in alike or o not in shared))
            for number, (hint, outcomes) in enumerate(zip(hints, odds, strict=True), 1)
        ]
        self.screen.table(question, (">", "", ""), rows)
        if shared:
            numbers = ", ".join(str(number) for number, outcomes in enumerate(odds, 1) if outcomes in alike)
            self.screen.say(f"Also in {numbers}: {', '.join(shared)}", "dim")
        for number, hint in enumerate(hints, 1):
            if hint.note and hint.risk is None:
                self.screen.say(f"{number}: {hint.note}", "dim")

    def suggestion(self, kind: str, words: Sequence[str]) -> tuple[Any, Sequence[str]]:
        """The offered line-up whose number comes first, or else the first one; and the other words."""
        decision = self.match.decision
        if decision is None or decision.kind != kind:
            raise BadInput("It is not the moment for a line-up.")
        if words and words[0].isdecimal():
            return numbered(decision, words[0]), words[1:]
        return decision.actions[0], words


def numbered(decision: Decision[Any], number: str) -> Any:
    actions = {str(index): action for index, action in enumerate(decision.actions, 1)}
    if number not in actions:
        raise BadInput(f"Choose a number from 1 to {len(actions)}.")
    return actions[number]


def _label(hint: Hint) -> str:
    return hint.label if hint.risk is None else f"{hint.label} ({_percent(hint.risk)} lost in all)"


def _outcomes(hint: Hint) -> list[str]:
    """What an action may lead to, the likeliest first."""
    chances = sorted((hint.odds or {}).items(), key=lambda outcome: -outcome[1])
    return [f"{_percent(chance)} {name.replace('_', ' ')}" for name, chance in chances if chance]


def _percent(chance: float) -> str:
    if 0.99 < chance < 1:
        return ">99%"
    return "<1%" if chance < 0.01 else f"{chance:.0%}"
