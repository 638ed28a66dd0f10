"""Eleven-a-side, as the match knows it."""

from touchline.domain.eleven_a_side.evaluation.evaluation import evaluation_of
from touchline.domain.eleven_a_side.guesswork import guesswork
from touchline.domain.eleven_a_side.managers.coach.manager import Coach
from touchline.domain.eleven_a_side.managers.expert import Expert
from touchline.domain.eleven_a_side.managers.random_manager import RandomElevenASide
from touchline.domain.eleven_a_side.model import commands, events
from touchline.domain.eleven_a_side.model.state import ElevenASideOptions, InPlay, State
from touchline.domain.eleven_a_side.pack.built_in import built_in_packs, earlier_packs
from touchline.domain.eleven_a_side.pack.content import RULESET_ID, ElevenASidePack
from touchline.domain.eleven_a_side.pack.flaws import flaws
from touchline.domain.eleven_a_side.reporting.commentary import ElevenASideCommentator
from touchline.domain.eleven_a_side.reporting.situation import situation
from touchline.domain.eleven_a_side.reporting.tally import MEASURES, tally
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView, view
from touchline.domain.eleven_a_side.rules import decisions, flow, pauses
from touchline.domain.eleven_a_side.rules.dugout import carry_over, seating, stand_in, team_sheets
from touchline.domain.eleven_a_side.rules.hints import hint
from touchline.domain.football import events as football
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.football.tally import SHOOT_OUT_MEASURES
from touchline.domain.match.interface.managers import AiManager
from touchline.domain.match.interface.ruleset import RuleSet
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, Side


def _managers(pack: ElevenASidePack) -> dict[str, AiManager[ElevenASideView]]:
    return {"coach": Coach(pack), "expert": Expert(pack), "random": RandomElevenASide(pack)}


def _score(state: State) -> Pair[int]:
    return state.score if isinstance(state, InPlay) else NIL_NIL


def _injury(event: Event) -> tuple[Side, str] | None:
    return (
        (event.side, event.player) if isinstance(event, events.InjuryChecked) and event.must_leave else None
    )


ELEVEN_A_SIDE: RuleSet[ElevenASidePack, ElevenASideOptions, State, ElevenASideView] = RuleSet(
    id=RULESET_ID,
    name="Eleven-a-side",
    description="Ninety minutes of dice and charts, with the statistics of real football.",
    version=1,
    pack_type=ElevenASidePack,
    options_type=ElevenASideOptions,
    view_type=ElevenASideView,
    events=(*football.EVENTS, *events.EVENTS),
    answers=commands.ANSWERS,
    kinds_ruled_out=lambda state: state.options.tiebreak.kinds_ruled_out(),
    orders=commands.ORDERS,
    in_advance=commands.IN_ADVANCE,
    carry_over=carry_over.carry_over,
    packs=built_in_packs,
    earlier_packs=earlier_packs,
    flaws=flaws,
    teams=lambda pack: [club.id for club in pack.teams],
    id_in_pack=team_sheets.id_in_pack,
    managers=_managers,
    stand_in="coach",
    undoes=stand_in.undoes,
    start=seating.start,
    join=seating.join,
    reseat=seating.reseat,
    prompts=decisions.prompts,
    choices=decisions.choices,
    hint=hint,
    decide=decisions.decide,
    pause_cause=pauses.pause_cause,
    result=flow.result,
    advance=flow.advance,
    evolve=flow.evolve,
    score=_score,
    view=view,
    guesswork=guesswork,
    evaluation=evaluation_of,
    commentator=ElevenASideCommentator,
    situation=situation,
    injury=_injury,
    measures=(*MEASURES, *SHOOT_OUT_MEASURES),
    tally=tally,
)

VERSIONS = (ELEVEN_A_SIDE,)
