"""The flags of commands that talk to a server."""

import click
import httpx

from touchline.api.cli.options.match import printable_text
from touchline.api.python.transport import checked_url
from touchline.domain.refusals import Malformed

host_key_option = click.option(
    "--host-key",
    metavar="KEY",
    envvar="TOUCHLINE_HOST_KEY",
    show_envvar=True,
    callback=printable_text,
    help="If the server asks for one.",
)


def server_url(ctx: click.Context, param: click.Parameter, text: str | None) -> httpx.URL | None:
    try:
        return None if text is None else checked_url(text)
    except Malformed:
        raise click.BadParameter("give a URL such as http://127.0.0.1:8000.") from None
