"""A test: a d100 that succeeds on a chance and its modifiers, or less."""

from collections.abc import Sequence

from resolver import Check, Figure, Term, total
from resolver.systems.cthulhu import gear
from resolver.systems.cthulhu.body import Fighter, Item
from resolver.systems.cthulhu.rules import Round, Rules
from resolver.systems.cthulhu.tables import ARMS, CHARACTERISTICS


def divided(terms: list[Term], divisor: int, reason: str) -> list[Term]:
    """The sum with a term that divides it, rounding down."""
    return [*terms, Term(total(terms) // divisor - total(terms), reason)]


def multiple(value: int, times: int, name: str) -> list[Term]:
    return [Term(value * times, "multiple", text=f"{name} {value} × {times}")]


def skill(rules: Rules, fighter: Fighter, name: str) -> int:
    own: int | None = getattr(fighter.sheet.skills, name)
    if own is not None:
        return own
    if name == "dodge":
        return fighter.sheet.profile.DEX * rules.tables.multipliers.dodge
    base: int = getattr(rules.tables.bases, name)
    return base


def with_weapon(rules: Rules, fighter: Fighter, item: Item, *, thrown: bool = False) -> list[Term]:
    by_throw = thrown and rules.weapon(item).is_melee
    terms = [Term(skill(rules, fighter, "throw") if by_throw else item.skill, "skill")]
    return divided(terms, 2, "hurt_arm") if gear.uses_hurt_arm(rules, fighter, item) else terms


def chance(rules: Rules, fighter: Fighter, test: str) -> list[Term]:
    if test in CHARACTERISTICS:
        score = getattr(fighter.sheet.profile, test)
        return multiple(score, rules.tables.multipliers.characteristic, test)
    if test in ("melee", "parry"):
        return with_weapon(rules, fighter, gear.for_striking(rules, fighter))
    if test == "shooting" and (gun := gear.for_shooting(rules, fighter)):
        return with_weapon(rules, fighter, gun)
    terms = [Term(skill(rules, fighter, "throw" if test == "shooting" else test), "skill")]
    if test != "dodge" and not fighter.body.hurt.keys().isdisjoint(ARMS):
        return divided(terms, 2, "hurt_arm")
    return terms


def roll(
    round: Round, fighter: Fighter, test: str, terms: Sequence[Term], purpose: str, slot: str = ""
) -> Check:
    """The GM's modifiers to `test` come last, so that nothing doubles or halves them."""
    lasting = [
        Term(effect.value, "gm")
        for effect in fighter.effects
        if effect.name == "modifier" and effect.value and effect.part in ("", test)
    ]
    terms = [*terms, *lasting, *round.scene.modifiers(fighter, test)]
    die = round.scene.roll(fighter, purpose, 100, slot)
    margin = total(terms) - die.face
    verdict = "success" if margin >= 0 else "failure"
    figure = Figure("test", terms, [die], reveals=[fighter.id])
    figure.facts = {"purpose": purpose, "roller": fighter.id, "verdict": verdict}
    return Check(margin >= 0, margin, figure)


def use(round: Round, fighter: Fighter, name: str, slot: str = "") -> Check:
    """Roll a skill whose die goes by the same name."""
    return roll(round, fighter, name, chance(round, fighter, name), name, slot)
