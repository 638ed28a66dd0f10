"""A challenge, which the manager without the ball may make after a power rating."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import Challenge, StandOff
from touchline.domain.eleven_a_side.model.events import ChallengeDeclined, ChallengeMade
from touchline.domain.eleven_a_side.model.state import InPlay, called
from touchline.domain.eleven_a_side.model.steps import ChallengeOffer, OnTheBall
from touchline.domain.eleven_a_side.pack.charts import Tackle, row_for
from touchline.domain.eleven_a_side.rules.play.fouls import check_injury
from touchline.domain.football.events import Card, CardShown, FoulCommitted
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.refusals import AgainstTheRules


def legal_challenges(state: InPlay, offer: ChallengeOffer) -> tuple[Challenge | StandOff, ...]:
    return (*(Challenge(player) for player in _able(state, offer)), StandOff())


def _able(state: InPlay, offer: ChallengeOffer) -> list[str]:
    return [player for player in offer.players if state.defence.card(player).defence]


def _check(state: InPlay, offer: ChallengeOffer, player: str) -> None:
    able = _able(state, offer)
    if player in able:
        return
    advice = f"Send {' or '.join(called(state, other) for other in able)}, or stand off."
    if any(card.id == player and not card.defence for card in state.defence.playing()):
        raise AgainstTheRules("d0_may_not_challenge", f"A player rated d0 may not challenge. {advice}")
    detail = f"Only the players in the two slots that the dice named may challenge. {advice}"
    raise AgainstTheRules("not_placed_to_challenge", detail)


def challenge(state: InPlay, offer: ChallengeOffer, player: str, dice: Dice) -> list[Event]:
    """Rolls a challenge. A card here is the whole of the foul, with no foul chart or further card check."""
    _check(state, offer, player)
    side, opponent, chart = state.ball.side.opponent, state.carrier.id, state.pack.charts.challenge
    rating = state.defence.card(player).defence
    roll = dice.roll(100)
    result = row_for(chart.for_rating(rating), roll).result
    made = ChallengeMade(side, player, opponent, rating, roll, result, chart.seconds)
    if result in (Tackle.TAKES_BALL, Tackle.NO_EFFECT):
        return [made]
    yellow = Card.SECOND_YELLOW if player in state.conduct.booked else Card.YELLOW
    shown = CardShown(side, player, Card.RED if result is Tackle.RED else yellow)
    return [made, FoulCommitted(side, player, opponent, None), shown, *check_injury(state, dice)]


def after_challenge(state: InPlay, event: ChallengeMade) -> InPlay:
    ball = state.ball.turned_over(event.player) if event.result is Tackle.TAKES_BALL else state.ball
    return replace(state, ball=ball, due=OnTheBall(), clock=state.clock.after(event.seconds))


def after_standing_off(state: InPlay, _: ChallengeDeclined) -> InPlay:
    return replace(state, due=OnTheBall())
