"""Spells, magic items and first aid."""

from resolver import Action, Hindrance
from resolver.systems.lutte import blows, ground, health, holds, rolls
from resolver.systems.lutte.actions import gear
from resolver.systems.lutte.actions.movement import close_in
from resolver.systems.lutte.body import Fighter, is_active, is_dying, is_mute
from resolver.systems.lutte.rules import gap, speed
from resolver.systems.lutte.tables import Power, Spell
from resolver.systems.lutte.turn import FULL, STANDARD, Turn


def cast(turn: Turn, action: Action) -> None:
    """It provokes. A spell whose Concentration check fails is lost."""
    round, fighter, body = turn.round, turn.fighter, turn.fighter.body
    name = _own_spell(turn, action)
    spell = round.tables.spells[name]
    cost = FULL if spell.full_round else STANDARD
    turn.afford(cost)
    _require_means(turn, spell)
    target = _subject(turn, action, spell)
    if spell.healing and not close_in(turn, target):
        return
    turn.spend(cost)
    body.spells.remove(name)
    body.component &= not spell.component
    round.tell("cast.begins", fighter, spell=name)
    hurt = blows.provoke(round, fighter, "sort")
    tests = {"lutte": round.limits.grappled_casting_dc} if body.holds else {}
    tests |= {"blessure": round.limits.hurt_casting_dc + hurt} if hurt else {}
    if not is_active(fighter):
        return
    for slot, dc in tests.items():
        check = rolls.check(round, fighter, "concentration", dc + spell.level, slot)
        round.tell("cast.holds" if check.success else "cast.lost", fighter, None, check.figure)
        if not check.success:
            return
    _take_effect(turn, spell, target)


def _own_spell(turn: Turn, action: Action) -> str:
    left = turn.fighter.body.spells
    if "spell" not in action.args and len(set(left)) > 1:
        raise Hindrance("which_spell")
    name = action.args.get("spell") or next(iter(left), "")
    if name not in left or name not in turn.round.tables.spells:
        raise Hindrance("no_spell")
    return name


def _require_means(turn: Turn, spell: Spell) -> None:
    """In a grapple: a standard action at most, no gestures, and the component already in hand."""
    body = turn.fighter.body
    if spell.verbal and is_mute(turn.fighter):
        raise Hindrance("mute", *([Action("escape")] if body.holds else []))
    if not body.holds:
        return
    if spell.somatic or spell.full_round:
        raise Hindrance("somatic" if spell.somatic else "long_spell", Action("escape"))
    if spell.component and not body.component:
        fetch = Action("fetch", args={"item": gear.COMPONENT})
        raise Hindrance("no_component", Action("escape") if body.pinned_by else fetch)


def use_item(turn: Turn, action: Action) -> None:
    """A standard action with no check, once the item is in hand. No scroll in a grapple."""
    round, fighter, body = turn.round, turn.fighter, turn.fighter.body
    turn.afford(STANDARD)
    name = gear.own_item(turn, action)
    item = round.tables.items[name]
    if item.kind == "scroll":
        turn.require_free()
    if item.kind != "potion" and is_mute(fighter):
        raise Hindrance("mute")
    target = _subject(turn, action, item)
    if item.healing and gap(fighter, target) > 1:
        raise Hindrance("too_far", of=target.id)
    if body.item != name and not gear.take_out(turn, name):
        return
    turn.spend(STANDARD)
    if item.kind != "command":
        blows.provoke(round, fighter, "activation")
        if not is_active(fighter):
            return
        body.items.remove(name)
        body.item = None
    is_given = item.kind == "potion" and not item.damage and target is not fighter
    use = "given" if is_given else item.kind
    other = target if is_given else None
    round.tell("use_item", fighter, other, use=use, item=round.named(name, "item"), name=name)
    _take_effect(turn, item, target)


def _subject(turn: Turn, action: Action, power: Power) -> Fighter:
    """What harms goes to an enemy in sight; anything else to the user, or to a named ally."""
    if power.damage:
        target = turn.enemy(action)
        if not ground.sees(turn.round, turn.fighter, target):
            raise Hindrance("no_shot", of=target.id)
        return target
    named = turn.named(action)
    if not named or named.side != turn.fighter.side or power.frees:
        return turn.fighter
    if named.out:
        raise Hindrance("target_out", of=named.id)
    return named


def _take_effect(turn: Turn, power: Power, target: Fighter) -> None:
    round, fighter = turn.round, turn.fighter
    if power.damage:
        round.tell("cast.strikes", fighter, target)
        terms = round.scene.roll_sum(fighter, "damage", power.damage, "magie")
        blows.deal(round, fighter, target, terms, True, "magie")
    if power.healing:
        patient = fighter if power.damage else target
        health.cure(round, fighter, patient, round.scene.roll_sum(fighter, "cure", power.healing))
    if power.frees:
        holds.break_free(round, fighter)
        ground.go(round, fighter, ground.destination(round, fighter, None, speed(fighter)))
        round.tell("cast.frees", fighter)


def first_aid(turn: Turn, action: Action) -> None:
    """A standard action that provokes: a Heal check stabilises someone who is dying."""
    round, fighter, named = turn.round, turn.fighter, turn.named(action)
    turn.afford(STANDARD)
    turn.require_free(Action("escape"))
    allies = [each for each in round.state.present() if each.side == fighter.side]
    dying = [each for each in ([named] if named else allies) if is_dying(each)]
    if not dying:
        raise Hindrance("nobody_dying")
    patient = min(dying, key=lambda each: each.wounds)
    if not close_in(turn, patient):
        return
    turn.spend(STANDARD)
    blows.provoke(round, fighter, "secours")
    if is_active(fighter):
        check = rolls.check(round, fighter, "heal", round.limits.first_aid_dc, "")
        patient.body.stable = check.success
        round.tell(
            f"first_aid.{'won' if check.success else 'lost'}", fighter, patient, check.figure
        )
