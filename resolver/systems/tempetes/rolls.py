"""A test: a d100 that succeeds on a percentage and its modifiers, or less."""

from collections.abc import Sequence
from typing import cast

from resolver import Check, Figure, Term, total
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round
from resolver.systems.tempetes.tables import SKILLS, Skill


def check(
    round: Round,
    fighter: Fighter,
    test: str,
    purpose: str,
    slot: str,
    modifiers: Sequence[Term] = (),
) -> Check:
    terms = [Term(_score(round, fighter, test), "score"), *modifiers]
    terms += round.scene.modifiers(fighter, test)
    return roll_under(round, fighter, terms, test, purpose, slot)


def _score(round: Round, fighter: Fighter, test: str) -> int:
    """A skill that the sheet leaves out stands at its attribute."""
    sheet = fighter.sheet
    if test in sheet.skills:
        return sheet.skills[test]
    key = round.tables.skills[cast(Skill, test)] if test in SKILLS else test
    return int(getattr(sheet, key))


def roll_under(
    round: Round, fighter: Fighter, terms: list[Term], test: str, purpose: str, slot: str
) -> Check:
    """A rehearsal succeeds, so that no declaration is faulted for what luck may do."""
    die = round.scene.roll(fighter, purpose, 100, slot)
    margin = total(terms) - die.face
    success = margin >= 0 or round.rehearsal
    facts = {"test": test, "roller": fighter.id, "verdict": "success" if success else "failure"}
    return Check(success, margin, Figure("test", terms, [die], {**facts}, [fighter.id]))


def haste(round: Round, hasty: bool) -> list[Term]:
    return [Term(-round.figures.haste_penalty, "haste")] if hasty else []
