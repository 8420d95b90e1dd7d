"""Ag + 1d10, once a fight. Ties go to Ag, then to race, then to a roll-off."""

from collections.abc import Sequence
from functools import partial

from resolver import Figure, Term, rank_newcomers, slug, total
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.gear import worn
from resolver.systems.hammerstadt.rolls import armour_weight
from resolver.systems.hammerstadt.rules import Round

Unit = list[Fighter]
"""Those who share a die."""


def roll(round: Round, newcomers: Sequence[Fighter]) -> None:
    units = _units(round, newcomers)
    for unit in units:
        _roll(round, unit)
    rank_newcomers(round.scene, units, partial(_rank, round), sides=100)


def _units(round: Round, newcomers: Sequence[Fighter]) -> list[Unit]:
    alike: dict[object, Unit] = {}
    for fighter in newcomers:
        sheet, armour = fighter.sheet, worn(round.tables, fighter.sheet)
        kind = (fighter.group, fighter.side, sheet.race, sheet.profile, armour, sheet.weapons)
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
    round.tell("silent", roller, None, Figure("initiative", terms, reveals=names), names=names)


def _rank(round: Round, fighter: Fighter) -> tuple[int, int, int]:
    races = round.tables.races
    words = set(slug(fighter.sheet.race).split("-")) if fighter.sheet.race else set()
    listed = (rank for rank, names in enumerate(races) if not words.isdisjoint(map(slug, names)))
    others = races.index(()) if () in races else len(races)
    agility = fighter.sheet.profile.Ag + total(armour_weight(round, fighter))
    return -fighter.body.initiative, -agility, next(listed, others) if words else others
