"""Where `touchline export` reads: a store, or a server. Neither holds more than one match at a time."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any

from msgspec import to_builtins

from touchline.api.cli.audit.export_output import Output
from touchline.api.python.client import Client, download
from touchline.api.python.transport import Refused
from touchline.domain.competition.audit.export import CompetitionExport
from touchline.domain.refusals import Refusal
from touchline.service.application import Touchline
from touchline.service.audit.finished_matches import FinishedMatches
from touchline.service.audit.queries import AuditQueries
from touchline.service.competitions.streams import COMPETITION
from touchline.service.identity.caller import Caller
from touchline.service.listings.queries import MatchFilter
from touchline.service.matches.streams import MATCH

_UNKNOWN = "There is no competition and no match with that id."


async def from_store(service: Touchline, ids: Sequence[str], wanted: MatchFilter, output: Output) -> None:
    repository, finished = service.repository, FinishedMatches(service, wanted)

    def forget() -> None:
        repository.caches[MATCH.name].sweep(lambda _: 0)

    async def match(id: str) -> None:
        """A table has no signature, and so needs no key."""
        if not (record := await repository.get(MATCH, id)):
            raise Refusal("not_found", _UNKNOWN)
        export = await service[AuditQueries].unmasked_export(id, signed=not output.tabulate)
        output.match(id, export, imported=record.imported)
        forget()

    async def named(id: str) -> None:
        if not (competition := await repository.get(COMPETITION, id)):
            await match(id)
        elif output.tabulate:
            for played in competition.finished_matches:
                await match(played)
        else:
            with output.file(id) as file:
                async for part in await service[AuditQueries].export_competition(id, Caller(host=True)):
                    file.write(part)
                    forget()

    async with service.running():
        for id in ids:
            with output.trying(id):
                await named(id)
        if not ids:
            async for id in finished.ids():
                with output.trying(id):
                    await match(id)


def from_server(
    client: Client, ids: Sequence[str], wanted: MatchFilter, output: Output, *, own: bool
) -> None:
    """Exports a server's matches: with `own`, also the unlisted ones of the client's account."""

    def match(id: str, *, imported: bool) -> None:
        output.match(id, client.request("GET", f"/v1/matches/{id}/export", into=bytes), imported=imported)

    def named(id: str) -> None:
        path = f"/v1/competitions/{id}"
        if view := _found(client, f"/v1/matches/{id}"):
            match(id, imported=view.get("imported", False))
        elif not _found(client, path):
            raise Refusal("not_found", _UNKNOWN)
        elif output.tabulate:
            with TemporaryFile() as file:  # its organiser may have it, but not each match's own
                download(client, f"{path}/export", file)
                file.seek(0)
                for export in CompetitionExport(file).matches():
                    output.tabulate(export, imported=False)
        else:
            with output.file(id) as file:
                download(client, f"{path}/export", file)

    with client:
        for id in ids:
            with output.trying(id):
                named(id)
        for summary in () if ids else _listed(client, wanted, own=own):
            with output.trying(summary["id"]):
                match(summary["id"], imported=summary.get("imported", False))


def _found(client: Client, path: str) -> Any:
    try:
        return client.request("GET", path)
    except Refused as refusal:
        if refusal.status == 404:
            return None
        raise


def _listed(client: Client, wanted: MatchFilter, *, own: bool) -> Iterator[Any]:
    query = to_builtins(wanted) | {"status": "finished", "limit": 200}
    yield from _matches(client, query)
    if own and not wanted.manager:
        mine = _matches(client, query | {"manager": "me"})
        yield from (match for match in mine if match["visibility"] == "unlisted")


def _matches(client: Client, query: dict[str, Any]) -> Iterator[Any]:
    while True:
        page = client.request("GET", "/v1/matches", **query)
        yield from page["items"]
        if not page["next"]:
            return
        query = query | {"cursor": page["next"]}
