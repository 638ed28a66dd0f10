"""What the player sees and types. All text passes `printable`, since names come from other people."""

import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich import box
from rich.table import Table
from rich.text import Text

from touchline.api.cli.terminal import console, printable
from touchline.domain.match.interface.commentary import Line

_LONGEST_TELLING = 8
"""Seconds. A long stretch of commentary is hurried to fit."""

_EMPHASIS = {
    "GoalScored": "bold green",
    "CardShown": "bold yellow",
    "HalfStarted": "bold",
    "HalfEnded": "bold",
    "MatchFinished": "bold",
}


class BadInput(Exception):
    """What was typed cannot be done. The message says what would work."""


class Screen:
    def __init__(self, pause: float) -> None:
        self._console = console()
        self._at_keyboard = sys.stdin.isatty() and sys.stdout.isatty()
        self._pause = pause if self._at_keyboard else 0
        self._moment: str | None = None
        if self._at_keyboard:
            with suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` its editing keys and history)

    def say(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text), style))

    def quote(self, text: str) -> None:
        """Prints something to be copied, with no line break to spoil it."""
        self._console.print(Text(f"  {printable(text)}", "bold"), soft_wrap=True)

    def warn(self, text: str) -> None:
        self.say(text, "yellow")

    def heading(self, text: str) -> None:
        self._console.print()
        self._console.rule(Text(printable(text), "bold cyan"), align="left", style="cyan")

    def table(self, title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Prints a table. A column whose name starts with `>` is set to the right. Names may be empty."""
        names = [printable(column.removeprefix(">")) for column in columns]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, show_header=any(names))
        if not table.show_header:
            table.padding = (0, 1, 0, 0)
        for column, name in zip(columns, names, strict=True):
            table.add_column(
                Text(name), justify="right" if column.startswith(">") else "left", overflow="fold"
            )
        for row in rows:
            table.add_row(*(Text(printable(str(cell))) for cell in row))
        if title:
            self.say(f"\n{title}", "bold")
        self._console.print(table)

    def tell(self, lines: Sequence[Line], *, at_once: bool = False) -> None:
        """Commentary, a line at a time, with the moment in the margin whenever it changes or matters."""
        for line in lines:
            if not at_once:
                time.sleep(min(self._pause, _LONGEST_TELLING / len(lines)))
            text = Text.assemble((printable(line.text), _EMPHASIS.get(line.type, "")))
            if line.dice:
                text.append(f" [{printable(line.dice)}]", "dim")
            timed = line.moment != self._moment or line.type in _EMPHASIS
            margin = Text(printable(line.moment or "") if timed else "", "cyan")
            self._moment = line.moment
            row = Table.grid(padding=(0, 1))
            row.add_column(min_width=9, justify="right")
            row.add_row(margin, text)
            self._console.print(row)

    def ask(self, prompt: str) -> str:
        """Reads a line from the player. It raises EOFError when the input ends."""
        try:
            answer = input(prompt)
        except UnicodeError:
            raise BadInput("That is not text in this terminal's encoding.") from None
        answer = answer.encode(errors="replace").decode()
        if not self._at_keyboard:
            self.say(answer)
        return answer

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} [y/N] ").strip().lower() in ("y", "yes")
