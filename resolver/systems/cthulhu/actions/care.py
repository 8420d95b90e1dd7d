"""First Aid and Medicine."""

from resolver import Action, Figure, Hindrance, total
from resolver.systems.cthulhu import health, limbs, rolls
from resolver.systems.cthulhu.actions import movement
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Round, hit_points, is_awake
from resolver.systems.cthulhu.turn import DEED, Turn

_DEEP = ("wounds", "head")
"""Causes of unconsciousness that only hit points can end."""


def is_in_danger(fighter: Fighter) -> bool:
    return bool(fighter.body.dying_since) or fighter.has("bleeding")


def needs_aid(fighter: Fighter) -> bool:
    can_wake = any(e.name == "unconscious" and e.part not in _DEEP for e in fighter.effects)
    return bool(fighter.body.untreated) or fighter.has("bleeding") or can_wake


def urgency(fighter: Fighter) -> tuple[bool, bool, bool, int]:
    """The most urgent case sorts first."""
    return (
        not fighter.body.dying_since,
        not is_in_danger(fighter),
        is_awake(fighter),
        fighter.wounds,
    )


def first_aid(turn: Turn, action: Action) -> None:
    patient = _patient(turn, action)
    if not needs_aid(patient):
        raise Hindrance("nothing_to_treat", of=patient.id)
    _attend(turn, patient, "first_aid")


def medicine(turn: Turn, action: Action) -> None:
    """In a fight it does one thing: stop the bleeding below zero of low mortality."""
    patient = _patient(turn, action)
    if not health.suffers(patient, "bleeding", health.AGONY):
        raise Hindrance("not_in_agony", Action("first_aid", patient.id), of=patient.id)
    _attend(turn, patient, "medicine")


def _patient(turn: Turn, action: Action) -> Fighter:
    """With no name, the ally who most needs it."""
    round, fighter = turn.round, turn.fighter
    turn.afford(DEED)
    if not action.target:
        allies = [each for each in round.state.present() if each.side == fighter.side]
        return min(filter(needs_aid, allies), key=urgency, default=fighter)
    patient = round.named(action.target)
    if not patient:
        raise Hindrance("no_target")
    if patient.out:
        raise Hindrance("target_out", of=patient.id)
    return patient


def _attend(turn: Turn, patient: Fighter, skill: str) -> None:
    if not limbs.arms(turn.round, turn.fighter):
        raise Hindrance("no_limb")
    movement.require_reach(turn, patient)
    if turn.commit(DEED) and movement.close_in(turn, patient):
        treat(turn.round, turn.fighter, patient, skill)


def treat(round: Round, healer: Fighter, patient: Fighter, skill: str, slot: str = "") -> None:
    """First Aid tends the worst untreated wound, stops all bleeding and wakes the stunned."""
    check = rolls.use(round, healer, skill, slot)
    story = f"care.{'self' if patient is healer else 'other'}"
    if not check.success:
        round.tell(f"{story}_fails", healer, patient, check.figure)
        return
    was_awake, was_dying, effects = is_awake(patient), patient.body.dying_since, patient.effects
    figures = [check.figure]
    if skill == "medicine":
        health.cure(patient, "bleeding", health.AGONY)
    else:
        patient.lift("bleeding")
        patient.effects = [e for e in patient.effects if e.name != "unconscious" or e.part in _DEEP]
        figures += _bandage(round, healer, patient, slot) if patient.body.untreated else []
    round.tell(story, healer, patient, *figures)
    if any(each.name == "bleeding" for each in effects) and not patient.has("bleeding"):
        round.tell("care.staunched", patient)
    if was_dying:
        round.tell("care.not_enough" if patient.body.dying_since else "care.saved", patient)
    if is_awake(patient) and not was_awake:
        round.tell("wakes", patient)


def _bandage(round: Round, healer: Fighter, patient: Fighter, slot: str) -> list[Figure]:
    body, before = patient.body, hit_points(patient)
    wound = max(body.untreated, key=lambda each: each.points)
    body.untreated.remove(wound)
    terms = round.scene.roll_sum(healer, "healing", round.tables.limits.first_aid, slot)
    gain = max(0, min(total(terms), wound.points, patient.sheet.profile.hit_points - before))
    health.set_hit_points(patient, before + gain)
    if wound.location in body.hurt and wound.location not in body.severed:
        body.hurt[wound.location] -= gain
        if body.hurt[wound.location] <= 0:
            del body.hurt[wound.location]
    health.mend(round, patient)
    facts = {"before": before, "after": before + gain}
    return [Figure("healing", terms, facts={**facts}, reveals=[patient.id])]
