"""Potions, the surgeon's kit, and saving the drowning."""

from resolver import Action, Hindrance
from resolver.systems.tempetes import crowding, rolls, water
from resolver.systems.tempetes.actions.equipment import from_belt
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.rules import Round, is_structure
from resolver.systems.tempetes.turn import Turn
from resolver.systems.tempetes.wounds import Tally


def healing(round: Round, healer: Fighter, dice: str, slot: str) -> Tally:
    return Tally("healing", round.scene.roll_sum(healer, "healing", dice, slot))


def drink(turn: Turn, action: Action) -> None:
    """In haste it needs no roll, and heals half."""
    round, fighter = turn.round, turn.fighter
    name, rule = from_belt(turn, action, lambda each: each.healing)
    if turn.work(action) and rule.healing:
        fighter.body.belt[name] -= 1
        tally = healing(round, fighter, rule.healing, turn.slot("care"))
        if turn.hasty:
            tally.divide(round.figures.haste_divides, "haste")
        tally.give_to(round, fighter)
        round.tell("drink.hasty" if turn.hasty else "drink.whole", fighter, None, *tally.figures)


def surgery(turn: Turn, action: Action) -> None:
    """A whole round, then a roll of Soigner. A patient who is drowning is rescued instead."""
    round, fighter = turn.round, turn.fighter
    patient = turn.named(action.target) or fighter
    if patient.has("drowning"):
        rescue(turn, action)
        return
    turn.need_hands()
    turn.need_mobility()
    if not fighter.sheet.surgeon_kit:
        raise Hindrance("no_kit")
    if is_structure(patient):
        raise Hindrance("no_target")
    if not turn.work(action):
        return
    slot = turn.slot("care")
    check = rolls.check(round, fighter, "soigner", "first_aid", slot)
    figures = [check.figure]
    if check.success:
        tally = healing(round, fighter, fighter.sheet.surgeon_kit, slot)
        tally.give_to(round, patient)
        figures += tally.figures
    story = "surgery.success" if check.success else "surgery.failure"
    whose = "own" if patient is fighter else "theirs"
    round.tell(story, fighter, patient, *figures, whose=whose)


def rescue(turn: Turn, action: Action) -> None:
    """A temps to haul them out, then a roll of Soigner each temps until they breathe."""
    round, fighter = turn.round, turn.fighter
    drowning = (each for each in round.state.present() if each.has("drowning"))
    victim = turn.named(action.target) or next(
        (e for e in drowning if e.side == fighter.side), None
    )
    if victim is None or not victim.has("drowning"):
        raise Hindrance("not_drowning")
    turn.need_mobility()
    if not turn.work(action, round.tables.durations.rescue):
        return
    if water.is_in_water(victim):
        for each in (fighter, victim):
            each.lift("underwater", "swimming")
            crowding.break_away(round, each)
        round.tell("rescue.hauled", fighter, victim)
        turn.unfinished = True
        return
    check = rolls.check(round, fighter, "soigner", "first_aid", turn.slot("care"))
    round.tell(f"rescue.{'success' if check.success else 'failure'}", fighter, victim, check.figure)
    turn.unfinished = not check.success
    if check.success:
        victim.lift("drowning")
