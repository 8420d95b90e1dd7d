"""The defensive mode, the passive shield and Esquiver."""

from resolver import Figure, Term
from resolver.systems.tempetes import rolls
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import (
    Round,
    at_hand,
    has_shield,
    in_hand,
    is_able,
    is_sleeping,
    wield,
)


def can_parry(fighter: Fighter) -> bool:
    """It takes a shield, or a weapon made for close combat."""
    arm = in_hand(fighter)
    is_usable = arm and arm.kind == "melee" and (arm.waterproof or not fighter.has("underwater"))
    return bool(is_usable) or has_shield(fighter)


def raise_guard(round: Round, fighter: Fighter, hasty: bool) -> None:
    """One d4 covers the whole temps. In haste, or with nothing to parry with, they dodge."""
    guards, index = fighter.body.guards, round.temps - 1
    if guards[index]:
        return
    if hasty or not (can_parry(fighter) or _draw_blade(round, fighter)):
        guards[index] = "hasty_dodge" if hasty else "dodge"
        round.tell("guard.dodge", fighter)
        return
    die = round.scene.roll(fighter, "parry", 4, str(round.temps))
    guards[index] = "perfect" if die.face >= round.tables.modes.perfect_parry_from else "parry"
    figure = Figure("guard", dice=[die], facts={"guard": guards[index]}, reveals=[])
    round.tell(f"guard.{guards[index]}", fighter, None, figure)


def _draw_blade(round: Round, fighter: Fighter) -> bool:
    """Changing weapons is instant, so one who has just fired still parries with their sabre."""
    blade = next((arm for arm in at_hand(fighter) if arm.kind == "melee"), None)
    if blade:
        wield(fighter, blade)
        round.tell("draw", fighter, weapon=round.named(blade), name=blade.name)
    return blade is not None


def is_covered(round: Round, victim: Fighter) -> bool:
    """Whether a guard or a shield stands between them and an ordinary blow."""
    is_guarding = victim.body.guards[round.temps - 1] and is_able(victim)
    return bool(is_guarding) or _holds_up_shield(victim)


def _holds_up_shield(victim: Fighter) -> bool:
    return has_shield(victim) and not is_sleeping(victim) and not victim.has("drowning")


def defend(round: Round, victim: Fighter, missile: bool, slot: str, figures: list[Figure]) -> str:
    """What meets a blow: `parry`, `perfect`, `dodge`, `shield` or nothing. They never add up."""
    guard = victim.body.guards[round.temps - 1]
    if guard and is_able(victim):
        dodging = guard.endswith("dodge")
        if not dodging and not missile:
            return guard
        haste = rolls.haste(round, guard == "hasty_dodge")
        dodge = rolls.check(round, victim, "esquiver", "dodge", slot, haste)
        figures.append(dodge.figure)
        if dodge.success:
            return "dodge" if dodging else guard
    if _holds_up_shield(victim):
        terms = [Term(victim.sheet.shield.chance, "score"), *round.scene.modifiers(victim)]
        block = rolls.roll_under(round, victim, terms, "shield", "shield", slot)
        figures.append(block.figure)
        if block.success:
            return "shield"
    return ""


def wear_shield(round: Round, victim: Fighter, stopped: int) -> None:
    """By option, a shield loses a PS for each PV that it spares its bearer."""
    full, body = victim.sheet.shield.PS, victim.body
    if not (round.options.shield_wear and full and stopped):
        return
    before = full - body.shield_wear
    body.shield_wear = min(full, body.shield_wear + stopped)
    figure = Figure("shield_wear", facts={"before": before, "after": full - body.shield_wear})
    round.tell("shield_breaks" if body.shield_wear == full else "silent", victim, None, figure)
