"""The loop: tell what happened, show the decision, and send what the player chooses."""

from collections.abc import Sequence
from typing import Any

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.play.board import Board, TypedCommand, numbered
from touchline.api.cli.play.eleven_a_side import ElevenASideBoard
from touchline.api.cli.play.five_a_side import FiveASideBoard
from touchline.api.cli.play.managers import AT_STAKE, show_managers
from touchline.api.cli.play.picking import pick_word
from touchline.api.cli.play.remote import HeldSeat, Remote
from touchline.api.cli.play.screen import BadInput, Screen
from touchline.api.http.schemas.rulesets import RuleSetInfo
from touchline.api.python.transport import Refused
from touchline.domain.match.model.commands import CONTINUE, Command, Delegate, Pause, Resign
from touchline.domain.match.model.terms import Status, has_vacancy
from touchline.domain.match.reporting.view import Decision
from touchline.service.matches.views import View

BOARDS: dict[str, type[Board[Any, Any]]] = {"five-a-side": FiveASideBoard, "eleven-a-side": ElevenASideBoard}

_RECAP = 8
_NOT_NOW, _AGAINST_THE_RULES = 409, 422


class PlayerQuit(Exception):
    """The player wants to stop for now."""


class MatchLoop:
    def __init__(
        self, remote: Remote, screen: Screen, rules: RuleSetInfo, place: HeldSeat, match: View
    ) -> None:
        if match.you is None:
            raise UnusableInput(f"The server gives you no seat in match {match.id}. --new starts another.")
        self._side = match.you
        self._remote, self._screen, self._rules, self._place = remote, screen, rules, place
        self._match, self._pack = match, remote.pack(match.pack)
        self._told = 0

    def recap(self) -> None:
        """Tells the last of what has happened, for a match that is taken up again."""
        self._screen.tell(self._remote.commentary(self._place, 0)[-_RECAP:], at_once=True)
        self._told = self._match.version

    def play(self) -> None:
        """Plays until the match is over."""
        if self._match.status is Status.WAITING and (kick_off := self._match.kick_off):
            self._screen.say(f"Kick-off is at {kick_off.astimezone():%Y-%m-%d %H:%M %Z}. Ctrl-C leaves.")
        elif self._match.status is Status.WAITING:
            self._screen.say("Waiting for your opponent. Ctrl-C leaves, or calls the match off.")
        while self._match.status is Status.WAITING:
            if self._match.decision:
                self._match = self._decide(self._match.decision)
            else:
                self._match = self._remote.view_after(self._place, self._match.version)
        if self._match.result and self._match.result.called_off:
            self._screen.heading("Called off")
            return
        if not self._match.result:
            show_managers(self._screen, self._match)
        waiting = False
        while True:
            lines = self._remote.commentary(self._place, self._told)
            self._screen.tell([line for line in lines if line.seq <= self._match.version])
            self._told = self._match.version
            if self._match.result:
                self._screen.heading(f"Result · {self._board().scoreline()}")
                show_managers(self._screen, self._match)
                self._screen.say(f"Match {self._match.id}\nReceipt {self._match.audit.receipt}", "dim")
                return
            if self._match.decision:
                self._match, waiting = self._decide(self._match.decision), False
            else:
                if not waiting:
                    self._screen.say("Waiting for your opponent… Ctrl-C stops for now.", "dim")
                self._match, waiting = self._remote.view_after(self._place, self._match.version), True

    def call_off(self) -> bool:
        """Offers to call off a match that has not started, and says whether that was done."""
        try:
            vacant = self._match.status is Status.WAITING and has_vacancy(self._match.seats)
            if vacant and self._screen.confirm("\nCall the match off?"):
                self._remote.call_off(self._place)
                self._screen.heading("Called off")
                return True
        except Refused as refusal:
            self._screen.warn(refusal.detail)
        except (EOFError, KeyboardInterrupt):
            pass
        return False

    def _board(self) -> Board[Any, Any]:
        return BOARDS[self._rules.id](self._screen, self._pack, self._match, self._side)

    def _decide(self, decision: Decision[Any]) -> View:
        """Asks until something is accepted, and gives the match after it."""
        if not decision.actions:
            raise UnusableInput(f"This Touchline cannot answer the decision `{decision.kind}`. Upgrade it.")
        self._show(decision)
        while True:
            try:
                if command := self._understand(self._screen.ask("> ").split(), decision):
                    match = self._remote.send(self._place, command)
                    self._screen.say("")
                    return match
            except BadInput as mistake:
                self._screen.warn(str(mistake))
            except Refused as refusal:
                if refusal.status not in (_NOT_NOW, _AGAINST_THE_RULES):
                    raise
                self._screen.warn(refusal.detail)
                if (match := self._remote.view(self._place)).version != self._match.version:
                    return match

    def _show(self, decision: Decision[Any]) -> None:
        board = self._board()
        self._screen.heading(f"{board.moment()} · {board.scoreline()}")
        if decision.kind == CONTINUE:
            board.menu(f"Play is paused: {(decision.cause or '').replace('_', ' ')}.", decision)
        elif shoot_out := board.shoot_out():
            board.ask_kicking_order(shoot_out, decision)
        else:
            board.ask(decision)

    def _understand(self, typed: Sequence[str], decision: Decision[Any]) -> Command | None:
        if not typed:
            raise BadInput(f"Type a number from 1 to {len(decision.actions)}, or `help`.")
        if typed[0].isdecimal():
            action: Command = numbered(decision, " ".join(typed))
            return action
        words = {word.usage.split()[0]: word for word in self._words(decision)}
        name = pick_word("help" if typed[0] == "?" else typed[0], words, "a number or a command")
        return words[name].act(typed[1:])

    def _words(self, decision: Decision[Any]) -> list[TypedCommand]:
        kinds = ", ".join(self._rules.decision_kinds)
        return [
            *self._board().words(),
            TypedCommand("kickers PLAYER…", "name who kicks first in a shoot-out", self._board().kickers),
            TypedCommand("auto [KIND…|off]", f"leave the match to an AI, or only these: {kinds}", self._auto),
            TypedCommand(
                "watch stoppages|key_moments|off", "have play wait for you at those moments", self._watch
            ),
            TypedCommand("look", "show the decision again", lambda _: self._show(decision)),
            TypedCommand("resign", "give up the match", self._resign),
            TypedCommand("quit", "stop for now; the match will wait", self._quit),
            TypedCommand("help", "show this list", lambda _: self._help(decision)),
        ]

    def _help(self, decision: Decision[Any]) -> None:
        rows = [("NUMBER", "take that action"), *((word.usage, word.help) for word in self._words(decision))]
        self._screen.table("You can type", ("", ""), rows)
        self._screen.say("The first letters of a command, or of a player's name, will do.", "dim")

    def _auto(self, typed: Sequence[str]) -> Command | None:
        if not typed:
            warning = f"{AT_STAKE}\n" if self._match.rated else ""
            return (
                Delegate() if self._screen.confirm(f"{warning}Let the AI play the whole match out?") else None
            )
        if list(typed) == ["off"]:
            return Delegate(kinds=())
        earlier = self._match.delegations[self._side]
        kinds = [pick_word(word, self._rules.decision_kinds, "a kind of decision") for word in typed]
        first_time = not (earlier and earlier.kinds)
        if self._match.rated and first_time and not self._screen.confirm(f"{AT_STAKE}\nHand them over?"):
            return None
        handed = tuple(dict.fromkeys([*(earlier.kinds if earlier else ()), *kinds]))
        return Delegate(kinds=handed, pause=earlier.pause if earlier else None)

    def _watch(self, typed: Sequence[str]) -> Command:
        when = pick_word(" ".join(typed), [*Pause, "off"], "a time to pause")
        pause, earlier = None if when == "off" else Pause(when), self._match.delegations[self._side]
        return Delegate(earlier.kinds, earlier.ai, pause) if earlier else Delegate((), pause=pause)

    def _resign(self, typed: Sequence[str]) -> Command | None:
        return Resign() if self._screen.confirm("Resign, and lose the match?") else None

    def _quit(self, typed: Sequence[str]) -> None:
        raise PlayerQuit
