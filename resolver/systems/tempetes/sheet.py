"""What a fight file says of a fighter, and the house rules that it can switch.

The game publishes no weapon, spell or secret move, so a sheet carries its own figures. Where it
leaves one out, the sample of the same name in the tables serves.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

import resolver
from resolver import DiceText, Record, ResolverError
from resolver.systems.tempetes.tables import (
    Affliction,
    Boon,
    Element,
    ItemRule,
    Percent,
    Positive,
    Save,
    WeaponKind,
)

TEMPS_PER_ROUND = 3

Name = Annotated[str, Field(min_length=1, max_length=60)]
Points = Annotated[int, Field(ge=1, le=100_000)]
Bonus = Annotated[int, Field(ge=-1000, le=1000)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Named(Record):
    name: Name

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given


class Weapon(Named):
    """`waterproof` overrules what the tables say of its use under water."""

    damage: DiceText | None = None
    kind: WeaponKind | None = None
    two_handed: bool | None = None
    element: Element | None = None
    element_damage: DiceText | None = None
    rune: DiceText | None = None
    waterproof: bool | None = None
    in_bag: bool = False

    @model_validator(mode="after")
    def _element_is_whole(self) -> Self:
        if bool(self.element) != bool(self.element_damage):
            raise ResolverError("missing", "element_damage" if self.element else "element")
        return self


class SecretMove(Named):
    """`damage` is added to the blow's; `effect` follows a blow that wounds."""

    damage: DiceText | None = None
    effect: Affliction | None = None
    duration: Positive = 1


class Spell(Named):
    damage: DiceText | None = None
    healing: DiceText | None = None
    effect: Literal[Affliction, Boon] | None = None
    value: Bonus | None = None
    duration: Positive | None = None
    summon: Name | None = None
    fire: bool | None = None
    save: Save | None = None
    temps: Positive | None = None
    uses: Positive | None = None


class Recipe(ItemRule):
    name: Name


class Shield(Record):
    """A `chance` of 0 is no shield. One that is `slung` hangs from the belt or the back."""

    chance: Percent = 0
    PS: Points | None = None
    wear: int = Field(default=0, ge=0, le=100_000)
    slung: bool = False


class Totem(Record):
    """The animal's blows and hide. With no `damage` the fighter has no totem."""

    damage: DiceText | None = None
    armour: Count = 0


class Sheet(resolver.Sheet):
    """A creature has PV, a structure PS and a ship PN."""

    for_one_fight: ClassVar[tuple[str, ...]] = ("starts", "cast_before")

    PV: Points | None = None
    PS: Points | None = None
    PN: Points | None = None
    level: Count = 0
    race: str | None = Field(default=None, max_length=60)
    profession: str | None = Field(default=None, max_length=60)
    height: int = Field(default=170, ge=1, le=10_000)
    AP: Percent = 20
    NM: Percent = 20
    CI: Percent = 20
    skills: dict[str, Annotated[int, Field(ge=0, le=95)]] = Field(default_factory=dict)
    protection: Percent = 0
    AP_bonus: Bonus = 0
    level_bonus: Bonus = 0
    armour: Count = 0
    shield: Shield = Shield()
    weapons: tuple[Weapon, ...] = ()
    secret_moves: tuple[SecretMove, ...] = Field(default=(), max_length=4)
    spells: tuple[Spell, ...] = ()
    belt: dict[str, Count] = Field(default_factory=dict)
    bag: dict[str, Count] = Field(default_factory=dict)
    recipes: tuple[Recipe, ...] = ()
    coating_temps: Positive | None = None
    surgeon_kit: DiceText | None = None
    totem: Totem = Totem()
    horse: bool = False
    aquatic: bool | None = None
    starts: tuple[str, ...] = ()
    cast_before: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _has_one_pool(self) -> Self:
        pools = [key for key in ("PV", "PS", "PN") if getattr(self, key)]
        if not pools:
            raise ResolverError("missing", "PV")
        if len(pools) > 1:
            raise ResolverError("invalid", pools[1], value=" + ".join(pools))
        return self


class Options(resolver.Options):
    temps: int = Field(default=TEMPS_PER_ROUND, ge=1, le=TEMPS_PER_ROUND)
    initiative: Literal["by_side", "by_fighter"] = "by_side"
    cramped: bool = False
    underwater: bool = False
    armour_rule: Literal["subtracted", "percentage"] = "subtracted"
    armour_stops_spells: bool = True
    moves_pierce: bool = True
    shield_wear: bool = False
    repeated_charges: bool = False
    dies_at_zero: Literal["nobody", "npcs", "everyone"] = "nobody"
