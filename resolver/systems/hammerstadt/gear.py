"""A sheet's weapons, armour, skills and spells: checking their names, and handing them out."""

from collections.abc import Iterable, Mapping

from resolver import ResolverError, choose, slug
from resolver.systems.hammerstadt.body import Body, Item
from resolver.systems.hammerstadt.rules import FISTS, IMPROVISED, arms
from resolver.systems.hammerstadt.sheet import Armour, Sheet
from resolver.systems.hammerstadt.tables import Skill, Spell, Tables, Weapon


def vet(tables: Tables, sheet: Sheet) -> Sheet:
    weapons = tuple(_weapon(tables, name, "weapons") for name in sheet.weapons)
    off_hand = _weapon(tables, sheet.off_hand, "off_hand") if sheet.off_hand else None
    if off_hand and tables.weapons[off_hand].two_handed:
        raise ResolverError("invalid", "off_hand", value=off_hand)
    shoots = any(tables.weapons[name].range for name in weapons)
    if shoots and "CT" not in sheet.profile.model_fields_set:
        raise ResolverError("missing", "profile.CT")
    suit = choose("armour", sheet.suit, tables.suits, "suit") if sheet.suit else None
    return sheet.model_copy(
        update={
            "weapons": weapons,
            "off_hand": off_hand,
            "suit": suit,
            "skills": tuple(_skill(tables, name) for name in sheet.skills),
            "spells": tuple(
                choose("spell", name, tables.spells, "spells") for name in sheet.spells
            ),
        }
    )


def _weapon(tables: Tables, name: str, key: str) -> str:
    """An everyday name is refused, since « épée » could be any of four, but it gives the hint."""
    try:
        return choose("weapon", name, tables.weapons, key)
    except ResolverError as error:
        for known, weapon in tables.weapons.items():
            if slug(name) in map(slug, weapon.names):
                error.facts["close"] = known
                break
        raise


def _skill(tables: Tables, name: str) -> str:
    """A sheet lists many skills that no fight uses: those are kept as they are."""
    for known, skill in tables.skills.items():
        if slug(name) in map(slug, (known, *skill.names)):
            return known
    return name


def worn(tables: Tables, sheet: Sheet) -> Armour:
    """The better of the suit and the sheet's own points. Never stored, as the suit may change."""
    if not sheet.suit:
        return sheet.armour
    suit = tables.suits[sheet.suit]
    return Armour(**{key: max(points, getattr(sheet.armour, key)) for key, points in suit})


def armour_points(tables: Tables, sheet: Sheet) -> dict[str, int]:
    armour = worn(tables, sheet)
    return {
        "head": armour.head,
        "right_arm": armour.arms,
        "left_arm": armour.arms,
        "body": armour.body,
        "right_leg": armour.legs,
        "left_leg": armour.legs,
    }


def new_body(tables: Tables, sheet: Sheet) -> Body:
    """The first weapon is in hand and loaded; the off hand has its own, or else a shield."""
    main, off = arms(sheet)
    gear = [Item(name) for name in sheet.weapons]
    first = next((item for item in gear if not tables.weapons[item.name].shield), None)
    others = [item for item in gear if item is not first]
    second = next((item for item in others if tables.weapons[item.name].shield), None)
    if sheet.off_hand:
        second = next((item for item in others if item.name == sheet.off_hand), None)
        if second is None:
            gear.append(second := Item(sheet.off_hand))
    for item in gear:
        weapon = tables.weapons[item.name]
        item.place = main if item is first else off if item is second else item.place
        if weapon.range and (weapon.carried_loaded or item.place in (main, off)):
            item.shots = weapon.magazine
    armour = {
        name: max(0, points - getattr(sheet.armour_damage, name))
        for name, points in armour_points(tables, sheet).items()
    }
    return Body(gear, armour, insanity=sheet.insanity, fate=sheet.fate)


def words(tables: Tables, sheet: Sheet) -> dict[str, dict[str, str]]:
    weapons = [*sheet.weapons, *filter(None, [sheet.off_hand]), FISTS, IMPROVISED]
    skills = [name for name, skill in tables.skills.items() if skill.test]
    return {
        "weapon": _spellings(tables.weapons, weapons),
        "spell": _spellings(tables.spells, [*sheet.spells, *tables.spells]),
        "skill": _spellings(tables.skills, skills),
    }


def _spellings(table: Mapping[str, Weapon | Spell | Skill], names: Iterable[str]) -> dict[str, str]:
    """A true name wins over an everyday one, and the first listed over the next."""
    known = [name for name in names if name in table]
    everyday = {word: name for name in reversed(known) for word in table[name].names}
    return everyday | {name: name for name in known}
