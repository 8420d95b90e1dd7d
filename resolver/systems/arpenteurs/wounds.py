"""The wound of a blow that has hit, the TAILLE test that lowers it, and falling."""

from dataclasses import dataclass

from resolver import Figure, Term, total
from resolver.systems.arpenteurs import gear, rolls
from resolver.systems.arpenteurs.body import Fighter, Scene
from resolver.systems.arpenteurs.gear import Wielded
from resolver.systems.arpenteurs.sheet import Rung
from resolver.systems.arpenteurs.tables import Tables


@dataclass(slots=True)
class Wound:
    """Dealt, but not yet felt: whoever acts at the same instant still does, and as well."""

    victim: Fighter
    rung: Rung


def inflict(
    tables: Tables, scene: Scene, source: Fighter, victim: Fighter, weapon: Wielded, slot: str
) -> Wound | None:
    """The TAILLE test is no action: it bears no extra DF, and leaves a dodge possible."""
    ladder = rolls.ladder(tables, scene.options)
    terms = [Term(-weapon.ND, "ND")]
    if victim.sheet.armour and weapon.use != "psychic":
        terms.insert(0, Term(victim.sheet.armour, "armour"))
    own_slot = f"{source.id}.{slot}" if slot else source.id
    test = rolls.check(scene, victim, "TAILLE", terms, "size", own_slot)
    test.figure.reveals = [victim.id, source.id]
    dealt = min(weapon.level, len(ladder))
    level = dealt - test.success
    if not level:
        scene.tell("unhurt", victim, source, test.figure, Figure("unhurt", reveals=[]))
        return None
    rung, before = ladder[level - 1], victim.wounds
    victim.wounds = max(0, before - rung.loss)
    facts = {"before": before, "after": victim.wounds, "loss": rung.loss}
    loss = Figure("wound", facts={**facts}, reveals=[victim.id])
    # Nobody « s’en tire » with a wound that is grave, or that fells them.
    is_relief = test.success and victim.wounds > 0
    story = "grave_wound" if rung.grave else "lowered" if is_relief else "wound"
    scene.tell(story, victim, source, test.figure, loss, level=rung.name)
    return Wound(victim, rung)


def feel(scene: Scene, wounds: list[Wound]) -> list[Fighter]:
    """Let the wounds of one instant take effect, and say who has left the fight for them."""
    fallen: list[Fighter] = []
    for victim in {wound.victim.id: wound.victim for wound in wounds}.values():
        rungs = [wound.rung for wound in wounds if wound.victim is victim]
        unhealed = victim.body.unhealed
        unhealed += {rung.name: rung for rung in rungs if rung.name not in unhealed}
        if victim.out:
            continue
        grave = [rung for rung in rungs if rung.grave and scene.options.lethal]
        for rung in grave:
            scene.critical(victim, level=rung.name)
        if not scene.wounded(victim) and victim.wounds == 0:
            scene.tell("dies" if grave else "knocked_out", victim)
            scene.put_out(victim, "dead" if grave else "knocked_out")
        if victim.out:
            fallen.append(victim)
    return fallen


def harm(
    tables: Tables, scene: Scene, source: Fighter, victim: Fighter, damage: list[Term], slot: str
) -> None:
    """A free action deals the worst wound that its damage covers, at an improvised weapon's ND."""
    points = total(damage)
    ladder = rolls.ladder(tables, scene.options)
    weapon = gear.stock(tables, tables.at_hand.improvised)
    weapon.level = max((n for n, rung in enumerate(ladder, 1) if rung.loss <= points), default=0)
    story = "harmed" if weapon.level else "harmless"
    scene.tell(story, source, victim, Figure("damage", damage, reveals=[]))
    if weapon.level and (wound := inflict(tables, scene, source, victim, weapon, slot)):
        feel(scene, [wound])
