"""Five-a-side in words."""

from collections.abc import Iterable

from touchline.domain.five_a_side.model import events as five
from touchline.domain.five_a_side.model.events import Contest, Effort, Fate, Verdict
from touchline.domain.five_a_side.pack.cards import POSITIONS
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.rules.boosts import RATINGS
from touchline.domain.football import events as football
from touchline.domain.football.commentary import FootballCommentator, d100
from touchline.domain.match.interface.commentary import Remark
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.model.terms import Seat
from touchline.domain.match.model.text import counted

_HEAD_TO_HEADS = {
    (Contest.DUEL, Verdict.WON): "{attacker} goes past {defender}.",
    (Contest.DUEL, Verdict.LOST): "{defender} takes the ball off {attacker}.",
    (Contest.DUEL, Verdict.FOUL): "{attacker} and {defender} collide.",
    (Contest.SHOT, Verdict.WON): "{attacker} shoots, and {defender} is beaten.",
    (Contest.SHOT, Verdict.LOST): "{attacker} shoots, and {defender} saves.",
}
_FATES = {Fate.ACTIVE: "", Fate.SET_ASIDE: " and sets it aside", Fate.DISCARDED: " and discards it"}


class FiveASideCommentator(FootballCommentator):
    positions = POSITIONS

    def __init__(self, deck: Deck, seats: Pair[Seat]) -> None:
        super().__init__(seats, {player.id: player.name for player in deck.players})
        self._deck = deck
        self._moment = "Draft"

    def moment(self) -> str:
        return "Penalties" if self.penalties else self._moment

    def kick_dice(self, kick: football.ShootOutKickTaken) -> str:
        cards, (attack, defence) = self._deck.player, kick.rolls
        shooting = Effort(kick.player, cards[kick.player].shooting, die=attack)
        saving = Effort(kick.keeper, cards[kick.keeper].saving, die=defence)
        return f"{_sum('shooting', shooting)} against {_sum('saving', saving)}"

    def ai_name(self, ai: str) -> str:
        return self._deck.script[ai].name if ai in self._deck.script else super().ai_name(ai)

    def describe(self, event: Event) -> Remark | None:
        if isinstance(event, football.HalfStarted):
            self._moment = "1st half" if event.half == 1 else "2nd half"
        elif isinstance(event, football.HalfEnded):
            self._moment = "Half time" if event.half == 1 else "Full time"
        elif isinstance(event, football.TacticChosen) and self._moment == "Draft":
            self._moment = "Team talk"
        return (
            self._attack(event) or self._boost(event) or self._preparation(event) or super().describe(event)
        )

    def _preparation(self, event: Event) -> Remark | None:
        match event:
            case five.PlayersDealt():
                dealt = (f"{self.managers[s]} is dealt {self._names(event.squads[s])}." for s in SIDES)
                return Remark(f"{' '.join(dealt)} The pool: {self._names(event.pool)}.")
            case five.DraftOpened():
                rolls = "; ".join(f"d12 {pair.home} against {pair.away}" for pair in event.rolls)
                return Remark(f"{self.managers[event.side]} picks first.", rolls or None)
            case five.PlayerDrafted():
                text = f"{self.managers[event.side]} drafts {self.players[event.player]}."
                return Remark(text, _faces("d12", event.rolls) or None)
            case football.TacticChosen():
                name = self._deck.tactic[event.tactic].name if event.tactic else "a tactic"
                return Remark(f"{self.managers[event.side]} chooses {name}, in secret.")
            case football.TacticsRevealed():
                home, away = (
                    f"{self._deck.tactic[event.tactics[s]].name} for {self.managers[s]}" for s in SIDES
                )
                return Remark(f"The tactics are turned over: {home}, and {away}.")
            case five.BonusesEarned():
                earned = f"{counted(event.attacks, 'attack')} and {counted(event.boosts, 'boost')}"
                reasons = [counted(event.specialists, "specialist")]
                reasons += ["versus bonus +1 attack"] * event.versus_attack
                reasons += ["versus bonus +1 boost"] * event.versus_boost
                return Remark(f"{self.managers[event.side]} earns {earned}.", ", ".join(reasons))
        return None

    def _boost(self, event: Event) -> Remark | None:
        boost = self._deck.boost
        match event:
            case five.BoostDealt(boost=str(card)):
                return Remark(f"{self.managers[event.side]} is dealt {boost[card].name}.")
            case five.BoostsReshuffled():
                return Remark("The discarded boosts are shuffled into a new deck.")
            case five.BoostTurned():
                name = boost[event.boost].name
                return Remark(f"{self.managers[event.side]} turns up {name}{_FATES[event.fate]}.")
            case five.BoostUsed():
                return Remark(f"{self.managers[event.side]} plays {boost[event.boost].name}.")
        return None

    def _attack(self, event: Event) -> Remark | None:
        match event:
            case five.AttackStarted():
                return Remark(f"An attack for {self.managers[event.side]}.")
            case five.PlayersSelected():
                attacker = f"{self.players[event.attacker]} ({event.attacker_position})"
                facing = self.players[event.defender] if event.defender else "an empty position"
                rolls = (_faces("white d8", event.white_rolls), _faces("red d8", event.red_rolls))
                text = f"{attacker} runs at {facing} ({event.defender_position})."
                return Remark(text, "; ".join(filter(None, rolls)))
            case five.UnopposedRunRolled():
                deed = "is clean through" if event.through else "lets the ball run away from him"
                return Remark(f"{self.players[event.player]} {deed}.", f"50/50: d12 {event.roll}")
            case five.HeadToHeadRolled():
                return self._head_to_head(event)
            case five.FreeKickRolled():
                kind = "A direct" if event.direct else "An indirect"
                return Remark(f"{kind} free kick for {self.managers[event.side]}.", d100(event.roll))
        return None

    def _head_to_head(self, event: five.HeadToHeadRolled) -> Remark:
        attacker, defender = self.players[event.attack.player], self.players[event.defence.player]
        text = _HEAD_TO_HEADS[event.contest, event.verdict].format(attacker=attacker, defender=defender)
        attacking, defending = RATINGS[event.contest]
        sums = f"{_sum(attacking, event.attack)} against {_sum(defending, event.defence)}"
        return Remark(f"On the reroll, {text}" if event.rerolled else text, sums)

    def _names(self, players: Iterable[str]) -> str:
        return ", ".join(self.players[player] for player in players)


def _sum(rating: str, effort: Effort) -> str:
    boost = f" + boost {effort.boost}" if effort.boost else ""
    return f"{rating} {effort.rating}{boost} + d12 {effort.die} = {effort.total}"


def _faces(die: str, rolls: tuple[int, ...]) -> str:
    return f"{die} {', then '.join(map(str, rolls))}" if rolls else ""
