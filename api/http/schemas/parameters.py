"""The parameters that several routes share."""

from typing import Annotated, Any

from litestar.params import HeaderParameter, QueryParameter

from touchline.domain.games import CURRENT
from touchline.domain.match.model.sides import Side

LONGEST_WAIT = 60
LAST_SEQ = 2**31 - 1
CURSOR = "^[0-9]{1,18}$"


def seq(description: str) -> Any:
    return QueryParameter(ge=0, le=LAST_SEQ, description=description)


After = Annotated[int, seq("Start after the event with this `seq`.")]
Cursor = Annotated[str | None, QueryParameter(pattern=CURSOR, description="The `next` of the page before.")]
Limit = Annotated[int, QueryParameter(ge=1, le=1000, description="The most items to return.")]
Wait = Annotated[
    float, QueryParameter(ge=0, le=LONGEST_WAIT, description="Seconds to wait for there to be news.")
]
RuleSetId = Annotated[
    str | None, QueryParameter(pattern=f"^({'|'.join(CURRENT)})$", description="A game's id.")
]
ManagerFilter = Annotated[
    str | None,
    QueryParameter(pattern="^[A-Za-z0-9_-]{1,64}$", description="An account's id or handle, or `me`."),
]
CompetitionFilter = Annotated[
    str | None, QueryParameter(pattern="^[0-9a-f]{32}$", description="Only this competition's matches.")
]
LastEventId = Annotated[
    str | None,
    HeaderParameter(name="Last-Event-ID", description="The `seq` to resume after. It overrides `after`."),
]
ChosenSide = Annotated[Side | None, QueryParameter(description="Which seat, for a manager who has both.")]
