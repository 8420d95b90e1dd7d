"""What a fight file says of a fighter, and the house rules that it can switch."""

from typing import Annotated, Literal, get_args

from pydantic import Field

import resolver
from resolver import DiceText, Record

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZES: tuple[Size, ...] = get_args(Size)

IMPROVED_GRAPPLE = "science de la lutte"
IMPROVED_UNARMED = "science du combat à mains nues"
IMPROVED_INITIATIVE = "science de l’initiative"
COMBAT_REFLEXES = "attaques réflexes"
FINESSE = "attaque en finesse"
FEATS = (IMPROVED_GRAPPLE, IMPROVED_UNARMED, IMPROVED_INITIATIVE, COMBAT_REFLEXES, FINESSE)

Score = Annotated[int, Field(ge=1, le=60)]
Bonus = Annotated[int, Field(ge=-20, le=100)]


class Abilities(Record):
    For: Score = 10
    Dex: Score = 10
    Con: Score = 10
    Int: Score = 10
    Sag: Score = 10
    Cha: Score = 10


class Sheet(resolver.Sheet):
    """Armour classes, skills and the save are totals; one left out is its bare ability's."""

    hp: int = Field(ge=1, le=2000)
    bab: int = Field(default=0, ge=0, le=60)
    level: int = Field(default=1, ge=1, le=60)
    size: Size = "medium"
    abilities: Abilities = Abilities()
    ac: Bonus | None = None
    touch_ac: Bonus | None = None
    speed: int = Field(default=9, ge=0, le=36)
    attack_bonus: Bonus = 0
    damage_bonus: Bonus = 0
    grapple_bonus: Bonus = 0
    escape_artist: Bonus | None = None
    concentration: Bonus | None = None
    heal: Bonus | None = None
    fortitude: Bonus | None = None
    monk: bool = False
    unarmed: DiceText | None = None
    feats: tuple[str, ...] = ()
    weapons: tuple[str, ...] = Field(default=(), max_length=20)
    items: tuple[str, ...] = Field(default=(), max_length=50)
    spells: tuple[str, ...] = Field(default=(), max_length=50)
    spent: dict[str, Annotated[int, Field(ge=0, le=1000)]] = Field(default_factory=dict)

    def modifier(self, ability: str) -> int:
        score: int = getattr(self.abilities, ability)
        return score // 2 - 5


class Options(resolver.Options):
    massive_damage: bool = True
    counter_takedown: bool = True
    difficulty: int = Field(default=10, ge=0, le=50)
