"""What the reply says of a fighter between two rounds."""

from resolver import Effect, Note
from resolver.systems.hammerstadt.body import GROUND, Fighter
from resolver.systems.hammerstadt.criticals import limb
from resolver.systems.hammerstadt.gear import armour_points
from resolver.systems.hammerstadt.rules import Rules
from resolver.systems.hammerstadt.tables import LOCATIONS
from resolver.systems.hammerstadt.turn import HALF


def conditions(rules: Rules, fighter: Fighter) -> list[Note]:
    body, state = fighter.body, rules.state
    notes = [_effect(rules, fighter, effect) for effect in fighter.effects]
    full = armour_points(rules.tables, fighter.sheet)
    if dented := [limb(fighter, name) for name in LOCATIONS if body.armour[name] < full[name]]:
        notes.append(Note("dented", {"limbs": dented}))
    if state.ended:
        return notes
    flags = {
        "disarmed": _is_disarmed(rules, fighter),
        "aiming": body.aiming,
        "guarding": body.guard_until >= state.round,
        "defensive": body.defensive,
        "mounted": rules.mount_of(fighter),
    }
    notes += [Note(name) for name, raised in flags.items() if raised]
    if body.task:
        notes.append(Note("busy", {"deed": body.task.kind}))
    elif _is_unloaded(rules, fighter):
        notes.append(Note("unloaded"))
    if fighter.engaged and not state.grid:
        notes.append(Note("engaged", {"names": list(fighter.engaged)}))
    return notes


def _effect(rules: Rules, fighter: Fighter, effect: Effect) -> Note:
    rule = rules.effects[effect.name]
    part = next((limb(fighter, name) for name in LOCATIONS if name == effect.part), effect.part)
    value = effect.value if effect.name == "modifier" else rule.attacks or rule.tests.get("CC", 0)
    return Note(effect.name, {"turns": effect.turns or 0, "value": value, "part": part or "all"})


def advice(rules: Rules, fighter: Fighter) -> list[Note]:
    halves = rules.halves(fighter)
    flags = {
        "half_turn": halves == HALF,
        "must_stand": rules.must_stand(fighter),
        "disarmed": _is_disarmed(rules, fighter),
        "unloaded": _is_unloaded(rules, fighter) and not fighter.body.task,
    }
    notes = [Note(name) for name, raised in flags.items() if raised]
    if task := fighter.body.task:
        notes.append(Note("busy", {"deed": task.kind}))
    return notes if halves else []


def _is_disarmed(rules: Rules, fighter: Fighter) -> bool:
    armed = any(not rules.weapon(item).shield for item in rules.wielded(fighter))
    return not armed and any(item.place == GROUND for item in fighter.body.gear)


def _is_unloaded(rules: Rules, fighter: Fighter) -> bool:
    return any(
        rules.weapon(item).range and not item.shots and rules.reload_time(fighter, item)
        for item in rules.wielded(fighter)
    )
