"""What killing time and the bench are worth, by playing the ends of matches with them and without.

Each match of a round robin under `coach` is stopped, and played on several times each way. The figure is the
change in the side's league points, reckoned from the chance of every shot so that less of it is luck.

python -m tests.benchmarks.eleven_a_side_late [MATCHES]
"""

import sys
from collections import Counter
from statistics import fmean, stdev

from tests.benchmarks.eleven_a_side import PACK, RULES, league_match
from touchline.domain.eleven_a_side.model.commands import MakePlay, Substitute
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import MatchEvent
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import SIDES

COACH = RULES.managers(PACK.content)["coach"]
KILL_TIME = MakePlay(PlayOption.KILL_TIME)
ENDINGS = 8


def stopped_at(number, minute):
    play = league_match(number)
    state = RULES.start(PACK.content, play.match.game.options, play.match.seats)
    for event in play.events:
        if not isinstance(event, MatchEvent):
            state = RULES.evolve(state, event)
        if isinstance(state, InPlay) and state.clock.minute >= minute and RULES.prompts(state):
            break
    return state


def next_events(state, dice, barred):
    """`barred` says which commands a side's coach may not give."""
    if not (prompts := RULES.prompts(state)):
        return RULES.advance(state, dice)
    side, kind = prompts[0].side, prompts[0].kind
    view, command = RULES.view(state, Viewer(side)), None
    if (order := COACH.order(side, view, dice)) and not barred(side, order):
        command = order
    actions = tuple(action for action in RULES.choices(state, side).actions if not barred(side, action))
    command = command or COACH.answer(Question(side, kind, view, actions), dice)
    return RULES.decide(state, Move(side, command), dice)


def points(state, side, seed, barred):
    dice = Dice(seed.encode(), "ending")
    leads = Counter({state.score[side] - state.score[side.opponent]: 1.0})
    while RULES.prompts(state) or not RULES.result(state):
        for event in next_events(state, dice, barred):
            state = RULES.evolve(state, event)
            if chance := getattr(event, "chance", 0) / CERTAIN:
                before, leads = leads, Counter()
                for lead, share in before.items():
                    leads[lead + (1 if event.side is side else -1)] += share * chance
                    leads[lead] += share * (1 - chance)
    return sum(share * (3 if lead > 0 else lead == 0) for lead, share in leads.items())


def gain(state, side, number, option):
    def barred(who, command):
        return who is side and option(command)

    seeds = [f"{number}/{ending}" for ending in range(ENDINGS)]
    return fmean(points(state, side, s, lambda *_: False) - points(state, side, s, barred) for s in seeds)


def killing_time(matches):
    for number in range(matches):
        state = stopped_at(number, 76)
        for side in SIDES:
            if state.score[side] == state.score[side.opponent] + 1:
                yield gain(state, side, number, lambda command: command == KILL_TIME)


def the_bench(matches):
    for number in range(matches // 4):
        state, side = stopped_at(number, 60), SIDES[number % 2]
        yield gain(state, side, number, lambda command: isinstance(command, Substitute))


def main(matches=1056):
    for name, study in (("killing time, a goal up at 75'", killing_time), ("the bench, from 60'", the_bench)):
        gains = list(study(matches))
        error = stdev(gains) / len(gains) ** 0.5
        print(f"{name:32}{fmean(gains):+.3f} points, standard error {error:.3f}, in {len(gains)} matches")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
