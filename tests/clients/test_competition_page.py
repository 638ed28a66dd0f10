import re
import sys
from pathlib import Path

from tests.clients.guide import run

PAGE = (Path(__file__).parents[2] / "docs" / "competitions.md").read_text(encoding="utf-8")


def test_the_manuals_example_plays_a_league_to_its_table(sqlite_server):
    example = re.search(r"```python\n(.*?)```", PAGE, re.S)[1].replace(
        "http://127.0.0.1:8000", sqlite_server.url
    )
    rows = run([sys.executable, "-c", example], sqlite_server.url).splitlines()
    assert [re.fullmatch(r"(\d) .+ \d [WDL]{3}", row)[1] for row in rows] == list("1234")
