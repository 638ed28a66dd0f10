"""What `touchline bot` does: takes each turn, tells each result, and looks for the next opponent."""

import secrets
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import click

from touchline.api.cli.bots.bot_file import Bot, BotFailed, moment_of
from touchline.api.cli.bots.challenges import Summary, clock_of, has_room
from touchline.api.cli.bots.time_limit import OutOfTime, seconds_for, time_limit
from touchline.api.cli.errors import UnusableInput
from touchline.api.cli.terminal import note, printable
from touchline.api.python.actions import as_command
from touchline.api.python.client import Client
from touchline.api.python.game import Turn
from touchline.api.python.transport import Refused
from touchline.domain.match.model.commands import CONTINUE, ENTROPY, AddEntropy, Command, Continue, Delegate
from touchline.domain.match.model.sides import SIDES
from touchline.domain.refusals import Refusal

_IDLE_WAIT = 30
_REVIEW_EVERY = 2
"""Seconds. A match that the opponent ends gives no turn, so the list must be asked."""

_SHUT_OUT = (401, 403)
_OVERTAKEN = ("stale_decision", "match_over")
_HOLD = 0.1
"""Seconds of thought after which the answers so far are sent, and the turns are read again."""
_NEVER = datetime.max.replace(tzinfo=UTC)


class Matches:
    def __init__(
        self,
        client: Client,
        bot: Bot,
        seek: Sequence[str],
        clock: int | None,
        concurrency: int | None,
        think: float,
    ) -> None:
        self._client, self._bot, self._seek, self._clock = client, bot, seek, clock
        self._concurrency, self._think = concurrency, think
        self._clocks: dict[str, int] = {}
        self._playing: set[str] = set()
        self._failures: dict[str, set[tuple[str, ...]]] = {}
        self._served: dict[str, float] = {}
        self._ended, self._review_at, self._reclaim_at = 0, 0.0, 0.0
        self.sought: set[str] = set()
        """The matches in which it waits for anybody."""
        self.joined: deque[str] = deque()
        """Another thread adds each challenge that it accepts, which may end before the bot has a turn."""

    def play(self, matches: float) -> None:
        while self._ended < matches:
            if time.monotonic() < self._review_at and not self.joined:
                self._take_turns()
                continue
            try:
                engaged = self._review()
                for ruleset in self._seek:
                    wanted = self._ended < matches and all(match["ruleset"] != ruleset for match in engaged)
                    if wanted and has_room(engaged, self._clock, self._concurrency):
                        engaged.append(self._seek_in(ruleset))
            except Refusal as refusal:
                self._put_up_with(refusal)
            self._review_at = time.monotonic() + _REVIEW_EVERY

    def _take_turns(self) -> None:
        """Takes the open turns. If it can take none it waits a second, since they would come back at once."""
        soonest, taken = time.monotonic() + 1, 0
        try:
            turns = self._client.turns(_REVIEW_EVERY if self._playing or self.sought else _IDLE_WAIT)
            taken = self._send(self._answers(sorted(turns, key=self._urgency)))
        except Refusal as refusal:
            self._put_up_with(refusal)
        if not taken:
            time.sleep(max(0, soonest - time.monotonic()))

    def _urgency(self, turn: Turn) -> tuple[datetime, float]:
        """The nearest deadline comes first, and then the match that has waited longest."""
        return turn.deadline or _NEVER, self._served.get(turn.match or "", 0)

    def _answers(self, queue: list[Turn]) -> list[tuple[Turn, Command]]:
        self._playing |= {turn.match or "" for turn in queue}
        answers, until = list[tuple[Turn, Command]](), time.monotonic() + _HOLD
        for place, turn in enumerate(queue):
            self._served[turn.match or ""] = time.monotonic()
            if turn.kind in (ENTROPY, CONTINUE):
                answers.append(
                    (turn, AddEntropy(secrets.token_hex(16)) if turn.kind == ENTROPY else Continue())
                )
            elif turn.actions:
                answers.append(
                    (turn, self._ask_the_bot(turn, seconds_for(queue[place:], self._clocks, self._think)))
                )
            else:
                note(f"This Touchline cannot answer the decision `{turn.kind}` in {turn.match}. Upgrade it.")
            if time.monotonic() > until:
                break
        return answers

    def _ask_the_bot(self, turn: Turn, seconds: float) -> Command:
        try:
            with time_limit(seconds):
                return self._bot.answer(turn)
        except OutOfTime:
            stopped = f"{self._bot.name} was stopped after {seconds:.1f} seconds, at {moment_of(turn)}."
            self._report(turn.match or "", BotFailed(stopped))
        except BotFailed as failure:
            self._report(turn.match or "", failure)
        return as_command(turn.actions[0])

    def _report(self, match: str, failure: BotFailed) -> None:
        """Tells of a bot's failure. A traceback is given once in a match, however often it comes."""
        headline, *traceback = str(failure).splitlines()
        if (told := tuple(traceback)) in self._failures.setdefault(match, set()):
            lines = [" ".join([headline, *traceback[-1:], f"(match {match})"])]
        else:
            sequel = f"The first action is played in match {match}. Its seed is told at the end."
            lines = [headline, *traceback, sequel]
        self._failures[match].add(told)
        click.echo(printable("\n".join(lines)), err=True)

    def _send(self, answers: list[tuple[Turn, Command]], *, bots_own: bool = True) -> int:
        """Gives how many were taken. An illegal one is reported, and the first action is sent instead."""
        taken, instead = 0, list[tuple[Turn, Command]]()
        for (turn, command), outcome in zip(answers, self._client.act_all(answers), strict=True):
            if not isinstance(outcome, Refused):
                taken += 1
                self._review_at = 0 if outcome.result else self._review_at
            elif outcome.code in _OVERTAKEN and command.decision in (None, turn.decision):
                taken += 1  # by the clock, or by the opponent's resignation
            elif bots_own and outcome.status in (400, 409, 413, 422):
                self._report(turn.match or "", self._bot.illegal(turn, outcome, command))
                instead.append((turn, as_command(turn.actions[0])))
            else:
                self._put_up_with(outcome)
        return taken + (self._send(instead, bots_own=False) if instead else 0)

    def _put_up_with(self, refusal: Refusal) -> None:
        """Notes a refusal, so that one damaged match does not stop the others. A bad token ends the run."""
        if isinstance(refusal, Refused) and refusal.status in _SHUT_OUT:
            advice = " Give it as --host-key." if refusal.code == "host_key_needed" else ""
            raise UnusableInput(f"{refusal}{advice}")
        note(str(refusal))

    def _review(self) -> list[Summary]:
        """Tells of the matches that have ended, and gives those that it plays or seeks."""
        while self.joined:
            self._playing.add(self.joined.popleft())
        # In this order, a match that starts meanwhile is in one list or both.
        open_seats = self._listed("waiting", open=True) if self.sought else ()
        waiting = [match for match in open_seats if match["id"] in self.sought]
        playing, known = list(self._listed("playing")), self._playing | self.sought
        self.sought, self._playing = {match["id"] for match in waiting}, {match["id"] for match in playing}
        for match in sorted(known - self._playing - self.sought):
            self._tell_result(match)
        if time.monotonic() >= self._reclaim_at:
            self._reclaim_at = time.monotonic() + _IDLE_WAIT
            for listed in playing:
                if "hand_over_after" in (listed["clock"] or ()):
                    self._reclaim(listed["id"])
        self._clocks = {match["id"]: seconds for match in playing if (seconds := clock_of(match))}
        return [*waiting, *playing]

    def _listed(self, status: str, **filters: Any) -> Iterator[dict[str, Any]]:
        page = {"next": None}
        while True:
            page = self._client.request(
                "GET", "/v1/matches", manager="me", status=status, cursor=page["next"], limit=1000, **filters
            )
            yield from page["items"]
            if not page["next"]:
                return

    def _reclaim(self, match: str) -> None:
        """Takes the seat back, if the clock handed it to the stand-in while the bot was away."""
        with suppress(Refusal):
            view = self._client.view(match)
            if view.you and (delegation := view.delegations[view.you]) and delegation.handed_over:
                self._client.act(match, Delegate(kinds=()))

    def _tell_result(self, match: str) -> None:
        view = self._client.view(match)
        if view.result and not view.result.called_off:
            self._ended += 1
            verdict = "no winner" if not view.result.winner else f"{view.result.winner} won"
            home, away = (view.seats[side].name for side in SIDES)
            seed = f", seed {view.audit.seed}" if match in self._failures else ""
            score = f"{home} {view.score.home}-{view.score.away} {away}"
            click.echo(printable(f"{match} {view.ruleset}: {score}, {verdict} ({view.result.reason}){seed}"))
        self._failures.pop(match, None)
        self._served.pop(match, None)

    def _seek_in(self, ruleset: str) -> Summary:
        """Asks for an opponent. An account that is already waiting gets the same match again."""
        terms = {"ruleset": ruleset, "clock": self._clock and {"seconds": self._clock}}
        match: Summary = self._client.request("POST", "/v1/pairings", terms)["match"]
        self.sought.add(match["id"])
        return match
