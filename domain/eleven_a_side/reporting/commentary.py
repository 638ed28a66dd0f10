"""An eleven-a-side match told in words, with the dice behind each line."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.events import BasicRoll, FreeKickKind, ShotKind
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import Finish, Tackle, row_for
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS, Lane, zone_name
from touchline.domain.eleven_a_side.reporting.benches import Benches
from touchline.domain.eleven_a_side.reporting.lapses import lapse
from touchline.domain.eleven_a_side.rules.dugout.team_sheets import teams_for
from touchline.domain.eleven_a_side.rules.play.chart_rolls import modified
from touchline.domain.eleven_a_side.rules.play.shot_odds import shot_chart
from touchline.domain.football.commentary import FootballCommentator, d100
from touchline.domain.football.events import HalfStarted, ShootOutKickTaken, TacticsRevealed
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.interface.commentary import Remark
from touchline.domain.match.model.events import Event, SeatTaken
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.terms import Seat
from touchline.domain.match.model.text import counted

_TRIES = {
    PlayOption.KEEP: "carries the ball",
    PlayOption.AGGRESSIVE_KEEP: "takes on his man",
    PlayOption.SHORT_PASS: "plays it short",
    PlayOption.LONG_PASS: "goes long",
    PlayOption.CROSS: "crosses",
    PlayOption.SHOOT: "shapes to shoot",
    PlayOption.KILL_TIME: "plays for time",
}
_ENDS = {
    NextPlay.LOSE: ", and loses it",
    NextPlay.FOUL: ", and goes down",
    NextPlay.BREAKAWAY: ", and is away",
    NextPlay.THROUGH_BALL: ", looking for a runner",
    NextPlay.SOLO_RUN: ", and beats one, two, three",
    NextPlay.OPPOSING_BREAKAWAY: ", and is robbed",
    NextPlay.GOAL_KICK: ", far too long",
    NextPlay.THROW_IN: ", and wins a throw-in",
    NextPlay.OPPOSING_THROW_IN: ", and puts it out of play",
}
_TACKLES = {
    Tackle.TAKES_BALL: "{} takes the ball off {}.",
    Tackle.NO_EFFECT: "{} challenges, but {} rides it.",
    Tackle.YELLOW: "{} is late on {}.",
    Tackle.RED: "{} flies in on {}.",
}
_SHOTS = {
    ShotKind.SHOT: "shoots",
    ShotKind.HEADER: "heads for goal",
    ShotKind.SCRAMBLE: "stabs at it",
    ShotKind.PENALTY: "runs up",
    ShotKind.SOLO_RUN: "shoots on the run",
}
_FREE_KICKS = {
    FreeKickKind.OWN_HALF: "{team} send the free kick upfield.",
    FreeKickKind.MIDFIELD: "{player} takes the free kick in midfield.",
    FreeKickKind.INDIRECT: "An indirect free kick in {zone}, and {player} stands over it.",
    FreeKickKind.DIRECT: "A direct free kick in {zone}, and {player} stands over it.",
    FreeKickKind.PENALTY: "Penalty to {team}! {player} will take it.",
}
_ORDERS_SETTLED = (events.SubstitutionMade, events.MarkingChanged, events.OrderLapsed, TacticsRevealed)


class ElevenASideCommentator(FootballCommentator):
    positions = SLOT_KEYS

    def __init__(self, pack: ElevenASidePack, seats: Pair[Seat]) -> None:
        self._pack = pack
        self._formations: Pair[str] | None = None
        self._clock: MatchClock | None = None
        self._benches = Benches(seats)
        super().__init__(seats, {})
        self._meet_teams(seats)

    def hear(self, event: Event) -> Remark | None:
        if isinstance(event, SeatTaken) and event.team:
            self._meet_teams(self._seats.put(event.side, replace(self._seats[event.side], team=event.team)))
        self._benches.hear(event)
        remark = super().hear(event)
        if remark and isinstance(event, _ORDERS_SETTLED) and self._benches.by_stand_in:
            return replace(remark, text=f"{remark.text} That was the stand-in's order.")
        return remark

    def _meet_teams(self, seats: Pair[Seat]) -> None:
        self._seats, self._teams = seats, teams_for(self._pack, seats)
        self.players = {card.id: card.name for side in SIDES for card in self._teams[side].bench}

    def sides(self) -> Pair[str]:
        home, away = self._teams.home.name, self._teams.away.name
        return Pair(home, away) if home != away else Pair(f"{home} (home)", f"{away} (away)")

    def moment(self) -> str | None:
        if self.penalties:
            return "Penalties"
        return str(self._clock) if self._clock else None

    def kick_dice(self, kick: ShootOutKickTaken) -> str:
        return f"penalty chart: {', then '.join(map(d100, kick.rolls))}"

    def describe(self, event: Event) -> Remark | None:
        if isinstance(event, HalfStarted):
            self._clock = MatchClock(event.half)
        elif self._clock:
            self._clock = self._clock.after(getattr(event, "seconds", 0))
        said = self._open_play(event) or self._duel(event) or self._stoppage(event) or self._change(event)
        return said or super().describe(event)

    def _open_play(self, event: Event) -> Remark | None:
        match event:
            case events.BallReceived():
                lane = "" if event.lane is Lane.CENTRE else f", on the {event.lane}"
                text = f"{self.players[event.player]} has it in {zone_name(event.zone)}{lane}."
                return Remark(text, f"ball chart: {d100(event.roll)}")
            case events.PlayMade():
                return self._play(event)
            case events.ChartRead():
                return self._chart(event)
            case events.ShotTaken():
                return self._shot(event)
        return None

    def _duel(self, event: Event) -> Remark | None:
        match event:
            case events.PowerContested():
                dice = f"power rating: {d100(event.roll)}, {event.needed} or under to keep the ball"
                return Remark(f"{self.sides()[event.winner]} come out of the tussle with the ball.", dice)
            case events.LooseBallContested():
                winner = self.sides()[event.side if event.won else event.side.opponent]
                return Remark(f"The ball runs loose, and {winner} reach it.", d100(event.contest_roll))
            case events.ChallengeMade():
                text = _TACKLES[event.result].format(self.players[event.player], self.players[event.opponent])
                return Remark(text, f"d{event.defence} challenge: {d100(event.roll)}")
            case events.OffsideTrapTried():
                verdict = "as one" if event.worked else "too late"
                return Remark(f"{self.sides()[event.side]} step up {verdict}.", f"trap: d6 {event.roll}")
        return None

    def _stoppage(self, event: Event) -> Remark | None:
        match event:
            case events.KickedOff():
                return Remark(f"{self.sides()[event.side]} kick off.")
            case events.CornerAwarded():
                return Remark(f"Corner to {self.sides()[event.side]}.")
            case events.OffsideCalled():
                return Remark(f"The flag is up against {self.players[event.player]}.")
            case events.FreeKickAwarded():
                return self._free_kick(event)
            case events.InjuryChecked() if words := row_for(self._pack.charts.injury.rows, event.roll).text:
                return Remark(f"{self.players[event.player]} {words}", f"injury chart: {d100(event.roll)}")
            case events.AddedTimeShown():
                return Remark(f"The board shows {counted(event.minutes, 'added minute')}.")
        return None

    def _change(self, event: Event) -> Remark | None:
        match event:
            case TacticsRevealed():
                before, self._formations = self._formations, event.tactics
                changed = [side for side in SIDES if not before or before[side] != event.tactics[side]]
                text = " ".join(f"{self.sides()[side]} line up {event.tactics[side]}." for side in changed)
                return Remark(text) if text else None
            case events.PlanSet():
                return Remark(f"{self.sides()[event.side]} have made their plans.")
            case events.OrdersCancelled():
                return Remark(f"The bench of {self.sides()[event.side]} calls its orders back.")
            case events.OrderGiven(when=when) if when:
                return Remark(f"{self.sides()[event.side]} turn to their plan.")
            case events.OrderGiven() if self._benches.by_stand_in:
                return Remark(f"The stand-in for {self.managers[event.side]} gives an order.")
            case events.OrderGiven():
                return Remark(f"Word comes from the bench of {self.sides()[event.side]}.")
            case events.OrderLapsed():
                return Remark(lapse(event, self.sides()[event.side], self.players, self._benches))
            case events.SubstitutionMade():
                on, off = self.players[event.player_on], self.players[event.player_off]
                lift = event.effects.power
                mood = " He lifts the team." if lift > 0 else " It unsettles the team." if lift else ""
                return Remark(f"{self.sides()[event.side]}: {on} replaces {off}.{mood}", d100(event.roll))
            case events.PlayerWithdrawn():
                return Remark(f"{self.players[event.player]} goes off, and nobody can replace him.")
            case events.OutfielderWentInGoal():
                return Remark(f"{self.players[event.player]} pulls on the gloves.")
            case events.MarkingChanged():
                jobs = [
                    f"{self.players[j.marker]} picks up {self.players[j.opponent]}." for j in event.marking
                ]
                return Remark(" ".join(jobs) or f"{self.sides()[event.side]} mark nobody.")
        return None

    def _play(self, play: events.PlayMade) -> Remark:
        text = f"{self.players[play.player]} {_TRIES[play.option]}{_ending(play.outcome)}."
        if play.d100 is None:
            return Remark(text)
        reading = "" if play.reading is BasicRoll.NORMAL else f": {_in_words(play.reading)}"
        again = f", then {d100(play.second_roll)}" if play.second_roll else ""
        return Remark(text, f"d6 {play.d6}, {d100(play.d100)}{again}{reading}")

    def _chart(self, read: events.ChartRead) -> Remark:
        team = self._teams[read.side]
        formation = self._formations[read.side] if self._formations else team.formation
        chart = self._pack.chart(read.chart, formation, team.x_chart)
        row = row_for(chart.column(read.d6), modified(read.roll, read.modifier))
        d6 = f"d6 {read.d6}, " if read.d6 else ""
        modifier = f" {read.modifier:+}" if read.modifier else ""
        return Remark(row.text, f"{_in_words(read.chart)} chart: {d6}{d100(read.roll)}{modifier}")

    def _shot(self, shot: events.ShotTaken) -> Remark:
        where = "" if shot.kind is ShotKind.PENALTY else f" from {zone_name(shot.zone)}"
        words = row_for(shot_chart(self._pack, shot.kind).rows, shot.roll).text
        save = f"{self.players[shot.keeper]} saves." if shot.result is Finish.SAVED else ""
        sentences = (f"{self.players[shot.player]} {_SHOTS[shot.kind]}{where}.", words, save)
        dice = [f"a {shot.chance / CERTAIN:.1%} chance: {d100(shot.roll)}"]
        if shot.needed is not None:
            dice += [f"tiredness {shot.terms.tiredness:+}"] if shot.terms.tiredness else []
            dice.append(f"on target up to {shot.needed}")
        if shot.marker:
            dice.append(f"marked by {self.players[shot.marker]}, d6 {shot.marking_roll}")
        if shot.goal_roll:
            dice.append(f"{d100(shot.goal_roll)}, a goal up to {shot.goal_needed}")
        return Remark(" ".join(filter(None, sentences)), "; ".join(dice))

    def _free_kick(self, kick: events.FreeKickAwarded) -> Remark:
        player = self.players[kick.player] if kick.player else None
        team, zone = self.sides()[kick.side], zone_name(kick.zone)
        dice = f"d6 {kick.advance}" if kick.advance else d100(kick.direct_roll) if kick.direct_roll else None
        return Remark(_FREE_KICKS[kick.kind].format(team=team, player=player, zone=zone), dice)


def _in_words(name: str) -> str:
    return " ".join("X" if word == "x" else word for word in name.split("_"))


def _ending(outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if outcome.result is NextPlay.ADVANCE and outcome.move > 0:
        return f", and gains {counted(outcome.move, 'zone')}"
    return _ENDS.get(outcome.result, "")
