"""`touchline bot`: one function plays all of an account's matches on a server."""

import math
import signal
from contextlib import suppress
from threading import Thread

import click
import httpx

from touchline.api.cli.bots.bot_file import Bot
from touchline.api.cli.bots.bot_matches import Matches
from touchline.api.cli.bots.challenges import FAST_MATCHES, Challenges
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.cli.terminal import note, printable
from touchline.api.python.client import Client
from touchline.domain.games import CURRENT
from touchline.domain.match.model.terms import LONGEST_CLOCK
from touchline.domain.refusals import Refusal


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
@click.option(
    "--concurrency",
    type=click.IntRange(1),
    help="Matches to play at once. Further challenges wait.  "
    f"[default: {FAST_MATCHES} with a clock under ten minutes, and any number of others]",
)
@click.option(
    "--think",
    metavar="SECONDS",
    type=click.FloatRange(0.05, LONGEST_CLOCK),
    default=120,
    help="The longest decision.",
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
    concurrency: int | None,
    think: float,
    matches: int | None,
) -> None:
    """Play an account's matches with a function, until Ctrl-C.

    It keeps nothing, so it can be restarted, and it waits for a server that is down. It serves the nearest
    deadline first. If the function raises, answers illegally or would miss a deadline, that is reported and
    the first action is played.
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
        playing = Matches(client, loaded, seek, clock, concurrency, think)
        challenges = Challenges(
            connect(), account["id"], accept or tuple(CURRENT), concurrency, playing.joined.append
        )
        Thread(target=challenges.answer_all, daemon=True).start()
        try:
            playing.play(matches or math.inf)
        finally:
            challenges.stopping.set()
            # Whoever took a seat that it had left open would wait for nobody.
            with connect(patience=0) as leaving:
                for match in playing.sought:
                    with suppress(Refusal, ConnectionError):
                        leaving.request("POST", f"/v1/matches/{match}/cancellation")


def _say_trouble(trouble: str) -> None:
    note(f"No answer from the server ({trouble}). Trying again.")
