"""Endurance: blunt blows wear it down in place of hit points, and each may knock out."""

from resolver.systems.cthulhu import health, rolls
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Round, Rules, hit_points


def applies(rules: Rules, fighter: Fighter) -> bool:
    return rules.options.endurance and not fighter.sheet.tireless


def fatigue(fighter: Fighter) -> int:
    added = sum(effect.value for effect in fighter.effects if effect.name == "fatigue")
    return max(0, fighter.sheet.fatigue + added)


def left(fighter: Fighter) -> int:
    profile = fighter.sheet.profile
    missing = profile.hit_points - hit_points(fighter)
    return max(0, profile.CON - missing - fatigue(fighter) - fighter.body.winded)


def batter(round: Round, fighter: Fighter, damage: int, slot: str) -> None:
    """What exceeds END in the blow that empties it never reaches hit points."""
    body, most, before = fighter.body, fighter.sheet.profile.CON, left(fighter)
    is_first, body.battered = not body.battered, True
    body.winded += min(damage, before)
    if fighter.has("unconscious"):
        return
    if damage >= most:
        round.tell("knock_out.instant", fighter)
        health.faint(round, fighter, "knock_out")
        return
    tested = before if is_first and 2 * damage < most else left(fighter)
    terms = rolls.multiple(tested, round.tables.multipliers.endurance, "END")
    check = rolls.roll(round, fighter, "CON", terms, "knock_out", slot)
    round.tell("resists" if check.success else "knock_out.timed", fighter, None, check.figure)
    if not check.success:
        health.faint(round, fighter, "knock_out", body.winded)
