"""Example answers for the client loop. The engine plays them, so they cannot go stale."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from touchline.domain.games import rules_for
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import HOME, Pair
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.rating.judging import Unrated
from touchline.domain.simulation.headless import ai_seat
from touchline.service.matches.views import Created, PerSeat, Played, View

SEED = "example"

_ID = "5f0c2d6e9b1a4c7d8e3f60a1b2c3d4e5"
_TOKEN = f"seat_{_ID}_{'x' * 43}"
_TIME = datetime(2030, 1, 1, 15, tzinfo=UTC)


def example_answers() -> dict[str, dict[str, Any]]:
    """By operation, and then by summary."""
    rules = rules_for("five-a-side")
    pack = rules.packs()["standard"]
    setup = Setup(Pair(Seat(SeatKind.PERSON, "Ada"), ai_seat("galeano")), seed_from(SEED), seeded=True)
    opening = Play.create(rules, pack, creation(rules, pack, setup), _TIME)
    record, _ = MatchRecord.blank(_ID, opening).append(opening)
    viewer = record.viewer(HOME)
    created = Created(_view(record, viewer), PerSeat(home=_TOKEN), PerSeat())

    first_action = record.match.choices(HOME, "draft_player").actions[0]
    record, envelopes = record.append(Play(record.match, _TIME).command(HOME, first_action))
    played = Played([envelope.seen_by(viewer) for envelope in envelopes], _view(record, viewer))
    return {
        "create_match": {"Five-a-side, at the first pick": _as_sent(created)},
        "send_command": {"After the first pick and Galeano's reply": _as_sent(played)},
    }


def _view(record: MatchRecord, viewer: Viewer) -> View:
    return replace(view_of(record, viewer), unrated_because=Unrated.SEEDED)


def _as_sent(answer: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(answer))
