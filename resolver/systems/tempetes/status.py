"""What the reply says of a fighter between two rounds."""

from resolver import Note
from resolver.systems.tempetes import crowding, water
from resolver.systems.tempetes.actions import magic
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.gear import known_moves
from resolver.systems.tempetes.rules import Rules, in_hand, is_able, owns_shield
from resolver.systems.tempetes.turn import deed_of


def conditions(rules: Rules, fighter: Fighter) -> list[Note]:
    body, sheet = fighter.body, fighter.sheet
    notes = []
    if sheet.PN and not fighter.hidden:
        notes.append(Note("ship", {"PN": -(-fighter.wounds // rules.figures.PS_per_PN)}))
    if sheet.shield.chance and not owns_shield(fighter):
        notes.append(Note("shield_broken"))
    if rules.state.ended:
        return [*notes, Note("drowning")] if fighter.has("drowning") else notes
    notes += [Note(each.name, {"turns": each.turns or 0}) for each in fighter.effects]
    notes += [
        Note("coated", {"element": arm.coating.element, "turns": arm.coating.temps})
        for arm in body.arms
        if arm.coating
    ]
    held = in_hand(fighter)
    flags = {
        "totem": body.totem,
        "unloaded": held and not held.loaded,
        "shield_stowed": owns_shield(fighter) and not body.shield_up,
        "overwhelmed": crowding.is_overwhelmed(rules, fighter),
    }
    notes += [Note(name) for name, raised in flags.items() if raised]
    if body.task:
        notes.append(Note("busy", {"deed": deed_of(body.task)}))
    if body.foe and body.foe in fighter.engaged:
        notes.append(Note("facing", {"of": body.foe}))
    return notes


def advice(rules: Rules, fighter: Fighter) -> list[Note]:
    if fighter.has("drowning"):
        return [Note("drowning")]
    if not is_able(fighter):
        return []
    flags = {
        "overwhelmed": crowding.is_overwhelmed(rules, fighter),
        "slowed": water.is_slowed(fighter),
        "no_spells": fighter.sheet.spells and magic.obstacle(fighter),
    }
    notes = [Note(name) for name, raised in flags.items() if raised]
    if fighter.body.task:
        notes.append(Note("busy", {"deed": deed_of(fighter.body.task)}))
    moves = known_moves(rules.tables, fighter.sheet)
    if len(moves) > 1 and rules.state.round == 1:
        notes.append(Note("moves"))
    return notes
