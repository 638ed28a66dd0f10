import subprocess
from contextlib import closing

import pytest

from tests.releases.installed import executable
from tests.support.service import create, tell
from touchline.service.maintenance.copying import Copy

pytestmark = pytest.mark.releases


def test_a_release_does_not_serve_a_copy_that_has_not_finished(release, new_database, tmp_path):
    source, target = str(tmp_path / "source.db"), str(new_database())
    tell(lambda _, client: create(client), source)
    with closing(Copy(source, target)) as copy:
        next(copy.log())

    command = [executable(release), "serve", "--port", "0", "--database", target]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "format version" in done.stderr
