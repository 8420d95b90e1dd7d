"""What a count of hit points means: fainting, dying, bleeding and death."""

from resolver import Effect, Figure, Term
from resolver.systems.cthulhu import limbs, rolls
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Round, Rules, hit_points

AGONY = "agony"
"""The `part` of the bleeding that low mortality starts below zero."""


def set_hit_points(fighter: Fighter, points: int) -> None:
    fighter.wounds, fighter.body.deficit = max(0, points), max(0, -points)


def suffers(fighter: Fighter, effect: str, cause: str) -> bool:
    return any(each.name == effect and each.part == cause for each in fighter.effects)


def cure(fighter: Fighter, effect: str, cause: str) -> None:
    fighter.effects = [e for e in fighter.effects if (e.name, e.part) != (effect, cause)]


def fall(fighter: Fighter) -> None:
    fighter.lift("prone")
    fighter.effects.append(Effect("prone"))


def let_go(rules: Rules, holder: Fighter) -> None:
    for each in rules.state.fighters.values():
        if each.effects:
            cure(each, "held", holder.id)


def faint(round: Round, fighter: Fighter, cause: str, turns: int | None = None) -> None:
    """Each cause is an effect of its own, since each has its own way of ending."""
    cure(fighter, "unconscious", cause)
    fighter.effects.append(Effect("unconscious", turns, part=cause))
    fall(fighter)
    fighter.lift("held")
    fighter.standing, fighter.body.dodging, fighter.body.guard = (), False, ""
    round.scene.disengage(fighter)
    let_go(round, fighter)


def knock_out(round: Round, fighter: Fighter) -> None:
    """What stands for maiming and death in a fight that does not kill."""
    round.tell("knocked_out", fighter)
    fighter.body.deficit = 0
    round.scene.put_out(fighter, "knocked_out")


def die(round: Round, fighter: Fighter, story: str) -> None:
    round.tell(story, fighter)
    round.scene.critical(fighter, effect="death")
    fighter.body.dying_since = 0
    fighter.lift("bleeding")
    round.scene.put_out(fighter, "dead")


def faints_at(rules: Rules) -> int:
    return 0 if rules.options.low_mortality else rules.tables.limits.faints_at


def is_killed(rules: Rules, fighter: Fighter) -> bool:
    """Outright, with no round in which to be saved."""
    points, options = hit_points(fighter), rules.options
    sudden = points <= 0 and options.npc_sudden_death and not fighter.is_character
    spent = options.low_mortality and points <= -fighter.sheet.profile.CON
    return options.lethal and (sudden or spent)


def weigh(round: Round, fighter: Fighter, *, is_stable: bool = False) -> None:
    """Apply what the hit points left entail, after a loss. The stable do not start to bleed."""
    points, options = hit_points(fighter), round.options
    if points > faints_at(round):
        return
    if points <= 0 and not options.lethal:
        knock_out(round, fighter)
        return
    if is_killed(round, fighter):
        die(round, fighter, "killed")
        return
    is_spared = is_stable or suffers(fighter, "bleeding", AGONY)
    if points <= 0 and not options.low_mortality and not fighter.body.dying_since:
        fighter.body.dying_since = round.state.round
        round.tell("dying", fighter)
        round.scene.critical(fighter, effect="dying")
    elif points < 0 and options.low_mortality and not is_spared:
        fighter.effects.append(Effect("bleeding", part=AGONY))
        round.tell("agony", fighter)
        round.scene.critical(fighter, effect=AGONY)
    elif not fighter.has("unconscious"):
        round.tell("faints", fighter)
    faint(round, fighter, "wounds")


def mend(rules: Rules, fighter: Fighter) -> None:
    """Lift what the hit points no longer entail, after a gain."""
    points = hit_points(fighter)
    if points > 0:
        fighter.body.dying_since = 0
    if points >= 0:
        cure(fighter, "bleeding", AGONY)
    if points > faints_at(rules):
        cure(fighter, "unconscious", "wounds")
    if not limbs.is_lost(rules, fighter, "head"):
        cure(fighter, "unconscious", "head")


def overrule(round: Round, fighter: Fighter, points: int) -> None:
    """The GM sets the hit points: a gain mends the locations too, and a loss is weighed."""
    body, gain = fighter.body, points - hit_points(fighter)
    set_hit_points(fighter, points)
    stumps = {limb: body.hurt.pop(limb) for limb in body.severed}
    if points == fighter.sheet.profile.hit_points:
        body.hurt, body.untreated = {}, []
    body.hurt = limbs.mended(body.hurt, gain) | stumps
    mend(round, fighter)
    if gain < 0 and not fighter.out:
        weigh(round, fighter)


def end_round(round: Round) -> None:
    for fighter in round.state.present():
        if 0 < fighter.body.dying_since < round.state.round:
            die(round, fighter, "succumbs")
        elif fighter.has("bleeding"):
            _bleed(round, fighter)


def _bleed(round: Round, fighter: Fighter) -> None:
    """A point for each cause. A CON roll spares the one below zero, for this round only."""
    causes = sum(effect.name == "bleeding" for effect in fighter.effects)
    figures = []
    if suffers(fighter, "bleeding", AGONY):
        terms = rolls.multiple(fighter.sheet.profile.CON, round.tables.multipliers.agony, "CON")
        check = rolls.roll(round, fighter, "CON", terms, "bleed")
        causes -= check.success
        figures.append(check.figure)
    if not causes:
        round.tell("holds_on", fighter, None, *figures)
        return
    before, loss = hit_points(fighter), causes * round.tables.limits.bleeding
    set_hit_points(fighter, before - loss)
    figure = Figure(
        "bleeding", [Term(loss, "flat")], facts={"before": before, "after": before - loss}
    )
    round.tell("bleeds", fighter, None, *figures, figure)
    if not round.scene.wounded(fighter):
        # What Medicine has stopped below zero, another wound's bleeding does not start again.
        weigh(round, fighter, is_stable=before < 0)
