"""The evaluation of eleven-a-side, from the team sheets to the shoot-out."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation import choices, luck
from touchline.domain.eleven_a_side.evaluation.forecast import Forecaster, in_usual_order
from touchline.domain.eleven_a_side.evaluation.position import Position
from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.state import DressingRooms, InPlay, State
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.reporting.choices import in_words
from touchline.domain.eleven_a_side.rules import decisions, flow
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import as_picked
from touchline.domain.football import shoot_out_odds
from touchline.domain.football.outlook import for_home
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.match.interface.evaluation import PACKS_REMEMBERED, Chances, Evaluation
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.identity import Same
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Side, each_side


class ElevenASideEvaluation(Evaluation[State]):
    def __init__(self, pack: ElevenASidePack) -> None:
        self._forecaster = Forecaster(pack)

    def chances(self, state: State, viewer: Viewer) -> Chances:
        if isinstance(state, DressingRooms):
            state = _at_kick_off(state, viewer)
        if result := flow.result(state):
            return Chances.certain(result.winner)
        if state.shoot_out:
            return shoot_out_odds.chances(state.shoot_out, viewer)
        return Position(self._forecaster, state).chances()

    def luck(self, state: State, event: Event) -> float:
        if not isinstance(state, InPlay):
            return 0.0
        if state.shoot_out:
            return shoot_out_odds.luck(state.shoot_out, event)
        if (of_event := luck.OF_EVENT.get(type(event))) is None:
            return 0.0
        return for_home(state.ball.side, of_event(Position(self._forecaster, state), event))

    def values(self, state: State, side: Side, commands: Sequence[Command]) -> list[float]:
        if isinstance(state, DressingRooms):
            return [
                self.chances(_handed_in(state, side, sheet), Viewer(side)).score(side) for sheet in commands
            ]
        if shoot_out := state.shoot_out:
            orders = (order for order in commands if isinstance(order, NameKickers))
            return [shoot_out_odds.value(shoot_out, side, order) for order in orders]
        position = Position(self._forecaster, state)
        return [choices.value(position, side, command) for command in commands]

    def alternatives(self, state: State, side: Side, played: Command) -> Sequence[Command]:
        """An order is measured against giving none. A plan is not judged."""
        if isinstance(played, commands.Order):
            return () if isinstance(state, InPlay) and state.orders[side] else (commands.CancelOrders(),)
        return () if isinstance(played, commands.ORDERS) else decisions.choices(state, side).actions

    def in_words(self, state: State, side: Side, command: Command) -> str:
        return in_words(state, side, command)


def _handed_in(rooms: DressingRooms, side: Side, sheet: Command) -> DressingRooms:
    if not isinstance(sheet, commands.SubmitTeamSheet):
        return rooms
    formations, lineups = rooms.formations.put(side, sheet.formation), rooms.lineups.put(side, sheet.lineup)
    return replace(rooms, formations=formations, lineups=lineups)


def _at_kick_off(rooms: DressingRooms, viewer: Viewer) -> InPlay:
    """A sheet that the viewer cannot see is taken to be the usual one."""
    known = each_side(lambda side: viewer.sees(side) and bool(rooms.lineups[side]))
    teams = each_side(lambda side: as_picked(rooms, side) if known[side] else in_usual_order(rooms, side))
    return InPlay(rooms.pack, rooms.options, teams)


def evaluation_of(pack: ElevenASidePack) -> ElevenASideEvaluation:
    return _evaluation(Same(pack))


@lru_cache(PACKS_REMEMBERED)
def _evaluation(pack: Same[ElevenASidePack]) -> ElevenASideEvaluation:
    return ElevenASideEvaluation(pack.thing)
