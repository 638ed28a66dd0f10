"""`touchline openapi`."""

import click

from touchline.api.http.controllers.routes import CONTROLLERS
from touchline.api.http.openapi.document import as_text, build_document


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI document."""
    click.echo(as_text(build_document(CONTROLLERS)), nl=False)
