"""Striking, parrying, dodging and grappling."""

from resolver import Action, Effect, Hindrance, Term
from resolver.systems.cthulhu import blows, gear, health, limbs, rolls
from resolver.systems.cthulhu.actions import movement, weapons
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import is_awake
from resolver.systems.cthulhu.tables import ARMS, IMPROVISED
from resolver.systems.cthulhu.turn import DEED, Turn

EVEN_CHANCE = 50


def attack(turn: Turn, action: Action) -> None:
    """A gun or a missile swung in melee is an improvised weapon."""
    round, fighter = turn.round, turn.fighter
    turn.afford(DEED)
    target = turn.enemy(action)
    item = weapons.named(turn, action) or gear.for_striking(round, fighter)
    if not round.weapon(item).is_melee:
        item = gear.improvise(round.tables, fighter.sheet, IMPROVISED)
    movement.require_reach(turn, target)
    if not turn.commit(DEED):
        return
    weapons.ready(turn, item)
    if not _engage(turn, target):
        return
    was_awake, is_held = is_awake(target), round.weapon(item).is_held
    for number in range(1, item.attacks + 1):
        chance = rolls.with_weapon(round, fighter, item)
        slot = str(number) if number > 1 else ""
        blows.strike(round, blows.Blow(fighter, target, item, chance, slot))
        if target.out or is_awake(target) != was_awake or (is_held and item.place not in ARMS):
            break


def _engage(turn: Turn, target: Fighter) -> bool:
    arrived = movement.close_in(turn, target)
    if arrived and is_awake(target):
        turn.round.scene.engage(turn.fighter, target)
    return arrived


def parry(turn: Turn, action: Action) -> None:
    """The foe was named when the round began, and is not replaced if they fall."""
    round, fighter = turn.round, turn.fighter
    named = None if turn.rehearsal else round.named(action.target or fighter.body.guard)
    foe = named if named and named.side != fighter.side else turn.enemy(action)
    if turn.commit("parry") and is_awake(foe):
        fighter.body.guard = foe.id
        round.tell("parry", fighter, foe)


def dodge(turn: Turn, action: Action) -> None:
    if limbs.is_grounded(turn.round, turn.fighter):
        raise Hindrance("grounded")
    if turn.commit(DEED):
        turn.fighter.body.dodging = True
        turn.round.tell("dodge", turn.fighter)


def grapple(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    turn.afford(DEED)
    target = turn.enemy(action)
    if not limbs.arms(round, fighter):
        raise Hindrance("no_limb")
    if not is_awake(target):
        raise Hindrance("target_out", of=target.id)
    movement.require_reach(turn, target)
    if not turn.commit(DEED):
        return
    if health.suffers(target, "held", fighter.id):
        round.tell("grapple.keeps", fighter, target)
        return
    health.let_go(round, fighter)
    if not _engage(turn, target):
        return
    check = rolls.use(round, fighter, "grapple")
    dodged = blows.dodge(round, target, fighter.id) if check.success else None
    holds = check.success and not (dodged and dodged.success)
    figures = [each.figure for each in (check, dodged) if each]
    round.tell("grapple.holds" if holds else "grapple.fails", fighter, target, *figures)
    if holds:
        target.effects.append(Effect("held", part=fighter.id))
        health.let_go(round, target)


def escape(turn: Turn, action: Action) -> None:
    """FOR against the strongest holder's; a plain FOR test when the GM named no holder."""
    round, fighter = turn.round, turn.fighter
    if not fighter.has("held"):
        raise Hindrance("not_held")
    if not turn.commit(DEED):
        return
    named = (round.named(each.part) for each in fighter.effects if each.name == "held")
    holder = max(filter(None, named), key=lambda each: each.sheet.profile.FOR, default=None)
    terms = rolls.chance(round, fighter, "FOR")
    if holder:
        gap = fighter.sheet.profile.FOR - holder.sheet.profile.FOR
        terms = [Term(EVEN_CHANCE, "flat"), Term(gap * round.tables.multipliers.resistance, "gap")]
    check = rolls.roll(round, fighter, "FOR", terms, "escape")
    check.figure.reveals = [each.id for each in (fighter, holder) if each]
    round.tell("escape.free" if check.success else "escape.fails", fighter, None, check.figure)
    if check.success:
        fighter.lift("held")
