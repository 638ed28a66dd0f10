"""Five-a-side, as the match knows it."""

import dataclasses

from msgspec.structs import replace

from touchline.domain.five_a_side.evaluation.evaluation import evaluation_of
from touchline.domain.five_a_side.guesswork.secrets import guesswork
from touchline.domain.five_a_side.managers.roster import managers
from touchline.domain.five_a_side.model import events, state
from touchline.domain.five_a_side.model.commands import ANSWERS
from touchline.domain.five_a_side.pack.deck import Deck, built_in_decks
from touchline.domain.five_a_side.pack.flaws import flaws
from touchline.domain.five_a_side.pack.scripts import STAND_IN
from touchline.domain.five_a_side.reporting import tally, view
from touchline.domain.five_a_side.reporting.commentary import FiveASideCommentator
from touchline.domain.five_a_side.reporting.situation import situation
from touchline.domain.five_a_side.rules import boosts, choices, flow, halves, pauses
from touchline.domain.football import events as football_events
from touchline.domain.football.tally import SHOOT_OUT_MEASURES
from touchline.domain.match.interface.ruleset import RuleSet

FIVE_A_SIDE: RuleSet[Deck, state.FiveASideOptions, state.Game, view.FiveASideView] = RuleSet(
    id="five-a-side",
    name="Five-a-side",
    description="Draft a squad, pick a tactic, and win head to heads with dice and boost cards.",
    version=2,
    pack_type=Deck,
    options_type=state.FiveASideOptions,
    between_people={"ask_always": True},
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
    is_formality=boosts.is_formality,
    hint=choices.hint,
    decide=flow.decide,
    pause_cause=pauses.pause_cause,
    result=halves.result,
    advance=flow.advance,
    evolve=flow.evolve,
    score=lambda game: game.score,
    view=view.view,
    guesswork=guesswork,
    evaluation=evaluation_of,
    commentator=FiveASideCommentator,
    situation=situation,
    measures=(*tally.MEASURES, *SHOOT_OUT_MEASURES),
    tally=tally.tally,
)

VERSION_1 = dataclasses.replace(
    FIVE_A_SIDE,
    version=1,
    between_people={},
    start=lambda deck, options, seats: replace(state.start(deck, options, seats), counts_cards=False),
)

VERSIONS = (VERSION_1, FIVE_A_SIDE)
