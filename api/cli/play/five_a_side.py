"""Five-a-side in the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from touchline.api.cli.play.board import Board, TypedCommand
from touchline.api.cli.play.picking import amended
from touchline.domain.five_a_side.model import commands
from touchline.domain.five_a_side.model.events import Contest, Effort
from touchline.domain.five_a_side.pack.cards import POSITIONS, Player
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.view import AttackView, FiveASideView, Stage
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side
from touchline.domain.match.reporting.view import Decision

_STAGES = {Stage.DRAFT: "Draft", Stage.SHOOT_OUT: "Penalties"}
_RATINGS = {Contest.DUEL: ("skill", "tackling"), Contest.SHOT: ("shooting", "saving")}


class FiveASideBoard(Board[Deck, FiveASideView]):
    def moment(self) -> str:
        return _STAGES.get(self.state.stage) or ("First half", "Second half")[self.state.half - 1]

    def shoot_out(self) -> ShootOut | None:
        return self.state.shoot_out

    def player_names(self) -> Mapping[str, str]:
        return {player.id: player.name for player in self.state.teams[self.side].squad}

    def words(self) -> list[TypedCommand]:
        return [
            TypedCommand("teams", "both squads, and your boosts", self._teams),
            TypedCommand("tactics", "the tactic cards", self._tactics),
            TypedCommand("lineup [NUMBER] PLACE=PLAYER…", "change a suggested line-up", self._lineup),
        ]

    def ask(self, decision: Decision[Any]) -> None:
        match decision.kind:
            case commands.DRAFT:
                self._squad(self.side)
                numbers = {action.player: number for number, action in enumerate(decision.actions, 1)}
                self._players("The pool. Whom do you draft?", self.state.pool, numbers)
            case commands.TACTIC:
                self._tactics(())
                self.menu("Which tactic, in secret?", decision)
            case commands.LINEUP:
                self._squad(self.side)
                self.menu("Which line-up, in secret?", decision)
                striker = next(filter(None, reversed(decision.actions[0].lineup.values())))
                self.screen.say(f"Or change one, as in: lineup 1 D={striker}", "dim")
            case _:
                if self.state.attack:
                    self._attack(self.state.attack)
                self._boosts()
                self.menu("Play a boost?", decision)

    def _teams(self, words: Sequence[str]) -> None:
        self._squad(self.side)
        self._squad(self.side.opponent)
        self._boosts()

    def _squad(self, side: Side) -> None:
        team = self.state.teams[side]
        title = "Your squad" if side is self.side else self.names()[side]
        tactic = f", playing {self.pack.tactic[team.tactic].name}" if team.tactic else ""
        places = _places(team.lineup or {})
        reserves = [player for player in team.squad if player.id not in places]
        self._players(title + tactic, [*(self.pack.player[player] for player in places), *reserves], places)

    def _players(self, title: str, players: Iterable[Player], marks: Mapping[str, object]) -> None:
        def row(player: Player) -> tuple[object, ...]:
            outfield = ("", "", "") if player.keeper else (player.skill, player.tackling, player.shooting)
            tactics = ", ".join(self.pack.tactic[tactic].name for tactic in player.tactics)
            saving = player.saving if player.keeper else ""
            return marks.get(player.id, ""), self._name(player), *outfield, saving, tactics

        columns = (">", "Player", ">Skl", ">Tkl", ">Sht", ">Sav", "Specialist in")
        self.screen.table(title, columns, map(row, players))

    def _name(self, player: Player) -> str:
        if player.id in self.state.sent_off:
            return f"{player.name} (sent off)"
        return f"{player.name} (booked)" if player.id in self.state.booked else player.name

    def _tactics(self, words: Sequence[str]) -> None:
        cards = self.pack.tactic
        rows = [
            (
                tactic.name,
                *(
                    sum(tactic.id in player.tactics for player in self.state.available(side))
                    for side in (self.side, self.side.opponent)
                ),
                cards[tactic.attack_against].name,
                cards[tactic.boost_against].name,
            )
            for tactic in self.pack.tactics
        ]
        columns = ("Tactic", ">Yours", ">Theirs", "+1 attack against", "+1 boost against")
        self.screen.table("The tactics, and each squad's specialists", columns, rows)

    def _attack(self, attack: AttackView) -> None:
        left = self.state.teams.map(lambda team: team.attacks_left)
        whose = "Your attack" if attack.side is self.side else "Their attack"
        self.screen.say(
            f"{whose}. Still to come: {left[self.side]} yours, {left[self.side.opponent]} theirs."
        )
        if contest := attack.head_to_head:
            attacking, defending = _RATINGS[contest.contest]
            efforts = self._effort(contest.attack, attacking), self._effort(contest.defence, defending)
            self.screen.say(f"{efforts[0]} against {efforts[1]}.")

    def _effort(self, effort: Effort, rating: str) -> str:
        boost = f" + boost {effort.boost}" if effort.boost else ""
        die = f" + d12 {effort.die}" if effort.die else ""
        return f"{self.pack.player[effort.player].name} ({rating} {effort.rating}{boost}{die})"

    def _boosts(self) -> None:
        own, rival = self.state.teams[self.side], self.state.teams[self.side.opponent]
        hand = ", ".join(self.pack.boost[card].name for card in own.hand or ()) or "none"
        face_up = [self.pack.boost[card].name for card in (rival.active_boost, rival.set_aside) if card]
        showing = f", showing {' and '.join(face_up)}" if face_up else ""
        self.screen.say(f"Your boosts: {hand}. They hold {rival.boosts_held}{showing}.")

    def _lineup(self, words: Sequence[str]) -> Command | None:
        suggested: commands.SelectLineUp
        suggested, changes = self.suggestion(commands.LINEUP, words)
        lineup = amended(suggested.lineup, changes, self.state.available(self.side))
        places = _places(lineup)
        self._players("Your line-up", (self.pack.player[player] for player in places), places)
        return replace(suggested, lineup=lineup) if self.screen.confirm("Field it?") else None


def _places(lineup: Mapping[Any, str | None]) -> dict[str, str]:
    return {player: place for place in POSITIONS if (player := lineup.get(place))}
