"""`touchline pack`: write a pack out to edit, then check it and upload it."""

from contextlib import closing
from pathlib import Path

import click
import httpx

from touchline.api.cli.errors import NEGATIVE_VERDICT, UnusableInput
from touchline.api.cli.options.encoding import encoding_option
from touchline.api.cli.options.pack import look_up, playable_pack
from touchline.api.cli.options.server import host_key_option, server_url
from touchline.api.cli.play.remote import Remote
from touchline.api.cli.terminal import note, printable
from touchline.api.files.pack_writer import Unwritable, write_pack
from touchline.domain.games import CURRENT
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.text import counted
from touchline.domain.match.rules.size import EXPORT_LIMIT
from touchline.domain.simulation.headless import ai_seat, play_out

_LONG_MATCH = 30_000
"""Events in a trial: half of what fits, since other seeds and managers make longer matches."""


@click.group()
def pack() -> None:
    """Make decks, teams and charts of your own."""


@pack.command()
@click.argument("source", metavar="PACK")
@click.argument("folder", type=click.Path(path_type=Path))
@encoding_option
def export(source: str, folder: Path, encoding: str | None) -> None:
    """Write a pack as a folder of CSV and TOML files.

    PACK is a built-in pack, a game for its default pack, or a pack's folder or JSON file.
    FOLDER must be new or empty.
    """
    found = playable_pack(source, _built_in(), encoding=encoding)
    try:
        write_pack(found.content, folder)
    except Unwritable as error:
        raise UnusableInput(str(error)) from None
    click.echo(printable(f"Wrote {_described(found)} to {folder}."))


@pack.command()
@click.argument("path")
@click.option("--upload", metavar="URL", callback=server_url, help="Store it on this server, if it is sound.")
@host_key_option
@encoding_option
def check(path: str, upload: httpx.URL | None, host_key: str | None, encoding: str | None) -> None:
    """List all that is wrong with a pack's folder or JSON file, or else print its id.

    The exit code is 1 if it cannot be played.
    """
    report = look_up(path, {} if Path(path).is_dir() else _built_in(), encoding=encoding)
    if report.pack is None:
        verdict = f"{path} cannot be played: {counted(len(report.problems), 'problem')}."
        click.echo(printable("\n".join([*report.problems, verdict])))
        raise SystemExit(NEGATIVE_VERDICT)
    click.echo(printable(f"{_described(report.pack)} can be played. Its id is {report.pack.id}"))
    _warn_if_too_long(report.pack)
    if upload:
        with closing(Remote(upload, lambda trouble: note(f"{trouble}. Trying again."))) as remote:
            stored = remote.store_pack(report.pack.content, host_key)
        click.echo(printable(f'Uploaded. Create a match with "pack": "{stored.id}"'))


def _warn_if_too_long(pack: Pack) -> None:
    rules = CURRENT[pack.ruleset]
    trial = play_out(rules, pack, Pair(ai_seat(rules.stand_in), ai_seat(rules.stand_in)), "trial")
    if len(trial.events) > _LONG_MATCH:
        limit = f"A server refuses to play a match past {EXPORT_LIMIT // 2**20} MB, some 60,000 events"
        note(f"A trial match took {len(trial.events):,} events. {limit}. Give the charts more seconds.")


def _built_in() -> dict[str, Pack]:
    named = {name: pack for rules in CURRENT.values() for name, pack in rules.packs().items()}
    return named | {rules.id: next(iter(rules.packs().values())) for rules in CURRENT.values()}


def _described(pack: Pack) -> str:
    return f'"{pack.content.name}" ({pack.ruleset})'
