"""What a fighter does with no declaration. Nothing here can see a die."""

from resolver import Action
from resolver.systems.lutte.body import Fighter, is_faltering
from resolver.systems.lutte.rules import Rules, gap, speed
from resolver.systems.lutte.tables import FISTS

_MELEE = ("light", "one_handed", "two_handed")


def absent(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    """Struggle free, stand, strike back, or else defend. The disabled do not strain themselves."""
    if fighter.wounds == 0:
        return (Action("wait"),)
    if pinned := rules.pinned(fighter):
        return (Action("pin", pinned.id),)
    if fighter.body.holds:
        return (Action("escape"),)
    rising = (Action("stand"),) if fighter.has("prone") else ()
    if rising and is_faltering(fighter):
        return rising
    if fighter.engaged and rules.is_armed(fighter):
        weapon = {"weapon": rules.melee_weapon(fighter)}
        return (*rising, Action("full_attack", fighter.engaged[0], weapon))
    return (*rising, Action("defend"))


def npc(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    target = rules.choose_foe(fighter, fighter.tactic)
    if target is None:
        return (Action("wait"),)
    attacks = 1 if is_faltering(fighter) else rules.attacks(fighter)
    if fighter.body.holds:
        return _wrestle(rules, fighter, target, attacks)
    if fighter.has("prone"):
        return (Action("stand"), _opening(rules, fighter, target))[: 2 - is_faltering(fighter)]
    opening = _opening(rules, fighter, target)
    held, distance = fighter.body.weapon, gap(fighter, target)
    if held and rules.weapon(held).kind == "missile" and not fighter.engaged:
        return (Action("full_attack", target.id),)
    if opening.kind == "grapple":
        further = (Action("damage", target.id, fallback=(opening,)),) * (attacks - 1)
        return (opening, *further) if distance <= 1 else (opening,)
    is_ready = "weapon" not in opening.args and not is_faltering(fighter)
    if is_ready and not fighter.engaged and 2 < distance <= 2 * speed(fighter) + 1:
        return (Action("charge", target.id),)
    return (opening,)


def _opening(rules: Rules, fighter: Fighter, target: Fighter) -> Action:
    """A wrestler's grab where one is possible, or else blows, with a weapon if there is one."""
    can_hold = not rules.is_too_large(target, fighter) and rules.has_room(target, fighter)
    if fighter.tactic == "wrestler" and can_hold:
        return Action("grapple", target.id)
    if rules.melee_weapon(fighter) == FISTS and not fighter.has("prone"):
        fallen = (name for name in fighter.body.dropped if name in fighter.sheet.weapons)
        if spare := rules.carried(fighter, *_MELEE) or next(fallen, None):
            return Action("attack", target.id, {"weapon": spare})
    return Action("full_attack", target.id)


def _wrestle(rules: Rules, fighter: Fighter, target: Fighter, attacks: int) -> tuple[Action, ...]:
    """A wrestler pins and disarms an armed foe. Others use what they can, or else break free."""
    crush = Action("damage", target.id)
    kind = rules.weapon(weapon := rules.melee_weapon(fighter)).kind
    if fighter.body.pinned_by:
        return (Action("escape"),) * min(2, attacks)
    if fighter.tactic == "wrestler" and target.body.weapon:
        disarm = Action("disarm", target.id)
        if target.body.pinned_by == fighter.id:
            return (disarm, *[crush] * (attacks - 1))
        if not target.body.pinned_by:
            return (Action("pin", target.id), disarm, crush, crush)[:attacks]
    if weapon == FISTS or (rules.pinned(fighter) and kind != "natural"):
        return (crush,) * attacks
    if kind in ("light", "natural"):
        return (Action("full_attack", target.id),)
    further = (Action("attack", target.id),) * (attacks - 1)
    return (Action("escape"), *further)
