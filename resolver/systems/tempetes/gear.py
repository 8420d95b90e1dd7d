"""A sheet read against the tables: its weapons, potions and spells."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from resolver import choose, slug, under, unknown
from resolver.systems.tempetes.body import Arm, Body, Bonus
from resolver.systems.tempetes.sheet import Named, Recipe, SecretMove, Sheet, Spell, Weapon
from resolver.systems.tempetes.tables import (
    EFFECTS,
    IMPROVISED,
    SKILLS,
    ItemRule,
    SpellRule,
    Tables,
)

NamedT = TypeVar("NamedT", bound=Named)


def vet(tables: Tables, creatures: Collection[str], sheet: Sheet) -> Sheet:
    """A name that the tables lack is welcome, so long as the sheet gives its figures."""
    weapons = tuple(_spelt(each, tables.weapons) for each in sheet.weapons)
    for weapon in weapons:
        if weapon.name not in tables.weapons and not weapon.damage:
            raise unknown("weapon", weapon.name, tables.weapons, "weapons")
    with under("spells"):
        spells = tuple(_vet_spell(tables, creatures, each) for each in sheet.spells)
    items = [*(each.name for each in sheet.recipes), *tables.items]
    known = [each.name for each in spells]
    return sheet.model_copy(
        update={
            "weapons": weapons,
            "spells": spells,
            "skills": {choose("skill", k, SKILLS, "skills"): v for k, v in sheet.skills.items()},
            "belt": {choose("item", k, items, "belt"): v for k, v in sheet.belt.items()},
            "bag": {choose("item", k, items, "bag"): v for k, v in sheet.bag.items()},
            "starts": tuple(choose("effect", each, EFFECTS, "starts") for each in sheet.starts),
            "cast_before": tuple(
                dict.fromkeys(choose("spell", k, known, "cast_before") for k in sheet.cast_before)
            ),
        }
    )


def _spelt(named: NamedT, names: Iterable[str]) -> NamedT:
    if named.name in names:
        return named
    wanted = slug(named.name)
    name = next((each for each in names if slug(each) == wanted), named.name)
    return named.model_copy(update={"name": name})


def _vet_spell(tables: Tables, creatures: Collection[str], spell: Spell) -> Spell:
    spell = _spelt(spell, tables.spells)
    rule = spell_rule(tables, spell)
    if not (rule.damage or rule.healing or rule.effect or rule.summon):
        raise unknown("spell", spell.name, tables.spells)
    if rule.summon:
        choose("creature", rule.summon, creatures, "summon")
    return spell


def spell_rule(tables: Tables, spell: Spell) -> SpellRule:
    return _overlaid(tables.spells.get(spell.name), spell)


@lru_cache(maxsize=256)
def _overlaid(sample: SpellRule | None, spell: Spell) -> SpellRule:
    own = spell.model_dump(exclude={"name"}, exclude_none=True)
    return (sample or SpellRule()).model_copy(update=own)


def item_rule(tables: Tables, sheet: Sheet, name: str) -> ItemRule | None:
    return next((each for each in sheet.recipes if each.name == name), tables.items.get(name))


def known_moves(tables: Tables, sheet: Sheet) -> tuple[SecretMove, ...]:
    """One secret move at each of the table's levels, in the order of the sheet."""
    return sheet.secret_moves[: sum(sheet.level >= each for each in tables.secret_moves.levels)]


def full_wounds(tables: Tables, sheet: Sheet) -> int:
    """A ship is counted in PS, so that no damage is lost to rounding."""
    return sheet.PV or sheet.PS or (sheet.PN or 0) * tables.figures.PS_per_PN


def new_body(tables: Tables, sheet: Sheet) -> Body:
    arms = [_arm(tables, sheet, each, not index) for index, each in enumerate(sheet.weapons)]
    held = next((index for index, arm in enumerate(arms) if not arm.in_bag), None)
    sizes = (name for name, size in tables.sizes.items() if sheet.height <= size.up_to)
    aquatic = _is_among(sheet.race, tables.water.aquatic_races)
    return Body(
        arms=arms,
        held=held,
        shield_up=held is None or not arms[held].two_handed,
        shield_wear=sheet.shield.wear,
        belt=dict(sheet.belt),
        bag=dict(sheet.bag),
        size=next(sizes, "huge"),
        aquatic=aquatic if sheet.aquatic is None else sheet.aquatic,
    )


def _arm(tables: Tables, sheet: Sheet, weapon: Weapon, favoured: bool) -> Arm:
    sample = tables.weapons.get(weapon.name) or tables.weapons[IMPROVISED]
    kind, water = weapon.kind or sample.kind, tables.water
    barred = (
        kind in water.barred_kinds
        or (favoured and _is_among(sheet.profession, water.barred_professions))
        or (weapon.element == "fire" and _is_among(sheet.profession, water.barred_with_fire))
    )
    return Arm(
        weapon.name,
        weapon.damage or sample.damage,
        kind,
        sample.two_handed if weapon.two_handed is None else weapon.two_handed,
        weapon.rune,
        Bonus(weapon.element, weapon.element_damage or "0") if weapon.element else None,
        waterproof=not barred if weapon.waterproof is None else weapon.waterproof,
        in_bag=weapon.in_bag,
    )


def _is_among(name: str | None, names: Iterable[str]) -> bool:
    """The feminine counts: « archère », « marchande »."""
    return name is not None and any(slug(name) in (slug(n), f"{slug(n)}e") for n in names)


def words(sheet: Sheet) -> Mapping[str, Mapping[str, str]]:
    named: dict[str, Iterable[Named | Recipe]] = {
        "weapon": sheet.weapons,
        "secret_move": sheet.secret_moves,
        "spell": sheet.spells,
        "item": sheet.recipes,
    }
    return {key: {each.name: each.name for each in own} for key, own in named.items()}
