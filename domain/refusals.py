"""Why an input was not accepted. A refused input changes nothing."""


class Refusal(Exception):
    """`code` is stable, for programs. `detail` tells a person how to mend the request."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """It does not have the right shape."""


class NotNow(Refusal):
    """It could be right at another moment of the match."""


class AgainstTheRules(Refusal):
    """The moment is right, but the rules forbid it."""
