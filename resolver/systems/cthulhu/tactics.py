"""What NPCs do without orders, and absent players by default."""

from resolver import Action
from resolver.systems.cthulhu import gear, limbs
from resolver.systems.cthulhu.actions import care
from resolver.systems.cthulhu.actions.shooting import FURTHEST
from resolver.systems.cthulhu.body import STUCK, Fighter
from resolver.systems.cthulhu.planning import ALL_SHOTS
from resolver.systems.cthulhu.rules import Rules


def absent(rules: Rules, fighter: Fighter) -> Action:
    """Never a bullet: strike back with what is in hand, or else dodge."""
    if fighter.has("held"):
        return Action("escape")
    held = gear.in_hand(fighter)
    if fighter.engaged and not (held and not rules.weapon(held).is_melee):
        return Action("attack")
    return Action("wait" if limbs.is_grounded(rules, fighter) else "dodge")


def npc(rules: Rules, fighter: Fighter) -> Action:
    if fighter.has("held"):
        return Action("escape")
    if fighter.tactic == "medic" and _can_help(rules, fighter):
        return Action("first_aid")
    args = {"pick": "weakest" if fighter.tactic == "weakest" else "nearest"}
    foe = rules.foe(fighter, Action("attack", args=args))
    if not foe:
        return Action("wait")
    gun = gear.for_shooting(rules, fighter)
    if gun and rules.metres(fighter, foe) <= FURTHEST * rules.weapon(gun).range:
        if gun.shots:
            return Action("shoot", args=args | {"shots": ALL_SHOTS})
        if not fighter.engaged:
            return Action("reload")
    if _wants_weapon_back(rules, fighter):
        return Action("free_weapon")
    if limbs.pace(rules, fighter) or rules.touches(fighter, foe):
        return Action("attack", args=args)
    return _stranded(rules, fighter)


def _can_help(rules: Rules, fighter: Fighter) -> bool:
    allies = [each for each in rules.state.present() if each.side == fighter.side]
    is_needed = any(care.is_in_danger(each) and care.needs_aid(each) for each in allies)
    return is_needed and bool(limbs.arms(rules, fighter) and limbs.pace(rules, fighter))


def _wants_weapon_back(rules: Rules, fighter: Fighter) -> bool:
    for item in fighter.body.gear:
        if item.place == STUCK and gear.can_wield(rules, fighter, item):
            victim = rules.state.fighters[item.into]
            is_near = not victim.at or rules.touches(fighter, victim)
            return is_near and victim.out not in ("fled", "removed")
    return False


def _stranded(rules: Rules, fighter: Fighter) -> Action:
    """Unable to move: fight whoever is at hand, and give up if nobody can ever come."""
    foes = rules.foes(fighter)
    if near := next((each for each in foes if rules.touches(fighter, each)), None):
        return Action("attack", near.id)
    return Action("wait" if any(limbs.pace(rules, each) for each in foes) else "yield")
