"""A user's shell, in which `touchline` and `python` are those of one environment."""

import os
import subprocess
from itertools import permutations

BOT = "def choose(turn):\n    return turn.actions[0]\n"

RESULTS = "HomeTeam,AwayTeam,FTHG,FTAG\n" + "".join(
    f"{home},{away},{number % 4},{number % 3}\n"
    for number, (home, away) in enumerate(permutations(("Ashby", "Brook", "Crale", "Dunmow"), 2))
)

# `curl` fails on a refusal, `play` leaves the match to an AI,
# and `serve` takes a free port and is stopped once it is up.
_AT_THE_KEYBOARD = """
curl() { command curl --fail "$@"; }
touchline() {
  case $1 in
    play) command touchline "$@" --pause 0 <<<$'auto\\ny' ;;
    serve)
      : > serve.log
      (exec touchline "$@" --port 0 2>> serve.log) &
      until grep 'Touchline is at' serve.log; do kill -0 $! || { cat serve.log; return 1; }; sleep 0.1; done
      kill $!; wait $! ;;
    *) command touchline "$@" ;;
  esac
}
"""


class User:
    def __init__(self, scripts, folder, **variables):
        self.folder = folder
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TOUCHLINE_", "PYTHONPATH"))}
        own = {"PATH": f"{scripts}:{os.environ['PATH']}", "XDG_STATE_HOME": str(folder / "state")}
        self.variables = inherited | own | {"no_proxy": "127.0.0.1"} | variables

    def types(self, script, exit_code=0):
        """What the script printed, on both outputs. It stops at the first command that fails."""
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", _AT_THE_KEYBOARD + script],
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        assert (done.returncode, "Traceback" in done.stdout) == (exit_code, False), script + done.stdout
        return done.stdout
