"""The shape of tables.toml."""

from typing import Literal

from pydantic import Field, model_validator

from resolver import DiceText, Record, ResolverError
from resolver.systems.lutte.sheet import Size

FISTS, IMPROVISED = "mains nues", "arme improvisée"
ABILITIES = ("For", "Dex", "Con", "Int", "Sag", "Cha")
SKILLS = {"escape_artist": "Dex", "concentration": "Con", "heal": "Sag", "fortitude": "Con"}
"""The totals that a sheet may give, and the ability that stands in for each."""
TESTS = ("attack", "grapple", *ABILITIES, *SKILLS)
EFFECTS = ("prone", "stunned", "unconscious", "silenced", "stable", "grappled", "pinned")


class SizeRow(Record):
    grapple: int
    attack: int
    unarmed: DiceText
    monk: DiceText


class Modifiers(Record):
    iterative: int = Field(le=-1)
    improved_grapple: int
    improved_initiative: int
    in_grapple: int
    turned_weapon: int
    other_damage: int
    disarm_defender: int
    drag_pinned: int
    stay_standing: int
    pinned: int
    prone_attack: int
    prone_in_melee: int
    prone_at_range: int
    stunned: int
    charge_attack: int
    charge_armour: int
    total_defence: int
    into_melee: int
    range_increment: int


class Limits(Record):
    attacks: int = Field(ge=1, le=10)
    size_gap: int = Field(ge=1)
    holders: float = Field(ge=1)
    holder_weights: tuple[float, float, float, float]
    dead_at: int = Field(le=-1)
    stabilise_percent: int = Field(ge=0, le=100)
    first_aid_dc: int
    massive_damage: int = Field(ge=1)
    massive_dc: int
    grappled_casting_dc: int
    hurt_casting_dc: int
    range_increments: int = Field(ge=1)


class Throw(Record):
    beyond: int
    points_per_square: int = Field(ge=1)
    most_squares: int = Field(ge=1, le=50)


class Weapon(Record):
    damage: DiceText
    kind: Literal["light", "one_handed", "two_handed", "natural", "missile"]
    threat: int = Field(default=20, ge=2, le=20)
    multiplier: int = Field(default=2, ge=2, le=5)
    attack: int = 0
    nonlethal: bool = False
    range: int = Field(default=1, ge=1)
    strength: bool = True


class Power(Record):
    """What a spell or an item does. With nothing set, the GM tells it."""

    damage: DiceText | None = None
    healing: DiceText | None = None
    frees: bool = False


class Spell(Power):
    level: int = Field(ge=0, le=9)
    verbal: bool = True
    somatic: bool = False
    component: bool = False
    full_round: bool = False


class Item(Power):
    kind: Literal["potion", "scroll", "command"]


class Tables(Record):
    sizes: dict[Size, SizeRow]
    larger_dice: dict[str, DiceText]
    smaller_dice: dict[str, DiceText]
    modifiers: Modifiers
    limits: Limits
    throw: Throw
    weapons: dict[str, Weapon]
    spells: dict[str, Spell]
    items: dict[str, Item]

    @model_validator(mode="after")
    def _fists_stay_in_hand(self) -> "Tables":
        if (kind := self.weapons[FISTS].kind) != "natural":
            raise ResolverError("invalid", f"weapons.{FISTS}.kind", value=kind)
        return self
