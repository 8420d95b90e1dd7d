"""What a fight file says of a fighter, and the optional rules that it can switch."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

import resolver
from resolver import DiceText, Record

Score = Annotated[int, Field(ge=1, le=500)]
Percent = Annotated[int, Field(ge=0, le=200)]
Points = Annotated[int, Field(ge=0, le=1000)]


class Profile(Record):
    """PV is the mean of CON and TAI, unless it is given."""

    FOR: Score
    CON: Score
    TAI: Score
    DEX: Score
    INT: int = Field(default=10, ge=0, le=500)
    POU: int = Field(default=10, ge=0, le=500)
    APP: int = Field(default=10, ge=0, le=500)
    EDU: int = Field(default=10, ge=0, le=500)
    PV: int | None = Field(default=None, ge=1, le=1000)
    MVT: int = Field(default=8, ge=0, le=100)

    @property
    def hit_points(self) -> int:
        return self.PV or (self.CON + self.TAI + 1) // 2


class Skills(Record):
    """A skill left out is at its base chance."""

    dodge: Percent | None = None
    first_aid: Percent | None = None
    medicine: Percent | None = None
    fist: Percent | None = None
    kick: Percent | None = None
    head_butt: Percent | None = None
    grapple: Percent | None = None
    throw: Percent | None = None
    handgun: Percent | None = None
    rifle: Percent | None = None
    shotgun: Percent | None = None


class Carried(Record):
    """A weapon of the tables, with whatever its bearer's sheet says differently."""

    name: str = Field(min_length=1, max_length=80)
    skill: Percent | None = None
    damage: DiceText | None = None
    attacks: int | None = Field(default=None, ge=1, le=3)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class Armour(Record):
    """`all` is a hide or a suit that covers everything; the other keys add to it."""

    all: Points = 0
    head: Points = 0
    chest: Points = 0
    abdomen: Points = 0
    arms: Points = 0
    legs: Points = 0


class Hurt(Record):
    """Points that each location has lost and not yet recovered."""

    right_leg: Points = 0
    left_leg: Points = 0
    abdomen: Points = 0
    chest: Points = 0
    right_arm: Points = 0
    left_arm: Points = 0
    head: Points = 0


class Sheet(resolver.Sheet):
    profile: Profile
    skills: Skills = Skills()
    weapons: tuple[Carried, ...] = Field(default=(), max_length=20)
    damage_bonus: DiceText | None = None
    armour: Armour = Armour()
    left_handed: bool = False
    tireless: bool = False
    shapeless: bool = False
    fatigue: Points = 0
    hurt: Hurt = Hurt()
    severed: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()


class Options(resolver.Options):
    initiative: Literal["dex", "slowest", "dice"] = "dex"
    second_shot: bool = False
    surprise: Literal["half_dex", "lost_turn"] = "half_dex"
    locations: bool = False
    shock: bool = True
    shock_rounds: int = Field(default=0, ge=0, le=1000)
    low_mortality: bool = False
    npc_sudden_death: bool = False
    endurance: bool = False
    head_doubles: Literal["nothing", "endurance_only", "all_damage"] = "nothing"
    distance: int = Field(default=10, ge=1, le=1000)
    scale: int = Field(default=1, ge=1, le=20)
