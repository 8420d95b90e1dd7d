"""Weapons. Whatever a fighter carries is at hand: no rule of the game counts hands or shots."""

from dataclasses import dataclass

from resolver import choose
from resolver.systems.arpenteurs.sheet import Sheet, Weapon
from resolver.systems.arpenteurs.tables import Tables

_OWN_LEVEL = 2
"""The wound of a weapon that the tables do not know, when its sheet gives none."""


@dataclass(slots=True)
class Wielded:
    name: str
    ND: int
    level: int
    use: str
    thrown: bool = False

    def serves(self, use: str) -> bool:
        return self.use == use or (self.thrown and use == "ranged")


def vet(tables: Tables, sheet: Sheet) -> Sheet:
    """A weapon without an ND of its own must be one of the tables'."""
    weapons = []
    for weapon in sheet.weapons:
        known = weapon.ND is None or weapon.name.casefold() in tables.weapons
        name = choose("weapon", weapon.name, tables.weapons, "weapons") if known else weapon.name
        weapons.append(weapon.model_copy(update={"name": name}))
    return sheet.model_copy(update={"weapons": tuple(weapons)})


def wielded(tables: Tables, weapon: Weapon) -> Wielded:
    arm = tables.weapons.get(weapon.name)
    if arm is None:
        return Wielded(
            weapon.name, weapon.ND or 0, weapon.level or _OWN_LEVEL, weapon.use or "melee"
        )
    rating = arm.ND if weapon.ND is None else weapon.ND
    use = weapon.use or arm.use
    return Wielded(weapon.name, rating, weapon.level or arm.level, use, arm.thrown)


def stock(tables: Tables, name: str) -> Wielded:
    arm = tables.weapons[name]
    return Wielded(name, arm.ND, arm.level, arm.use, arm.thrown)


def usual(tables: Tables, sheet: Sheet, use: str) -> Wielded | None:
    """The first weapon listed for that use; failing one, bare hands or the bare mind."""
    if use == "psychic" and not sheet.profile.PSY:
        return None
    for weapon in sheet.weapons:
        if (found := wielded(tables, weapon)).use == use:
            return found
    if use == "ranged":
        return None
    return stock(tables, tables.at_hand.mind if use == "psychic" else tables.at_hand.unarmed)


def named(tables: Tables, sheet: Sheet, use: str, name: str) -> Wielded | None:
    if use == "psychic" and not sheet.profile.PSY:
        return None
    carried = [wielded(tables, each) for each in sheet.weapons if each.name == name]
    carried += [stock(tables, name) for _, each in tables.at_hand if each == name]
    return next((each for each in carried if each.serves(use)), None)
