"""A match past the size limit, as release 1 could write one, is read without being held in memory."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.support.long_match import long_export
from touchline.api.cli.main import main
from touchline.domain.audit.export import SIZE_LIMIT

MEASURING = """
import sys
from touchline.api.cli.main import main
main(sys.argv[1:], standalone_mode=False)
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


@pytest.fixture(scope="module")
def export():
    export = long_export(210)
    assert len(export) > SIZE_LIMIT
    return export


def touchline(*arguments, input):
    return CliRunner().invoke(main, [*arguments, "-"], input=input, catch_exceptions=False)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak of memory from /proc.")
@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_long_match_takes_little_more_memory_than_a_short_one(export, command):
    def peak(file):
        arguments = [sys.executable, "-c", MEASURING, command, "-"]
        done = subprocess.run(arguments, input=file, capture_output=True, check=True, timeout=300)
        return int(done.stdout.splitlines()[-1]) * 1024

    assert peak(export) - peak(long_export(1)) < 2 * SIZE_LIMIT


def test_a_change_deep_in_a_long_match_is_found_in_any_encoding(export):
    lines = export.decode().splitlines()
    assert json.loads(lines[70_000])["seq"] == 70_000
    del lines[70_000]
    verdict = touchline("verify", "--json", input="\r\n".join(lines).encode("utf-16"))
    assert (verdict.exit_code, json.loads(verdict.stdout)["first_mismatch"]["seq"]) == (1, 70_000)


def test_a_line_past_the_limit_is_refused_with_its_number(export):
    header = export[: export.index(b"\n") + 1]
    refused = touchline("verify", input=header + b'{"seq": "' + b"x" * SIZE_LIMIT + b'"}')
    assert (refused.exit_code, "under 16 MB, and line 2 is not" in refused.stderr) == (2, True)
