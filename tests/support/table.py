"""A match of any game, played in memory and written down as a server would."""

from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from touchline.domain.match.model.dice import Dice, seed_from
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.reporting.view import decision_of, view_of
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.refusals import AgainstTheRules

KICK_OFF = datetime(2030, 6, 1, 15, tzinfo=UTC)

ADA = Seat(SeatKind.PERSON, name="Ada")
BEN = Seat(SeatKind.PERSON, name="Ben")


@contextmanager
def refused(code, kind=AgainstTheRules):
    with pytest.raises(kind) as refusal:
        yield
    assert refusal.value.code == code


class Table:
    def __init__(
        self, rules, home=ADA, away=BEN, *, seed="table", options=None, pack=None, id="match", **terms
    ):
        self.rules, self.now = rules, KICK_OFF
        self.pack = pack or next(iter(rules.packs().values()))
        setup = Setup(Pair(home, away), seed_from(seed), **terms)
        play = Play.create(rules, self.pack, creation(rules, self.pack, setup, options), self.now)
        self.record, self.log = MatchRecord.blank(id, play).append(play)

    @property
    def match(self):
        return self.record.match

    @property
    def events(self):
        return [envelope.event for envelope in self.log]

    def events_of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def branch(self):
        """The same match so far, to be continued another way."""
        return copy(self)

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def do(self, act, *arguments):
        """Gives the match one input, such as `Play.abandon`, and returns the new events."""
        play = act(Play(self.match, self.now), *arguments)
        self.record, envelopes = self.record.append(play)
        self.log = self.log + envelopes
        return play.events

    def send(self, side, command):
        return self.do(Play.command, side, command)

    def actions(self, side):
        return decision_of(self.match, side).actions

    def turns(self, order=SIDES):
        """Yields a side that must decide, for as long as there is one."""
        while waiting := [side for side in order if self.match.decisions[side]]:
            yield waiting[0]

    def play_until(self, kind):
        """Each person takes the first offered action, until a decision of this kind is open."""
        while self.match.decisions[side := next(self.turns())].kind != kind:
            self.send(side, self.actions(side)[0])
        return self

    def play_on(self, whim="whim", order=SIDES):
        """Each person takes any offered action, by dice of his own, to the end of the match."""
        dice = {side: Dice(whim.encode(), side) for side in SIDES}
        for side in self.turns(order):
            decision = self.match.decisions[side]
            self.send(side, dice[side].pick(self.match.choices(side, decision.kind).actions))
        return self

    def view(self, side=None):
        return view_of(self.record, self.record.viewer(side))

    def commentary(self, viewer):
        """Each envelope as the viewer sees it, with the moment and what the commentator says."""
        commentator = self.rules.commentator(self.pack.content, self.match.created.seats)
        for envelope in self.log:
            seen = envelope.seen_by(viewer)
            remark = commentator.hear(seen.event)
            yield seen, commentator.moment(), remark

    def seen_by(self, side):
        """All that a seat or a spectator has been shown, receipts apart."""
        view = self.view(side)
        story = [(seen.seq, seen.event, *words) for seen, *words in self.commentary(self.record.viewer(side))]
        return replace(view, audit=replace(view.audit, receipt="")), story
