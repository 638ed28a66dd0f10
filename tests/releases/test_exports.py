"""What a release's own `verify` makes of today's exports."""

import json
import subprocess

import pytest

from tests.releases.installed import executable
from tests.support.client import GALEANO, ok
from tests.support.service import create, tell

pytestmark = pytest.mark.releases


def test_it_names_the_signature_that_it_does_not_know_and_verifies_the_rest(release, tmp_path):
    async def story(_, client):
        match = ok(await create(client, GALEANO))["match"]
        return (await client.get(f"/v1/matches/{match['id']}/export")).text

    def verify(export):
        command = [executable(release), "verify", "-"]
        return subprocess.run(command, input=export, capture_output=True, text=True, timeout=60)

    export = tell(story, tmp_path / "store.db")
    refused = verify(export)
    assert (refused.returncode, "`signature`" in refused.stderr) == (2, True)

    header, _, log = export.partition("\n")
    unsigned = {field: value for field, value in json.loads(header).items() if field != "signature"}
    assert verify(f"{json.dumps(unsigned)}\n{log}").stdout.startswith("Valid")
