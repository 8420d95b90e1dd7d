"""The shape of tables.toml, so that a house's mistake in it is named before any fight."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from resolver import DiceText, Record, ResolverError, unknown
from resolver.systems.hammerstadt.sheet import Armour

Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
Zone = Literal["head", "arm", "body", "leg"]
Test = Literal["CC", "CT", "F", "E", "Ag", "Int", "FM", "Soc"]
Quality = Literal["impact", "tiring", "piercing", "defensive", "fast", "slow", "unreliable"]
EffectName = Literal[
    "prone",
    "stunned",
    "half_turn",
    "lost_turn",
    "winded",
    "dazed",
    "scalp",
    "ribs",
    "numb_arm",
    "useless_hand",
    "useless_arm",
    "ruined_arm",
    "numb_leg",
    "useless_leg",
    "lame",
    "one_eyed",
    "unconscious",
    "helpless",
    "paralysed",
    "bleeding",
    "sudden_death",
    "modifier",
]
LOCATIONS: tuple[Location, ...] = get_args(Location)
TESTS: tuple[str, ...] = get_args(Test)
EFFECTS: tuple[str, ...] = get_args(EffectName)

Severity = Annotated[int, Field(ge=1, le=10)]
Row = Annotated[tuple[Severity, ...], Field(min_length=10, max_length=10)]


class Weapon(Record):
    """A missile weapon is one with a `range`: short and long, in squares."""

    damage: int = 0
    strength: bool = True
    two_handed: bool = False
    range: tuple[int, int] | None = None
    reload: int = Field(default=1, ge=0, le=20)
    magazine: int = Field(default=1, ge=1)
    carried_loaded: bool = False
    in_melee: bool = False
    shield: bool = False
    parry: int = 0
    cover: int = 0
    natural: bool = False
    armour_factor: int = Field(default=1, ge=0)
    qualities: tuple[Quality, ...] = ()
    names: tuple[str, ...] = ()


class EffectRule(Record):
    turns: int | None = Field(default=None, ge=1)
    until_treated: bool = False
    halves: int = Field(default=2, ge=0, le=2)
    inert: bool = False
    helpless: bool = False
    disables_arm: bool = False
    no_dodge: bool = False
    attacks: int = 0
    tests: dict[Test, int] = Field(default_factory=dict)
    slows_by: int = 0
    slows_to: int | None = None


class Critical(Record):
    effects: tuple[EffectName, ...] = ()
    rolled: EffectName | None = None
    rounds_per_pip: int = Field(default=1, ge=1)
    drops: bool = False
    dents: bool = False
    unarmoured: Severity | None = None
    woman: Severity | None = None
    risks: str | None = None
    kills: bool = False


class Injury(Record):
    """What a name under a sheet's `injuries` or `untreated` does in later fights."""

    effect: EffectName
    part: Location | None = None
    risk: str | None = None


class Spell(Record):
    casting_number: int = Field(ge=0)
    time: int = Field(default=1, ge=1, le=100)
    range: int | None = Field(default=None, ge=0)
    touch: bool = False
    divine: bool = False
    bonus: int = 0
    damage: DiceText | None = None
    healing: DiceText | None = None
    effect: EffectName | None = None
    modifier: int = 0
    test: Test | None = None
    turns: int = Field(default=1, ge=1, le=1000)
    names: tuple[str, ...] = ()

    @property
    def is_hostile(self) -> bool:
        return bool(self.damage or self.effect or self.modifier < 0)


class Skill(Record):
    test: Test | None = None
    advanced: bool = False
    time: int = Field(default=2, ge=1, le=100)
    names: tuple[str, ...] = ()


class Modifiers(Record):
    aim: int
    charge: int
    defensive_stance: int
    off_hand: int
    stunned_target: int
    long_range: int
    into_melee: int
    against_touch: int
    unaware_target: int
    two_to_one: int
    three_to_one: int
    prone_target: int
    prone_attack: int
    prone_dodge: int
    defensive: int
    fast: int
    slow: int
    armour_weight: int
    shield_casting: int


class Limits(Record):
    charge_squares: int
    short_charge_squares: int
    bleeding: int
    sudden_death: int
    heavy_wounds: int
    heavy_armour: int
    disorder: int = Field(ge=1)
    jam: int
    casting_armour: tuple[int, ...] = Field(min_length=1)


class Tables(Record):
    races: tuple[tuple[str, ...], ...]
    critical_table: tuple[Row, ...] = Field(min_length=10, max_length=10)
    locations: dict[Location, Annotated[int, Field(ge=1, le=100)]]
    modifiers: Modifiers
    limits: Limits
    effects: dict[EffectName, EffectRule]
    criticals: dict[Zone, dict[Severity, Critical]]
    injuries: dict[str, Injury]
    weapons: dict[str, Weapon]
    suits: dict[str, Armour]
    skills: dict[str, Skill]
    spells: dict[str, Spell]

    @cached_property
    def location_of(self) -> dict[int, Location]:
        """Where each reversed roll strikes."""
        tops = sorted((top, name) for name, top in self.locations.items())
        return {n: next(name for top, name in tops if n <= top) for n in range(1, 101)}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if max(self.locations.values()) < 100:
            raise ResolverError("greater_than_equal", "locations", value=99, ge=100)
        risks = {injury.risk for injury in self.injuries.values() if injury.risk}
        for zone, entries in self.criticals.items():
            for number, entry in entries.items():
                _vet_risk(entry.risks, risks, f"criticals.{zone}.{number}.risks")
        return self


def _vet_risk(risk: str | None, known: Iterable[str], key: str) -> None:
    if risk and risk not in known:
        raise unknown("effect", risk, sorted(known), key)
