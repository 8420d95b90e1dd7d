"""The tables read against one fighter: what their state and their hands allow."""

from resolver import Effect
from resolver.systems.tempetes.body import Arm, Fighter, Scene, State
from resolver.systems.tempetes.gear import full_wounds
from resolver.systems.tempetes.tables import AFFLICTIONS, Tables

INERT = (*AFFLICTIONS, "drowning")
_DISPLACES = {
    "underwater": ("swimming", "mounted", "flying"),
    "swimming": ("underwater", "mounted", "flying"),
    "mounted": ("underwater", "swimming"),
    "flying": ("underwater", "swimming"),
}


def is_structure(fighter: Fighter) -> bool:
    return fighter.sheet.PV is None


def is_fighting(fighter: Fighter) -> bool:
    return fighter.sheet.PV is not None or fighter.body.objective


def is_able(fighter: Fighter) -> bool:
    """Whether they are in any state to do something."""
    if fighter.out or fighter.sheet.PV is None:
        return False
    return not fighter.effects or not any(each.name in INERT for each in fighter.effects)


def is_sleeping(fighter: Fighter) -> bool:
    return bool(fighter.effects) and (fighter.has("asleep") or fighter.has("unconscious"))


def effect_value(fighter: Fighter, name: str) -> int:
    return sum([each.value for each in fighter.effects if each.name == name])


def afflict(fighter: Fighter, effect: Effect) -> None:
    """An effect replaces its namesake, and whatever cannot hold with it."""
    fighter.lift(effect.name, *_DISPLACES.get(effect.name, ()))
    fighter.effects.append(effect)


def in_hand(fighter: Fighter) -> Arm | None:
    body = fighter.body
    return None if body.held is None or body.totem else body.arms[body.held]


def at_hand(fighter: Fighter) -> list[Arm]:
    """The weapons that they can use here and now, the one that they hold first."""
    if fighter.body.totem:
        return []
    held, wet = in_hand(fighter), fighter.has("underwater")
    arms = [arm for arm in fighter.body.arms if not arm.in_bag and (arm.waterproof or not wet)]
    return arms if len(arms) < 2 else sorted(arms, key=lambda arm: arm is not held)


def wield(fighter: Fighter, arm: Arm) -> None:
    """A slung shield makes way for a two-handed weapon, and comes back after it."""
    body, held = fighter.body, in_hand(fighter)
    if arm is held or body.totem:
        return
    body.held = next((index for index, each in enumerate(body.arms) if each is arm), None)
    if arm.two_handed:
        body.shield_up = False
    elif held and held.two_handed and fighter.sheet.shield.slung:
        body.shield_up = True


def owns_shield(fighter: Fighter) -> bool:
    shield = fighter.sheet.shield
    return bool(shield.chance) and (shield.PS is None or fighter.body.shield_wear < shield.PS)


def has_shield(fighter: Fighter) -> bool:
    return fighter.body.shield_up and not fighter.body.totem and owns_shield(fighter)


def armour(fighter: Fighter) -> int:
    worn = fighter.sheet.totem.armour if fighter.body.totem else fighter.sheet.armour
    return max(0, worn + effect_value(fighter, "protected")) if fighter.effects else worn


class Rules:
    """It holds no dice, so that tactics and advice can share it with the round."""

    def __init__(self, tables: Tables, state: State) -> None:
        self.tables, self.state, self.options = tables, state, state.options
        self.figures = tables.figures

    def full(self, fighter: Fighter) -> int:
        return full_wounds(self.tables, fighter.sheet)

    def plain_arm(self, name: str) -> Arm:
        """Fists, or whatever lies about."""
        rule = self.tables.weapons[name]
        return Arm(name, rule.damage, rule.kind)

    def stopped_by_armour(self, fighter: Fighter, damage: int) -> int:
        points = armour(fighter)
        if self.options.armour_rule == "percentage":
            return damage - damage * max(0, 100 - points) // 100
        return min(damage, points)


class Round(Rules):
    """The rules with a scene to play in. A rehearsal spends time, but hurts and heals nobody."""

    def __init__(self, tables: Tables, scene: Scene, rehearsal: bool = False) -> None:
        super().__init__(tables, scene.state)
        self.scene, self.tell, self.rehearsal = scene, scene.tell, rehearsal
        self.temps = 1

    def named(self, arm: Arm) -> str:
        """The weapon's key in [words.weapon]. A sheet's own may have none."""
        return arm.name if f"words.weapon.{arm.name}" in self.scene.system.wording else "other"
