"""What every game promises. A rule set gets these tests by being listed in RULESETS."""

from functools import cache
from itertools import islice

import msgspec
import pytest

from tests.support.exports import at_the_spot, cup_tie
from tests.support.table import ADA, BEN, Table
from touchline.domain.games import CURRENT, RULESETS, AnyCommand, AnyEvent, AnyView, stored_pack
from touchline.domain.match.interface.statistics import GOALS
from touchline.domain.match.model import events as match_events
from touchline.domain.match.model.canonical import canonical
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import (
    CommandAccepted,
    DiceRolled,
    Event,
    MatchFinished,
    UnknownEvent,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import SPECTATOR, Viewer, redact
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair
from touchline.domain.match.model.terms import Status
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.domain.simulation.headless import ai_seat, play_out

GAMES = {f"{rules.id}.v{rules.version}": rules for rules in RULESETS}
DURING_PLAY = (SPECTATOR, Viewer(HOME), Viewer(AWAY))
CUP_TIE = "cup tie"
HINDSIGHT = Viewer(hindsight=True)


def ais_of(rules):
    return list(rules.managers(next(iter(rules.packs().values())).content))


def seat(who):
    return ADA if who == "person" else ai_seat(who)


def mixes(rules):
    """Each AI at home and away, against a person and against another AI; and two people."""
    ais = ais_of(rules)
    yield "person", "person"
    for ai, rival in zip(ais, [*ais[1:], ais[0]], strict=True):
        yield from (("person", ai), (ai, "person"), (ai, rival))


@cache
def finished(game, home, away):
    return Table(GAMES[game], seat(home), seat(away), seed=f"{home} v {away}").play_on()


@pytest.fixture(params=GAMES)
def rules(request):
    return GAMES[request.param]


@pytest.fixture(
    params=[
        *(
            (game, *mix)
            for game, r in GAMES.items()
            for mix in [("person", r.stand_in), ("random", "person")]
        ),
        *((game, CUP_TIE) for game in CURRENT),
    ],
    ids="/".join,
)
def table(request):
    """A finished match, shared between tests. A cup tie has pauses, any plan, and a shoot-out."""
    return cup_tie(request.param[0]) if CUP_TIE in request.param else finished(*request.param)


@pytest.mark.parametrize(("game", "home", "away"), [(g, *mix) for g, r in GAMES.items() for mix in mixes(r)])
def test_play_ends_for_any_mix_of_seats(game, home, away):
    table = finished(game, home, away)

    assert table.match.status is Status.FINISHED
    assert table.events_of(MatchFinished) == table.events[-1:]
    assert {type(event) for event in table.events} <= {*table.rules.events, *match_events.EVENTS}


def test_play_ends_with_each_switch_turned_the_other_way(rules):
    defaults = msgspec.structs.asdict(rules.options_type())
    for name in (name for name, value in defaults.items() if isinstance(value, bool)):
        table = Table(rules, ai_seat("random"), ai_seat(rules.stand_in), options={name: not defaults[name]})

        assert table.view().options[name] is not defaults[name]
        assert table.match.status is Status.FINISHED


def test_each_offered_action_is_accepted_as_it_stands(rules):
    table, whim, kinds = Table(rules), Dice(b"", "whim"), set()
    for side in table.turns():
        decision, actions = table.match.decisions[side], table.actions(side)
        kinds.add(decision.kind)
        for action in msgspec.json.decode(msgspec.json.encode(actions), type=list[AnyCommand]):
            accepted = Play(table.match, table.now).command(side, action).events[0]

            assert accepted.decision == decision.decision
            assert type(action) in rules.answers[decision.kind]
            assert action.hint.label
            assert all(0 <= chance <= 1 for chance in (action.hint.odds or {}).values())
        table.send(side, whim.pick(actions))
    assert len(kinds) > 1


def test_folding_the_events_gives_the_live_state_at_every_turn(rules):
    table, whim = Table(rules, ADA, ai_seat(rules.stand_in)), Dice(b"", "whim")
    folded = MatchRecord.fold("match", rules, table.pack, table.log)
    for side in table.turns():
        table.send(side, whim.pick(table.actions(side)))
        folded = folded.follow(table.log[folded.version :])

        assert comparable(folded) == comparable(table.record)
    assert folded.match.status is Status.FINISHED


def comparable(record):
    """Each fold hires its own AI managers, and they hold no state."""
    return msgspec.structs.replace(record, match=msgspec.structs.replace(record.match, managers={}))


def test_there_is_a_view_after_every_event_and_none_shows_the_seed_before_the_end(table):
    record = MatchRecord.fold("match", table.rules, table.pack, table.log[:1])
    for envelope in table.log[1:]:
        view = view_of(record, DURING_PLAY[envelope.seq % 3])

        assert (view.version, view.audit.seed) == (envelope.seq - 1, None)
        assert isinstance(view.state, table.rules.view_type)
        record = record.follow([envelope])
    last = view_of(record, record.viewer(None))
    assert last.audit.seed == table.match.opening.seed
    assert canonical(msgspec.json.decode(canonical(last.state), type=AnyView)) == canonical(last.state)


def test_events_survive_storage(table):
    stored = canonical(table.log)
    log = msgspec.json.decode(stored, type=list[Envelope[AnyEvent]])

    assert log == table.log
    assert canonical(log) == stored
    assert comparable(MatchRecord.fold(table.record.id, table.rules, table.pack, log)) == comparable(
        table.record
    )


def test_events_hold_no_floats(table):
    floats = []
    msgspec.json.Decoder(float_hook=floats.append).decode(canonical(table.log))

    assert floats == []


@pytest.mark.parametrize("viewer", DURING_PLAY, ids=lambda viewer: viewer.side or "spectator")
def test_seeds_dice_and_the_other_sides_commands_are_hidden_during_play(table, viewer):
    shown = canonical([envelope.seen_by(viewer) for envelope in table.log])
    seen = [envelope.event for envelope in msgspec.json.decode(shown, type=list[Envelope[AnyEvent]])]

    assert table.match.opening.seed.encode() not in shown
    assert list(map(type, seen)) == list(map(type, table.events))
    assert {event.dice for event in seen if isinstance(event, DiceRolled)} == {None}
    for event in (event for event in seen if isinstance(event, CommandAccepted)):
        own = event.side is viewer.side
        assert (event.command is not None, event.dice is not None) == (own, own)


def test_after_full_time_everybody_sees_everything(table):
    assert [envelope.seen_by(table.record.viewer(None)) for envelope in table.log] == table.log


@pytest.mark.parametrize("side", SIDES)
def test_a_simultaneous_choice_is_secret_until_both_have_chosen(rules, side):
    table, compared = Table(rules), 0
    for turn in islice(table.turns(), 40):
        if table.view().waiting_for == SIDES:
            first, *others = (after(table, side, action) for action in table.actions(side))
            for other in others:
                assert other.seen_by(side.opponent) == first.seen_by(side.opponent)
                assert other.seen_by(None) == first.seen_by(None)
                assert other.seen_by(side) != first.seen_by(side)
                compared += 1
        table.send(turn, table.actions(turn)[0])
    assert compared


@pytest.mark.parametrize("game", CURRENT)
@pytest.mark.parametrize("side", SIDES)
def test_a_kicking_order_is_secret(game, side):
    table = at_the_spot(game)
    first, other = (after(table, side, action) for action in table.actions(side))

    assert other.seen_by(side.opponent) == first.seen_by(side.opponent)
    assert other.seen_by(None) == first.seen_by(None)
    assert other.view(side).state != first.view(side).state


@pytest.mark.parametrize("viewer", [SPECTATOR, Viewer(AWAY)], ids=["spectator", AWAY])
def test_a_plan_is_secret_even_once_its_orders_are_given(viewer):
    table = at_the_spot("eleven-a-side")
    own, others = (
        canonical([[e.seen_by(v) for e in table.log], table.view(v.side)]) for v in (Viewer(HOME), viewer)
    )

    assert own.count(b'"when":{"minute":100}') == 3  # the command, the plan, and the order given
    assert b'"when"' not in others


def after(table, side, command):
    branch = table.branch()
    branch.send(side, command)
    return branch


@pytest.mark.parametrize("viewer", [*DURING_PLAY, HINDSIGHT], ids=["spectator", *SIDES, "hindsight"])
def test_commentary_tells_the_match_from_what_the_viewer_sees(table, viewer):
    lines = [remark for _, _, remark in table.commentary(viewer) if remark]
    score = table.match.score

    assert sum(line.text.startswith("Goal!") for line in lines) == score.home + score.away
    assert f"{score.home}–{score.away}" in lines[-1].text
    assert not [line for line in lines if "None" in f"{line.text} {line.dice or ''}"]


def test_statistics_need_no_secrets_and_agree_with_the_score(table):
    marks = list(table.rules.tally(redact(event, SPECTATOR) for event in table.events))

    assert marks == list(table.rules.tally(table.events))
    assert {mark.measure for mark in marks} <= set(table.rules.measures)
    for side in SIDES:
        assert sum(m.amount for m in marks if (m.measure, m.side) == (GOALS, side)) == table.match.score[side]


def test_built_in_packs_have_no_flaws_and_survive_storage(rules):
    assert rules.packs()
    for pack in rules.packs().values():
        assert list(rules.flaws(pack.content)) == []
        assert Pack.of(stored_pack(pack.document).content) == pack
        assert (type(pack.content), pack.ruleset) == (rules.pack_type, rules.id)


def test_the_order_of_simultaneous_choices_does_not_shift_the_dice(rules):
    home_first = Table(rules).play_on(order=(HOME, AWAY))
    away_first = Table(rules).play_on(order=(AWAY, HOME))

    assert home_first.events != away_first.events
    assert home_first.events_of(DiceRolled) == away_first.events_of(DiceRolled)
    assert home_first.match.game == away_first.match.game


def test_the_same_seed_and_choices_give_the_same_play(rules):
    first, again, other = (Table(rules, ADA, ai_seat("random"), seed=seed).play_on() for seed in "aab")

    assert first.log == again.log
    assert first.events_of(DiceRolled) != other.events_of(DiceRolled)


def test_a_headless_match_is_the_one_that_a_server_would_play(rules):
    seats = Pair(ai_seat(rules.stand_in), ai_seat("random"))
    table = Table(rules, seats.home, seats.away, seed="same", seeded=True)

    assert play_out(rules, table.pack, seats, "same").events == table.events


def test_a_person_may_resign_before_anything_is_chosen(rules):
    table = Table(rules, ADA, BEN)
    table.send(AWAY, Resign())

    assert table.view().result.winner is HOME
    assert table.view(HOME).decision is None


def test_a_foreign_event_is_not_ignored(rules):
    class StreakerTackled(Event):
        pass

    with pytest.raises(UnknownEvent):
        rules.evolve(Table(rules).match.game, StreakerTackled())
