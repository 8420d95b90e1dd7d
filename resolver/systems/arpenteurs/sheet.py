"""What a fight file says of a fighter, and the options that stand in for the unpublished rules."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

import resolver
from resolver import DiceText, Record

Score = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=1, le=20)]
Use = Literal["melee", "psychic", "ranged"]


class Profile(Record):
    """The game names RÉFLEXES and TAILLE. The three scores that attack are ours."""

    REFLEXES: Score
    TAILLE: Score
    COMBAT: Score = 0
    TIR: Score = 0
    PSY: Score = 0


class Weapon(Record):
    """A weapon of the tables, whose figures these replace; or, given its ND, any other."""

    name: str = Field(min_length=1, max_length=80)
    ND: Score | None = None
    level: Level | None = None
    use: Use | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class Sheet(resolver.Sheet):
    profile: Profile
    health: int = Field(default=6, ge=1, le=1000)
    armour: Score = 0
    weapons: tuple[Weapon, ...] = Field(default=(), max_length=20)
    unhealed: tuple[str, ...] = ()


class Rung(Record):
    """One level of wound. `name` follows the word « blessure »; `penalty` is in DF."""

    name: str = Field(min_length=1, max_length=40)
    loss: int = Field(ge=1, le=1000)
    penalty: Score = 0
    grave: bool = False


class Options(resolver.Options):
    """All these defaults are ours. An empty `ladder` stands for the one in the tables."""

    test_rule: Literal["over", "under"] = "over"
    test_dice: DiceText = "1d10"
    threshold: int = Field(default=6, ge=-1000, le=1000)
    extremes: bool = True
    base_df: Score = 3
    dodge_df: Score = 3
    cover_df: Score = 2
    margin_step: Score = 5
    ladder: tuple[Rung, ...] = Field(default=(), max_length=20)
    start_apart: bool = False
