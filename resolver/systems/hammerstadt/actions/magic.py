"""Casting: up to Mag d10 against the spell's number, with Mag more for a channelling test."""

from collections import Counter
from dataclasses import replace

from resolver import Action, Die, Effect, Figure, Hindrance, Term, slug, total
from resolver.systems.hammerstadt import blows
from resolver.systems.hammerstadt.actions.skills import helped
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.damage import Blow, harm
from resolver.systems.hammerstadt.effects import afflict, restore, treat, unsettle
from resolver.systems.hammerstadt.rolls import check, heaviest
from resolver.systems.hammerstadt.rules import Round
from resolver.systems.hammerstadt.tables import Spell
from resolver.systems.hammerstadt.turn import HALF, Turn

SLOT = "sort"


def cast(turn: Turn, action: Action) -> None:
    round, caster, task = turn.round, turn.fighter, turn.fighter.body.task
    if turn.spells:
        raise Hindrance("second_spell")
    turn.afford(HALF)
    name = _spell_name(turn, action)
    spell = round.tables.spells[name]
    resumed = task if task and task.kind == "cast" and task.args.get("spell") == name else None
    if resumed:
        args = {**action.args, **resumed.args}
        action = replace(action, args=args, target=action.target or resumed.target)
    target = _target(turn, action, spell)
    count = _dice_count(turn, action)
    channels = action.args.get("channel") == "yes"
    args = {"spell": name, "dice": str(count), **({"channel": "yes"} if channels else {})}
    casting = Action("cast", target.id, args)
    if resumed:
        caster.body.task = casting
    turn.spells += 1
    if not turn.work(casting, spell.time + channels * HALF):
        round.tell("cast.begun", caster, spell=name)
    elif not round.rehearsal and _succeeds(round, caster, name, count, channels):
        _take_effect(round, caster, target, spell)


def _spell_name(turn: Turn, action: Action) -> str:
    sheet, task = turn.fighter.sheet, turn.fighter.body.task
    known = [name for name in sheet.spells if name in turn.round.tables.spells]
    if not sheet.profile.Mag or not known:
        raise Hindrance("no_magic")
    typed = action.args.get("spell") or (task.args.get("spell") if task else None)
    found = [name for name in known if not typed or slug(name) == slug(typed)]
    if len(found) != 1:
        raise Hindrance("unknown_spell" if typed else "which_spell")
    return found[0]


def _target(turn: Turn, action: Action, spell: Spell) -> Fighter:
    caster, terrain, reach = turn.fighter, turn.round.terrain, 1 if spell.touch else spell.range
    if not spell.is_hostile:
        return helped(turn, action, reach)
    target = turn.enemy(action)
    if terrain and caster.at and target.at:
        steps = turn.approach(target)
        if reach is not None and caster.at.distance(target.at) > reach:
            raise Hindrance("too_far", *steps, of=target.id)
        if not terrain.sees(caster.at, target.at):
            raise Hindrance("unseen", *steps, of=target.id)
    return target


def _dice_count(turn: Turn, action: Action) -> int:
    most = turn.fighter.sheet.profile.Mag
    typed = action.args.get("dice", str(most))
    if typed in map(str, range(1, most + 1)):
        return int(typed)
    turn.report("cast_so", Hindrance("dice"))
    return most


def _succeeds(round: Round, caster: Fighter, name: str, count: int, channels: bool) -> bool:
    spell, figures = round.tables.spells[name], []
    bonus = [Term(spell.bonus, "ingredient"), *_hindrances(round, caster)]
    if channels:
        focus = check(round, caster, "FM", "channel")
        figures.append(focus.figure)
        bonus.append(Term(caster.sheet.profile.Mag * focus.success, "channel"))
    dice = [round.scene.roll(caster, "casting", 10, str(each + 1)) for each in range(count)]
    terms = [*map(Term.of, dice), *(term for term in bonus if term.value)]
    botched = all(die.face == 1 for die in dice)
    success = not botched and total(terms) >= spell.casting_number
    verdict = "success" if success else "failure"
    figure = Figure("casting", terms, facts={"number": spell.casting_number, "verdict": verdict})
    round.tell(f"cast.{verdict}", caster, None, *figures, figure, spell=name)
    _backlash(round, caster, spell, dice, botched)
    return success


def _hindrances(round: Round, caster: Fighter) -> list[Term]:
    penalties = round.tables.limits.casting_armour
    shield = any(round.weapon(item).shield for item in round.wielded(caster))
    return [
        Term(penalties[min(heaviest(round, caster), len(penalties) - 1)], "armour"),
        Term(round.modifiers.shield_casting * shield, "shield"),
    ]


def _backlash(round: Round, caster: Fighter, spell: Spell, dice: list[Die], botched: bool) -> None:
    """Matching dice bring a curse, which is named and left to the GM. All ones shake the mind."""
    matching = min(4, max(Counter(die.face for die in dice).values()))
    if matching > 1:
        round.tell("cast.wrath" if spell.divine else "cast.curse", caster, tier=str(matching))
    if botched and round.options.insanity:
        nerve = check(round, caster, "FM", "sanity")
        if nerve.success:
            round.tell("silent", caster, None, nerve.figure)
        else:
            unsettle(round, caster, nerve.figure)


def _take_effect(round: Round, caster: Fighter, target: Fighter, spell: Spell) -> None:
    if spell.touch and spell.is_hostile and not _touches(round, caster, target):
        return
    if spell.damage:
        damage = round.scene.roll_sum(caster, "damage", spell.damage, SLOT)
        harm(round, caster, target, damage, SLOT, "FM")
    if target.out:
        return
    if spell.healing:
        terms = round.scene.roll_sum(caster, "healing", spell.healing, SLOT)
        facts = restore(target, total(terms))
        round.tell("cast.heals", target, None, Figure("healing", terms, [], {**facts}))
        treat(round, target)
    if spell.effect:
        round.tell("cast.effect", target, effect=spell.effect)
        afflict(round, target, Effect(spell.effect, spell.turns))
    if spell.modifier:
        afflict(round, target, Effect("modifier", spell.turns, spell.modifier, spell.test or ""))
        test = spell.test or "all"
        round.tell("cast.modifier", target, value=spell.modifier, test=test, turns=spell.turns)


def _touches(round: Round, caster: Fighter, target: Fighter) -> bool:
    round.scene.engage(caster, target)
    blow = Blow(caster, target, "contact", "blow", blows.melee_chance(round, caster, target))
    blow.facts = {"manner": "touch"}
    touched = blows.reaches(round, blow) is not None
    if touched:
        round.tell("cast.touches", caster, target, *blow.figures)
    return touched
