"""Starting a match in memory, on the terms that a program gives."""

import copyreg
from collections.abc import Mapping
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from touchline.domain.games import rules_for
from touchline.domain.match.interface.ruleset import Rules, RuleSet
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.model.terms import Seat, SeatKind
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play
from touchline.domain.refusals import AgainstTheRules, Malformed
from touchline.domain.simulation.headless import ai_seat

PackSource = str | PathLike[str] | Pack | None
"""A built-in pack's name or id, a pack's folder or JSON file, or None for the game's default."""

# Rules are functions, so a pickle names them. A game can then be sent to another process.
copyreg.pickle(RuleSet, lambda rules: (rules_for, (rules.id, rules.version)))


class Terms:
    """A local match's terms, all but the seed. A side with no AI is the caller's."""

    def __init__(
        self,
        ruleset: str,
        ais: Pair[str | None],
        teams: tuple[str | None, str | None],
        pack: PackSource,
        options: Mapping[str, bool | int | str] | None,
    ) -> None:
        if isinstance(teams, str) or len(teams) != 2:
            raise Malformed("invalid_teams", f"`teams` is a pair, the home team first, and not {teams!r}.")
        self.rules = rules_for(ruleset)
        self.pack = _found(self.rules, pack)
        self._seats = each_side(lambda side: seat_of(side, ais[side], Pair(*teams)[side]))
        self._options = dict(options or {})

    def kick_off(self, seed: str) -> Play:
        created = creation(self.rules, self.pack, setup_of(self._seats, seed), self._options)
        return Play.create(self.rules, self.pack, created, datetime.now(UTC))


def setup_of(seats: Pair[Seat], seed: str) -> Setup:
    try:
        return Setup(seats, seed_from(seed), seeded=True)
    except UnicodeError:
        raise Malformed("invalid_seed", f"The seed {seed!a} is not Unicode text.") from None


def side_named(name: str) -> Side:
    try:
        return Side(name)
    except ValueError:
        raise Malformed("no_such_seat", f"The sides are `home` and `away`, and not {name!r}.") from None


def seat_of(side: Side, ai: str | None, team: str | None) -> Seat:
    return Seat(SeatKind.PERSON, side.title(), team=team) if ai is None else ai_seat(ai, team)


def _found(rules: Rules, source: PackSource) -> Pack:
    if isinstance(source, Pack):
        return source
    for name, pack in rules.every_pack():
        if source in (None, name, pack.id):
            return pack
    return _read(rules, Path(source or ""))


def _read(rules: Rules, path: Path) -> Pack:
    # The readers of workbooks and encodings are slow to load, and most programs never need them.
    from touchline.api.files.pack_reader import read_pack
    from touchline.api.files.text import Unreadable

    try:
        reading = read_pack(path)
    except (OSError, Unreadable) as error:
        choices = f"Give a folder, a JSON file, or a built-in pack: {', '.join(rules.packs())}"
        raise AgainstTheRules("unknown_pack", f"{path} is not a pack: it {error}. {choices}.") from None
    if reading.pack is None:
        raise AgainstTheRules("flawed_pack", "\n".join([f"{path} cannot be played:", *reading.problems]))
    return reading.pack
