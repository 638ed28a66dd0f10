"""Matches that agree with all that one seat has seen. It is given nothing else, so it can leak nothing."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from touchline.domain.match.interface.guesswork import is_hidden
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import Command, Continue, Delegate
from touchline.domain.match.model.dice import Dice, seed_from
from touchline.domain.match.model.events import CommandAccepted, DiceRolled, Event, MatchCreated, MatchEvent
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Side
from touchline.domain.match.rules.opening import check_ai
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.state import Match, evolve
from touchline.domain.simulation.headless import ANY_TIME


class StateSampler:
    """The events up to the first secret that must be guessed are folded once, for all that is imagined."""

    def __init__(self, rules: Rules, pack: Pack, seen: Sequence[Event], side: Side) -> None:
        match = Match.begin(rules, pack, cast(MatchCreated, seen[0]))
        self._rival = side.opponent
        self._guesswork = rules.guesswork(match.game, seen, self._rival)
        self._certain = 1
        for event in self._guesswork.events[1:]:
            if _must_be_guessed(event):
                break
            match = evolve(match, _foldable(event))
            self._certain += 1
        self._match = match

    def imagine(self, seed: str, ai: str | None = None) -> tuple[Match, list[Event]]:
        """A match and its events, in which past dice and commands stay null.

        Its dice are no real match's, even for the same seed text, and it waits for no kick-off.
        Any `ai` takes over the other seat.
        """
        if ai:
            check_ai(self._match.rules, self._match.pack, ai)
        match, events, key = self._match, list(self._guesswork.events), seed_from(f"imagined/{seed}")
        dice = Dice(bytes.fromhex(key), "imagination")
        guess = self._guesswork.draw(dice, lambda: _answer(match, self._rival, dice, ai))
        for place in range(self._certain, len(events)):
            if _must_be_guessed(events[place]):
                events[place] = guess(match.game, events[place])
            match = evolve(match, _foldable(events[place]))
        match = replace(
            match, opening=replace(match.opening, seed=key), dice_counters={}, awaits_kick_off=False
        )
        if ai and match.seats[self._rival].ai:
            match = replace(
                match, seats=match.seats.put(self._rival, replace(match.seats[self._rival], ai=ai))
            )
        elif ai:
            play = Play(match, ANY_TIME).command(self._rival, Delegate(ai=ai))
            match, events = play.match, events + play.events
        return match, events


def _must_be_guessed(event: Event) -> bool:
    return is_hidden(event) and not isinstance(event, MatchEvent)


def _foldable(event: Event) -> Event:
    """The match only counts dice and commands. What came of them is in the game's own events."""
    if not is_hidden(event):
        return event
    if isinstance(event, CommandAccepted):
        return replace(event, command=Continue())
    return DiceRolled(()) if isinstance(event, DiceRolled) else event


def _answer(match: Match, side: Side, dice: Dice, instead: str | None) -> Command:
    """What his AI would say, or any of the actions that a person is offered."""
    kind = next(prompt.kind for prompt in match.rules.prompts(match.game) if prompt.side is side)
    actions = match.choices(side, kind).actions
    if (ai := match.ai_for(side, kind)) is None:
        return dice.pick(actions)
    question = Question(side, kind, match.rules.view(match.game, Viewer(side)), actions)
    return match.managers[instead or ai].answer(question, dice)
