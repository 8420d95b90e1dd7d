"""What a fighter does with no declaration. Nothing here can see a die."""

from resolver import Action, expression
from resolver.systems.tempetes import crowding
from resolver.systems.tempetes.actions import magic
from resolver.systems.tempetes.actions.attacks import melee_arm
from resolver.systems.tempetes.body import Arm, Fighter
from resolver.systems.tempetes.rules import Rules, at_hand, is_sleeping, is_structure
from resolver.systems.tempetes.turn import DEFEND


def absent(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    """Finish what is under way, or strike back at an enemy in contact, or else defend."""
    if fighter.body.task:
        return (fighter.body.task,)
    enemy = crowding.next_enemy(rules, fighter, "nearest", melee=True) if fighter.engaged else None
    if enemy and enemy.id in fighter.engaged and not is_sleeping(enemy):
        return (Action("attack", enemy.id),)
    return (DEFEND,)


def npc(rules: Rules, fighter: Fighter) -> tuple[Action, ...]:
    """Summon, then harmful spells while they last, then weapons."""
    if is_structure(fighter):
        return (Action("wait"),)
    aim = {"pick": "weakest"} if fighter.tactic == "weakest" else {}
    spells = _spells(rules, fighter, aim) if fighter.sheet.spells else []
    if not spells and _is_deadlocked(rules, fighter):
        return (Action("flee"),)
    return _fitted(rules, fighter, [*spells, *_blows(fighter, aim)])


def _fitted(rules: Rules, fighter: Fighter, actions: list[Action]) -> tuple[Action, ...]:
    """As many as can be begun within the reply."""
    kept: list[Action] = []
    left = rules.options.temps
    for action in actions:
        if left > 0:
            kept.append(action)
            spell = magic.chosen(rules, fighter, action) if action.kind == "cast" else None
            left -= spell[1].temps if spell else 1
    return tuple(kept)


def _spells(rules: Rules, caster: Fighter, aim: dict[str, str]) -> list[Action]:
    if magic.obstacle(caster):
        return []
    enemies = crowding.foes(rules, caster)
    is_wet = any(each.has("underwater") for each in (caster, *enemies))
    summons, harmful = [], []
    for name, spell in magic.spells(rules, caster).items():
        if magic.is_spent(caster, name, spell):
            continue
        if spell.summon and magic.can_summon(rules, caster) and name not in caster.body.casts:
            summons.append(Action("cast", args={"spell": name}))
        elif spell.damage and not (spell.fire and is_wet):
            most = expression(spell.damage).maximum
            if any(rules.stopped_by_armour(each, most) < most for each in enemies):
                left = spell.uses - caster.body.casts.get(name, 0) if spell.uses else 3
                harmful += [Action("cast", args={"spell": name, **aim})] * min(left, 3)
    return [*summons[:1], *harmful]


def _blows(fighter: Fighter, aim: dict[str, str]) -> list[Action]:
    """A gun is fired once before the blade; a bow serves until an enemy closes in."""
    arms, attack = at_hand(fighter), Action("attack", args=aim)
    if arms and arms[0].is_missile:
        shot, has_blade = Action("shoot", args=aim), any(not arm.is_missile for arm in arms)
        if has_blade and arms[0].kind == "gun":
            return [shot, attack] if arms[0].loaded else [attack]
        return [attack if has_blade and fighter.engaged else shot]
    if fighter.has("mounted") and not fighter.engaged:
        return [Action("charge", args=aim)]
    return [attack]


def _is_deadlocked(rules: Rules, fighter: Fighter) -> bool:
    """Whether armour stops all that they and their enemies can do to each other."""
    enemies = crowding.foes(rules, fighter)
    return bool(enemies) and not any(
        _can_hurt(rules, fighter, each) or _can_hurt(rules, each, fighter) for each in enemies
    )


def _can_hurt(rules: Rules, striker: Fighter, victim: Fighter) -> bool:
    if is_structure(striker):
        return False
    arms = at_hand(striker)
    shoots = arms and all(arm.is_missile for arm in arms)
    most = _most_damage(striker, arms[0] if shoots else melee_arm(rules, striker))
    if most > 0 and crowding.finds_gap(rules, striker, victim):
        return True
    return rules.stopped_by_armour(victim, most) < most


def _most_damage(striker: Fighter, arm: Arm) -> int:
    dice = (arm.damage, arm.rune, arm.bonus.damage if arm.bonus else None)
    most = sum([expression(each).maximum for each in dice if each])
    return max(0, most + striker.sheet.AP_bonus + striker.sheet.level_bonus)
