"""An attack of any of the three kinds, and the dodge that comes before it."""

from dataclasses import replace

from resolver import Term
from resolver.systems.arpenteurs import movement, rolls, wounds
from resolver.systems.arpenteurs.body import Fighter, Scene
from resolver.systems.arpenteurs.gear import Wielded
from resolver.systems.arpenteurs.plans import ATTACKS, SCORES, Step
from resolver.systems.arpenteurs.tables import Tables


def attack(
    tables: Tables, scene: Scene, step: Step, target: Fighter, weapon: Wielded
) -> wounds.Wound | None:
    """Dodged or not, the attack is made, and on the same target."""
    fighter, options, use = step.fighter, scene.options, ATTACKS[step.action.kind]
    dodged = use != "psychic" and _dodge(tables, scene, target, fighter)
    terms = [Term(-options.base_df, "DF"), *rolls.action_df(tables, scene, fighter, step.count)]
    if dodged:
        penalty = rolls.strength(target, "evasion", options.dodge_df) or options.dodge_df
        terms.append(Term(-penalty, "dodged"))
    if use == "ranged" and (cover := rolls.strength(target, "cover", options.cover_df)):
        terms.append(Term(-cover, "cover"))
    test = rolls.check(scene, fighter, SCORES[use], terms, "hit", step.slot)
    extra = test.margin // options.margin_step if test.success and options.margin_step else 0
    story = "dodged_" * dodged + ("hit" if test.success else "miss")
    story = "strong" if extra and not dodged else story
    is_worded = f"words.with.{weapon.name}" in scene.system.wording and weapon.use == use
    how = weapon.name if is_worded else "own" if weapon.use == use else "thrown"
    scene.tell(f"{use}.{story}", fighter, target, test.figure, weapon=how, name=weapon.name)
    if not test.success:
        return None
    blow = replace(weapon, level=weapon.level + extra) if extra else weapon
    return wounds.inflict(tables, scene, fighter, target, blow, step.slot)


def _dodge(tables: Tables, scene: Scene, defender: Fighter, attacker: Fighter) -> bool:
    """A RÉFLEXES test at a DF of the attacker's RÉFLEXES, for one who knows and has not acted."""
    body = defender.body
    if body.dodge is None or body.dodge.args.get("of", attacker.id) != attacker.id:
        return False
    if defender.surprised or defender.has("unaware") or attacker.has("unseen"):
        scene.tell("dodge.unaware", defender, attacker)
        return False
    declared, body.dodge = body.dodge, None
    if body.acted == scene.state.round:
        scene.tell("dodge.too_late", defender, attacker)
        return False
    body.acted = scene.state.round
    terms = [Term(-attacker.sheet.profile.REFLEXES, "DF")]
    terms += rolls.action_df(tables, scene, defender, body.count)
    test = rolls.check(scene, defender, "REFLEXES", terms, "dodge", attacker.id)
    test.figure.reveals = [defender.id, attacker.id]
    covers = test.success and "cover" in declared.args
    story = "cover" if covers else "success" if test.success else "failure"
    scene.tell(f"dodge.{story}", defender, attacker, test.figure)
    if covers:
        movement.take_cover(defender)
    if body.held:
        body.held = None
        scene.tell("held.dropped", defender)
    return test.success
