"""The `--encoding` flag of the commands that read users' tables."""

import click


def _text_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not an encoding, such as cp1250 or shift_jis.") from None
    return name


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_text_encoding, help="If not Unicode or Windows-1252: cp1250, say."
)
