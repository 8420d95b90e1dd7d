"""What a fight file says of a fighter, and the house rules that it can switch."""

from typing import Annotated, Any

from pydantic import Field, model_validator

import resolver
from resolver import Record

Percent = Annotated[int, Field(ge=0, le=200)]
Points = Annotated[int, Field(ge=0, le=20)]


class Profile(Record):
    """BF and BE are the tens of F and E, unless they are given."""

    CC: Percent
    CT: Percent = 0
    F: Percent
    E: Percent
    Ag: Percent
    Int: Percent = 30
    FM: Percent = 30
    Soc: Percent = 30
    A: int = Field(default=1, ge=1, le=10)
    B: int = Field(ge=1, le=1000)
    BF: Points | None = None
    BE: Points | None = None
    M: Points = 4
    Mag: int = Field(default=0, ge=0, le=10)

    @property
    def strength_bonus(self) -> int:
        return self.F // 10 if self.BF is None else self.BF

    @property
    def toughness_bonus(self) -> int:
        return self.E // 10 if self.BE is None else self.BE


class Armour(Record):
    head: Points = 0
    arms: Points = 0
    body: Points = 0
    legs: Points = 0


class ArmourDamage(Record):
    """Points lost until they are repaired."""

    head: Points = 0
    right_arm: Points = 0
    left_arm: Points = 0
    body: Points = 0
    right_leg: Points = 0
    left_leg: Points = 0


class Sheet(resolver.Sheet):
    race: str | None = Field(default=None, max_length=80)
    profile: Profile
    armour: Armour = Armour()
    suit: str | None = None
    armour_damage: ArmourDamage = ArmourDamage()
    weapons: tuple[str, ...] = Field(default=(), max_length=20)
    off_hand: str | None = None
    left_handed: bool = False
    beast: bool = False
    skills: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    fate: Points = 0
    insanity: int = Field(default=0, ge=0, le=1000)
    untreated: tuple[str, ...] = ()


BOOK = (
    "fury",
    "outnumbering",
    "fate_points",
    "prone_modifiers",
    "unaware_modifier",
    "weapon_qualities",
    "armour_weight",
    "insanity",
    "disorders",
    "one_parry",
    "short_charge",
    "numb_leg_crawls",
    "penalties_on_all_tests",
)
"""The switches that `whole_book` turns on."""


class Options(resolver.Options):
    whole_book: bool = False
    fury: bool = False
    outnumbering: bool = False
    fate_points: bool = False
    prone_modifiers: bool = False
    unaware_modifier: bool = False
    weapon_qualities: bool = False
    armour_weight: bool = False
    insanity: bool = True
    disorders: bool = False
    one_parry: bool = False
    short_charge: bool = False
    numb_leg_crawls: bool = False
    penalties_on_all_tests: bool = False
    two_attacks: bool = False
    npc_sudden_death: bool = False
    spare_time: bool = False
    helpless_can_act: bool = True
    spare_helpless: bool = False

    @model_validator(mode="before")
    @classmethod
    def _open_the_book(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("whole_book") is True:
            return data | dict.fromkeys(BOOK, True)
        return data
