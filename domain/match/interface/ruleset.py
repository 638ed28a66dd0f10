"""All that a match needs to know about a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from touchline.domain.match.interface.commentary import Commentator
from touchline.domain.match.interface.evaluation import Evaluation
from touchline.domain.match.interface.guesswork import Guesswork
from touchline.domain.match.interface.managers import AiManager
from touchline.domain.match.interface.statistics import StatCount
from touchline.domain.match.model.commands import ORDERS, Command, Hint, Pause
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.packs import Flaw, Pack, PackContent
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Pair, Side
from touchline.domain.match.model.terms import Options, Result, Seat


class GameOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's options. Each is a bool, int or str with a default."""


class GameView(Struct, frozen=True, tag_field="ruleset"):
    """The base of what a game shows of its state, tagged with the rule set's id or, later, `<id>.v2`."""


class Prompt(Struct, frozen=True):
    """A side must take a decision of this kind."""

    side: Side
    kind: str


class Choices(Struct, frozen=True):
    """Legal answers to a prompt: all of them, or a few sensible ones."""

    actions: tuple[Command, ...]
    exhaustive: bool = True


class Move(Struct, frozen=True):
    """A side's command. `rolls` are the faces that a scripted manager rolled to arrive at it."""

    side: Side
    command: Command
    rolls: tuple[int, ...] = ()


P = TypeVar("P", bound=PackContent)
O = TypeVar("O", bound=GameOptions)  # noqa: E741
S = TypeVar("S")
V = TypeVar("V", bound=GameView)


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[P, O, S, V]):
    """A game, as pure functions over its pack `P`, options `O`, immutable state `S` and view `V`."""

    id: str
    name: str
    description: str
    version: int
    """Rises with any change to how commands become events."""

    pack_type: type[P]
    options_type: type[O]
    between_people: Options = field(default_factory=dict)
    """The options that keep two people's secrets from each other: their defaults, and a must for rating."""
    view_type: type[V]
    events: tuple[type[Event], ...]
    answers: Mapping[str, tuple[type[Command], ...]]
    """Each kind of decision, with the commands that answer it."""
    kinds_ruled_out: Callable[[S], tuple[str, ...]] = lambda state: ()
    """The kinds of decision that a match cannot come to, given its options."""
    orders: tuple[type[Command], ...]
    """Commands that may be given at any time, and answer nothing."""
    in_advance: tuple[type[Command], ...] = ()
    """The answers and orders that can be handed in before the start. They roll no dice.

    Only a game that has some can be played by mail.
    """
    carry_over: Callable[[S, Side, Sequence[Command]], Sequence[Command]] = lambda state, side, earlier: ()
    """Such commands from another match or another squad, fitted so that they are legal in this state."""

    packs: Callable[[], Mapping[str, Pack]]
    """The built-in packs by name, the default first."""
    earlier_packs: Callable[[], Iterable[tuple[str, Pack]]] = tuple
    """Those of earlier releases, with the names that they had. They are still built in, by their ids."""
    flaws: Callable[[P], Iterable[Flaw]]
    """All that is wrong with a pack. One without flaws cannot stall or crash a match."""
    teams: Callable[[P], Sequence[str]]
    """The ids of the teams that a seat may name."""
    id_in_pack: Callable[[str], str] = lambda player: player
    """A player's id in the pack, given his id in a match. They may differ when a team plays itself."""
    managers: Callable[[P], Mapping[str, AiManager[V]]]
    stand_in: str
    """The AI that answers on a timeout, and by default for a delegation or in a simulation."""
    undoes: Callable[[S, Side, Sequence[Command], Command], bool] = lambda state, side, given, order: False
    """Whether an AI's order would go against the instructions that the side's own manager has given."""

    start: Callable[[P, O, Pair[Seat]], S]
    """The state before any event. It rolls nothing, and refuses seats that the game cannot have."""
    join: Callable[[S, Pair[Seat]], S] = lambda state, seats: state
    """The state once a vacant seat is taken, perhaps with a team of the joiner's choice; or a Refusal."""
    reseat: Callable[[S, Pair[Seat]], S]
    """The state once a fork has put other managers in the seats."""
    prompts: Callable[[S], tuple[Prompt, ...]]
    """Who must decide now: each side at most once. A prompt stands until it is answered."""
    choices: Callable[[S, Side], Choices]
    is_formality: Callable[[S, Side], bool] = lambda state, side: False
    """Whether the side is asked only to keep a secret. Its answer then does not count as playing."""
    hint: Callable[[S, Side, Command], Hint]
    decide: Callable[[S, Move, Dice], Sequence[Event]]
    """The events that an order, or an answer of the prompted kind, causes; or it raises a Refusal."""
    pause_cause: Callable[[S, S, Pause], str | None]
    """Why play should pause in the first state, for a manager who last looked at the second.

    It is asked before each prompt and each `advance`, and is None for a state and itself.
    """
    result: Callable[[S], Result | None]
    """How the game ended, if it has. Asked only when there is no prompt."""
    advance: Callable[[S, Dice], Sequence[Event]]
    """The next events, at least one, when there is neither a prompt nor a result."""
    evolve: Callable[[S, Event], S]
    """Folds one event. It never rolls or consults a chart, and it raises UnknownEvent."""
    score: Callable[[S], Pair[int]]
    view: Callable[[S, Viewer], V]
    """What a viewer may know, after any event."""
    guesswork: Callable[[S, Sequence[Event], Side], Guesswork[S]]
    """What can be made of that side's secrets, from the first state and what the other has seen."""

    evaluation: Callable[[P], Evaluation[S]]
    """The chances from any state, and what each roll and each choice did to them."""

    commentator: Callable[[P, Pair[Seat]], Commentator]
    situation: Callable[[P, V, Side, str], Iterable[str]]
    """The lines of a briefing that say what matters for a side's decision of this kind."""
    injury: Callable[[Event], tuple[Side, str] | None] = lambda event: None
    """Who has to leave the pitch injured, if the event says so."""
    measures: tuple[str, ...]
    """The names of the statistics that `tally` counts."""
    tally: Callable[[Iterable[Event]], Iterable[StatCount]]
    """Counts the statistics in a match's events, which may be redacted."""

    def every_pack(self) -> Iterator[tuple[str, Pack]]:
        """The built-in packs and their names. The earlier ones come last, and are loaded only if reached."""
        yield from self.packs().items()
        yield from self.earlier_packs()

    @cached_property
    def commands(self) -> tuple[type[Command], ...]:
        answers = (command for commands in self.answers.values() for command in commands)
        return tuple(dict.fromkeys((*answers, *self.orders)))

    @cached_property
    def instructions(self) -> tuple[type[Command], ...]:
        """The commands by which a manager sets a side up, which a stand-in must respect."""
        return (*self.in_advance, *self.orders)

    @property
    def delegable(self) -> tuple[str, ...]:
        return (*self.answers, ORDERS) if self.orders else tuple(self.answers)


Rules = RuleSet[Any, Any, Any, Any]
