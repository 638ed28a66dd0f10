"""Refusals that come from the service and not from the rules."""

from touchline.domain.refusals import NotNow, Refusal


class Unauthenticated(Refusal):
    """The credential is missing, wrong or replaced."""


class Forbidden(Refusal):
    """The credential is good, but not for this."""


class NotFound(Refusal):
    pass


class Unavailable(Refusal):
    """The service cannot do it now, and may in a moment."""


class Damaged(Refusal):
    """A stream cannot be read. It is set aside, and all else goes on."""

    def __init__(self, stream: str, reason: str, consequence: str = "") -> None:
        advice = "The host can examine it with `touchline check`, and repair it with `touchline mend BACKUP`."
        sentences = (f"The store's `{stream}` cannot be read.", consequence, advice)
        super().__init__("damaged_stream", " ".join(filter(None, sentences)))
        self.stream, self.reason = stream, reason


class UnusableStore(Exception):
    """The database cannot be opened. The message says why, and holds no password."""


class StoreInUse(UnusableStore):
    """Another server has the SQLite file."""


def beyond_the_log(what: str) -> NotNow:
    """The refusal of a cursor or a `seq` that the store does not have."""
    return NotNow(
        "beyond_the_log", f"{what}. The store may have been restored from a backup: read it afresh."
    )
