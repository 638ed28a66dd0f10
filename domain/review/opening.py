"""The first sentence of a match report: the result, and what stood out about it."""

from collections import Counter

from msgspec import Struct

from touchline.domain.match.model.sides import HOME, Pair, Side
from touchline.domain.match.model.terms import Reason
from touchline.domain.review.story import OWN_GOAL, Story
from touchline.domain.review.wording import spelled, tally, when


class Opening(Struct, frozen=True):
    """A report's first `sentence`, and what it calls the `sides`. Both are Markdown."""

    sentence: str
    sides: Pair[str]


def opening_of(story: Story) -> Opening:
    return Opening(opening_sentence(story), story.names)


def opening_sentence(story: Story) -> str:
    ending = story.ending
    if ending.reason is not Reason.FULL_TIME:
        return _cut_short(story)
    if ending.winner is None:
        return _draw(story)
    if kicks := ending.shoot_out:
        winner, loser = story.names[ending.winner], story.names[ending.winner.opponent]
        how = f"{'by lot after ' * (kicks.home == kicks.away)}{tally(kicks, ending.winner)} on penalties"
        level = f"finished {tally(ending.score, HOME)}{' after extra time' * (story.half > 2)}"
        return story.one_of(
            f"{winner} beat {loser} {how} in a tie that {level}.",
            f"{winner} and {loser} {level}, before {winner} won {how}.",
        )
    return _win(story, ending.winner)


def _cut_short(story: Story) -> str:
    ending, names = story.ending, story.names
    side = ending.winner or HOME
    stage = f"with the score at {tally(ending.score, side)}" if story.half else "before kick-off"
    if ending.winner is None:
        return f"The match between {names.home} and {names.away} was called off {stage}, and nobody won it."
    deed = "resigned" if ending.reason is Reason.RESIGNATION else "forfeited it"
    return f"{names[side]} won the match when {names[side.opponent]} {deed} {stage}."


def _draw(story: Story) -> str:
    home, away, score = story.names.home, story.names.away, tally(story.ending.score, HOME)
    if not story.goals:
        return story.one_of(
            f"Neither {home} nor {away} could find a way through, and it finished {score}.",
            f"{home} and {away} cancelled each other out in a {score} draw.",
        )
    last = story.goals[-1]
    rescued, held = story.names[last.side], story.names[last.side.opponent]
    if (behind := _furthest_behind(story, last.side)) > 1:
        return f"{rescued} came from {spelled(behind, 'goal')} down to draw {score} with {held}."
    if last.is_late and last.kind != OWN_GOAL:
        return f"{last.player} struck {when(last)} to rescue a {score} draw for {rescued} against {held}."
    return story.one_of(
        f"{rescued} came from behind to hold {held} to a {score} draw.",
        f"{held} could not hold on to a lead, and had to settle for a {score} draw with {rescued}.",
        f"It finished {score} between {home} and {away}, with {rescued} having the last word.",
    )


def _win(story: Story, side: Side) -> str:
    final, winner, loser = story.ending.score, story.names[side], story.names[side.opponent]
    score, margin = tally(final, side), final[side] - final[side.opponent]
    decider = [goal for goal in story.goals if goal.side is side and goal.lead == 1][-1]
    scorers = Counter(goal.player for goal in story.goals if goal.side is side and goal.kind != OWN_GOAL)
    star, goals = scorers.most_common(1)[0] if scorers else ("", 0)
    if story.half > 2:
        return f"{winner} needed extra time to get past {loser}, and won {score}."
    if (behind := _furthest_behind(story, side)) > 1:
        return f"{winner} fought back from {spelled(behind, 'goal')} down to beat {loser} {score}."
    if goals >= 3:
        haul = "a hat-trick" if goals == 3 else spelled(goals, "goal")
        return f"{star} scored {haul} as {winner} beat {loser} {score}."
    if decider.is_late and decider.kind != OWN_GOAL and margin == 1:
        strike = f"{decider.player} left it late, scoring {when(decider)}"
        return f"{strike} to give {winner} a {score} win over {loser}."
    if behind:
        return story.one_of(
            f"{winner} came from behind to beat {loser} {score}.",
            f"{loser} had the lead but not the last word, as {winner} turned the match round to win {score}.",
        )
    if margin >= 3:
        return story.one_of(
            f"{winner} swept {loser} aside, winning {score}.",
            f"{loser} had no answer to {winner}, who ran out {score} winners.",
        )
    if goals == 2:
        return f"Two goals from {star} carried {winner} to a {score} win over {loser}."
    if margin == 1:
        return story.one_of(
            f"{winner} edged out {loser} {score}.",
            f"A single goal separated the sides as {winner} beat {loser} {score}.",
        )
    return story.one_of(
        f"{winner} saw off {loser} {score}.", f"{winner} never trailed on the way to beating {loser} {score}."
    )


def _furthest_behind(story: Story, side: Side) -> int:
    return max([0, *(goal.lead for goal in story.goals if goal.side is not side)])
