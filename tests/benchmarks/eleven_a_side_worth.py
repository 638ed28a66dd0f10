"""What the ball is worth in each zone: the source of the numbers in the coach's judgement.

A moment's worth is the side's expected goals less its opponents', over the next three minutes of
matches between equal teams, in thousandths of a goal.

python -m tests.benchmarks.eleven_a_side_worth [MATCHES]
"""

import sys
from collections import defaultdict
from statistics import fmean

from touchline.domain.eleven_a_side.model.events import BallReceived, ChartRead, ShotTaken
from touchline.domain.eleven_a_side.pack.charts import ChartName, Finish
from touchline.domain.eleven_a_side.pack.pitch import ZONES
from touchline.domain.eleven_a_side.ruleset import ELEVEN_A_SIDE
from touchline.domain.match.model.sides import Pair
from touchline.domain.simulation.headless import ai_seat, play_out

HORIZON_SECONDS = 180
CHARTS = (ChartName.THROUGH_BALL, ChartName.BREAKAWAY, ChartName.CROSS)


def worth_from(events, start, side):
    worth = seconds = 0
    for event in events[start:]:
        if chance := getattr(event, "chance", 0):
            worth += chance if event.side is side else -chance
        seconds += getattr(event, "seconds", 0)
        if seconds > HORIZON_SECONDS:
            break
    return worth / 10


def moments(events):
    for index, event in enumerate(events):
        if isinstance(event, BallReceived):
            yield event.zone, worth_from(events, index, event.side)
        elif isinstance(event, ChartRead) and event.chart in CHARTS:
            yield event.chart, worth_from(events, index, event.side)
        elif isinstance(event, ShotTaken) and event.result is not Finish.GOAL:
            yield "after a shot", worth_from(events, index + 1, event.side)


def main(matches):
    pack = ELEVEN_A_SIDE.packs()["printed"]
    teams = ELEVEN_A_SIDE.teams(pack.content)
    samples = defaultdict(list)
    for number in range(matches):
        seat = ai_seat("coach", teams[number % len(teams)])
        play = play_out(ELEVEN_A_SIDE, pack, Pair(seat, seat), f"worth:{number}", {"neutral_venue": True})
        for moment, worth in moments(play.events):
            samples[moment].append(worth)
    print("possession", tuple(round(fmean(samples[zone])) for zone in ZONES))
    for moment in (*CHARTS, "after a shot"):
        print(moment, round(fmean(samples[moment])))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1200)
