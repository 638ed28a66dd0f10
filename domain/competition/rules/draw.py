"""The draw, and where a competition's dice come from. docs/export-format.md specifies both."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b, sha256

from touchline.domain.competition.model.events import DrawMade
from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import Entrant
from touchline.domain.competition.rules.schedule import schedule
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.dice import Dice

DRAW = "draw"


def derived_seed(secret: str, purpose: str) -> str:
    """The seed for the DRAW, or for a match. It reveals neither the secret nor any other seed."""
    return blake2b(purpose.encode(), key=bytes.fromhex(secret), digest_size=32).hexdigest()


def seed_purpose(competition: Competition, fixture: Fixture) -> str | None:
    """What the seed of a fixture's next match derives from. None calls for a fresh seed instead."""
    if competition.terms.is_first_edition:
        return None if fixture.replayed else fixture.id
    again = [str(len(fixture.earlier_matches))] if fixture.earlier_matches else []
    mixed = [_digest_of_entropy(competition)] if competition.terms.entropy else []
    return None if competition.has_finished else "/".join([fixture.id, *again, *mixed])


def _digest_of_entropy(competition: Competition) -> str:
    return sha256(canonical(list(competition.entropy.values()))).hexdigest()


def make_draw(
    seed: str, competition: Competition, entrants: Sequence[Entrant], teams: Sequence[str]
) -> DrawMade:
    terms = competition.terms
    key = derived_seed(seed, _digest_of_entropy(competition)) if terms.entropy else seed
    dice = Dice(bytes.fromhex(key), DRAW)
    drawn, lots = (dice.draw([entrant.id for entrant in entrants], len(entrants)) for _ in range(2))
    dealt = _deal(entrants, teams, dice) if teams else {}
    return DrawMade(seed, dice.take_rolls(), tuple(lots), dealt, schedule(terms.format, drawn, terms.legs))


def _deal(entrants: Iterable[Entrant], teams: Sequence[str], dice: Dice) -> dict[str, str]:
    """Whoever has named no team gets one of those that fewest have."""
    held, dealt = Counter(entrant.team for entrant in entrants), {}
    for entrant in entrants:
        if entrant.team is None:
            fewest = min(held[team] for team in teams)
            dealt[entrant.id] = team = dice.pick([team for team in teams if held[team] == fewest])
            held[team] += 1
    return dealt
