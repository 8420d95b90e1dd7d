"""The shape of tables.toml, so that a house's mistake is named before a die is rolled."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from resolver import DiceText, Record, ResolverError

Attribute = Literal["AP", "NM", "CI"]
Skill = Literal[
    "esquiver",
    "nager",
    "soigner",
    "escalader",
    "sauter",
    "course",
    "porter",
    "lancer",
    "discrétion",
    "aborder",
    "conduire",
]
WeaponKind = Literal["melee", "natural", "bow", "gun", "cannon", "thrown"]
Element = Literal["poison", "fire", "lightning", "ice", "titanide"]
Affliction = Literal["asleep", "unconscious", "stunned"]
Boon = Literal["gills", "wind_stair", "flying", "empowered", "protected"]
Save = Literal["no_save", "halves", "negates"]
Size = Literal["small", "medium", "large", "huge"]

SKILLS: tuple[str, ...] = get_args(Skill)
TESTS = (*get_args(Attribute), *SKILLS, "protection")
AFFLICTIONS: tuple[str, ...] = get_args(Affliction)
EFFECTS = (*AFFLICTIONS, "drowning", "underwater", "swimming", "mounted", *get_args(Boon))
FISTS, IMPROVISED = "poings", "arme improvisée"

Positive = Annotated[int, Field(ge=1, le=1000)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Modes(Record):
    secret_move_from: Positive
    perfect_parry_from: Positive
    parry_divides: Positive
    perfect_parry_divides: Positive


class SecretMoves(Record):
    levels: tuple[int, ...]


class Figures(Record):
    coating_temps: Positive
    sleeper_dies: Percent
    charge_multiplies: Positive
    drowning_costs: Percent
    haste_penalty: Percent
    haste_divides: Positive
    overwhelmed_above: Positive
    PS_per_PN: Positive


class SizeRule(Record):
    up_to: int
    ring: Positive


class Durations(Record):
    attack: Positive
    underwater_attack: Positive
    reload: Positive
    mount: Positive
    move: Positive
    jump: Positive
    climb: Positive
    swim: Positive
    throw: Positive
    fetch: Positive
    drink: Positive
    surgery: Positive
    stow: Positive
    coat: Positive
    transform: Positive
    revert: Positive
    dive: Positive
    emerge: Positive
    rescue: Positive
    skill: Positive


class Water(Record):
    barred_professions: tuple[str, ...]
    barred_with_fire: tuple[str, ...]
    aquatic_races: tuple[str, ...]
    barred_kinds: tuple[WeaponKind, ...]


class Rest(Record):
    daily: Percent


class WeaponRule(Record):
    damage: DiceText
    kind: WeaponKind = "melee"
    two_handed: bool = False


class ItemRule(Record):
    """A potion to drink (`healing`), or something to put on a weapon (`element` and `damage`)."""

    healing: DiceText | None = None
    element: Element | None = None
    damage: DiceText | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.healing and not (self.element and self.damage):
            raise ResolverError("missing", "element" if self.damage else "damage")
        return self


class SpellRule(Record):
    """With no `duration` an effect lasts the fight, and with no `uses` a spell never runs out."""

    damage: DiceText | None = None
    healing: DiceText | None = None
    effect: Literal[Affliction, Boon] | None = None
    value: int = 0
    duration: Positive | None = None
    summon: str | None = None
    fire: bool = False
    save: Save = "halves"
    temps: Positive = 1
    uses: Positive | None = None

    @property
    def is_hostile(self) -> bool:
        return bool(self.damage) or self.effect in AFFLICTIONS


class Tables(Record):
    modes: Modes
    secret_moves: SecretMoves
    figures: Figures
    sizes: dict[Size, SizeRule]
    durations: Durations
    metres: dict[Literal["move", "climb", "swim"], Positive]
    water: Water
    rest: Rest
    skills: dict[Skill, Attribute]
    hasty_skills: dict[Literal["move", "jump", "climb", "swim", "mount"], Skill]
    weapons: dict[str, WeaponRule]
    items: dict[str, ItemRule]
    spells: dict[str, SpellRule]
