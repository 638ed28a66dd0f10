"""The goals in a match report: told one by one, or listed by scorer when there are too many for that."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.match.model.sides import AWAY, HOME, SIDES
from touchline.domain.match.reporting.scoresheet import minute_of
from touchline.domain.review.story import OWN_GOAL, Happening, Story
from touchline.domain.review.wording import listed, tally, when

MOST_TOLD = 7

_HOW: dict[str, str] = {
    ShotKind.HEADER: " with a header",
    ShotKind.SCRAMBLE: " in a goalmouth scramble",
    ShotKind.PENALTY: " from the penalty spot",
    ShotKind.SOLO_RUN: " at the end of a solo run",
}


def told(story: Story) -> Iterator[str]:
    early, late = [g for g in story.goals if g.half == 1], [g for g in story.goals if g.half > 1]
    yield from _in_pairs(story, early)
    if late:
        yield from _at_the_break(story)
        yield from _in_pairs(story, late)
    elif early and story.half > 1 and not minute_of(early[0].moment):
        yield story.one_of("There were no goals after the break.", "The second half brought no more.")


def by_scorer(story: Story) -> Iterator[str]:
    for side in SIDES:
        scorers = Counter(
            f"an own goal by {goal.player}" if goal.kind == OWN_GOAL else goal.player
            for goal in story.goals
            if goal.side is side
        )
        if names := [f"{name} ({count})" if count > 1 else name for name, count in scorers.most_common()]:
            yield (
                f"{story.names[side]} scored through {listed(names)}."
                if side is HOME
                else f"For {story.names[side]} it was {listed(names)}."
            )
    yield from _at_the_break(story)


def _at_the_break(story: Story) -> Iterator[str]:
    if (score := story.half_time) is None:
        return
    ahead = HOME if score.home > score.away else AWAY
    if score.home != score.away:
        name, lead = story.names[ahead], tally(score, ahead)
        yield story.one_of(
            f"{name} went in {lead} up at half time.", f"At the break it was {lead} to {name}."
        )
    elif score.home:
        yield f"That left it {tally(score, HOME)} at half time."
    else:
        yield story.one_of(
            "The first half passed without a goal.", "It was still goalless at the break.", turn=1
        )


def _in_pairs(story: Story, goals: list[Happening]) -> Iterator[str]:
    for first, second in zip_longest(goals[::2], goals[1::2]):
        sentence = _deed(story, first)
        if second:
            link = ", and" if first.side is second.side else story.one_of(", but", " before", turn=first.seq)
            deed, again = _deed(story, second), first.player == second.player and first.side is second.side
            shared = again and OWN_GOAL not in (first.kind, second.kind)
            sentence += f"{link} {deed.removeprefix(f'{second.player} ') if shared else deed}"
        yield f"An{sentence.removeprefix('an')}." if first.kind == OWN_GOAL else f"{sentence}."


def _deed(story: Story, goal: Happening) -> str:
    time = f" {when(goal)}" if minute_of(goal.moment) else ""
    if goal.kind == OWN_GOAL:
        return f"an own goal by {goal.player} {_effect(story, goal)}{time}"
    return f"{goal.player} {_effect(story, goal)}{_HOW.get(goal.kind, '')}{time}"


def _effect(story: Story, goal: Happening) -> str:
    name, number = story.names[goal.side], story.goals.index(goal)
    earlier, score = story.goals[:number], tally(goal.score, goal.side)
    if not earlier:
        only = len(story.goals) == 1
        return (
            "got the only goal"
            if only
            else story.one_of(f"opened the scoring for {name}", f"put {name} ahead", f"gave {name} the lead")
        )
    if goal.lead == 0:
        return story.one_of(
            f"equalised for {name}", f"drew {name} level", f"levelled for {name}", turn=number // 2
        )
    if goal.lead < 0:
        return story.one_of(f"pulled one back for {name}", f"replied for {name}", turn=number)
    if goal.lead == 1:
        had_led = any(other.side is goal.side and other.lead > 0 for other in earlier)
        return f"put {name} back in front" if had_led else f"put {name} in front for the first time"
    if earlier[-1].side is not goal.side:
        return f"made it {score} to {name}"
    if earlier[-1].player == goal.player and OWN_GOAL not in (goal.kind, earlier[-1].kind):
        return story.one_of(f"struck again to make it {score}", f"added another for {score}", turn=number)
    return (
        "doubled the lead"
        if goal.lead == 2
        else story.one_of(f"made it {score}", f"stretched the lead to {score}", turn=number)
    )
