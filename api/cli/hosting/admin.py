"""`touchline admin`."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import click

from touchline.api.cli.options.store import database_option, existing
from touchline.api.cli.terminal import printable
from touchline.domain.account.handles import HANDLE
from touchline.domain.match.model.text import NAME_LIMIT, check_name, check_printable
from touchline.service.admin.commands import AdminCommands
from touchline.service.application import Touchline
from touchline.service.store.follower import POLL_ALONE

T = TypeVar("T")

_REASON_LIMIT = 500


def text(given: str, limit: int) -> str:
    if len(given) > limit:
        raise ValueError(f"it may have {limit} characters, and has {len(given):,}")
    given.encode()  # raises for bytes that the terminal's encoding could not read
    return given


def name(given: str) -> str:
    check_name(text(given, NAME_LIMIT))
    return given


def reason(given: str) -> str:
    check_printable("reason", text(given, _REASON_LIMIT))
    return given


def handle(given: str) -> str:
    if not re.fullmatch(HANDLE, given):
        raise ValueError("a handle has 3 to 24 of a-z, 0-9 and -")
    return given


@click.group()
def admin() -> None:
    """Look after accounts, matches and the signing key. A server may be running.

    WHO is an account's id or handle. Each act is kept in the store, with its reason.
    """


why = click.option("--reason", type=reason, default="not given", help="Why, for `touchline admin log`.")


def act(subject: str) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: admin.command()(click.argument(subject)(why(database_option(function))))


def run(database: str, work: Callable[[AdminCommands], Awaitable[T]], *, writes: bool = True) -> T:
    service = Touchline(existing(database))

    async def working() -> T:
        async with service.running():
            return await work(service[AdminCommands])

    result = asyncio.run(working())
    if writes and not service.log.store.shared:
        time.sleep(POLL_ALONE * 1.2)  # so that a server of the file has heard before we say that it is done
    return result


@act("who")
def reset_token(who: str, reason: str, database: str) -> None:
    """Revoke all of an account's tokens, and print a new one."""
    click.echo(run(database, lambda admin: admin.reset_token(who, reason)))


@act("who")
@click.argument("name", type=name)
@click.option(
    "--handle", type=handle, help="Its new handle, or its old one to keep that.  [default: from NAME]"
)
def rename(who: str, name: str, handle: str | None, reason: str, database: str) -> None:
    """Give an account a new name, which is shown for all of its seats, past ones too."""
    handle = run(database, lambda admin: admin.rename(who, name, handle, reason))
    click.echo(printable(f"The account is now {name} (@{handle})."))


@act("who")
def ban(who: str, reason: str, database: str) -> None:
    """Refuse an account's tokens and its seats' commands, and take it off the standings."""
    run(database, lambda admin: admin.set_ban(who, reason, banned=True))
    click.echo("The account is banned.")


@act("who")
def unban(who: str, reason: str, database: str) -> None:
    """Lift a ban."""
    run(database, lambda admin: admin.set_ban(who, reason, banned=False))
    click.echo("The ban is lifted.")


@act("match")
def hide(match: str, reason: str, database: str) -> None:
    """Take a match or a competition off the public lists and the feed, and mask the names in it.

    A rematch that has copied one of those names is hidden with it.
    """
    rematches = run(database, lambda admin: admin.set_hidden(match, reason, hidden=True))
    click.echo("\n".join(["It is hidden.", *(f"So is the rematch {id}." for id in rematches)]))


@act("match")
def unhide(match: str, reason: str, database: str) -> None:
    """Show a hidden match or competition again."""
    rematches = run(database, lambda admin: admin.set_hidden(match, reason, hidden=False))
    click.echo("\n".join(["It is shown again.", *(f"So is the rematch {id}." for id in rematches)]))


@act("match")
def annul(match: str, reason: str, database: str) -> None:
    """Take back what a finished match did to the ratings."""
    run(database, lambda admin: admin.annul(match, reason))
    click.echo("The match's rating is annulled.")


@admin.command()
@why
@database_option
def rotate_key(reason: str, database: str) -> None:
    """Sign with a new key from now on. The old ones stay published until you revoke them.

    A server that has a --signing-key goes on using that: start it with another file instead.
    """
    kid = run(database, lambda admin: admin.rotate_key(reason))
    click.echo(f"The key {kid} signs from now on, on every server that has no --signing-key.")


# A `kid` may begin with a hyphen, and must not be read as flags.
@admin.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("kid")
@why
@database_option
def revoke_key(kid: str, reason: str, database: str) -> None:
    """Withdraw a stolen key. It leaves /.well-known/jwks.json, and signs nothing more.

    Files that it signed no longer pass `verify --key`. Export them again, and they get a good signature.
    """
    successor = run(database, lambda admin: admin.revoke_key(kid, reason))
    click.echo("The key is revoked." + (f" The key {successor} takes its place." if successor else ""))


@admin.command()
@database_option
def log(database: str) -> None:
    """List every act, oldest first."""
    for each in run(database, AdminCommands.acts, writes=False):
        click.echo(printable(f"{each.time:%F %T}  {each.act:<11}  {each.subject}  {each.reason}"))
