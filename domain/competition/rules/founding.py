"""Checks what an organiser asks for, and writes it down as the first event."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from touchline.domain.competition.model.events import CompetitionCreated, PreviousSeason
from touchline.domain.competition.model.terms import (
    EDITION,
    CompetitionFormat,
    CompetitionTerms,
    Entrant,
    EntrantStatus,
    entrant_id,
)
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.terms import Options, PlayMode, Seat, SeatKind
from touchline.domain.match.model.text import NAME_LIMIT
from touchline.domain.match.rules.opening import all_options, check_pack, check_play, checked_seat
from touchline.domain.refusals import AgainstTheRules, Malformed

FEWEST_ENTRANTS = 2
TIEBREAK = "tiebreak"


def founding(
    rules: Rules,
    pack: Pack,
    id: str,
    organiser: str,
    terms: CompetitionTerms,
    entrants: Sequence[Entrant],
    commitment: str,
    previous: PreviousSeason | None = None,
) -> CompetitionCreated:
    """A competition's first event. It numbers the entrants, and names each AI that has an empty name."""
    check_pack(rules, pack)
    check_size(terms, len(entrants) + terms.places, fewest=0 if previous else FEWEST_ENTRANTS)
    _check_each_enters_once(entrants)
    _check_edition(terms)
    check_play(rules, terms.play or PlayMode.LIVE, scheduled=bool(terms.schedule))
    if terms.legs not in ((1,) if terms.format is CompetitionFormat.CUP else (1, 2)):
        raise AgainstTheRules("wrong_legs", "A cup tie is one match. A league or a group has 1 or 2 `legs`.")
    if len(set(terms.tiebreaks)) < len(terms.tiebreaks):
        raise AgainstTheRules("tiebreak_twice", "Name each of the `tiebreaks` once.")
    named, namesakes = [], Counter[str]()
    for number, entrant in enumerate(entrants, 1):
        name = checked_seat(rules, pack, seat_of(entrant)).name or ""
        if not entrant.name:
            namesakes[name] += 1
            name = f"{name[: NAME_LIMIT - 4]} {namesakes[name]}" if namesakes[name] > 1 else name
        status = EntrantStatus.INVITED if entrant.manager and not previous else EntrantStatus.ENTERED
        named.append(replace(entrant, id=entrant_id(number), name=name, status=status))
    options = dict(sorted(_options(rules, terms).items()))  # in the order in which they come out of the log
    return CompetitionCreated(
        id, organiser, replace(terms, options=options), tuple(named), commitment, previous
    )


def seat_of(entrant: Entrant) -> Seat:
    if entrant.ai is not None:
        return Seat(SeatKind.AI, entrant.name, entrant.ai, team=entrant.team)
    return Seat(SeatKind.PERSON, entrant.name, manager=entrant.manager, team=entrant.team)


def check_size(terms: CompetitionTerms, size: int, fewest: int = FEWEST_ENTRANTS) -> None:
    most = terms.format.most_entrants
    if not fewest <= size <= most:
        detail = f"The format `{terms.format}` takes {FEWEST_ENTRANTS} to {most} entrants"
        code = "too_many_entrants" if size > most else "too_few_entrants"
        raise AgainstTheRules(code, f"{detail}, and `entrants` and `places` come to {size}.")


def _check_each_enters_once(entrants: Sequence[Entrant]) -> None:
    accounts = Counter(entrant.manager for entrant in entrants)
    if twice := next((each for each in entrants if each.manager and accounts[each.manager] > 1), None):
        raise AgainstTheRules(
            "entered_twice", f"{twice.name} is named twice. An account can enter only once."
        )


def _check_edition(terms: CompetitionTerms) -> None:
    if terms.edition != EDITION and (not terms.is_first_edition or terms.schedule or terms.entropy):
        raise AgainstTheRules("unknown_edition", "This Touchline does not have these rules of competitions.")


def _options(rules: Rules, terms: CompetitionTerms) -> Options:
    """Defaults are written out, but for those that depend on who plays a fixture."""
    options = all_options(rules, terms.options)
    for name in rules.between_people.keys() - terms.options.keys():
        del options[name]
    tiebreak = options.pop(TIEBREAK, Tiebreak.NONE)
    if terms.format is not CompetitionFormat.LEAGUE:
        options[TIEBREAK] = _usual_tiebreak(rules) if tiebreak == Tiebreak.NONE else tiebreak
    elif tiebreak != Tiebreak.NONE:
        raise AgainstTheRules("draws_stand", "A league's draws stand. Leave `options.tiebreak` out.")
    return options


def _usual_tiebreak(rules: Rules) -> str:
    """Ties are played to a winner, with extra time in a game that has it."""
    try:
        all_options(rules, {TIEBREAK: Tiebreak.EXTRA_TIME})
    except Malformed:
        return Tiebreak.PENALTIES.value
    return Tiebreak.EXTRA_TIME.value
