"""Before kick-off: the two squads, and each manager's secret team sheet."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import (
    Plan,
    SubmitTeamSheet,
    needed_on_the_bench,
    needed_on_the_pitch,
)
from touchline.domain.eleven_a_side.model.state import DressingRooms, InPlay, State, called
from touchline.domain.eleven_a_side.model.team import Team, TeamRatings
from touchline.domain.eleven_a_side.pack.cards import Club, Footballer, Role
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack, Formation
from touchline.domain.eleven_a_side.pack.pitch import SLOT_KEYS
from touchline.domain.football.events import (
    LineUp,
    LineUpSelected,
    LineUpsRevealed,
    TacticChosen,
    TacticsRevealed,
)
from touchline.domain.match.model.events import Event, UnknownEvent
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.model.terms import Seat
from touchline.domain.match.model.text import counted
from touchline.domain.refusals import AgainstTheRules

MIRROR_SUFFIX = ":away"
"""Ends the away players' ids when a team plays itself. No id in a pack can hold a colon."""


def id_in_pack(player: str) -> str:
    return player.removesuffix(MIRROR_SUFFIX)


def teams_for(pack: ElevenASidePack, seats: Pair[Seat]) -> Pair[Team]:
    """Each seat's team. A seat that names none gets the pack's first that the other does not have."""
    clubs = {club.id: club for club in pack.teams}

    def other_than(taken: str | None) -> str:
        return next((club for club in clubs if club != taken), pack.teams[0].id)

    home = seats.home.team or other_than(seats.away.team)
    away = seats.away.team or other_than(home)
    teams = Pair(
        _team(pack, clubs[home], ""), _team(pack, clubs[away], MIRROR_SUFFIX if away == home else "")
    )
    return each_side(lambda side: _less(teams[side], seats[side].unavailable or ()))


def _team(pack: ElevenASidePack, club: Club, suffix: str) -> Team:
    squad = tuple(card for card in pack.players if card.team == club.id)
    if suffix:
        squad = tuple(replace(card, id=card.id + suffix) for card in squad)
    defence = (club.defence_p, club.defence_1, club.defence_2, club.defence_3, club.defence_4)
    ratings = TeamRatings(club.power, defence, 0, club.box_on_target, club.box_in_goal, club.aggression)
    return Team(club.id, club.name, club.formation, club.x_chart, ratings, bench=squad)


def _less(team: Team, unavailable: Sequence[str]) -> Team:
    if not unavailable:
        return team
    ids = {id_in_pack(player) for player in unavailable}
    out = tuple(card for card in team.bench if id_in_pack(card.id) in ids)
    if strangers := ids - {id_in_pack(card.id) for card in out}:
        detail = f"{min(strangers)!r} is listed as unavailable, but is not in the squad of {team.name}."
        raise AgainstTheRules("not_in_squad", detail)
    left = tuple(card for card in team.bench if card not in out)
    keepers = sum(card.position is Role.KEEPER for card in left)
    if not keepers or len(left) - keepers < len(SLOT_KEYS) - 1:
        have = f"{counted(keepers, 'keeper')} and {counted(len(left) - keepers, 'outfielder')}"
        detail = f"A side needs a keeper and ten outfielders available, and {team.name} would have {have}."
        raise AgainstTheRules("too_few_players", detail)
    return replace(team, bench=left, unavailable=out)


def check_available(team: Team, players: Container[str | None]) -> None:
    for card in team.unavailable:
        if card.id in players:
            raise AgainstTheRules("player_unavailable", f"{card.name} is unavailable, and may not be named.")


def first_eleven(squad: Sequence[Footballer], formation: Formation) -> list[Footballer]:
    """The first keeper listed and, for each slot, the first player left who suits it best."""
    eleven = [next(card for card in squad if card.position is Role.KEEPER)]
    left = [card for card in squad if card.position is not Role.KEEPER]
    for station in formation.slots:
        natural = [card for card in left if card.position is station.position] or left
        in_his_lane = [card for card in natural if card.lane is station.lane]
        eleven.append((in_his_lane or natural)[0])
        left.remove(eleven[-1])
    return eleven


def suggested_sheets(pack: ElevenASidePack, team: Team, plan: Plan = ()) -> tuple[SubmitTeamSheet, ...]:
    """One for each formation, the team's own first. Each lets the plan be carried out."""

    def sheet(formation: str) -> SubmitTeamSheet:
        eleven = first_eleven(team.bench, pack.formations[formation])
        return sheet_of(formation, _suited_to(plan, eleven, team.bench) if plan else eleven)

    return tuple(map(sheet, sorted(pack.formations, key=lambda name: (name != team.formation, name))))


def sheet_of(formation: str, eleven: Sequence[Footballer]) -> SubmitTeamSheet:
    return SubmitTeamSheet(formation, {key: card.id for key, card in zip(SLOT_KEYS, eleven, strict=True)})


def most_like(card: Footballer, others: Iterable[Footballer]) -> Footballer | None:
    """The best to change places with a player. Only a keeper will do for a keeper."""
    fit = (other for other in others if (other.position is Role.KEEPER) == (card.position is Role.KEEPER))
    return min(
        fit, key=lambda other: (other.position != card.position, other.lane != card.lane), default=None
    )


def _suited_to(plan: Plan, usual: Sequence[Footballer], squad: Sequence[Footballer]) -> list[Footballer]:
    """The eleven, with those whom the plan needs on the pitch, and without its substitutes."""
    eleven, starters, substitutes = list(usual), needed_on_the_pitch(plan), needed_on_the_bench(plan)
    for card in squad:
        if card.id in starters and card not in eleven:
            spare = [other for other in reversed(eleven) if other.id not in starters]
            if out := most_like(card, [o for o in spare if o.id in substitutes]) or most_like(card, spare):
                eleven[eleven.index(out)] = card
    for slot, card in enumerate(eleven):
        if card.id in substitutes:
            spare = [other for other in squad if other not in eleven and other.id not in substitutes]
            eleven[slot] = most_like(card, spare) or card
    return eleven


def submit(state: DressingRooms, side: Side, sheet: SubmitTeamSheet) -> list[Event]:
    check_formation(state.pack, sheet.formation)
    check_available(state.teams[side], sheet.lineup.values())
    _check_lineup(state, state.teams[side], sheet.lineup)
    return [TacticChosen(side, sheet.formation), LineUpSelected(side, sheet.lineup)]


def check_formation(pack: ElevenASidePack, formation: str) -> None:
    if formation not in pack.formations:
        detail = f"There is no formation {formation!r}. Choose from: {', '.join(sorted(pack.formations))}."
        raise AgainstTheRules("unknown_formation", detail)


def _check_lineup(state: DressingRooms, team: Team, lineup: LineUp) -> None:
    squad = {card.id: card for card in team.bench}
    named = [player for player in lineup.values() if player is not None]
    if stranger := next((player for player in named if player not in squad), None):
        raise AgainstTheRules(
            "not_in_squad", f"{called(state, stranger)} is not in the squad of {team.name}."
        )
    keepers = {player for player in squad if squad[player].position is Role.KEEPER}
    if lineup.get("GK") not in keepers:
        names = ", ".join(squad[player].name for player in sorted(keepers))
        detail = f"A team sheet needs a keeper in `GK`. Choose from: {names}."
        raise AgainstTheRules("no_keeper", detail)
    if set(lineup) != set(SLOT_KEYS) or not all(lineup.values()):
        detail = "A team sheet names eleven players: one for `GK`, and one for each of `1` to `10`."
        raise AgainstTheRules("incomplete_team_sheet", detail)
    if twice := next((player for player in named if named.count(player) > 1), None):
        detail = f"A player fills one slot, but {squad[twice].name} is named twice."
        raise AgainstTheRules("player_named_twice", detail)
    if len(keepers.intersection(named)) > 1:
        raise AgainstTheRules("keeper_out_of_goal", "A keeper may play only in `GK`.")


def reveal(state: DressingRooms) -> list[Event]:
    return [TacticsRevealed(state.formations), LineUpsRevealed(state.lineups)]


def as_picked(state: DressingRooms, side: Side) -> Team:
    """The team as its sheet, if there is one yet, lines it up.

    Its card rates the defence of its usual eleven. Another eleven moves those numbers as substitutions would,
    or a manager could gain by starting his worst defenders and replacing them at once.
    """
    team, lineup = state.teams[side], state.lineups[side]
    if not lineup:
        return team
    squad = {card.id: card for card in team.bench}
    everybody = (
        [card for card in state.pack.players if card.team == team.id] if team.unavailable else team.bench
    )
    usual = first_eleven(everybody, state.pack.formations[team.formation])
    eleven = [squad[player] for key in SLOT_KEYS if (player := lineup[key])]
    weaker = sum(card.defence for card in usual) - sum(card.defence for card in eleven)
    return replace(
        team,
        formation=state.formations[side],
        lineup=tuple(eleven),
        bench=tuple(card for card in team.bench if card.id not in lineup.values()),
        ratings=team.ratings.shifted(defence=weaker, keeper=eleven[0].gk + weaker),
    )


def evolve(state: DressingRooms, event: Event) -> State:
    match event:
        case TacticChosen():
            return replace(state, formations=state.formations.put(event.side, known(event.tactic)))
        case LineUpSelected():
            return replace(state, lineups=state.lineups.put(event.side, known(event.lineup)))
        case TacticsRevealed():
            return state
        case LineUpsRevealed():
            teams = each_side(lambda side: as_picked(state, side))
            return InPlay(state.pack, state.options, teams, plans=state.plans)
    raise UnknownEvent(event)
