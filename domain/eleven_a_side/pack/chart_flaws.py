"""What can be wrong with the charts: dice that are not covered exactly once, and loops."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from math import isclose

from touchline.domain.eleven_a_side.pack.charts import (
    ANY_D6,
    D6,
    D100,
    X_CHARTS,
    Chart,
    ChartName,
    Finish,
    Ranged,
    ShotChart,
    SlotChart,
    faces,
)
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL, ZONES
from touchline.domain.match.model.packs import Flaw

Path = tuple[str | int, ...]

_SHOT_CHARTS = ("shot", "penalty", "solo_run")
_SHARED = tuple(name for name in ChartName if name not in (ChartName.FORMATION, ChartName.TEAM_X))

_LEADS_TO: dict[str, tuple[str, ...]] = {
    NextPlay.SHOT: ("shot",),
    NextPlay.HEADER: ("shot",),
    NextPlay.SCRAMBLE: ("shot",),
    NextPlay.SOLO_RUN: ("solo_run",),
    NextPlay.CROSS: (ChartName.CROSS,),
    NextPlay.THROUGH_BALL: (ChartName.THROUGH_BALL,),
    NextPlay.BREAKAWAY: (ChartName.BREAKAWAY,),
    NextPlay.OPPOSING_BREAKAWAY: (ChartName.BREAKAWAY,),
    NextPlay.CORNER: (ChartName.CORNER,),
    NextPlay.GOAL_KICK: (ChartName.GOAL_KICK,),
    NextPlay.THROW_IN: (ChartName.THROW_IN,),
    NextPlay.OPPOSING_THROW_IN: (ChartName.THROW_IN,),
    Finish.USUAL: (ChartName.SAVE, ChartName.OFF_TARGET),
    Finish.CORNER: (ChartName.CORNER,),
    Finish.SAVED: (ChartName.SAVE,),
    Finish.OFF_TARGET: (ChartName.OFF_TARGET,),
    Finish.BLOCKED: (ChartName.BLOCK,),
} | dict.fromkeys(
    (NextPlay.FOUL, NextPlay.CONCEDE_FOUL, NextPlay.OFFSIDE),
    (
        ChartName.INDIRECT_FREE_KICK,
        ChartName.INDIRECT_CHANCE,
        ChartName.DRIVEN_FREE_KICK,
        ChartName.CURLED_FREE_KICK,
        "penalty",
    ),
)
"""The charts that can be read next. Any other result returns to open play, where the whistle can blow."""

_IN_OPEN_PLAY = (*X_CHARTS, ChartName.FORMATION, ChartName.WORK_RATE, ChartName.MARKER, ChartName.CROSS)
"""These and the shot chart are reached from open play with no time used on the way."""

_NEEDS_TIME = "must be above 0, or play could go round without using time"
LONGEST_CHAIN = 25
"""The most charts that may follow one another on average. No whistle can blow until they end."""

_MARKER_RESULTS = (NextPlay.CONTROL, NextPlay.ADVANCE, NextPlay.LOSE)


def chart_flaws(pack: ElevenASidePack) -> Iterator[Flaw]:
    charts = pack.charts
    for name in _SHARED:
        yield from _outcome_chart(("charts", name.value), getattr(charts, name), name)
    for team, chart in sorted(pack.x_charts.items()):
        yield from _outcome_chart(("x_charts", team), chart, ChartName.TEAM_X)
    for shape, formation in sorted(pack.formations.items()):
        yield from _outcome_chart(("formations", shape, "chart"), formation.chart, ChartName.FORMATION)
        yield from _slot_chart(("formations", shape, "ball"), formation.ball)
    for sheet in (*_SHOT_CHARTS, "injury"):
        yield from _d100(("charts", sheet, "rows"), getattr(charts, sheet).rows)
    if not charts.shot.seconds:
        yield Flaw(("charts", "shot", "seconds"), _NEEDS_TIME)
    for rating in range(1, 6):
        yield from _d100(("charts", "challenge", f"d{rating}"), charts.challenge.for_rating(rating))
    yield from _slot_chart(("charts", "foul"), charts.foul, keeper=True)
    yield from _slot_chart(("charts", "who_takes_it"), charts.who_takes_it)
    yield from _loops({str(name): getattr(charts, name) for name in (*_SHARED, *_SHOT_CHARTS)})


def _outcome_chart(path: Path, chart: Chart, name: ChartName) -> Iterator[Flaw]:
    if name in X_CHARTS and any(row.d6 != ANY_D6 for row in chart.rows):
        for d6 in D6:
            yield from _d100((*path, "rows"), chart.column(d6), f"d6 {d6}, d100")
    else:
        yield from _d100((*path, "rows"), chart.rows)
    if not chart.seconds and name in _IN_OPEN_PLAY:
        yield Flaw((*path, "seconds"), _NEEDS_TIME)
    for index, row in enumerate(chart.rows):
        here = (*path, "rows", index)
        if row.d6 != ANY_D6 and name not in X_CHARTS:
            yield Flaw(here, "only an X-chart reads the d6")
        if row.move and row.to is not None:
            yield Flaw(here, "give `move` or `to`, not both")
        if row.slot == IN_GOAL and row.result not in (NextPlay.CONCEDE_FOUL, NextPlay.OWN_GOAL):
            yield Flaw(here, "only `concede_foul` and `own_goal` may name the keeper's slot")
        if name is ChartName.MARKER and row.result not in _MARKER_RESULTS:
            yield Flaw(here, f"a marker's ball must end in one of: {', '.join(_MARKER_RESULTS)}")
        if name is ChartName.WORK_RATE and row.result is NextPlay.OWN_GOAL:
            yield Flaw(here, "the work rate chart, whose roll is modified, may not give an own goal")


def _slot_chart(path: Path, chart: SlotChart, *, keeper: bool = False) -> Iterator[Flaw]:
    yield from _coverage((*path, "areas"), [area.zones for area in chart.areas], ZONES, "zone")
    for index, area in enumerate(chart.areas):
        here = (*path, "areas", index, "rows")
        yield from _d100(here, area.rows)
        if not keeper and any(row.slot == IN_GOAL for row in area.rows):
            yield Flaw(here, "must name outfield slots, 1-10")


def _d100(path: Path, rows: Iterable[Ranged], label: str = "d100") -> Iterator[Flaw]:
    return _coverage(path, [row.d100 for row in rows], D100, label)


def _coverage(path: Path, spans: Sequence[tuple[int, int]], whole: range, label: str) -> Iterator[Flaw]:
    for first, last in spans:
        if first > last:
            yield Flaw(path, f"{label} {first}-{last} runs backwards")
    faces = sorted(chain.from_iterable(range(first, last + 1) for first, last in spans))
    if faces == list(whole):
        return
    times = Counter(faces)
    for count, run in groupby(whole, key=lambda face: min(times[face], 2)):
        if count != 1:
            first, *rest = run
            span = f"{first}-{rest[-1]}" if rest else str(first)
            yield Flaw(path, f"{'an overlap' if count else 'a gap'} at {label} {span}")


def _loops(charts: Mapping[str, Chart | ShotChart]) -> Iterator[Flaw]:
    following = {name: [_LEADS_TO.get(row.result, ()) for row in charts[name].rows] for name in charts}

    ending: set[str] = set()
    for _ in charts:
        ending |= {name for name, rows in following.items() if any(ending.issuperset(row) for row in rows)}
    for name in charts:
        if name not in ending:
            yield Flaw(("charts", name), "cannot end: no row is sure to lead back to open play")
    if len(ending) == len(charts):
        for name, length in _chain_lengths(charts).items():
            if length > LONGEST_CHAIN:
                yield Flaw(
                    ("charts", name), f"hardly ever ends: it leads to over {LONGEST_CHAIN} charts on average"
                )

    timeless = {name for name, chart in charts.items() if not chart.seconds}
    onward = {name: timeless.intersection(n for row in following[name] for n in row) for name in timeless}
    for _ in timeless:
        onward = {name: reached.union(*(onward[n] for n in reached)) for name, reached in onward.items()}
    for name in sorted(timeless):
        if name in onward[name]:
            yield Flaw(("charts", name, "seconds"), "is 0, in a loop of charts that uses no time")


def _chain_lengths(charts: Mapping[str, Chart | ShotChart]) -> dict[str, float]:
    """The mean number of charts read from each, taking the longest way wherever the dice do not say which.

    Chains are followed for several times the limit, so any that is under it is all but sure to have ended.
    """
    chances: dict[str, Counter[tuple[str, ...]]] = {name: Counter() for name in charts}
    for name, chart in charts.items():
        for row in chart.rows:
            chances[name][_LEADS_TO.get(row.result, ())] += max(faces(row), 1)
    lengths = dict.fromkeys(charts, 0.0)
    for _ in range(4 * LONGEST_CHAIN):
        before = sum(lengths.values())
        for name, ways in chances.items():
            onward = sum(times * max(lengths[n] for n in way) for way, times in ways.items() if way)
            lengths[name] = 1 + onward / ways.total()
        if isclose(before, sum(lengths.values()), rel_tol=1e-6):
            break
    return lengths
