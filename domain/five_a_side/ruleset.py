"""Five-a-side, as the match knows it."""

from touchline.domain.five_a_side.guesswork.secrets import guesswork
from touchline.domain.five_a_side.managers.roster import managers
from touchline.domain.five_a_side.model import events, state
from touchline.domain.five_a_side.model.commands import ANSWERS
from touchline.domain.five_a_side.pack.deck import Deck, built_in_decks
from touchline.domain.five_a_side.pack.flaws import flaws
from touchline.domain.five_a_side.pack.scripts import STAND_IN
from touchline.domain.five_a_side.reporting import tally, view
from touchline.domain.five_a_side.reporting.commentary import FiveASideCommentator
from touchline.domain.five_a_side.rules import choices, flow, halves, pauses
from touchline.domain.football import events as football_events
from touchline.domain.football.tally import SHOOT_OUT_MEASURES
from touchline.domain.match.interface.ruleset import RuleSet

FIVE_A_SIDE: RuleSet[Deck, state.FiveASideOptions, state.Game, view.FiveASideView] = RuleSet(
    id="five-a-side",
    name="Five-a-side",
    description="Draft a squad, pick a tactic, and win head to heads with dice and boost cards.",
    version=1,
    pack_type=Deck,
    options_type=state.FiveASideOptions,
    view_type=view.FiveASideView,
    events=(*football_events.EVENTS, *events.EVENTS),
    answers=ANSWERS,
    kinds_ruled_out=lambda game: game.options.tiebreak.kinds_ruled_out(),
    orders=(),
    packs=built_in_decks,
    flaws=flaws,
    teams=lambda deck: (),
    managers=managers,
    stand_in=STAND_IN,
    start=state.start,
    reseat=state.reseat,
    prompts=flow.prompts,
    choices=choices.choices,
    hint=choices.hint,
    decide=flow.decide,
    pause_cause=pauses.pause_cause,
    result=halves.result,
    advance=flow.advance,
    evolve=flow.evolve,
    score=lambda game: game.score,
    view=view.view,
    guesswork=guesswork,
    commentator=FiveASideCommentator,
    measures=tally.MEASURES,
    occasional_measures=SHOOT_OUT_MEASURES,
    tally=tally.tally,
)

VERSIONS = (FIVE_A_SIDE,)
