"""Hit points by location, and what their loss does to arms and legs."""

from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Rules, is_able
from resolver.systems.cthulhu.sheet import Sheet
from resolver.systems.cthulhu.tables import ARMS, LEGS, NOWHERE, Tables


def struck(tables: Tables, face: int) -> str:
    return next(name for name, zone in tables.locations.items() if face <= zone.up_to)


def full(tables: Tables, sheet: Sheet, location: str) -> int:
    parts, whole = tables.locations[location].share
    return -(-sheet.profile.hit_points * parts // whole)


def left(rules: Rules, fighter: Fighter, location: str) -> int:
    return full(rules.tables, fighter.sheet, location) - fighter.body.hurt.get(location, 0)


def is_lost(rules: Rules, fighter: Fighter, location: str) -> bool:
    return location in fighter.body.hurt and left(rules, fighter, location) <= 0


def mended(hurt: dict[str, int], points: int) -> dict[str, int]:
    """Each point regained goes to the location that has lost most."""
    hurt = {location: lost for location, lost in hurt.items() if lost}
    for _ in range(min(points, sum(hurt.values()))):
        hurt[max(hurt, key=hurt.__getitem__)] -= 1
    return {location: lost for location, lost in hurt.items() if lost}


def armour(tables: Tables, sheet: Sheet, location: str, *, area: bool = False) -> int:
    """Against an area only what covers the whole body counts; with no location, the chest's."""
    worn = sheet.armour
    if area:
        return worn.all + min(worn.head, worn.chest, worn.abdomen, worn.arms, worn.legs)
    piece: int = getattr(
        worn, "chest" if location == NOWHERE else tables.locations[location].armour
    )
    return worn.all + piece


def arms(rules: Rules, fighter: Fighter) -> list[str]:
    """Those that still serve, the leading one first."""
    both = reversed(ARMS) if fighter.sheet.left_handed else ARMS
    return [arm for arm in both if not is_lost(rules, fighter, arm)]


def is_grounded(rules: Rules, fighter: Fighter) -> bool:
    if not fighter.body.hurt:
        return False
    return any(is_lost(rules, fighter, each) for each in (*LEGS, "abdomen", "chest"))


def needs_support(rules: Rules, fighter: Fighter) -> bool:
    return any(leg in fighter.body.hurt and left(rules, fighter, leg) == 1 for leg in LEGS)


def pace(rules: Rules, fighter: Fighter) -> int:
    """Metres in a round."""
    speed = fighter.sheet.profile.MVT
    if fighter.has("held"):
        return 0
    if fighter.has("prone"):
        return min(speed, rules.tables.limits.crawl)
    if fighter.body.hurt.keys().isdisjoint(LEGS):
        return speed
    if needs_support(rules, fighter) and not _is_supported(rules, fighter):
        return 0
    return speed // 2


def _is_supported(rules: Rules, fighter: Fighter) -> bool:
    allies = (each for each in rules.state.present() if each.side == fighter.side)
    return any(
        each is not fighter
        and is_able(each)
        and not (each.has("prone") or each.has("held") or needs_support(rules, each))
        and (not fighter.at or rules.touches(fighter, each))
        for each in allies
    )
