"""One script, run against a release and against this code, which must give all that the release gave."""

import re
from functools import cache, partial

import pytest

from tests.releases.comparison import TwoStores, assert_same_answers
from tests.releases.conversation import forbidden, hosting, malformed, playing, retries, two_faults
from tests.releases.installed import CURRENT, checkout, executable, openapi
from tests.releases.processes import serving
from tests.releases.transcript import Transcript

pytestmark = pytest.mark.releases

HEARTBEAT = ("--heartbeat", "1s")
GUARDS = ("--host-key", hosting.HOST_KEY, "--cors-origins", hosting.ORIGIN)
PARTS = {
    "playing": (HEARTBEAT, playing.CHAPTERS),
    "malformed": ((), (*malformed.CHAPTERS, hosting.cors)),
    "forbidden": ((), (*forbidden.CHAPTERS, *two_faults.CHAPTERS)),
    "retries": ((), retries.CHAPTERS),
    "guarded": (GUARDS, (hosting.host_key, hosting.cors, hosting.a_page_on_an_allowed_origin)),
    "rate_limited": (("--rate-limit", "0.01"), (hosting.rate_limit,)),
}
NOT_PROVOKED = {
    "incomplete_body",  # its client has gone
    "not_overdue",  # only the clock is told
    "store_unavailable",  # it has a test of its own, on PostgreSQL
    "verification_interrupted",  # its worker must die
    "overloaded",  # these three take a crowd or a race
    "too_many_streams",
    "catching_up",
}


def converse(chapters, api):
    for chapter in chapters:
        chapter(api)


def steps_of(release, database, flags, script):
    with serving(executable(release), database, *flags) as port:
        script(transcript := Transcript(port))
    return transcript.steps


def assert_kept(steps, database, flags, script):
    with serving(CURRENT, database, *flags) as port:
        assert_same_answers(steps, script, Transcript(port), TwoStores())


@pytest.fixture(scope="module")
def on_sqlite(release, tmp_path_factory):
    """What the release answers in a part of the conversation."""

    @cache
    def steps(part):
        flags, chapters = PARTS[part]
        return steps_of(release, tmp_path_factory.mktemp(part) / "old.db", flags, partial(converse, chapters))

    return steps


@pytest.mark.parametrize("part", PARTS)
def test_nothing_is_lost_on_sqlite(part, on_sqlite, tmp_path):
    flags, chapters = PARTS[part]

    assert_kept(on_sqlite(part), tmp_path / "new.db", flags, partial(converse, chapters))


def test_nothing_is_lost_on_postgres(release, postgres):
    outage = partial(hosting.outage, postgres=postgres)
    script = partial(converse, (*playing.CHAPTERS, *retries.CHAPTERS, outage))
    steps = steps_of(release, postgres.new_database(), HEARTBEAT, script)

    assert_kept(steps, postgres.new_database(), HEARTBEAT, script)


def test_the_conversation_succeeds_on_every_route(release, on_sqlite):
    served = {
        f"{step.request.method} {step.request.target.partition('?')[0]}"
        for part in PARTS
        for step in on_sqlite(part)
        if step.reply.status < 300
    }
    routes = [
        f"{method.upper()} {path}" for path, item in openapi(release)["paths"].items() for method in item
    ]

    def is_served(route):
        return any(re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), request) for request in served)

    assert routes
    assert [route for route in routes if not is_served(route)] == []


def test_the_conversation_provokes_every_refusal_of_the_service(release, on_sqlite):
    files = [file for layer in ("service", "api/http") for file in (checkout(release) / layer).rglob("*.py")]
    refusal = r"(?:Malformed|Unauthenticated|Forbidden|NotFound|NotNow|TooLarge|AgainstTheRules|Unavailable)"
    codes = {code for file in files for code in re.findall(rf'{refusal}\(\s*"(\w+)"', file.read_text())}
    problems = (step.reply.body for part in PARTS for step in on_sqlite(part) if step.reply.status >= 400)

    assert codes - {problem["code"] for problem in problems if isinstance(problem, dict)} == NOT_PROVOKED
