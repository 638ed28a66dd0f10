"""Playing boost cards: who is asked when, what fits, and how a face-up deck turns."""

from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck, Hand
from touchline.domain.five_a_side.model.events import BoostTurned, BoostUsed, BoostWithheld, Contest, Fate
from touchline.domain.five_a_side.model.state import Attacking, Folds, Game, HeadToHead, Selected, expect
from touchline.domain.five_a_side.pack.cards import BoostKind
from touchline.domain.five_a_side.pack.scripts import Moment
from touchline.domain.five_a_side.rules import attacks
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import AWAY, HOME, Side
from touchline.domain.refusals import AgainstTheRules

Window = Selected | HeadToHead
"""The steps of an attack at which a boost can be played."""

RATINGS = {
    Contest.DUEL: (BoostKind.SKILL, BoostKind.TACKLING),
    Contest.SHOT: (BoostKind.SHOOTING, BoostKind.SAVING),
}
"""What the attacker and the defender each add to a d12, and so the boost that fits each."""


def fitting_kind(attack: Attacking, side: Side) -> BoostKind | None:
    """The kind of boost that fits the side's part in this step."""
    step = attack.step
    if type(step) is HeadToHead:
        return BoostKind.LUCK if step.verdict else RATINGS[step.contest][side is not attack.side]
    return BoostKind.TEAM_SHAPE if type(step) is Selected else None


def playable(game: Game, attack: Attacking, side: Side) -> list[str]:
    """The different cards that the side could play now. Of a face-up deck, only as its script says."""
    holding = game.teams[side].boosts
    if not ((showing := holding.showing()) and (kind := fitting_kind(attack, side))):
        return []
    fitting = game.deck.boosts_of_kind[kind]
    if fitting.isdisjoint(showing):
        return []
    if type(holding) is FaceUpDeck:
        shot = type(attack.step) is HeadToHead and attack.step.contest is Contest.SHOT
        if not holding.script.plays(kind, Moment(not game.attacks_left, attack.head_to_heads == 1, shot)):
            return []
    return [card for card in dict.fromkeys(showing) if card in fitting]


def side_to_ask(game: Game, attack: Attacking) -> Side | None:
    """Who is asked for a boost next: a side that could play a card or, with `ask_always`, one that might."""
    for side in attack.step.to_ask:
        if playable(game, attack, side) or (game.options.ask_always and _might_play(game, attack, side)):
            return side
    return None


def is_formality(game: Game, side: Side) -> bool:
    """Whether the side, which is being asked, can only pass."""
    return game.options.ask_always and type(game.phase) is Attacking and not playable(game, game.phase, side)


def _might_play(game: Game, attack: Attacking, side: Side) -> bool:
    """For all that his rival can see: he has a hand, and some card that fits is not lying face up."""
    if not (isinstance(hand := game.teams[side].boosts, Hand) and hand.cards):
        return False
    kind, rivals = fitting_kind(attack, side), game.teams[side.opponent].boosts
    face_up = game.discards + (rivals.showing() if type(rivals) is FaceUpDeck else ())
    fitting = (boost for boost in game.deck.boosts if boost.kind is kind)
    return not game.counts_cards or any(face_up.count(boost.id) < boost.copies for boost in fitting)


def play(game: Game, side: Side, card: str, dice: Dice) -> Sequence[Event]:
    attack = expect(Attacking, game.phase)
    _check(game, attack, side, card)
    step, used = _window(attack), BoostUsed(side, card)
    if isinstance(step, Selected):
        return [used, attacks.reselect(game, step.selection, side, dice)]
    return [used, attacks.roll(game, attack.side, step, dice, reroll=side)] if step.verdict else [used]


def _check(game: Game, attack: Attacking, side: Side, card: str) -> None:
    held, boost = game.teams[side].boosts.cards, game.deck.boost
    if card not in boost:
        raise AgainstTheRules("boost_not_held", f"You do not hold {card!r}. You hold: {', '.join(held)}.")
    if card not in held:
        names = ", ".join(boost[other].name for other in held)
        raise AgainstTheRules("boost_not_held", f"You do not hold {boost[card].name}. You hold: {names}.")
    if card not in playable(game, attack, side):
        kind = str(fitting_kind(attack, side)).replace("_", " ")
        detail = f"{boost[card].name} does not fit now: only a {kind} boost does."
        raise AgainstTheRules("boost_does_not_fit", detail)


def side_to_turn(game: Game) -> Side | None:
    """The side whose face-up deck has no active card, and so turns one up before anything else happens."""
    teams = game.teams
    return HOME if teams.home.boosts.to_turn() else AWAY if teams.away.boosts.to_turn() else None


def turn(game: Game, side: Side, dice: Dice) -> BoostTurned:
    """Turns up a card.

    One luck reroll is set aside. More are discarded, as are kinds that his script lists.
    """
    holding = expect(FaceUpDeck, game.teams[side].boosts)
    card = dice.pick(holding.to_turn())
    kind = game.deck.boost[card].kind
    if kind in holding.script.discards or (kind is BoostKind.LUCK and holding.set_aside):
        return BoostTurned(side, card, Fate.DISCARDED)
    return BoostTurned(side, card, Fate.SET_ASIDE if kind is BoostKind.LUCK else Fate.ACTIVE)


def boosted(game: Game, attack: Attacking, side: Side, card: str) -> Window:
    """The step, with a rating boost's bonus added to the side's effort."""
    step = _window(attack)
    if not isinstance(step, HeadToHead) or step.verdict:
        return step
    bonus = game.deck.boost[card].bonus
    if side is attack.side:
        return replace(step, attack=replace(step.attack, boost=bonus))
    return replace(step, defence=replace(step.defence, boost=bonus))


def _window(attack: Attacking) -> Window:
    return attack.step if isinstance(attack.step, HeadToHead) else expect(Selected, attack.step)


def _answered(game: Game, step: Window, side: Side) -> Game:
    """Anyone ahead of the side in the queue was passed over, and has lost his turn too."""
    return attacks.at_step(game, replace(step, to_ask=step.to_ask[step.to_ask.index(side) + 1 :]))


def _boost_used(game: Game, event: BoostUsed) -> Game:
    side, card = event.side, event.boost
    game = _answered(game, boosted(game, expect(Attacking, game.phase), side, card), side)
    team = game.teams[side]
    teams = game.teams.put(side, replace(team, boosts=team.boosts.played(card)))
    return replace(game, teams=teams, discards=(*game.discards, card))


def _boost_withheld(game: Game, event: BoostWithheld) -> Game:
    return _answered(game, _window(expect(Attacking, game.phase)), event.side)


def _boost_turned(game: Game, event: BoostTurned) -> Game:
    holding = expect(FaceUpDeck, game.teams[event.side].boosts)
    game = game.with_team(event.side, boosts=holding.turned(event.boost, event.fate))
    return replace(game, discards=(*game.discards, event.boost)) if event.fate is Fate.DISCARDED else game


FOLDS: Folds = {BoostUsed: _boost_used, BoostWithheld: _boost_withheld, BoostTurned: _boost_turned}
