"""A fighter's weapons: from the sheet to the hand."""

from resolver import ResolverError, choose
from resolver.systems.cthulhu import limbs
from resolver.systems.cthulhu.body import BELT, BROKEN, Fighter, Item
from resolver.systems.cthulhu.rules import Rules
from resolver.systems.cthulhu.sheet import Carried, Sheet
from resolver.systems.cthulhu.tables import ARMS, FIST, HEAD_BUTT, LEGS, Tables


def vet(tables: Tables, sheet: Sheet) -> Sheet:
    weapons = tuple(
        each.model_copy(update={"name": choose("weapon", each.name, tables.weapons, "weapons")})
        for each in sheet.weapons
    )
    broken = tuple(choose("weapon", name, tables.weapons, "broken") for name in sheet.broken)
    for limb in sheet.severed:
        if limb not in (*ARMS, *LEGS):
            raise ResolverError("invalid", "severed", value=limb, known=", ".join(ARMS + LEGS))
    return sheet.model_copy(update={"weapons": weapons, "broken": broken})


def issue(tables: Tables, sheet: Sheet) -> list[Item]:
    """The sheet's weapons, loaded."""
    items = [_item(tables, sheet, each.name, each) for each in sheet.weapons]
    for name in sheet.broken:
        if item := next((i for i in items if i.name == name and i.place != BROKEN), None):
            item.place = BROKEN
    return items


def improvise(tables: Tables, sheet: Sheet, name: str) -> Item:
    """One of the weapons that anyone has."""
    return _item(tables, sheet, name, None)


def _item(tables: Tables, sheet: Sheet, name: str, own: Carried | None) -> Item:
    weapon, skill = tables.weapons[name], own.skill if own else None
    if skill is None and weapon.skill:
        skill = getattr(sheet.skills, weapon.skill)
    return Item(
        name,
        weapon.base if skill is None else skill,
        own.damage if own else None,
        (own and own.attacks) or weapon.attacks,
        weapon.capacity if weapon.is_gun else 0,
    )


def words(tables: Tables, sheet: Sheet) -> dict[str, str]:
    """A true name wins over an everyday one, and the first listed over the next."""
    names = [each.name for each in sheet.weapons]
    names += [name for name, weapon in tables.weapons.items() if weapon.anyone]
    spelt = {word: name for name in reversed(names) for word in tables.weapons[name].names}
    return spelt | {name: name for name in names}


def in_hand(fighter: Fighter) -> Item | None:
    for item in fighter.body.gear:
        if item.place in ARMS:
            return item
    return None


def find(rules: Rules, fighter: Fighter, name: str) -> Item | None:
    """The handiest weapon of that name, wherever it is."""
    if owned := [item for item in fighter.body.gear if item.name == name]:
        return min(owned, key=lambda item: (item.place not in ARMS, item.place != BELT))
    weapon = rules.tables.weapons.get(name)
    return improvise(rules.tables, fighter.sheet, name) if weapon and weapon.anyone else None


def can_wield(rules: Rules, fighter: Fighter, item: Item) -> bool:
    if not fighter.body.hurt:
        return True
    weapon = rules.weapon(item)
    if weapon.manner == "kick":
        return not limbs.is_grounded(rules, fighter)
    return weapon.hands <= len(limbs.arms(rules, fighter))


def at_hand(rules: Rules, fighter: Fighter) -> list[Item]:
    """What could be used this turn, the weapon in hand first."""
    gear = fighter.body.gear
    near = [each for each in gear if each.place in ARMS] + [e for e in gear if e.place == BELT]
    return [item for item in near if can_wield(rules, fighter, item)]


def for_striking(rules: Rules, fighter: Fighter) -> Item:
    for item in at_hand(rules, fighter):
        if rules.weapon(item).is_melee:
            return item
    name = FIST if limbs.arms(rules, fighter) else HEAD_BUTT
    return improvise(rules.tables, fighter.sheet, name)


def for_shooting(rules: Rules, fighter: Fighter) -> Item | None:
    """A loaded gun before an empty one. Nothing is thrown unless the player names it."""
    guns = [item for item in at_hand(rules, fighter) if rules.weapon(item).is_gun]
    return next((gun for gun in guns if gun.shots), guns[0] if guns else None)


def take(rules: Rules, fighter: Fighter, item: Item) -> None:
    """Whatever was in hand is put away."""
    if held := in_hand(fighter):
        held.place = BELT
    item.place, item.into = next(iter(limbs.arms(rules, fighter)), BELT), ""


def uses_hurt_arm(rules: Rules, fighter: Fighter, item: Item) -> bool:
    hurt = fighter.body.hurt
    if not hurt:
        return False
    hands = rules.weapon(item).hands
    if item.place in ARMS and hands == 1:
        return item.place in hurt
    # A fist or a claw is the better of the two.
    return sum(arm not in hurt for arm in ARMS) < hands
