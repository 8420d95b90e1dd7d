"""d20 + Dexterity, once a fight. Ties go to the higher modifier, then to a roll-off."""

from collections.abc import Sequence
from functools import partial

from resolver import Figure, Term, rank_newcomers, total
from resolver.systems.lutte.body import Fighter
from resolver.systems.lutte.rolls import ability, nonzero
from resolver.systems.lutte.rules import Round
from resolver.systems.lutte.sheet import IMPROVED_INITIATIVE


def roll(round: Round, newcomers: Sequence[Fighter]) -> None:
    for fighter in newcomers:
        terms = [Term.of(round.scene.roll(fighter, "initiative", 20)), *_modifiers(round, fighter)]
        fighter.body.initiative = total(terms)
        round.tell("silent", fighter, None, Figure("initiative", terms))
    units = [[fighter] for fighter in newcomers]
    rank_newcomers(round.scene, units, partial(_rank, round), sides=20)


def _rank(round: Round, fighter: Fighter) -> tuple[int, int]:
    return -fighter.body.initiative, -total(_modifiers(round, fighter))


def _modifiers(round: Round, fighter: Fighter) -> list[Term]:
    feat = round.modifiers.improved_initiative * (IMPROVED_INITIATIVE in fighter.sheet.feats)
    return nonzero(ability(fighter, "Dex"), Term(feat, "feat"))
