"""A seeded match of each game is committed in transcripts/, so that a change of rule shows as a diff.

When the change is meant, write them again and read the diff:

    python -m tests.domain.test_transcripts
"""

from pathlib import Path

import pytest

from tests.support.table import Table
from touchline.domain.football.events import FoulCommitted, GoalScored
from touchline.domain.games import CURRENT
from touchline.domain.match.model.events import CommandAccepted, DiceRolled
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.simulation.headless import ai_seat

FOLDER = Path(__file__).parent / "transcripts"


def eventful_match(rules):
    """The first of the seeds `transcript 1`, `transcript 2`, … that gives a foul and a goal."""
    for number in range(1, 20):
        table = Table(rules, ai_seat("random"), ai_seat(rules.stand_in), seed=f"transcript {number}")
        if table.events_of(FoulCommitted) and table.events_of(GoalScored):
            return number, table
    raise AssertionError(f"no {rules.id} match has both a foul and a goal")


def transcript(rules):
    """Each event with its commentary. Commands and raw dice are left out: their consequences tell them."""
    number, table = eventful_match(rules)
    lines = [f"{rules.name}, rules version {rules.version}, seed 'transcript {number}'"]
    last_moment = None
    for envelope, moment, remark in table.commentary(Viewer(hindsight=True)):
        if moment != last_moment:
            lines.append(f"\n== {moment}")
            last_moment = moment
        if not isinstance(envelope.event, CommandAccepted | DiceRolled):
            words = remark.text + (f"  [{remark.dice}]" if remark.dice else "") if remark else ""
            lines.append(f"{type(envelope.event).__name__:20} {words}".rstrip())
    return "\n".join(lines) + "\n"


def committed(ruleset):
    return (FOLDER / f"{ruleset}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("rules", CURRENT.values(), ids=CURRENT)
def test_the_seeded_match_is_played_as_committed(rules):
    advice = "if the change is meant, run `python -m tests.domain.test_transcripts`"

    assert transcript(rules).splitlines() == committed(rules.id).splitlines(), advice


def test_the_five_a_side_transcript_shows_the_principal_events():
    told = {line.partition(" ")[0] for line in committed("five-a-side").splitlines()}

    assert {"PlayerDrafted", "TacticChosen", "BoostUsed", "FoulCommitted", "GoalScored"} <= told


if __name__ == "__main__":
    for game in CURRENT.values():
        (FOLDER / f"{game.id}.txt").write_text(transcript(game), encoding="utf-8")
