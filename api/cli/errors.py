"""Exit codes: 0 for success, 1 for a negative verdict, 2 for unusable input."""

from typing import IO, Any

import click

from touchline.api.cli.terminal import printable

NEGATIVE_VERDICT = 1


class UnusableInput(click.ClickException):
    """One clear message, and no traceback."""

    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(f"Error: {printable(self.message)}", err=True)
