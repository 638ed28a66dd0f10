"""Every operation of the API, under the heading that it has in the reference."""

from touchline.api.http.operations import Operation
from touchline.api.http.routes import audit, events, health, managers, matches, packs, rulesets, seats

OPERATIONS: dict[str, tuple[Operation, ...]] = {
    "matches": matches.OPERATIONS,
    "seats": seats.OPERATIONS,
    "events": events.OPERATIONS,
    "audit": audit.OPERATIONS,
    "managers": managers.OPERATIONS,
    "rulesets": rulesets.OPERATIONS,
    "packs": packs.OPERATIONS,
    "health": health.OPERATIONS,
}
