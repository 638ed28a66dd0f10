"""Writing to a terminal. Users' text is never read as markup or as control codes."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spells out control characters other than the newline."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def as_json(value: object) -> str:
    """Indented JSON. It escapes the controls that JSON lets through, and that a terminal might obey."""
    text = msgspec.json.format(msgspec.json.encode(value)).decode()
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances a bar. The bar goes to standard error, and only on a terminal."""
    errors = console(stderr=True)
    columns = (TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.file.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


@contextmanager
def stages() -> Iterator[Callable[[str, int, int], None]]:
    """As `progress`, for a job of several stages. It takes a label, how much is done, and the total."""
    errors = console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.file.isatty()) as bar:
        task = bar.add_task("", visible=False)

        def show(label: str, done: int, total: int) -> None:
            if done < bar.tasks[0].completed or bar.tasks[0].finished:
                bar.reset(task)
            bar.update(task, description=label, completed=done, total=total, visible=True)

        yield show


def note(text: str) -> None:
    """Something to know that does not stop the command, on standard error."""
    console(stderr=True).print(printable(f"Note: {text}"), soft_wrap=True)
