"""What a five-a-side manager can send."""

from touchline.domain.five_a_side.pack.cards import Position
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.match.model.commands import Command


class DraftPlayer(Command, tag="draft_player", frozen=True):
    """Takes a player from the pool."""

    player: str


class ChooseTactic(Command, tag="choose_tactic", frozen=True):
    """Chooses the tactic for the coming half, in secret."""

    tactic: str


class SelectLineUp(Command, tag="select_lineup", frozen=True):
    """Names the line-up for the coming half, in secret. Each player sent off leaves a position null."""

    lineup: dict[Position, str | None]


class PlayBoost(Command, tag="play_boost", frozen=True):
    """Plays a boost card that fits this moment of the attack."""

    boost: str


class Pass(Command, tag="pass", frozen=True):
    """Plays no boost at this moment."""


DRAFT = DraftPlayer.type_name()
TACTIC = ChooseTactic.type_name()
LINEUP = SelectLineUp.type_name()
BOOST = PlayBoost.type_name()

ANSWERS: dict[str, tuple[type[Command], ...]] = {
    DRAFT: (DraftPlayer,),
    TACTIC: (ChooseTactic,),
    LINEUP: (SelectLineUp,),
    BOOST: (PlayBoost, Pass),
    KICKING_ORDER: (NameKickers,),
}
