"""The chance that the attack under way ends in a goal."""

from touchline.domain.five_a_side.evaluation.attack_odds import Five, shot
from touchline.domain.five_a_side.evaluation.forecast import Forecaster, seen_cards, to_come
from touchline.domain.five_a_side.model.boost_piles import Hand
from touchline.domain.five_a_side.model.events import Contest, Effort, PlayersSelected, Verdict
from touchline.domain.five_a_side.model.state import Attacking, Fouled, Game, HeadToHead, Selected, Through
from touchline.domain.five_a_side.pack.cards import BoostKind, Player
from touchline.domain.five_a_side.rules.odds import D12, beating, chance_to_win
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Side


class GoalThreat:
    def __init__(self, forecaster: Forecaster, game: Game, attack: Attacking, viewer: Viewer) -> None:
        self._odds, self._game, self._attack, self._cards = forecaster.odds, game, attack, game.deck.player
        side = attack.side
        self._ours, self._theirs = (Five.of(game.deck, game.teams[s].lineup) for s in (side, side.opponent))
        self._our_luck, self._their_luck = (
            _price_of_luck(forecaster, game, s, viewer) for s in (side, side.opponent)
        )

    def now(self) -> float:
        match step := self._attack.step:
            case _ if self._attack.scored:
                return 0.0
            case HeadToHead(verdict=None):
                return self.before_roll(step.contest, step.attack, step.defence)
            case HeadToHead(verdict=Verdict.WON):
                return 1.0 if step.contest is Contest.SHOT else self.through(step.attack.player)
            case HeadToHead(verdict=Verdict.FOUL):
                return self._free_kick(step.attack.player)
            case HeadToHead():
                return 0.0
            case Selected(selection):
                return self.before_selection(selection, white=False, red=False)
            case Fouled(victim):
                return self._free_kick(victim)
            case Through(attacker):
                return self.through(attacker)
        return self._odds.scoring(self._ours, self._theirs)

    def before_roll(self, contest: Contest, attack: Effort, defence: Effort) -> float:
        """Any die that is None is still to be rolled."""
        wins = chance_to_win(attack, defence)
        if contest is Contest.SHOT:
            return wins
        fouled = chance_to_win(attack, defence, margin=0) - wins if self._game.options.referee else 0
        return wins * self.through(attack.player) + fouled * self._free_kick(attack.player)

    def before_selection(self, selection: PlayersSelected, *, white: bool, red: bool) -> float:
        """The d8s of these colours are still to be rolled."""
        odds, cards = self._odds, self._cards
        attackers = odds.attackers(self._ours) if white else [(1.0, cards[selection.attacker])]
        defender = cards[selection.defender] if selection.defender else None
        defenders = list(odds.defenders(self._theirs)) if red else [(1.0, defender)]
        return sum(
            selected
            * self.through(attacker.id)
            * sum(marked * odds.through(attacker, other) for marked, other in defenders)
            for selected, attacker in attackers
        )

    def through(self, attacker: str) -> float:
        """A side with a luck card will reroll the shot, whenever that is worth more than keeping the card."""
        shooter: Player = self._cards[attacker]
        chance, lead = shot(shooter, self._theirs.keeper), shooter.shooting - self._theirs.keeper.saving
        if self._our_luck is not None:
            chance += _gain_by_reroll(lead, self._our_luck)
        if self._their_luck is not None:
            chance -= _gain_by_reroll(1 - lead, self._their_luck)
        return chance

    def _free_kick(self, victim: str) -> float:
        direct = self._odds.direct
        return direct * self.through(victim) + (1 - direct) * self._odds.scoring(self._ours, self._theirs)


def _price_of_luck(forecaster: Forecaster, game: Game, side: Side, viewer: Viewer) -> float | None:
    """What a side would give up by playing a luck card from its hand, if it is seen to hold one."""
    holding, luck = game.teams[side].boosts, game.deck.boosts_of_kind[BoostKind.LUCK]
    if type(holding) is not Hand or not (
        held := sum(map(luck.__contains__, seen_cards(holding, side, viewer)))
    ):
        return None
    left = game.teams.map(lambda team: team.attacks_left)
    return forecaster.holdings.price(BoostKind.LUCK, held, to_come(game, side, left))


def _gain_by_reroll(lead: int, price: float) -> float:
    """For the side that wins a roll by getting the higher total, with a rating `lead` ahead."""
    wins = [beating(lead, None, die) for die in D12]
    return sum([(1 - win) * (win - price) for win in wins if win > price]) / len(D12)
