"""What `--server URL` stands for."""

import click
import httpx

from touchline.api.python.transport import checked_url
from touchline.domain.match.refusals import Malformed


def server_url(ctx: click.Context, param: click.Parameter, text: str | None) -> httpx.URL | None:
    try:
        return None if text is None else checked_url(text)
    except Malformed:
        raise click.BadParameter("give a URL such as http://127.0.0.1:8000.") from None
