"""Refusals that come from the service and not from the rules."""

from touchline.domain.match.refusals import Refusal


class Unauthenticated(Refusal):
    """The credential is missing, wrong or replaced."""


class Forbidden(Refusal):
    """The credential is good, but not for this."""


class NotFound(Refusal):
    pass


class Unavailable(Refusal):
    """The service cannot do it now, and may in a moment."""


class UnusableStore(Exception):
    """The database cannot be opened. The message says why, and holds no password."""


class StoreInUse(UnusableStore):
    """Another server has the SQLite file."""
