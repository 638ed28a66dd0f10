"""What is said of an order that lapsed."""

from collections.abc import Container, Mapping

from touchline.domain.eleven_a_side.model.commands import SetMarking, Substitute
from touchline.domain.eleven_a_side.model.events import OrderLapsed

_REASONS = {
    "player_has_left": "{on} has left the match",
    "no_substitutes_left": "there are no substitutions left",
    "not_on_the_pitch": "{off} is not on the pitch",
    "not_on_the_bench": "{on} has already come on",
    "no_keeper": "{off} has gone in goal",
    "keeper_out_of_goal": "{off} is not in goal",
}


def lapse(event: OrderLapsed, team: str, names: Mapping[str, str], made: Container[tuple[str, str]]) -> str:
    """Says why an order lapsed. `made` are the substitutions so far, as who went off and who came on.

    An injury brings an ordered substitution forward, and the order then lapses with nothing left to do.
    A listener who may not see the order cannot tell that from a failure, and so is told of neither.
    """
    match event.order:
        case Substitute(player_off=off, player_on=on):
            change = f"{team}: the order for {names[on]} to replace {names[off]}"
            if (off, on) in made:
                return f"{change} has been carried out."
            if reason := _REASONS.get(event.reason or ""):
                return f"{change} lapses, as {reason.format(off=names[off], on=names[on])}."
        case SetMarking() if event.reason == "cannot_mark":
            return f"{team}: the marking order lapses, as one of its players is not playing outfield."
    return f"An order from the bench of {team} is no longer waiting."
