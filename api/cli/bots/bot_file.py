"""A user's bot, as `FILE.py:FUNCTION`. Only `simulate` and `bot` load one: a server never does."""

import reprlib
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from msgspec import to_builtins
from msgspec.structs import replace

from touchline.api.cli.bots.neighbours import NEIGHBOURS
from touchline.api.cli.errors import UnusableInput
from touchline.api.python.actions import as_command
from touchline.api.python.game import Turn
from touchline.domain.match.model.commands import Command
from touchline.domain.refusals import Refusal


class BotFailed(Exception):
    """A bot raised an error, or gave an answer that was not allowed."""


def is_bot(manager: str) -> bool:
    """Whether this names a bot's file, and not a built-in AI. No AI's id has a colon."""
    return ":" in manager or manager.endswith(".py")


class Bot:
    def __init__(self, name: str, choose: Callable[[Turn], object], folder: Path) -> None:
        self.name, self._choose, self._folder = name, choose, folder

    @staticmethod
    @cache
    def named(name: str) -> "Bot":
        file, _, function = name.rpartition(":")
        if not (file and function.isidentifier()):
            raise UnusableInput(f"Give the bot {name!r} as FILE.py:FUNCTION, such as bot.py:choose.")
        if not Path(file).is_file():
            raise UnusableInput(f"Cannot load the bot {name}: there is no file {file}.")
        choose = getattr(_module(path := Path(file).resolve()), function, None)
        if not callable(choose):
            raise UnusableInput(f"Cannot load the bot {name}: {file} has no function `{function}`.")
        return Bot(name, choose, path.parent)

    def play(self, turn: Turn, send: Callable[[Command], object]) -> None:
        """Asks the bot, and sends its answer. A Refusal from `send` is taken for the bot's fault."""
        command = self.answer(turn)
        try:
            send(command)
        except Refusal as refusal:
            raise self.illegal(turn, refusal, command) from None

    def answer(self, turn: Turn) -> Command:
        """Raises BotFailed."""
        NEIGHBOURS.switch_to(self._folder)
        try:
            answer = self._choose(turn)
        except (Exception, SystemExit) as error:
            raise BotFailed(f"{self.name} raised at {moment_of(turn)}:\n{_traceback(error)}") from None
        try:
            command = as_command(answer)
        except Refusal as refusal:
            raise self.illegal(turn, refusal) from None
        return replace(command, decision=command.decision or turn.decision)

    def illegal(self, turn: Turn, refusal: Refusal, command: Command | None = None) -> BotFailed:
        said = f" {_shown(command)}" if command else ""
        return BotFailed(f"{self.name} answered{said} illegally at {moment_of(turn)}: {refusal}")


def moment_of(turn: Turn) -> str:
    return f"decision {turn.decision} (`{turn.kind}`) of the {turn.side} side"


@cache
def _module(file: Path) -> ModuleType:
    """Imports a bot's file. As under `python FILE` it can import its neighbours, but is not `__main__`."""
    name = f"touchline_bot_{file.stem}"
    while name in sys.modules:
        name += "_"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    NEIGHBOURS.switch_to(file.parent)
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise UnusableInput(f"Cannot load the bot in {file}:\n{_traceback(error)}") from None
    return module


def _traceback(error: BaseException) -> str:
    """The error's traceback, from the user's first frame on."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def _shown(command: Command) -> str:
    brief = reprlib.Repr()
    brief.maxdict = brief.maxlist = brief.maxtuple = 12
    return brief.repr(to_builtins(replace(command, decision=None)))
