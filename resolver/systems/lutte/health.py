"""Hit points: lethal and nonlethal damage, dying, and healing."""

from collections.abc import Sequence

from resolver import Effect, Figure, Term, total
from resolver.systems.lutte import holds, rolls
from resolver.systems.lutte.body import Fighter, is_conscious, is_faltering
from resolver.systems.lutte.rules import Round


def damage_figure(
    source: Fighter, victim: Fighter, terms: Sequence[Term], lethal: bool
) -> tuple[int, Figure]:
    """A blow that lands deals at least 1."""
    lift = max(0, 1 - total(terms))
    terms = [*terms, Term(lift, "minimum")] if lift else list(terms)
    amount = total(terms)
    before = victim.wounds if lethal else victim.body.nonlethal
    after = before - amount if lethal else before + amount
    figure = Figure("damage" if lethal else "nonlethal", terms, reveals=[source.id, victim.id])
    figure.facts = {"before": before, "after": after}
    return amount, figure


def hurt(round: Round, victim: Fighter, amount: int, lethal: bool, slot: str) -> None:
    """`slot` names the blow, for the saving throw that a massive one calls for."""
    if round.rehearsal:
        return
    was_conscious, was_faltering = is_conscious(victim), is_faltering(victim)
    if lethal:
        _lose(round, victim, amount, slot)
    else:
        victim.body.nonlethal += amount
    if is_conscious(victim):
        if is_faltering(victim) and not was_faltering:
            round.tell("disabled" if victim.wounds == 0 else "staggered", victim)
        return
    if was_conscious and not victim.out:
        round.tell("dying" if victim.wounds < 0 else "knocked_out", victim)
        if victim.wounds < 0:
            round.scene.critical(victim, wound="dying")
        elif not round.options.lethal:
            round.scene.put_out(victim, "knocked_out")
    collapse(round, victim)


def _lose(round: Round, victim: Fighter, amount: int, slot: str) -> None:
    before, limits = victim.wounds, round.limits
    victim.wounds -= amount
    victim.body.stable = False
    if round.scene.wounded(victim):
        victim.wounds = max(victim.wounds, min(0, before))
    elif not round.options.lethal:
        if victim.wounds < 0:
            victim.wounds = 0
            round.tell("knocked_out", victim)
            round.scene.put_out(victim, "knocked_out")
    elif victim.wounds <= limits.dead_at:
        _die(round, victim, "dies")
    elif amount >= limits.massive_damage and round.options.massive_damage:
        save = rolls.check(round, victim, "fortitude", limits.massive_dc, slot)
        if save.success:
            round.tell("withstands", victim, None, save.figure)
        else:
            _die(round, victim, "dies_of_shock", save.figure)


def _die(round: Round, victim: Fighter, story: str, *figures: Figure) -> None:
    victim.wounds = round.limits.dead_at
    round.tell(story, victim, None, *figures)
    round.scene.critical(victim, wound="dead")
    round.scene.put_out(victim, "dead")


def collapse(round: Round, fighter: Fighter) -> None:
    holds.break_free(round, fighter)
    round.scene.disengage(fighter)
    fighter.standing, fighter.body.stance = (), ""
    knock_down(fighter)


def knock_down(fighter: Fighter) -> None:
    fighter.lift("prone")
    fighter.effects.append(Effect("prone"))


def bleed(round: Round, fighter: Fighter) -> None:
    """Each turn, the dying have one chance in ten to stabilise, and otherwise lose a point."""
    die, chance = round.scene.roll(fighter, "stabilise", 100), round.limits.stabilise_percent
    figure = Figure("stabilise", dice=[die], facts={"chance": chance}, reveals=[])
    if die.face <= chance:
        fighter.body.stable = True
        round.tell("stabilises", fighter, None, figure)
    else:
        round.tell("bleeds", fighter, None, figure)
        _lose(round, fighter, 1, "")


def cure(round: Round, healer: Fighter, patient: Fighter, terms: list[Term]) -> None:
    """Any healing stabilises, and takes away as much nonlethal damage."""
    body, before, amount = patient.body, patient.wounds, max(1, total(terms))
    was_conscious, bruises = is_conscious(patient), body.nonlethal
    patient.wounds = min(patient.sheet.hp, before + amount)
    body.nonlethal, body.stable = max(0, body.nonlethal - amount), patient.wounds < 0
    figure = Figure("healing", terms, reveals=[healer.id, patient.id])
    figure.facts = {"before": before, "after": patient.wounds}
    eased = [Figure("eased", facts={"before": bruises, "after": body.nonlethal})] if bruises else []
    wakes = is_conscious(patient) and not was_conscious
    round.tell("wakes" if wakes else "healed", patient, None, figure, *eased)
    if wakes:
        holds.take_contact(round, patient)
