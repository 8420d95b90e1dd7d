"""Parrying or dodging a melee blow that has hit: one or the other, never both."""

from resolver import Check, Term
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rolls import check
from resolver.systems.hammerstadt.rules import Round, arms
from resolver.systems.hammerstadt.tables import Weapon


def defend(
    round: Round, defender: Fighter, weapon: Weapon | None, slot: str
) -> tuple[str, Check] | None:
    """The defence is the fighter's standing choice, whatever the roll. No weapon means a touch."""
    choice = defender.choices.get("defence", "parry")
    if choice == "none" or not round.can_react(defender):
        return None
    for way in ("dodge", "parry") if choice == "dodge" else ("parry", "dodge"):
        spend, test = (_spend_parry, "CC") if way == "parry" else (_spend_dodge, "Ag")
        terms = spend(round, defender)
        if terms is not None:
            return way, check(round, defender, test, way, slot, terms + _against(round, weapon))
    return None


def _spend_parry(round: Round, defender: Fighter) -> list[Term] | None:
    """One parry a round for what the off hand holds, and one more for the stance."""
    body, now, both = defender.body, round.state.round, arms(defender.sheet)
    if round.options.one_parry and body.parried_in == now:
        return None
    wielded = round.wielded(defender)
    if body.parried_in != now and wielded and wielded[-1].place == both[1]:
        body.parried_in = now
    elif body.guard_until >= now and any(round.is_sound(defender, arm) for arm in both):
        body.guard_until = 0
        body.parried_in = now if round.options.one_parry else body.parried_in
    else:
        return None
    weapons = [round.weapon(item) for item in wielded]
    if bonus := max((weapon.parry for weapon in weapons), default=0):
        return [Term(bonus, "shield")]
    if any(round.has_quality(weapon, "defensive") for weapon in weapons):
        return [Term(round.modifiers.defensive, "defensive")]
    return []


def _spend_dodge(round: Round, defender: Fighter) -> list[Term] | None:
    if "esquive" not in defender.sheet.skills or defender.body.dodged_in == round.state.round:
        return None
    if any(round.effects[each.name].no_dodge for each in defender.effects):
        return None
    defender.body.dodged_in = round.state.round
    if round.options.prone_modifiers and defender.has("prone"):
        return [Term(round.modifiers.prone_dodge, "prone")]
    return []


def _against(round: Round, weapon: Weapon | None) -> list[Term]:
    if weapon is None:
        return [Term(round.modifiers.against_touch, "touch")]
    qualities = [each for each in ("fast", "slow") if round.has_quality(weapon, each)]
    return [Term(getattr(round.modifiers, quality), quality) for quality in qualities]
