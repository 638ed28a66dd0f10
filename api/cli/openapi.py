"""`touchline openapi`."""

import click

from touchline.api.http.catalogue import OPERATIONS
from touchline.api.http.openapi.document import as_text, build_document


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI document."""
    click.echo(as_text(build_document(OPERATIONS)), nl=False)
