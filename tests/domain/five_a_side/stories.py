"""Five-a-side set up at a chosen moment, and played on with scripted dice.

Unless a test says otherwise every rating is 5, so the higher die wins a head to head.
"""

from msgspec.structs import replace

from tests.support.dice import ScriptedDice
from tests.support.table import ADA
from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck, Hand
from touchline.domain.five_a_side.model.state import Attacking, FiveASideOptions, Selecting
from touchline.domain.five_a_side.pack.cards import POSITIONS, Player
from touchline.domain.five_a_side.ruleset import FIVE_A_SIDE as RULES
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.interface.ruleset import Move
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import HOME, SIDES, Pair
from touchline.domain.simulation.headless import ai_seat

DECK = RULES.packs()["standard"].content
GALEANO = ai_seat("galeano")

# The white d8 names the striker on 1, and the red d8 the defender.
STRIKER_ON_DEFENDER = (1, 1)
# The attacker's d12, then the defender's.
WIN, TIE, LOSS = (7, 6), (6, 6), (5, 6)
# The card check's d100, then the free kick's.
NO_CARD, DIRECT, INDIRECT = 50, 1, 100


def outfielder(name, salary=10, *, skill=5, tackling=5, shooting=5, tactics=()):
    return Player(name, name, False, salary, skill, tackling, shooting, 0, tuple(tactics))


def keeper(name, salary=10, *, saving=5, tactics=()):
    return Player(name, name, True, salary, 0, 0, 0, saving, tuple(tactics))


def plain_squad(side):
    """`home-GK`, `home-D` and so on, and three reserves."""
    outfield = [outfielder(f"{side}-{name}") for name in ("D", "ML", "MR", "S", "sub", "spare")]
    return [keeper(f"{side}-GK"), *outfield, keeper(f"{side}-GK2")]


def first_five(side, **changes):
    return {position.value: f"{side}-{position}" for position in POSITIONS} | changes


def hand(*cards):
    return Hand(cards)


def face_up(*face_down, script="galeano", **showing):
    return FaceUpDeck(DECK.script[script].boosts, face_down, **showing)


class Story:
    def __init__(self, home=ADA, away=ADA, *, deck=DECK, **options):
        self.game = RULES.start(deck, FiveASideOptions(**options), Pair(home, away))
        self.events = []

    def given(self, **changes):
        self.game = replace(self.game, **changes)
        return self

    def team(self, side, **changes):
        self.game = self.game.with_team(side, **changes)
        return self

    def squads(self, home=None, away=None, pool=()):
        """Makes these the deck's only players."""
        home, away = (
            tuple(squad or plain_squad(side)) for side, squad in zip(SIDES, (home, away), strict=True)
        )
        self.given(deck=replace(self.game.deck, players=(*home, *away, *pool)))
        return self.team(HOME, squad=home).team(HOME.opponent, squad=away)

    def roll(self, *faces):
        """Plays on until a manager is asked or the dice run out, and returns the new events."""
        return self._play_on([], ScriptedDice(*faces))

    def send(self, side, command, *faces):
        assert side in self.asked
        dice = ScriptedDice(*faces)
        return self._play_on(RULES.decide(self.game, Move(side, command), dice), dice)

    def choice_of(self, ai, side, *faces):
        """What an AI would answer for the side, rolling exactly these faces."""
        (kind,) = (prompt.kind for prompt in RULES.prompts(self.game) if prompt.side is side)
        dice = ScriptedDice(*faces)
        question = Question(side, kind, self.view(side), self.actions(side))
        command = RULES.managers(self.game.deck)[ai].answer(question, dice)
        assert not dice.unused
        return command

    @property
    def asked(self):
        return [prompt.side for prompt in RULES.prompts(self.game)]

    @property
    def result(self):
        return RULES.result(self.game)

    def actions(self, side):
        return RULES.choices(self.game, side).actions

    def view(self, side=None):
        return RULES.view(self.game, Viewer(side))

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    def _play_on(self, events, dice):
        start = len(self.events)
        while True:
            for event in events:
                self.game = RULES.evolve(self.game, event)
                self.events.append(event)
            if self.asked or self.result or not (events := self._next_events(dice)):
                assert not dice.unused, f"{dice.unused} were never rolled"
                return self.events[start:]

    def _next_events(self, dice):
        if dice.unused:
            return RULES.advance(self.game, dice)
        probe = _AnyDice()
        events = RULES.advance(self.game, probe)
        return [] if probe.take_rolls() else events


class _AnyDice(ScriptedDice):
    """Finds out whether the next step needs a die. The faces vary, so that rolling again ends."""

    def _next_face(self, sides):
        return len(self._rolls) % sides + 1


def attack(side=HOME, *, home=None, away=None, players=(), attacks_left=3, **options):
    """An attack whose d8s are about to be rolled. `home` and `away` are the boosts that each holds."""
    changed = {player.id: player for player in players}
    story = Story(**options).squads(*([changed.get(p.id, p) for p in plain_squad(s)] for s in SIDES))
    for each, boosts in zip(SIDES, (home, away), strict=True):
        story.team(each, tactic="direct", lineup=first_five(each), boosts=boosts or Hand())
    return story.team(HOME, attacks_left=attacks_left).given(phase=Attacking(side, Selecting()))
