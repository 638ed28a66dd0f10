"""How closely replays follow real seasons: `python -m tests.benchmarks.seasons RESULTS.csv... [FLAGS]`.

Each file is replayed 30 times by `touchline season`, which is also given the flags.
The exit code is 1 if a target is missed.
"""

import json
import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from statistics import fmean

from tests.support.server import COMMAND

LEAST_CORRELATION, MOST_RMSE, TOLERANCE = 0.95, 6, 0.08
HELD = ("goals", "fouls", "yellow_cards")
SHOWN = (*HELD, "shots", "corners", "red_cards")


def replayed(file, flags):
    command = [*COMMAND, "season", file, "--replays", "30", "--json", *flags]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def errors(report):
    """Simulated against real, for the measures that the file has."""
    return {
        m: pair["simulated"] / pair["real"] - 1 for m, pair in report["per_match"].items() if pair["real"]
    }


def main(arguments):
    files = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    print("season", "correlation", "RMSE", *SHOWN, sep=" | ")
    reports = []
    for file in files:
        reports.append(report := replayed(file, arguments[len(files) :]))
        off = [f"{errors(report)[m]:+.1%}" if m in errors(report) else "-" for m in SHOWN]
        fit = f"{report['correlation']:.3f}", f"{report['rmse']:.1f}"
        print(Path(file).stem, *fit, *off, sep=" | ", flush=True)
    correlation, rmse = (fmean(report[figure] for report in reports) for figure in ("correlation", "rmse"))
    worst = max(abs(errors(report).get(measure, 0)) for report in reports for measure in HELD)
    print(f"mean correlation {correlation:.3f}, mean RMSE {rmse:.1f}, worst of {', '.join(HELD)} {worst:.1%}")
    return correlation < LEAST_CORRELATION or rmse > MOST_RMSE or worst > TOLERANCE


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
