"""Ag + 1d10, once a fight. Ties go to Ag, then to race, then to a roll-off."""

from collections.abc import Sequence
from itertools import groupby

from resolver import Figure, Term, slug, total
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rolls import armour_weight
from resolver.systems.hammerstadt.rules import Round

Unit = list[Fighter]
"""Those who share a die."""


def roll(round: Round, newcomers: Sequence[Fighter]) -> None:
    """A newcomer who ties with someone already fighting comes after them."""
    units = _units(round, newcomers)
    for unit in units:
        _roll(round, unit)
    state = round.state
    ranks = {name: _rank(round, fighter) for name, fighter in state.fighters.items()}
    units.sort(key=lambda unit: ranks[unit[0].id])
    arrivals = [
        fighter.id
        for _, tied in groupby(units, key=lambda unit: ranks[unit[0].id])
        for unit in _roll_off(round, list(tied))
        for fighter in unit
    ]
    new = set(arrivals)
    state.order = [name for name in state.order if name not in new] + arrivals
    state.order.sort(key=lambda name: ranks[name])


def _units(round: Round, newcomers: Sequence[Fighter]) -> list[Unit]:
    alike: dict[object, Unit] = {}
    for fighter in newcomers:
        sheet = fighter.sheet
        kind = (fighter.group, fighter.side, sheet.race, sheet.profile, sheet.armour, sheet.weapons)
        alike.setdefault(fighter.id if fighter.is_character else kind, []).append(fighter)
    units = []
    for unit in alike.values():
        entered = (each for each in unit if round.scene.dice.has_entered(each.id, "initiative"))
        # NPCs with names of their own, each given a die, were not meant as a group.
        apart = [] if unit[0].group else list(entered)[1:]
        units += [[each for each in unit if each not in apart], *([each] for each in apart)]
    return units


def _roll(round: Round, unit: Unit) -> None:
    entered = (each for each in unit if round.scene.dice.has_entered(each.id, "initiative"))
    roller = next(entered, unit[0])
    die = round.scene.roll(roller, "initiative", 10)
    terms = [Term(roller.sheet.profile.Ag, "Ag"), *armour_weight(round, roller), Term.of(die)]
    for fighter in unit:
        fighter.body.initiative = total(terms)
    names = [each.id for each in unit]
    round.tell("initiative", roller, None, Figure("initiative", terms, reveals=names), names=names)


def _rank(round: Round, fighter: Fighter) -> tuple[int, int, int]:
    races = round.tables.races
    words = set(slug(fighter.sheet.race).split("-")) if fighter.sheet.race else set()
    listed = (rank for rank, names in enumerate(races) if not words.isdisjoint(map(slug, names)))
    others = races.index(()) if () in races else len(races)
    agility = fighter.sheet.profile.Ag + total(armour_weight(round, fighter))
    return -fighter.body.initiative, -agility, next(listed, others) if words else others


def _roll_off(round: Round, tied: list[Unit], attempt: int = 1) -> list[Unit]:
    if len(tied) == 1:
        return tied
    by_face: dict[int, list[Unit]] = {}
    for unit in tied:
        die = round.scene.roll(unit[0], "tie", 100, str(attempt))
        round.tell("initiative", unit[0], None, Figure("tie", dice=[die], reveals=[]))
        by_face.setdefault(die.face, []).append(unit)
    ranked = sorted(by_face.items(), reverse=True)
    return [unit for _, units in ranked for unit in _roll_off(round, units, attempt + 1)]
