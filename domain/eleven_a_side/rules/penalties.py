"""The shoot-out's kicks: anybody on the pitch may take one, on the penalty chart."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import Over, Penalties, ShotDue
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.charts import Finish
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_BOX, Ball, Lane
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.eleven_a_side.rules.play.shots import roll_shot
from touchline.domain.football import shoot_out
from touchline.domain.football.events import Kicker, KickResult, ShootOutKickTaken
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, Side

_PENALTY = ShotDue(ShotKind.PENALTY)
_RESULTS = {Finish.GOAL: KickResult.SCORED, Finish.SAVED: KickResult.SAVED}


def advance(state: InPlay, _: Penalties, dice: Dice) -> list[Event]:
    if state.shoot_out is None:
        return [shoot_out.start(partial(kickers, state.pack, state.teams), dice)]
    return [shoot_out.advance(state.shoot_out, partial(_kick, state, dice), dice)]


def kickers(pack: ElevenASidePack, teams: Pair[Team], side: Side) -> Iterator[Kicker]:
    ours, theirs = teams[side], teams[side.opponent]
    for card in ours.playing():
        yield Kicker(card.id, take_aim(pack, ours, theirs, card, OPPOSING_BOX, _PENALTY).chance)


def _kick(state: InPlay, dice: Dice, side: Side, player: str) -> ShootOutKickTaken:
    """There are no rebounds."""
    shot = roll_shot(replace(state, ball=Ball(side, OPPOSING_BOX, Lane.CENTRE, player)), _PENALTY, dice)
    rolls = (shot.roll, shot.goal_roll) if shot.goal_roll else (shot.roll,)
    return ShootOutKickTaken(side, player, shot.keeper, rolls, _RESULTS.get(shot.result, KickResult.MISSED))


def evolve(state: InPlay, event: Event) -> InPlay:
    after = shoot_out.evolve(state.shoot_out, event)
    return replace(state, shoot_out=after, due=Over(after.result) if after.result else state.due)
