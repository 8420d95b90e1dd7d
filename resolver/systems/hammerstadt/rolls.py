"""A test: a d100 that succeeds on a characteristic and its modifiers, or less."""

from collections.abc import Sequence

from resolver import Check, Figure, Term, total
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.gear import worn
from resolver.systems.hammerstadt.rules import Round, Rules


def own_terms(rules: Rules, fighter: Fighter, test: str, attacking: bool = False) -> list[Term]:
    """The characteristic, and what the fighter's own state does to it."""
    terms = [Term(getattr(fighter.sheet.profile, test), test)]
    for effect in fighter.effects:
        rule = rules.effects[effect.name]
        value = sum(each for name, each in rule.tests.items() if name == test)
        if attacking or rules.options.penalties_on_all_tests:
            value += rule.attacks
        if effect.name == "modifier" and effect.part in ("", test):
            value += effect.value
        if value:
            terms.append(Term(value, effect.name))
    return terms + armour_weight(rules, fighter) if test == "Ag" else terms


def armour_weight(rules: Rules, fighter: Fighter) -> list[Term]:
    if rules.options.armour_weight and heaviest(rules, fighter) >= rules.tables.limits.heavy_armour:
        return [Term(rules.modifiers.armour_weight, "armour_weight")]
    return []


def heaviest(rules: Rules, fighter: Fighter) -> int:
    armour = worn(rules.tables, fighter.sheet)
    return max(armour.head, armour.arms, armour.body, armour.legs)


def terms_for(round: Round, fighter: Fighter, test: str, attacking: bool = False) -> list[Term]:
    return own_terms(round, fighter, test, attacking) + round.scene.modifiers(fighter, test)


def check(
    round: Round,
    fighter: Fighter,
    test: str,
    purpose: str,
    slot: str = "",
    modifiers: Sequence[Term] = (),
) -> Check:
    return roll_under(round, fighter, [*terms_for(round, fighter, test), *modifiers], purpose, slot)


def roll_under(round: Round, fighter: Fighter, terms: list[Term], purpose: str, slot: str) -> Check:
    die = round.scene.roll(fighter, purpose, 100, slot)
    margin = total(terms) - die.face
    verdict = "success" if margin >= 0 else "failure"
    facts = {"purpose": purpose, "roller": fighter.id, "verdict": verdict}
    return Check(margin >= 0, margin, Figure("test", terms, [die], {**facts}, [fighter.id]))
