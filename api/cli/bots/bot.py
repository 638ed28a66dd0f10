"""`touchline bot`: one function plays all of an account's matches on a server."""

import math
import signal
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

import click
import httpx

from touchline.api.cli.bots.bot_file import Bot
from touchline.api.cli.bots.bot_matches import Matches
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.cli.terminal import note, printable
from touchline.api.python.client import Client
from touchline.api.python.transport import Refused
from touchline.domain.games import CURRENT
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import LONGEST_CLOCK
from touchline.domain.refusals import Refusal

_WAIT = 30


@click.command(epilog=f"RULESET is one of: {', '.join(CURRENT)}.")
@click.argument("function", metavar="FILE.py:FUNCTION")
@click.option("--server", metavar="URL", required=True, callback=server_url, help="Where to play.")
@click.option(
    "--token",
    metavar="TOKEN",
    required=True,
    envvar="TOUCHLINE_TOKEN",
    show_envvar=True,
    help="The bot's account's.",
)
@host_key_option
@click.option(
    "--accept",
    metavar="RULESET|none",
    type=click.Choice([*CURRENT, "none"]),
    multiple=True,
    help="Accept challenges at this game, and decline others. By default it accepts all. May be repeated.",
)
@click.option(
    "--seek",
    metavar="RULESET",
    type=click.Choice(list(CURRENT)),
    multiple=True,
    help="Look for an opponent whenever it has no match of this game. May be repeated.",
)
@click.option(
    "--clock",
    metavar="SECONDS",
    type=click.IntRange(1, LONGEST_CLOCK),
    help="Seek matches with this time for each decision.",
)
@click.option("--matches", type=click.IntRange(1), help="Stop once this many have ended.")
def bot(
    function: str,
    server: httpx.URL,
    token: str,
    host_key: str | None,
    accept: tuple[str, ...],
    seek: tuple[str, ...],
    clock: int | None,
    matches: int | None,
) -> None:
    """Play an account's matches with a function, until Ctrl-C.

    It keeps nothing, so it can be restarted, and it waits for a server that is down. If the function raises
    or answers illegally, that is reported and the first action is played.
    """
    if clock and not seek:
        raise click.UsageError("--clock goes with --seek.")
    loaded = Bot.named(function)

    def connect(patience: float = math.inf) -> Client:
        return Client(str(server), token, host_key=host_key, patience=patience, on_retry=_say_trouble)

    with connect() as client, suppress(KeyboardInterrupt):
        account = client.request("GET", "/v1/managers/me")
        click.echo(printable(f"{function} plays as @{account['handle']} on {client.url}"))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        playing, stopping = Matches(client, loaded, seek, clock), Event()
        answering = (connect(), account["id"], accept or tuple(CURRENT), playing.joined.append, stopping)
        Thread(target=_answer_challenges, args=answering, daemon=True).start()
        try:
            playing.play(matches or math.inf)
        finally:
            stopping.set()
            # Whoever took a seat that it had left open would wait for nobody.
            with connect(patience=0) as leaving:
                for match in playing.sought:
                    with suppress(Refusal, ConnectionError):
                        leaving.request("POST", f"/v1/matches/{match}/cancellation")


def _say_trouble(trouble: str) -> None:
    note(f"No answer from the server ({trouble}). Trying again.")


def _answer_challenges(
    client: Client, account: str, accepted: tuple[str, ...], joined: Callable[[str], None], stopping: Event
) -> None:
    """Accepts or declines challenges. It has a thread, so that nobody waits while the bot thinks."""
    with client:
        while not stopping.is_set():
            try:
                for match in client.request("GET", "/v1/managers/me/challenges", wait=_WAIT)["items"]:
                    if not stopping.is_set() and _accepts(client, match, account, accepted):
                        joined(match["id"])
            except Refusal as refusal:
                note(f"Cannot read the challenges: {refusal}")
                stopping.wait(_WAIT)
            stopping.wait(1)  # one that can be neither taken nor declined comes back at once


def _accepts(client: Client, match: dict[str, Any], account: str, accepted: tuple[str, ...]) -> bool:
    """Takes the seat, or declines it."""
    id, seats = match["id"], match["seats"]
    try:
        if match["ruleset"] not in accepted:
            client.request("POST", f"/v1/matches/{id}/cancellation")
            click.echo(printable(f"{id} {match['ruleset']}: declined"))
            return False
        for side in SIDES:
            if seats[side]["kind"] == "invite" and seats[side]["manager"] == account:
                client.join(id, side)
    except Refused as refusal:
        note(f"Cannot answer the challenge {id}: {refusal}")
        return False
    return True
