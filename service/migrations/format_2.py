"""Store format 2."""

from touchline.service.migrations.step import Step


class Format2(Step):
    """It has kinds of event that release 1 cannot read, in the same rows. So only the number changes."""
