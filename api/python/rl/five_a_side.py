"""Five-a-side in numbers. A line-up is named one position at a time: GK, D, ML, MR and S."""

from collections import Counter

from touchline.api.python.rl.encoding import (
    OWN,
    RIVAL,
    Encoding,
    Features,
    Options,
    Picks,
    flags,
    kickers,
    under,
)
from touchline.domain.five_a_side.model.commands import (
    LINEUP,
    ChooseTactic,
    DraftPlayer,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import Contest, Verdict
from touchline.domain.five_a_side.pack.cards import OUTFIELD, POSITIONS
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.reporting.view import AttackView, FiveASideView
from touchline.domain.five_a_side.rules.lineups import outfield_places
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side

_NOBODY = "nobody"
_RATINGS = ("skill", "tackling", "shooting", "saving")


class FiveASide(Encoding[FiveASideView]):
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        players, tactics, boosts = deck.player, deck.tactic, deck.boost
        self.actions = [
            *flags("player", players),
            _NOBODY,
            *flags("tactic", tactics),
            *flags("boost", boosts),
            "pass",
        ]
        team: dict[str, float] = {"goals": 20, "attacks_left": 9, "boosts_held": 16}
        team |= flags("squad", players) | flags("tactic", tactics) | flags("boost", boosts, 4)
        team |= under(POSITIONS, dict.fromkeys(_RATINGS, 12) | {"booked": 1})
        self.scales = {
            "second_half": 1,
            "boost_deck": 24,
            **flags("pool", players),
            **flags("booked", players),
            **flags("sent_off", players),
            **flags("discarded", boosts, 4),
            **under((OWN, RIVAL), team),
            **flags("attack", (OWN, RIVAL, "last_of_half", *Contest, *Verdict)),
            **under(("attacker", "defender"), dict.fromkeys(OUTFIELD, 1) | {"rating": 24, "die": 12}),
        }

    def options(self, question: Question[FiveASideView], picks: Picks) -> Options:
        view, side = question.view, question.side
        if question.kind == LINEUP:
            return _line_up(view, side, picks)
        if view.shoot_out:
            return kickers(view.shoot_out, side, picks, "player/{}".format)
        return {_action(command): command for command in question.actions}

    def features(self, view: FiveASideView, side: Side) -> Features:
        yield "second_half", view.half - 1
        yield "boost_deck", view.boost_deck
        yield from ((f"pool/{player.id}", 1) for player in view.pool)
        yield from ((f"booked/{player}", 1) for player in view.booked)
        yield from ((f"sent_off/{player}", 1) for player in view.sent_off)
        yield from ((f"discarded/{card}", copies) for card, copies in Counter(view.discards).items())
        yield from self._team(view, side, OWN)
        yield from self._team(view, side.opponent, RIVAL)
        if view.attack:
            yield from _attack(view.attack, side)

    def _team(self, view: FiveASideView, side: Side, whose: str) -> Features:
        team = view.teams[side]
        yield f"{whose}/goals", view.score[side]
        yield f"{whose}/attacks_left", team.attacks_left
        yield f"{whose}/boosts_held", team.boosts_held
        yield from ((f"{whose}/squad/{player.id}", 1) for player in team.squad)
        if team.tactic:
            yield f"{whose}/tactic/{team.tactic}", 1
        showing = team.hand or tuple(filter(None, (team.active_boost, team.set_aside)))
        yield from ((f"{whose}/boost/{card}", showing.count(card)) for card in showing)
        for position, player in (team.lineup or {}).items():
            if player:
                card = self._deck.player[player]
                yield from ((f"{whose}/{position}/{rating}", getattr(card, rating)) for rating in _RATINGS)
                yield f"{whose}/{position}/booked", player in view.booked


def _action(command: Command) -> str:
    match command:
        case DraftPlayer(player=player):
            return f"player/{player}"
        case ChooseTactic(tactic=tactic):
            return f"tactic/{tactic}"
        case PlayBoost(boost=card):
            return f"boost/{card}"
    return command.type_name()


def _line_up(view: FiveASideView, side: Side, picks: Picks) -> Options:
    """The next picks for a line-up. Each player sent off leaves a position for `nobody`."""
    available = view.available(side)
    places = outfield_places(view.teams[side].squad, available)
    named = [None if pick == _NOBODY else pick.removeprefix("player/") for pick in picks]
    empty = named.count(None)
    candidates: dict[str, str | None] = {}
    if len(named) - empty <= places:
        candidates = {
            f"player/{p.id}": p.id for p in available if p.keeper != bool(picks) and p.id not in named
        }
    if picks and empty < len(OUTFIELD) - places:
        candidates[_NOBODY] = None
    if len(picks) < len(OUTFIELD):
        return dict.fromkeys(candidates)
    return {
        action: SelectLineUp(dict(zip(POSITIONS, (*named, last), strict=True)))
        for action, last in candidates.items()
    }


def _attack(attack: AttackView, side: Side) -> Features:
    yield f"attack/{OWN if attack.side is side else RIVAL}", 1
    yield "attack/last_of_half", attack.last_of_half
    for role, position in (("attacker", attack.attacker_position), ("defender", attack.defender_position)):
        if position:
            yield f"{role}/{position}", 1
    if contest := attack.head_to_head:
        yield from ((f"attack/{word}", 1) for word in (contest.contest, contest.verdict) if word)
        for role, effort in (("attacker", contest.attack), ("defender", contest.defence)):
            yield f"{role}/rating", effort.rating + effort.boost
            yield f"{role}/die", effort.die or 0
