"""Each player's goals and cards over a whole competition."""

from collections.abc import Iterable

from msgspec import Struct

from touchline.domain.competition.model.fixtures import Fixture


class PlayerRecord(Struct):
    """What a player has done for one entrant. Own goals and shoot-outs are left out."""

    entrant: str
    player: str
    name: str
    goals: int = 0
    yellow_cards: int = 0
    sent_off: int = 0


def records_of(fixtures: Iterable[Fixture]) -> list[PlayerRecord]:
    """Each player's goals and cards. An awarded match counts, and one struck out or replayed does not."""
    records: dict[tuple[str, str], PlayerRecord] = {}
    for fixture in fixtures:
        if fixture.report and fixture.settlement and fixture.settlement.counts:
            for each in fixture.report.players:
                key = (fixture.known[each.side], each.player)
                record = records.get(key) or records.setdefault(key, PlayerRecord(*key, each.name))
                record.goals += each.goals
                record.yellow_cards += each.yellow_cards
                record.sent_off += each.sent_off
    return sorted(records.values(), key=lambda record: (record.name, record.entrant))


def scorers(records: Iterable[PlayerRecord]) -> list[PlayerRecord]:
    return sorted((record for record in records if record.goals), key=lambda record: -record.goals)


def offenders(records: Iterable[PlayerRecord]) -> list[PlayerRecord]:
    carded = (record for record in records if record.yellow_cards or record.sent_off)
    return sorted(carded, key=lambda record: (-record.sent_off, -record.yellow_cards))
