"""`touchline play`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

import click
import httpx
from click.core import ParameterSource

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.options.match import game_options, printable_text
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.cli.play.bookmark import state_folder
from touchline.api.cli.play.joining import JoinRequest, wanted_match
from touchline.api.cli.play.match_loop import BOARDS
from touchline.api.cli.play.own_server import own_server
from touchline.api.cli.play.remote import Remote
from touchline.api.cli.play.screen import Screen
from touchline.api.cli.play.session import GUEST, Session, person_seat
from touchline.api.python.transport import Refused
from touchline.domain.match.model.sides import SIDES, Side

_LONGEST_PAUSE = 5000


def _text(flag: str, metavar: str, **details: Any) -> Callable[[Any], Any]:
    return click.option(flag, metavar=metavar, callback=printable_text, **details)


@click.command(epilog=f"RULESET is one of: {', '.join(BOARDS)}.")
@click.argument("ruleset", type=click.Choice(list(BOARDS)), default=next(iter(BOARDS)), metavar="[RULESET]")
@_text(
    "--against",
    "AI|@HANDLE|friend|anyone",
    help="An AI manager (by default the game's stand-in), an account, a friend by code, or anyone.",
)
@click.option(
    "--match", metavar="ID|LINK", callback=wanted_match, help="Join or resume that match, on its own terms."
)
@_text("--invite", "CODE", help="The code of an invited seat in that match.")
@click.option(
    "--side", type=click.Choice([*map(str, SIDES)]), help="Which seat of that match, if two would do."
)
@click.option("--server", metavar="URL", callback=server_url, help="Play there, not on a server of its own.")
@_text("--token", "TOKEN", envvar="TOUCHLINE_TOKEN", show_envvar=True, help="Your account's, on that server.")
@host_key_option
@click.option("--new", is_flag=True, help="Start a new match, even if there is one to resume.")
@_text("--name", "NAME", help=f"Your name, as a manager. By default your account's, or {GUEST}.")
@_text("--team", "TEAM", help="Your team, in eleven-a-side.")
@_text(
    "--their-team", "TEAM", help="Your opponent's team, in eleven-a-side. Rated only if yours is the same."
)
@_text("--pack", "NAME|ID", help="A built-in pack, or one that the server has been given.")
@game_options
@_text("--seed", "TEXT", help="The same seed and choices give the same match.")
@click.option(
    "--pause",
    type=click.IntRange(0, _LONGEST_PAUSE),
    default=350,
    metavar="MS",
    help="Milliseconds between lines of commentary.",
)
def play(
    ruleset: str,
    match: JoinRequest | None,
    invite: str | None,
    side: str | None,
    server: httpx.URL | None,
    token: str | None,
    host_key: str | None,
    new: bool,
    pause: int,
    **wishes: Any,
) -> None:
    """Play a match in the terminal, against an AI or a person.

    Quit whenever you like. The same command takes up a match against an AI again, and --match any other.
    """
    if (invite or side) and not match:
        raise UnusableInput("--invite and --side go with --match. To invite somebody, add --against friend.")
    if not server:
        token_typed = click.get_current_context().get_parameter_source("token") is ParameterSource.COMMANDLINE
        if match or token_typed or person_seat(wishes["against"]):
            raise UnusableInput("Accounts and other people are on a shared server. Give it as --server URL.")
        token = None  # the environment's is for another server than the one that is about to start
    screen = Screen(pause / 1000)
    with _connected(server, ruleset, screen) as remote:
        session = Session(remote, screen, str(server) if server else None, token and token.strip())
        if match:
            wanted = JoinRequest(match.match, Side(side) if side else match.side, invite or match.invite)
            session.enter(wanted, wishes["name"], wishes["team"])
        else:
            session.start(remote.ruleset(ruleset), wishes, host_key, new=new)


@contextmanager
def _connected(server: httpx.URL | None, ruleset: str, screen: Screen) -> Iterator[Remote]:
    def on_trouble(trouble: str) -> None:
        screen.warn(f"No answer from the server ({trouble}). Trying again…")

    # A store has one server at a time. With one for each game, both games can be played at once.
    serving = nullcontext(server) if server else own_server(state_folder() / f"{ruleset}.db")
    with serving as url, closing(Remote(url, on_trouble)) as remote:
        try:
            yield remote
        except Refused as refusal:
            if refusal.code == "host_key_needed":
                raise UnusableInput("This server needs its host key. Give it as --host-key.") from None
            raise
