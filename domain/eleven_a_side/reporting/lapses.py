"""What is said of an order that lapsed."""

from collections.abc import Mapping

from touchline.domain.eleven_a_side.model.commands import SetMarking, Substitute
from touchline.domain.eleven_a_side.model.events import OrderLapsed
from touchline.domain.eleven_a_side.reporting.benches import Benches

_REASONS = {
    "player_has_left": "{on} has left the match",
    "no_substitutes_left": "there are no substitutions left",
    "not_on_the_pitch": "{off} is not on the pitch",
    "not_on_the_bench": "{on} has already come on",
    "no_keeper": "{off} has gone in goal",
    "keeper_out_of_goal": "{off} is not in goal",
}


def lapse(event: OrderLapsed, team: str, names: Mapping[str, str], benches: Benches) -> str:
    """Says why an order lapsed.

    An injury brings an ordered substitution forward, and the order then lapses with nothing left to do.
    A listener who may not see the order cannot tell that from a failure, and so is told of neither.
    """
    match event.order:
        case Substitute(player_off=off, player_on=on):
            change = f"{team}: the order for {names[on]} to replace {names[off]}"
            if (off, on) in benches.changes:
                return f"{change} has been carried out."
            if reason := _REASONS.get(event.reason or ""):
                return f"{change} lapses, as {reason.format(off=names[off], on=names[on])}."
        case SetMarking(marking=jobs) if event.reason == "cannot_mark":
            for job in jobs:
                if missing := [names[p] for p in (job.marker, job.opponent) if p not in benches.outfield]:
                    order = f"the order for {names[job.marker]} to mark {names[job.opponent]}"
                    who = f"{' and '.join(missing)} {'are' if missing[1:] else 'is'}"
                    return f"{team}: {order} lapses, as {who} not playing outfield."
    return f"An order from the bench of {team} is no longer waiting."
