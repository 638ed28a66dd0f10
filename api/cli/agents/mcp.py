"""`touchline mcp`."""

import logging
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.python.client import Client


@click.command()
@click.option("--server", metavar="URL", callback=server_url, help="Play there, and not in this process.")
@click.option(
    "--token", envvar="TOUCHLINE_TOKEN", show_envvar=True, help="The account to play as, with --server."
)
@host_key_option
def mcp(server: httpx.URL | None, token: str | None, host_key: str | None) -> None:
    """Let a language model play, over the Model Context Protocol on standard input and output.

    With no --server, it plays against the built-in AIs, and its matches last until it exits.
    """
    try:
        from touchline.api.cli.agents.tools import mcp_server
    except ImportError as error:
        raise UnusableInput(
            f"This needs Touchline's extra `mcp` ({error}): pip install 'touchline[mcp]'."
        ) from None
    if server and not token:
        raise click.UsageError("With --server, give an account's token in TOUCHLINE_TOKEN.")
    with ExitStack() as stack:
        if not server:
            from touchline.api.cli.play.own_server import own_server

            folder = stack.enter_context(TemporaryDirectory(prefix="touchline-mcp-"))
            server = stack.enter_context(own_server(Path(folder, "touchline.db")))
            with Client(str(server)) as newcomer:
                token = newcomer.request("POST", "/v1/managers", {"name": "Agent"})["token"]
        tools = mcp_server(stack.enter_context(Client(str(server), token, host_key=host_key)))
        logging.getLogger().setLevel(logging.WARNING)
        tools.run()
