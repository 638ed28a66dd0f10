"""`touchline` inside the test's process."""

from click.testing import CliRunner

from tests.support.postgres import PASSWORD
from touchline.api.cli.main import main


def touchline(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def refused(*arguments):
    """What it says of input that it cannot use."""
    result = touchline(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert PASSWORD not in result.stderr
    return result.stderr
