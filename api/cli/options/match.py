"""What the commands that start matches have in common: `--option`, and flags that must be plain text."""

from contextlib import suppress

import click
import msgspec

from touchline.domain.match.model.terms import Options


def printable_text(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    if text and not text.isprintable():
        raise click.BadParameter(f"{text!a} is not printable text.")
    return text


def _options(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> Options:
    options: Options = {}
    for pair in given:
        printable_text(ctx, param, pair)
        name, equals, text = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE, such as referee=false.")
        options[name] = text
        with suppress(msgspec.DecodeError):
            options[name] = msgspec.json.decode(text.lower(), type=bool | int)
    return options


game_options = click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_options,
    help="One of the game's options. May be repeated.",
)
