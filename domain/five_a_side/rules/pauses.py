"""When play waits for a manager who watches. The ball is dead between attacks, and after a foul."""

from touchline.domain.five_a_side.model.state import Attacking, BetweenAttacks, Fouled, Game
from touchline.domain.football import pauses
from touchline.domain.match.model.commands import Pause


def pause_cause(game: Game, seen: Game, pause: Pause) -> str | None:
    if game.shoot_out:
        return pauses.in_shoot_out(game.shoot_out, seen.shoot_out)
    if game.half != seen.half:
        return pauses.HALF_TIME
    phase = game.phase
    fouled = isinstance(phase, Attacking) and isinstance(phase.step, Fouled)
    is_new = (phase, game.attacks_left) != (seen.phase, seen.attacks_left)
    if not (is_new and (fouled or isinstance(phase, BetweenAttacks))):
        return None
    return pauses.goal_or_card(game, seen) or (pauses.STOPPAGE if pause is Pause.STOPPAGES else None)
