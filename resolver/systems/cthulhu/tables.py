"""The shape of tables.toml, so that a house's mistake in it is named."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from resolver import DiceText, Record, ResolverError, unknown

LOCATIONS = ("right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head")
ARMS, LEGS = ("right_arm", "left_arm"), ("right_leg", "left_leg")
NOWHERE = "nowhere"
"""The location of a wound when none is rolled."""

CHARACTERISTICS = ("FOR", "CON", "TAI", "DEX", "INT", "POU", "APP", "EDU")
SKILLS = ("melee", "shooting", "parry", "dodge", "grapple", "first_aid", "medicine")
EFFECTS = ("unconscious", "stunned", "prone", "held", "bleeding", "startled", "fatigue", "modifier")
FIST, HEAD_BUTT, IMPROVISED, STONE = "poing", "coup de tête", "arme improvisée", "pierre"

Positive = Annotated[int, Field(ge=1, le=10_000)]
Natural = Annotated[int, Field(ge=0, le=10_000)]


class Band(Record):
    up_to: Positive
    damage: DiceText


class Weapon(Record):
    """tables.toml explains the keys."""

    manner: Literal["fist", "kick", "butt", "claw", "bite", "club", "cut", "stab", "gun", "missile"]
    base: Natural
    damage: DiceText
    skill: Literal["fist", "kick", "head_butt", "handgun", "rifle", "shotgun", "throw"] | None = (
        None
    )
    hands: int = Field(default=1, ge=0, le=2)
    attacks: int = Field(default=1, ge=1, le=3)
    impales: bool = False
    blunt: bool = False
    points: Natural = 0
    range: Natural = 0
    bands: tuple[Band, ...] = ()
    capacity: Positive = 1
    radius: Natural = 0
    anyone: bool = False
    names: tuple[str, ...] = ()

    @property
    def is_gun(self) -> bool:
        return self.manner == "gun"

    @property
    def is_melee(self) -> bool:
        return self.manner not in ("gun", "missile")

    @property
    def is_unarmed(self) -> bool:
        return self.manner in ("fist", "kick", "butt")

    @property
    def is_held(self) -> bool:
        return not (self.anyone or self.is_unarmed or self.manner in ("claw", "bite"))


class Zone(Record):
    up_to: int = Field(ge=1, le=20)
    share: tuple[Positive, Positive]
    armour: Literal["head", "chest", "abdomen", "arms", "legs"]


class DamageBonus(Record):
    bands: tuple[Band, ...] = Field(min_length=1)
    further: Positive
    each: DiceText


class Bases(Record):
    first_aid: Natural
    medicine: Natural
    grapple: Natural
    throw: Natural


class Multipliers(Record):
    characteristic: Positive
    dodge: Positive
    shock: Positive
    agony: Positive
    endurance: Positive
    resistance: Positive
    point_blank: Positive
    severing: Positive
    head: Positive


class Initiative(Record):
    slowest: DiceText
    melee: DiceText
    gun: DiceText


class Limits(Record):
    impale_divisor: Positive
    faints_at: Natural
    crawl: Positive
    bleeding: Positive
    first_aid: DiceText
    weekly_healing: Natural
    hourly_rest: Natural


class Tables(Record):
    bases: Bases
    multipliers: Multipliers
    initiative: Initiative
    limits: Limits
    damage_bonus: DamageBonus
    locations: dict[str, Zone]
    weapons: dict[str, Weapon]

    @model_validator(mode="after")
    def _covers_the_die(self) -> Self:
        for name in self.locations.keys() - LOCATIONS:
            raise unknown("key", name, LOCATIONS, "locations")
        faces = [zone.up_to for zone in self.locations.values()]
        if faces != sorted(faces) or faces[-1] != 20:
            raise ResolverError("invalid", "locations", value=", ".join(map(str, faces)))
        return self
