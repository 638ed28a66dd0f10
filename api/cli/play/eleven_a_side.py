"""Eleven-a-side in the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from touchline.api.cli.play.board import Board, TypedCommand
from touchline.api.cli.play.picking import amended, pairs, pick_player, pick_word
from touchline.api.cli.play.screen import BadInput
from touchline.domain.eleven_a_side.model import commands
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer, Role
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_BOX, SLOT_KEYS, ZONES, Ball, zone_name
from touchline.domain.eleven_a_side.reporting.view import ElevenASideView, Period
from touchline.domain.football.events import LineUp
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.text import counted
from touchline.domain.match.reporting.view import Decision

_QUESTIONS = {
    commands.PLAY: "What does he try?",
    commands.CHALLENGE: "Do you challenge?",
    commands.OFFSIDE_TRAP: "A shot is coming. Do you try the offside trap?",
    commands.FREE_KICK: "How is the free kick struck?",
}
_BREAKS = {
    Period.TEAM_SHEETS: "Team sheets",
    Period.HALF_TIME: "Half time",
    Period.EXTRA_TIME_BREAK: "Extra time, at the break",
    Period.SHOOT_OUT: "Penalties",
}


class ElevenASideBoard(Board[ElevenASidePack, ElevenASideView]):
    @property
    def _team(self) -> Team:
        return self.state.teams[self.side]

    def names(self) -> Pair[str]:
        return self.state.teams.map(lambda team: team.name)

    def moment(self) -> str:
        return _BREAKS.get(self.state.period) or str(self.state.clock)

    def shoot_out(self) -> ShootOut | None:
        return self.state.shoot_out

    def player_names(self) -> Mapping[str, str]:
        return {card.id: card.name for card in self._team.playing()}

    def words(self) -> list[TypedCommand]:
        return [
            TypedCommand("teams", "both teams, and your bench", self._teams),
            TypedCommand("lineup [NUMBER] SLOT=PLAYER…", "change a suggested team sheet", self._lineup),
            TypedCommand("sub OFF ON [shooting|work_rate]", "order a substitution", self._substitute),
            TypedCommand("formation NAME", "order a new formation", self._formation),
            TypedCommand(
                "mark [YOURS=THEIRS…]", "order who marks whom; alone, it ends all marking", self._mark
            ),
            TypedCommand("cancel", "withdraw the orders that are waiting", lambda _: commands.CancelOrders()),
        ]

    def ask(self, decision: Decision[Any]) -> None:
        if decision.kind == commands.TEAM_SHEET:
            self._sheet(f"You manage {self._team.name}. The first eleven", decision.actions[0].lineup)
            self.menu("Which team sheet, in secret?", decision)
            self.screen.say("Or change one, as in: lineup 1 10=PLAYER", "dim")
            self.screen.say("A match has hundreds of decisions: `auto` hands kinds of them to an AI.", "dim")
            return
        if self.state.ball:
            self._ball(self.state.ball)
        if waiting := self.state.orders[self.side]:
            self.screen.say(f"Waiting for a stoppage: {counted(len(waiting), 'order')}.", "dim")
        self.menu(_QUESTIONS.get(decision.kind, "What now?"), decision)

    def _ball(self, ball: Ball) -> None:
        """Draws the ball on a pitch that has the player's own goal on the left."""
        ours = ball.side is self.side
        spot = ball.zone if ours else OPPOSING_BOX - ball.zone
        marks = [("▶" if ours else "◀") if zone == spot else "·" for zone in ZONES]
        middle = len(marks) // 2
        pitch = f"[{' '.join(marks[:middle])} | {' '.join(marks[middle:])}]"
        team = self.state.teams[ball.side]
        carrier = next((card.name for card in team.playing() if card.id == ball.player), team.name)
        self.screen.say(f"{pitch}  {carrier}, in {zone_name(ball.zone)}, {ball.lane}")

    def _teams(self, words: Sequence[str]) -> None:
        for team in (self._team, self.state.teams[self.side.opponent]):
            rows = [(slot, card) for slot, card in zip(SLOT_KEYS, team.lineup, strict=True) if card]
            if team is self._team or not rows:
                rows += [("", card) for card in team.bench]
            used = f"{team.substitutions} of {self.state.substitutes_allowed} substitutes used"
            self._players(f"{team.name}, {team.formation}, {used}", rows)
            for left in team.departures:
                cause = left.cause.replace("_", " ")
                self.screen.say(f"Off: {team.name_of(left.player)}, {cause} at {left.moment}", "dim")

    def _sheet(self, title: str, lineup: LineUp) -> None:
        bench = {card.id: card for card in self._team.bench}
        starters = [(slot, bench.pop(player)) for slot, player in lineup.items() if player]
        self._players(title, [*starters, *(("", card) for card in bench.values())])

    def _players(self, title: str, players: Iterable[tuple[str, Footballer]]) -> None:
        tiredness = self.state.teams.home.tiredness | self.state.teams.away.tiredness

        def row(slot: str, card: Footballer) -> tuple[object, ...]:
            name = f"{card.name} (booked)" if card.id in self.state.conduct.booked else card.name
            if card.position is Role.KEEPER:
                return slot, name, f"keeper, GK {card.gk:+}", "", "", "", "", ""
            role, shooting = f"{card.position}, {card.lane}", f"{card.on_target}/{card.in_goal}"
            tired = tiredness.get(card.id, "")
            return slot, name, role, card.short_1, shooting, card.defence, card.work_rate, tired

        columns = (">", "Player", "Role", ">Pass", ">Shot", ">Def", ">Work", ">Tired")
        self.screen.table(title, columns, (row(*player) for player in players))

    def _lineup(self, words: Sequence[str]) -> Command | None:
        suggested: commands.SubmitTeamSheet
        suggested, changes = self.suggestion(commands.TEAM_SHEET, words)
        lineup = amended(suggested.lineup, changes, self._team.bench)
        self._sheet(f"Your {suggested.formation}", lineup)
        return replace(suggested, lineup=lineup) if self.screen.confirm("Field it?") else None

    def _check_kicked_off(self) -> None:
        if self.state.period is Period.TEAM_SHEETS:
            raise BadInput("Orders can be given once the team sheets are in.")

    def _substitute(self, words: Sequence[str]) -> Command:
        self._check_kicked_off()
        if len(words) not in (2, 3):
            raise BadInput("Name who comes off and who comes on: sub OFF ON. `teams` lists them.")
        off = pick_player(words[0], self._team.playing(), "on the pitch for you")
        order = commands.Substitute(off, pick_player(words[1], self._team.bench, "on your bench"))
        if len(words) == 2:
            return order
        inspiration = pick_word(words[2], commands.Inspiration, "a kind of inspiration")
        return replace(order, inspiration=commands.Inspiration(inspiration))

    def _formation(self, words: Sequence[str]) -> Command:
        return commands.ChangeFormation(pick_word(" ".join(words), self.pack.formations, "a formation"))

    def _mark(self, words: Sequence[str]) -> Command:
        self._check_kicked_off()
        # A substitute who is waiting to come on can be given a man already.
        ours = [*self._team.outfielders(), *self._team.bench]
        theirs = list(self.state.teams[self.side.opponent].outfielders())
        marking = (
            commands.Marking(pick_player(marker, ours, "yours"), pick_player(opponent, theirs, "theirs"))
            for marker, opponent in pairs(words, "YOURS=THEIRS")
        )
        return commands.SetMarking(tuple(marking))
