"""`touchline play`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

import click
import httpx

from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.match_flags import game_options, printable_text
from touchline.api.cli.play.bookmark import Bookmark, state_folder
from touchline.api.cli.play.dugout import BOARDS, Dugout, Leaving
from touchline.api.cli.play.own_server import own_server
from touchline.api.cli.play.remote import Place, Refused, Remote, server_url
from touchline.api.cli.play.screen import Screen
from touchline.api.http.controllers.rulesets import RuleSetInfo
from touchline.domain.match.terms import Options
from touchline.service.matches.answers import View

_GONE = (401, 403, 404)
_LONGEST_PAUSE = 5000


def _text(flag: str, metavar: str, **details: Any) -> Callable[[Any], Any]:
    return click.option(flag, metavar=metavar, callback=printable_text, **details)


@click.command(epilog=f"RULESET is one of: {', '.join(BOARDS)}.")
@click.argument("ruleset", type=click.Choice(list(BOARDS)), default=next(iter(BOARDS)), metavar="[RULESET]")
@_text("--against", "AI", help="The AI manager to play. By default, the rule set's stand-in.")
@click.option("--server", metavar="URL", callback=server_url, help="Play there, not on a server of its own.")
@_text("--host-key", "KEY", envvar="TOUCHLINE_HOST_KEY", show_envvar=True, help="If the server asks for one.")
@click.option("--new", is_flag=True, help="Start a new match, even if there is one to resume.")
@_text("--name", "NAME", default="Player", help="Your name, as a manager.")
@_text("--team", "TEAM", help="Your team, in eleven-a-side.")
@_text("--their-team", "TEAM", help="The AI's team, in eleven-a-side.")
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
    ruleset: str, server: httpx.URL | None, host_key: str | None, new: bool, pause: int, **wishes: Any
) -> None:
    """Play a match in the terminal, against an AI.

    Quit whenever you like: the same command takes the match up again.
    """
    screen = Screen(pause / 1000)
    bookmark = Bookmark(state_folder(), ruleset, str(server) if server else None)
    with _connected(server, ruleset, screen) as remote:
        rules = remote.ruleset(ruleset)
        place = None if new else bookmark.read()
        if place:
            dugout = Dugout(remote, screen, rules, place, _resumed(remote, place))
            screen.say("Your unfinished match, where you left it.", "bold")
            screen.say("It keeps its opponent, teams and options. For others, add --new.\n")
            dugout.recap()
        else:
            created = remote.create(_terms(rules, **wishes), host_key)
            if created.tokens.home is None:
                raise UnusableInput("The server made the match, but gave no token for your seat.")
            place = Place(created.match.id, created.tokens.home)
            bookmark.write(place)
            dugout = Dugout(remote, screen, rules, place, created.match)
            screen.say(f"{rules.name}. Type a number to choose, `help` for more, `quit` to stop.\n", "bold")
        try:
            dugout.play()
        except (Leaving, EOFError, KeyboardInterrupt):
            screen.say("\nThe match is saved. The same command, without --new, takes it up again.")
        else:
            bookmark.forget(place)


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


def _resumed(remote: Remote, place: Place) -> View:
    try:
        return remote.view(place)
    except Refused as refusal:
        if refusal.status in _GONE:
            detail = f"The server no longer knows your seat in match {place.match}. --new starts another."
            raise UnusableInput(detail) from None
        raise


def _terms(
    rules: RuleSetInfo,
    *,
    name: str,
    against: str | None,
    team: str | None,
    their_team: str | None,
    pack: str | None,
    options: Options,
    seed: str | None,
) -> dict[str, Any]:
    seats = {
        "home": {"name": name, "team": team},
        "away": {"ai": against or rules.stand_in, "team": their_team},
    }
    return {"ruleset": rules.id, "seats": seats, "pack": pack, "options": options, "seed": seed}
