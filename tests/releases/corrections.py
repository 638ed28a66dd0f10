"""The fields in which a release was wrong or unhelpful, and to which later code is not held."""

import re


def says_it_was_the_stand_in(old, new):
    """Whether a line of commentary is an earlier one, which took a stand-in's order for the manager's."""
    return new == f"{old} That was the stand-in's order." or bool(
        re.fullmatch("Word comes from the bench of .*\nThe stand-in for .* gives an order.", f"{old}\n{new}")
    )


def corrected(old):
    """The names of such fields in one object of a release's."""
    match old:
        case {"label": str(label), "odds": {"yellow": _}} if label.endswith(", booked)"):
            # A booked player's yellow was not counted as a sending-off.
            return {"odds.yellow", "odds.red"}
        case {"label": "A driven free kick" | "A curled free kick"}:
            # A goal was counted a second time among the shots.
            return {"odds.shot"}
        case {"label": str(label), "odds": {"win": 0}} if (
            label.startswith("Play ") and label != "Play no boost"
        ):
            # A boost that cannot help had no warning.
            return {"label"}
        case {"type": "OrderLapsed", "text": _}:
            # It was "too late" even if it had been carried out, and no reason was given.
            return {"text"}
        case {"type": "DecisionsDelegated", "text": str(text)} if " leaves these to " in text:
            # It gave the AI's id for his name, or did not say that he was a stand-in.
            return {"text"}
        case {"origin": "unchecked", "signed_with": None}:
            # A server did not check a file against its own keys.
            return {"origin", "signed_with"}
        case {"type": "MatchCreated", "text": str(text)} if re.search("^Home |against Away", text):
            # An empty seat was spoken of as if it were a manager.
            return {"text"}
    return set()


def without_corrected(old):
    for field in corrected(old):
        name, _, inner = field.partition(".")
        kept = {name: {key: value for key, value in old[name].items() if key != inner}} if inner else {}
        old = {key: value for key, value in old.items() if key != name} | kept
    return old
