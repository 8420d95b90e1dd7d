"""Spells, which need no d4 and cannot be parried; summons; and the totem animal."""

from resolver import MAX_FIGHTERS, Action, Effect, Figure, Hindrance, enlist, slug
from resolver.systems.tempetes import crowding, initiative, rolls, water, wounds
from resolver.systems.tempetes.actions.care import healing, surgery
from resolver.systems.tempetes.body import Fighter
from resolver.systems.tempetes.gear import spell_rule
from resolver.systems.tempetes.rules import Round, Rules, afflict, is_sleeping, is_structure
from resolver.systems.tempetes.tables import SpellRule
from resolver.systems.tempetes.turn import Turn


def obstacle(caster: Fighter) -> str | None:
    """Why no spell can be cast, as a key of [words.why]."""
    if water.is_in_water(caster) and not water.breathes_water(caster):
        return "swimming"
    if caster.has("flying") and not caster.has("wind_stair"):
        return "flying"
    return None


def spells(rules: Rules, caster: Fighter) -> dict[str, SpellRule]:
    return {each.name: spell_rule(rules.tables, each) for each in caster.sheet.spells}


def is_spent(caster: Fighter, name: str, spell: SpellRule) -> bool:
    return spell.uses is not None and caster.body.casts.get(name, 0) >= spell.uses


def chosen(rules: Rules, caster: Fighter, action: Action) -> tuple[str, SpellRule] | None:
    """The spell named; else the first that suits the target."""
    known = spells(rules, caster)
    if name := action.args.get("spell"):
        return (name, known[name]) if name in known else None
    target = rules.state.fighters.get(action.target or "")
    # Once a creature is in the fight, the name of the spell that calls it is read as its own.
    for name, spell in known.items():
        if target and spell.summon and slug(name) == slug(target.group or target.name):
            return name, spell
    hostile = target is None or target.side != caster.side
    suited = [(name, spell) for name, spell in known.items() if spell.is_hostile == hostile]
    if len(known) == 1 and target is None:
        suited = list(known.items())
    return min(suited, key=lambda each: is_spent(caster, *each), default=None)


def cast(turn: Turn, action: Action) -> None:
    """A blow does not break an incantation."""
    round, caster = turn.round, turn.fighter
    found = chosen(round, caster, action)
    if found is None:
        raise Hindrance("no_such_spell")
    name, spell = found
    if why := obstacle(caster):
        raise Hindrance(why)
    if is_spent(caster, name, spell):
        raise Hindrance("spell_spent")
    if spell.summon and not can_summon(round, caster):
        raise Hindrance("already_summoned")
    target = turn.enemy(action, magic=True) if spell.is_hostile else _friend(turn, action, spell)
    if not turn.work(action, spell.temps):
        return
    caster.body.casts[name] = caster.body.casts.get(name, 0) + 1
    crowding.leave_place(round, caster)
    if round.rehearsal and (spell.is_hostile or spell.summon):
        return
    if spell.is_hostile:
        _assail(round, caster, target, name, spell, turn.slot("spell"))
    else:
        _bless(round, caster, target, name, spell, turn.slot("spell"))


def heal(turn: Turn, action: Action) -> None:
    """« Je le soigne » means the surgeon's kit; from one who has none, a healing spell."""
    healer, patient = turn.fighter, turn.named(action.target)
    if not healer.sheet.surgeon_kit and not (patient and patient.has("drowning")):
        known = spells(turn.round, healer)
        cures = [name for name, each in known.items() if each.healing and not each.is_hostile]
        if name := min(cures, key=lambda n: is_spent(healer, n, known[n]), default=None):
            cast(turn, Action("cast", action.target, {"spell": name}))
            return
    surgery(turn, action)


def _friend(turn: Turn, action: Action, spell: SpellRule) -> Fighter:
    """A kindly spell goes to an enemy only if it is aimed at them by name."""
    target = (None if spell.summon else turn.named(action.target)) or turn.fighter
    if is_structure(target):
        raise Hindrance("no_target")
    return target


def _assail(
    round: Round, caster: Fighter, victim: Fighter, name: str, spell: SpellRule, slot: str
) -> None:
    if spell.fire and (caster.has("underwater") or victim.has("underwater")):
        round.tell("spell.quenched", caster, victim, spell=name)
        return
    figures: list[Figure] = []
    saved, damage = False, 0
    if spell.save != "no_save" and _can_resist(round, victim):
        save = rolls.check(round, victim, "protection", "save", f"{slot}-{caster.id}")
        saved, figures = save.success, [save.figure]
    story = "resisted" if saved else "lands"
    if spell.damage and not (saved and spell.save == "negates"):
        tally = wounds.Tally("damage", round.scene.roll_sum(caster, "damage", spell.damage, slot))
        if round.options.armour_stops_spells:
            tally.through_armour(round, victim)
        if saved:
            tally.divide(2, "save")
        tally.take_from(victim)
        damage, figures = tally.points, figures + tally.figures
        story = "softened" if saved and damage else wounds.severity(round, victim, damage)
    round.tell(f"spell.{story}", caster, victim, *figures, spell=name)
    wounds.suffer(round, victim, damage)
    if spell.effect and not saved and not victim.out and not is_structure(victim):
        afflict(victim, Effect(spell.effect, spell.duration, spell.value))
        round.tell(f"effect.{spell.effect}", victim)


def _can_resist(round: Round, victim: Fighter) -> bool:
    has_chance = victim.sheet.protection or round.scene.modifiers(victim, "protection")
    return bool(has_chance) and not is_structure(victim) and not is_sleeping(victim)


def _bless(
    round: Round, caster: Fighter, target: Fighter, name: str, spell: SpellRule, slot: str
) -> None:
    if target is caster:
        round.tell("spell.own", caster, spell=name)
    else:
        round.tell("spell.lands", caster, target, spell=name)
    if spell.healing:
        tally = healing(round, caster, spell.healing, slot)
        tally.give_to(round, target)
        round.tell("healed", caster, target, *tally.figures)
    _leave_mark(round, caster, target, spell)


def _leave_mark(round: Round, caster: Fighter, target: Fighter, spell: SpellRule) -> None:
    if spell.effect:
        afflict(target, Effect(spell.effect, spell.duration, spell.value))
        round.tell(f"effect.{spell.effect}", target)
    if spell.summon and can_summon(round, caster):
        _summon(round, caster, spell.summon)


def cast_before(round: Round, caster: Fighter) -> None:
    """Summons and boons that the GM lets hold from the first temps, at no cost in time."""
    for name in caster.sheet.cast_before:
        spell = spells(round, caster).get(name)
        if spell and not spell.is_hostile and (spell.effect or spell.summon):
            caster.body.casts[name] = 1
            round.tell("spell.before", caster, spell=name)
            _leave_mark(round, caster, caster, spell)


def can_summon(rules: Rules, caster: Fighter) -> bool:
    """One creature at a time, and none for a creature that was itself summoned."""
    state = rules.state
    if caster.body.summoner or len(state.fighters) + len(state.reserve) >= MAX_FIGHTERS:
        return False
    return not any(each.body.summoner == caster.id for each in state.present())


def _summon(round: Round, caster: Fighter, creature: str) -> None:
    table = {"bestiary": creature, "side": caster.side, "hidden": caster.hidden, "count": 1}
    for summoned in enlist(round.scene.system, round.state, table):
        summoned.body.summoner = caster.id
        if caster.has("underwater"):
            afflict(summoned, Effect("underwater"))
        round.tell("summoned", summoned, caster)
    initiative.regroup(round)


def transform(turn: Turn, action: Action) -> None:
    fighter = turn.fighter
    if not fighter.sheet.totem.damage:
        raise Hindrance("no_totem")
    if fighter.body.totem:
        raise Hindrance("totem")
    if turn.work(action):
        fighter.body.totem = True
        fighter.lift("mounted")
        turn.round.tell("transform", fighter)


def revert(turn: Turn, action: Action) -> None:
    if not turn.fighter.body.totem:
        raise Hindrance("not_totem")
    if turn.work(action):
        turn.fighter.body.totem = False
        turn.round.tell("revert", turn.fighter)
