"""Release 2 kept the answer to a quoted Idempotency-Key under both spellings. One of them is enough."""

import pytest

from tests.releases.installed import CURRENT, executable
from tests.releases.moves import ADA
from tests.releases.processes import serving
from tests.releases.transcript import Transcript

pytestmark = pytest.mark.releases

KEYS = ("k" * 22, f'"{"q" * 22}"', f'"{"s" * 20}"', f'"{"l" * 128}"')


def test_a_key_that_release_2_stored_gives_its_first_answer(tmp_path):
    def answers(touchline):
        with serving(touchline, tmp_path / "touchline.db") as port:
            return [Transcript(port).post("/v1/managers", ADA, None, key)["token"] for key in KEYS]

    assert answers(executable(2)) == answers(CURRENT)
