"""Every number of the rules that is not in a chart or on a card. data/numbers.toml explains each."""

from typing import Annotated

from msgspec import Meta

from touchline.domain.eleven_a_side.pack.cards import Modifier
from touchline.domain.eleven_a_side.pack.charts import Face, Pips, Seconds
from touchline.domain.eleven_a_side.pack.pitch import Zone
from touchline.domain.football.discipline import Percent, RefereeNumbers
from touchline.domain.match.model.packs import PackData

SomeSeconds = Annotated[int, Meta(ge=5, le=300)]
Few = Annotated[int, Meta(ge=0, le=11)]


class OptionNumbers(PackData, frozen=True):
    """A basic option's time, how far on it is lost, and how many faces above the chain are fouls."""

    seconds: SomeSeconds
    lost_on_odd: Few
    lost_on_even: Few
    fouled: Percent


class KillingTimeNumbers(PackData, frozen=True):
    """When time may be killed, how long a pass takes, and the highest d100 that is a foul."""

    last_minutes: Annotated[int, Meta(ge=0, le=45)]
    seconds: SomeSeconds
    fouled: Percent


class PlayNumbers(PackData, frozen=True, cache_hash=True):
    """The options of the player on the ball."""

    keep: OptionNumbers
    aggressive_keep: OptionNumbers
    short_pass: OptionNumbers
    long_pass: OptionNumbers
    kill_time: KillingTimeNumbers
    out_of_bounds_from: Face
    cross_from_zone: Zone


class BasicRollNumbers(PackData, frozen=True, cache_hash=True):
    """How the d6 and d100 of a play are read, and how power ratings contest the ball."""

    normal: Pips
    formation_from: Pips
    power_rating: Percent
    work_rate: Percent
    team_x: Percent
    power_seconds: SomeSeconds
    power_keeps_ball: Percent


class ShotNumbers(PackData, frozen=True):
    """The penalties for zones P to 4, and the offside trap."""

    zone_penalties: tuple[Percent, Percent, Percent, Percent, Percent]
    trap_works: Pips
    failed_trap_percent: Annotated[int, Meta(ge=0, le=600)]


class SubstitutionNumbers(PackData, frozen=True):
    """The d100 that inspires each kind of substitute, and what he then brings."""

    defender: Percent
    midfielder: Percent
    forward: Percent
    power: Modifier
    keeper: Modifier
    shooting: Modifier
    box: Modifier
    flop_from: Face
    flop_power: Modifier
    super_sub: Modifier


class TimeNumbers(PackData, frozen=True):
    """The seconds used by restarts and 50/50s, and those added to each half and for each delay in it."""

    kick_off: SomeSeconds
    free_kick: SomeSeconds
    loose_ball: SomeSeconds
    added_to_halves: tuple[Seconds, Seconds]
    added_per_delay: Annotated[int, Meta(ge=0, le=60)]


SPENT = 100
"""No player gets more tired than this."""


class TirednessNumbers(PackData, frozen=True):
    """After each spell an outfielder gains `per_spell` points of tiredness, less his work rate, up to 100.

    A shot gains `defence_percent` of the defenders' mean, and loses `shooter_percent` of the shooter's.
    Killing time takes `breather` points off each of its side's players.
    """

    spell_minutes: Annotated[int, Meta(ge=1, le=45)]
    per_spell: Percent
    defence_percent: Percent
    shooter_percent: Percent
    breather: Percent


class Numbers(PackData, frozen=True, omit_defaults=True):
    """The numbers of the rules."""

    plays: PlayNumbers
    basic_roll: BasicRollNumbers
    shots: ShotNumbers
    referee: RefereeNumbers
    substitutions: SubstitutionNumbers
    time: TimeNumbers
    red_card_defence: Modifier
    loose_ball: Face
    markers: Few
    fewest_players: Annotated[int, Meta(ge=3, le=11)]
    loose_ball_from_every_chart: bool = False
    tiredness: TirednessNumbers | None = None
