"""d20 + Dexterity, once a fight. Ties go to the higher modifier, then to a roll-off."""

from collections.abc import Sequence
from itertools import groupby

from resolver import Figure, Term, total
from resolver.systems.lutte.body import Fighter
from resolver.systems.lutte.rolls import ability, nonzero
from resolver.systems.lutte.rules import Round
from resolver.systems.lutte.sheet import IMPROVED_INITIATIVE


def roll(round: Round, newcomers: Sequence[Fighter]) -> None:
    """A newcomer who ties with someone already fighting comes after them."""

    def rank(fighter: Fighter) -> tuple[int, int]:
        return -fighter.body.initiative, -total(_modifiers(round, fighter))

    for fighter in newcomers:
        terms = [Term.of(round.scene.roll(fighter, "initiative", 20)), *_modifiers(round, fighter)]
        fighter.body.initiative = total(terms)
        round.tell("silent", fighter, None, Figure("initiative", terms))
    ties = groupby(sorted(newcomers, key=rank), key=rank)
    arrivals = [each.id for _, tied in ties for each in _roll_off(round, list(tied))]
    state = round.state
    state.order = [name for name in state.order if name not in arrivals] + arrivals
    state.order.sort(key=lambda name: rank(state.fighters[name]))


def _modifiers(round: Round, fighter: Fighter) -> list[Term]:
    feat = round.modifiers.improved_initiative * (IMPROVED_INITIATIVE in fighter.sheet.feats)
    return nonzero(ability(fighter, "Dex"), Term(feat, "feat"))


def _roll_off(round: Round, tied: list[Fighter], attempt: int = 1) -> list[Fighter]:
    if len(tied) == 1:
        return tied
    by_face: dict[int, list[Fighter]] = {}
    for fighter in tied:
        die = round.scene.roll(fighter, "tie", 20, str(attempt))
        round.tell("silent", fighter, None, Figure("tie", dice=[die], reveals=[]))
        by_face.setdefault(die.face, []).append(fighter)
    ranked = (by_face[face] for face in sorted(by_face, reverse=True))
    return [each for same in ranked for each in _roll_off(round, same, attempt + 1)]
