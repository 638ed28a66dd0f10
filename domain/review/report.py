"""A match report in Markdown, as a local paper would write it. Every statement comes from the events."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from touchline.domain.football.events import Card, KickResult
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, GOALS
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Side
from touchline.domain.match.model.terms import Reason
from touchline.domain.review import goals
from touchline.domain.review.chances import ChancesAt
from touchline.domain.review.opening import opening_sentence
from touchline.domain.review.review import Review
from touchline.domain.review.story import OWN_GOAL, Happening, Story
from touchline.domain.review.wording import listed, percent, spelled, tally, when

MOST_WORDS = 250

_SHORT_NAME = 3
_CLEARLY_BETTER = 0.3
"""A lead in expected goals."""

_MERITS = {
    GOALS: (4.0, "goal"),
    "shoot_out_saves": (3.0, "shoot-out save"),
    "saves": (0.9, "save"),
    "tackles": (0.9, "tackle"),
    "challenges_won": (0.7, "winning challenge"),
    "shots_on_target": (0.3, None),
    "red_cards": (-10.0, None),
}
"""What each statistic counts towards the best player, and what a report calls it."""

_DECISIVE = 1.0
"""What is added for the player on whom the match turned."""


def report_of(rules: Rules, pack: Pack, events: Sequence[Event], review: Review[Any]) -> str:
    """The fullest telling that fits. If even the barest does not, it loses sentences from its end."""
    for brief, longest_name in ((False, None), (True, None), (True, _SHORT_NAME)):
        story = Story(rules, pack, events, longest_name)
        paragraphs = _Reporter(story, rules, events, review).paragraphs(brief=brief)
        if _words(paragraphs) <= MOST_WORDS:
            break
    while _words(paragraphs) > MOST_WORDS:
        next(paragraph for paragraph in reversed(paragraphs) if paragraph).pop()
    return "\n\n".join(" ".join(sentences) for sentences in paragraphs if sentences) + "\n"


def _words(paragraphs: Iterable[list[str]]) -> int:
    return sum(len(sentence.split()) for sentences in paragraphs for sentence in sentences)


class _Reporter:
    def __init__(self, story: Story, rules: Rules, events: Sequence[Event], review: Review[Any]) -> None:
        self._story, self._names, self._ending, self._chances = (
            story,
            story.names,
            story.ending,
            review.chances,
        )
        self._counts = list(rules.tally(events))

    def paragraphs(self, *, brief: bool) -> list[list[str]]:
        story, names = self._story, self._names
        scoring = goals.by_scorer if brief or len(story.goals) > goals.MOST_TOLD else goals.told
        replayed = ["It was played on from a moment in an earlier match, with fresh dice."] * story.forked
        return [
            [f"# {names.home} {tally(self._ending.score, HOME)} {names.away}"],
            [opening_sentence(story), *replayed],
            [*scoring(story), *self._turn()],
            [*self._sendings_off(), *self._injuries(), *self._bookings(brief=brief)],
            [*self._best_player(), *self._justice()],
        ]

    def _turn(self) -> Iterator[str]:
        """What did most for the result, or else the best chance to go begging."""
        story, winner = self._story, self._ending.winner
        if self._ending.reason is not Reason.FULL_TIME:
            if winner and story.half:
                name, left = self._names[winner.opponent], _winning(self._chances[-2], winner.opponent)
                yield f"When it ended, the chance of a win for {name} stood at {percent(left)}."
        elif turn := self._turning_point():
            moment, side, before, after = turn
            aim = f"the chance of {'a win' if winner else 'avoiding defeat'} for {self._names[side]}"
            change = f"{aim} from {percent(before)} to {percent(after) if after < 1 else 'a certainty'}"
            if story.goals == [moment]:
                yield f"That goal took {change}."
            else:
                yield story.one_of(
                    f"The match turned on {self._deed(moment)}, which took {change}.",
                    f"Nothing mattered more than {self._deed(moment)}: it lifted {change}.",
                    f"The key moment was {self._deed(moment)}, raising {change}.",
                    turn=len(story.cards),
                )
        else:
            yield from self._best_chance()

    def _turning_point(self) -> tuple[Happening, Side, float, float] | None:
        """A goal, sending-off or kick, the side that it helped, and that side's chance before and after."""
        story, winner = self._story, self._ending.winner
        side = winner or (story.goals[-1].side if story.goals else None)
        moments = [*story.goals, *(card for card in story.cards if card.kind != Card.YELLOW), *story.kicks]
        if not (side and moments):
            return None

        def chance(seq: int) -> float:
            point = self._chances[bisect_right(self._chances, seq, key=lambda point: point.seq) - 1]
            return _winning(point, side) if winner else 1 - _winning(point, side.opponent)

        moment = max(moments, key=lambda moment: chance(moment.seq) - chance(moment.began))
        return moment, side, chance(moment.began), chance(moment.seq)

    def _deed(self, moment: Happening) -> str:
        if moment in self._story.kicks:
            scored = moment.kind == KickResult.SCORED
            return f"{moment.player}’s {'kick' if scored else 'failure'} in the shoot-out"
        if moment in self._story.cards:
            return f"the sending-off of {moment.player}"
        if moment.kind == OWN_GOAL:
            return f"the own goal by {moment.player}"
        several = sum(goal.player == moment.player for goal in self._story.goals) > 1
        return f"{moment.player}’s goal" + f" for {tally(moment.score, moment.side)}" * several

    def _best_chance(self) -> Iterator[str]:
        shots = [
            (n.amount, n.player, n.side) for n in self._counts if n.measure == EXPECTED_GOALS and n.player
        ]
        if shots:
            chance, player, side = max(shots)
            opening = f"The best chance fell to {self._story.player(player)}, for {self._names[side]}"
            yield f"{opening}: such a shot goes in {percent(chance)} of the time."

    def _sendings_off(self) -> Iterator[str]:
        for number, card in enumerate(card for card in self._story.cards if card.kind != Card.YELLOW):
            name, why = (
                self._names[card.side],
                "a straight red card" if card.kind == Card.RED else "a second booking",
            )
            yield self._story.one_of(
                f"{name} lost {card.player} to {why} {when(card)}.",
                f"{card.player} of {name} was sent off {when(card)}, after {why}."
                if card.kind != Card.RED
                else f"{card.player} of {name} was shown {why} {when(card)}.",
                turn=number,
            )

    def _injuries(self) -> Iterator[str]:
        if hurt := [
            f"{each.player} of {self._names[each.side]} {when(each)}" for each in self._story.injuries
        ]:
            yield f"Injury ended the match for {listed(hurt)}."

    def _bookings(self, *, brief: bool) -> Iterator[str]:
        cards = self._story.cards
        sent_off = {(card.side, card.player) for card in cards if card.kind == Card.SECOND_YELLOW}
        if not (
            booked := [
                c.player for c in cards if c.kind == Card.YELLOW and (c.side, c.player) not in sent_off
            ]
        ):
            return
        also = " also" * (len(booked) < len(cards))
        if brief and len(booked) > 2:
            yield f"The referee{also} booked {spelled(len(booked), 'other player' if also else 'player')}."
        else:
            shown = f"were{also} shown yellow cards" if booked[1:] else f"was{also} shown a yellow card"
            yield self._story.one_of(
                f"The referee{also} booked {listed(booked)}.",
                f"{listed(booked)} {shown}.",
                f"{listed(booked)}{also} went into the book.",
            )

    def _best_player(self) -> Iterator[str]:
        counts = Counter[tuple[Side, str, str]]()
        merits = dict[tuple[Side, str], float]()
        for measure, side, player, amount in self._counts:
            if player and measure in _MERITS:
                counts[side, player, measure] += int(amount)
                winning = 0.5 * (side is self._ending.winner)
                merits[side, player] = merits.get((side, player), winning) + _MERITS[measure][0] * amount
        if turn := self._turning_point():
            decisive = [
                who for who in merits if (who[0], self._story.player(who[1])) == (turn[1], turn[0].player)
            ]
            merits |= {who: merits[who] + _DECISIVE for who in decisive}
        for side, player in sorted(merits, key=lambda who: -merits[who])[:1]:
            counted = ((counts[side, player, measure], called) for measure, (_, called) in _MERITS.items())
            if deeds := [spelled(count, called) for count, called in counted if count and called]:
                name, did = self._story.player(player), listed(deeds)
                yield self._story.one_of(
                    f"{name} was the best player on the pitch, with {did} for {self._names[side]}.",
                    f"With {did} for {self._names[side]}, {name} was the player of the match.",
                    f"The pick of the players was {name}, with {did} for {self._names[side]}.",
                )

    def _justice(self) -> Iterator[str]:
        """By the chances that each side made."""
        if self._ending.reason is not Reason.FULL_TIME:
            return
        made = {
            side: sum(n.amount for n in self._counts if n[:2] == (EXPECTED_GOALS, side)) for side in SIDES
        }
        better, winner, one_of = max(SIDES, key=made.__getitem__), self._ending.winner, self._story.one_of
        name, figures = (
            self._names[better],
            f"{made[better]:.1f} expected goals to {made[better.opponent]:.1f}",
        )
        if abs(made[HOME] - made[AWAY]) < _CLEARLY_BETTER:
            home, away = (f"for {self._names[side]}" for side in SIDES)
            even = f"{made[HOME]:.1f} expected goals {home} and {made[AWAY]:.1f} {away}"
            verdict = "It could have gone either way" if winner else "A draw was about right"
            yield f"{verdict}, with {even}."
        elif winner is better:
            yield one_of(
                f"The win was deserved: {name} made the better chances, {figures}.",
                f"There could be few complaints, as {name} had the better of the chances, by {figures}.",
                turn=1,
            )
        elif winner:
            yield one_of(
                f"The result was hard on {name}, who made the better chances, {figures}.",
                f"{name} deserved more, having led by {figures}.",
            )
        else:
            yield one_of(
                f"{name} did enough to win it, making the better chances by {figures}.",
                f"On chances {name} deserved more than a draw, at {figures}.",
            )


def _winning(chances: ChancesAt, side: Side) -> float:
    return chances.home if side is HOME else chances.away
