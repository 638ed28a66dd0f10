"""An attack: select two players, duel, and shoot; or a foul and its free kick."""

from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.five_a_side.model.events import (
    AttackEnded,
    Contest,
    Effort,
    Ending,
    FreeKickRolled,
    HeadToHeadRolled,
    HeadToHeadStarted,
    PlayersSelected,
    UnopposedRunRolled,
    Verdict,
)
from touchline.domain.five_a_side.model.state import (
    Attacking,
    BetweenAttacks,
    Folds,
    Fouled,
    Game,
    HeadToHead,
    Selected,
    Selecting,
    Step,
    Through,
    expect,
)
from touchline.domain.five_a_side.pack.cards import Position
from touchline.domain.five_a_side.rules.odds import chance_to_win
from touchline.domain.football.discipline import Offence, is_direct, punish
from touchline.domain.football.events import CardShown, FoulCommitted, GoalScored
from touchline.domain.football.scoring import CERTAIN, after_goal
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Side


def advance(game: Game, attack: Attacking, dice: Dice) -> Sequence[Event]:
    """The attack's next step, once nobody is left to ask for a boost."""
    # A `match` would take several times as long to tell the steps apart.
    step = attack.step
    if type(step) is HeadToHead:
        return _settle(game, attack, step, dice) if step.verdict else [roll(game, attack.side, step, dice)]
    if type(step) is Selecting:
        return [_select(game, attack.side, dice)]
    if type(step) is Selected:
        return _duel(game, step.selection, dice)
    if type(step) is Fouled:
        kick = dice.roll(100)
        return [FreeKickRolled(attack.side, kick, is_direct(game.deck.referee, kick))]
    return [shot(game, attack.side, expect(Through, step).attacker)]


def _select(game: Game, side: Side, dice: Dice) -> PlayersSelected:
    white, attacking, attacker = _roll_white(game, side, dice)
    red, defending, defender = _roll_red(game, side.opponent, dice)
    return PlayersSelected(side, white, red, attacking, attacker, defending, defender)


def reselect(game: Game, selection: PlayersSelected, side: Side, dice: Dice) -> PlayersSelected:
    """A team shape reroll: only the d8 of the side that played it is rolled again."""
    if side is selection.side:
        white, position, attacker = _roll_white(game, side, dice)
        return replace(
            selection, white_rolls=white, red_rolls=(), attacker_position=position, attacker=attacker
        )
    red, position, defender = _roll_red(game, side, dice)
    return replace(selection, white_rolls=(), red_rolls=red, defender_position=position, defender=defender)


def _roll_white(game: Game, side: Side, dice: Dice) -> tuple[tuple[int, ...], Position, str]:
    """It is rolled until it names a player."""
    rolls: tuple[int, ...] = ()
    while True:
        rolls += (dice.roll(8),)
        position = game.deck.white_d8[rolls[-1] - 1]
        if attacker := game.teams[side].at(position):
            return rolls, position, attacker


def _roll_red(game: Game, side: Side, dice: Dice) -> tuple[tuple[int, ...], Position, str | None]:
    face = dice.roll(8)
    position = game.deck.red_d8[face - 1]
    return (face,), position, game.teams[side].at(position)


def _duel(game: Game, selection: PlayersSelected, dice: Dice) -> Sequence[Event]:
    side, cards = selection.side, game.deck.player
    attacker, defender = selection.attacker, selection.defender
    if defender is None:
        face = dice.roll(12)
        run = UnopposedRunRolled(side, attacker, face, through=face >= game.deck.unopposed_from)
        return [run] if run.through else [run, AttackEnded(side, Ending.STOPPED)]
    skill, tackling = Effort(attacker, cards[attacker].skill), Effort(defender, cards[defender].tackling)
    return [HeadToHeadStarted(side, Contest.DUEL, skill, tackling)]


def shot(game: Game, side: Side, attacker: str) -> HeadToHeadStarted:
    shooter, keeper = game.deck.player[attacker], game.teams[side.opponent].keeper
    shooting, saving = Effort(shooter.id, shooter.shooting), Effort(keeper.id, keeper.saving)
    return HeadToHeadStarted(side, Contest.SHOT, shooting, saving)


def before_reroll(side: Side, step: HeadToHead, reroll: Side | None) -> tuple[Effort, Effort]:
    """The two efforts, with the die of the side that plays a luck reroll picked up again."""
    if reroll is None:
        return step.attack, step.defence
    if reroll is side:
        return replace(step.attack, die=None), step.defence
    return step.attack, replace(step.defence, die=None)


def roll(
    game: Game, side: Side, step: HeadToHead, dice: Dice, reroll: Side | None = None
) -> HeadToHeadRolled:
    """Rolls a head to head. A tie goes to the defence, or in a duel under a referee it is a foul."""
    attack, defence = before_reroll(side, step, reroll)
    chance = round(chance_to_win(attack, defence) * CERTAIN)
    attack = Effort(attack.player, attack.rating, attack.boost, attack.die or dice.roll(12))
    defence = Effort(defence.player, defence.rating, defence.boost, defence.die or dice.roll(12))
    lead = attack.total - defence.total
    foul = lead == 0 and step.contest is Contest.DUEL and game.options.referee
    verdict = Verdict.WON if lead > 0 else Verdict.FOUL if foul else Verdict.LOST
    return HeadToHeadRolled(side, step.contest, attack, defence, reroll, chance, verdict)


def _settle(game: Game, attack: Attacking, step: HeadToHead, dice: Dice) -> Sequence[Event]:
    side, won = attack.side, step.verdict is Verdict.WON
    if step.verdict is Verdict.FOUL:
        offence = Offence(side.opponent, step.defence.player, step.attack.player)
        return punish(offence, game.deck.referee, game.conduct, dice)
    if step.contest is Contest.DUEL:
        return [shot(game, side, step.attack.player) if won else AttackEnded(side, Ending.STOPPED)]
    if won:
        return [GoalScored(side, step.attack.player), AttackEnded(side, Ending.GOAL)]
    return [AttackEnded(side, Ending.SAVED)]


def at_step(game: Game, step: Step) -> Game:
    attack = expect(Attacking, game.phase)
    return replace(game, phase=Attacking(attack.side, step, attack.last_selection, attack.head_to_heads))


def _players_selected(game: Game, event: PlayersSelected) -> Game:
    attack = expect(Attacking, game.phase)
    to_ask = attack.step.to_ask if type(attack.step) is Selected else (event.side, event.side.opponent)
    return replace(game, phase=Attacking(attack.side, Selected(event, to_ask), event, attack.head_to_heads))


def _head_to_head_started(game: Game, event: HeadToHeadStarted) -> Game:
    attack = expect(Attacking, game.phase)
    step = HeadToHead(event.contest, event.attack, event.defence, (event.side, event.side.opponent))
    return replace(game, phase=Attacking(attack.side, step, attack.last_selection, attack.head_to_heads + 1))


def _head_to_head_rolled(game: Game, event: HeadToHeadRolled) -> Game:
    """The side that the roll went against may reroll, unless it has. A foul goes against the defender."""
    rerolled: tuple[Side, ...] = ()
    if event.rerolled:
        rerolled = (*expect(HeadToHead, expect(Attacking, game.phase).step).rerolled, event.rerolled)
    loser = event.side if event.verdict is Verdict.LOST else event.side.opponent
    to_ask = () if loser in rerolled else (loser,)
    return at_step(
        game, HeadToHead(event.contest, event.attack, event.defence, to_ask, event.verdict, rerolled)
    )


def _card_shown(game: Game, event: CardShown) -> Game:
    if event.card.sends_off:
        lineup = game.teams[event.side].lineup
        game = game.with_team(
            event.side, lineup={at: None if p == event.player else p for at, p in lineup.items()}
        )
    return replace(game, conduct=game.conduct.after(event))


def _free_kick_rolled(game: Game, event: FreeKickRolled) -> Game:
    victim = expect(Fouled, expect(Attacking, game.phase).step).victim
    return at_step(game, Through(victim) if event.direct else Selecting())


def _goal_scored(game: Game, event: GoalScored) -> Game:
    attack = replace(expect(Attacking, game.phase), scored=True)
    return replace(game, score=after_goal(game.score, event), phase=attack)


FOLDS: Folds = {
    PlayersSelected: _players_selected,
    UnopposedRunRolled: lambda game, event: at_step(game, Through(event.player)) if event.through else game,
    HeadToHeadStarted: _head_to_head_started,
    HeadToHeadRolled: _head_to_head_rolled,
    FoulCommitted: lambda game, event: at_step(game, Fouled(event.victim)),
    CardShown: _card_shown,
    FreeKickRolled: _free_kick_rolled,
    GoalScored: _goal_scored,
    AttackEnded: lambda game, event: replace(game, phase=BetweenAttacks()),
}
