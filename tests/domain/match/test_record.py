from datetime import timedelta

import pytest

from tests.support.table import KICK_OFF, Table
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE
from touchline.domain.football.events import TacticChosen
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.secrecy import SPECTATOR
from touchline.domain.match.model.sides import HOME
from touchline.domain.match.rules.record import MatchRecord, next_receipt

LINK = {
    "seed": "00" * 32,
    "receipt": "before",
    "seq": 1,
    "time": KICK_OFF,
    "event": TacticChosen(HOME, "direct"),
}


def test_events_are_numbered_from_1_and_chained_from_the_matchs_id():
    table = Table(FIVE_A_SIDE).play_on()
    receipt = table.record.id

    for seq, envelope in enumerate(table.log, 1):
        receipt = next_receipt(table.match.opening.seed, receipt, seq, envelope.time, envelope.event)
        assert (envelope.seq, envelope.receipt) == (seq, receipt)
    assert table.view().audit.receipt == receipt


@pytest.mark.parametrize(
    "change",
    [
        {"seed": "01" * 32},
        {"receipt": "other"},
        {"seq": 2},
        {"time": KICK_OFF + timedelta(microseconds=1)},
        {"event": TacticChosen(HOME, "sit-deep")},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_receipt_depends_on(change):
    assert next_receipt(**LINK | change) != next_receipt(**LINK)


def test_the_canonical_form_has_sorted_keys_no_spaces_and_plain_utf_8():
    expected = '{"side":"home","tactic":"défense\\n","type":"TacticChosen"}'

    assert canonical(TacticChosen(HOME, "défense\n")) == expected.encode()


def test_a_redacted_log_cannot_be_folded():
    table = Table(FIVE_A_SIDE)

    with pytest.raises(ValueError, match="redacted"):
        MatchRecord.fold(
            "match", FIVE_A_SIDE, table.pack, [envelope.seen_by(SPECTATOR) for envelope in table.log]
        )
