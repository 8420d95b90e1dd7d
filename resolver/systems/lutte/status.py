"""What the reply says of a fighter between two rounds: their state, and what they may do next."""

from collections.abc import Callable, Iterator

from resolver import Action, Note
from resolver.systems.lutte.actions.gear import COMPONENT
from resolver.systems.lutte.body import Fighter, is_active, is_conscious, is_faltering
from resolver.systems.lutte.rules import Rules

_IN_GRAPPLE = ("damage", "attack", "pin", "takedown", "throw", "disarm", "turn_weapon")
_OUTSIDE = ("attack", "grapple", "shoot")


def conditions(rules: Rules, fighter: Fighter) -> list[Note]:
    body = fighter.body
    notes = []
    if body.nonlethal and fighter.hidden:
        notes.append(Note("bruised" if fighter.wounds < fighter.sheet.hp else "only_bruised"))
    elif body.nonlethal:
        notes.append(Note("nonlethal", {"n": body.nonlethal}))
    if fighter.wounds < 0:
        return [*notes, Note("stable" if body.stable else "dying")]
    if body.nonlethal > fighter.wounds:
        return [*notes, Note("unconscious")]
    if is_faltering(fighter):
        notes.append(Note("disabled" if fighter.wounds == 0 else "staggered"))
    if rules.state.ended:
        return notes
    notes += [Note(each.name, {"turns": each.turns or 0}) for each in fighter.effects]
    pinned = rules.pinned(fighter)
    if body.pinned_by:
        notes.append(Note("pinned", {"of": body.pinned_by}))
    if pinned:
        notes.append(Note("pinning", {"of": pinned.id}))
    if others := [
        each for each in body.holds if each not in (body.pinned_by, pinned and pinned.id)
    ]:
        notes.append(Note("grappled", {"names": others}))
    flags = {
        "silenced": body.gagged,
        "disarmed": body.dropped and not body.weapon,
        "component": body.component,
        body.stance: body.stance and is_conscious(fighter),
    }
    return notes + [Note(name) for name, raised in flags.items() if raised]


def advice(rules: Rules, fighter: Fighter, is_legal: Callable[[Action], bool]) -> list[Note]:
    """Each option is rehearsed, so the advice cannot disagree with the rules."""
    if not is_active(fighter) or fighter.surprised:
        return []
    body, faltering = fighter.body, is_faltering(fighter)

    def legal(options: Iterator[tuple[str, Action]]) -> list[str]:
        return list(dict.fromkeys(name for name, action in options if is_legal(action)))

    attacks, others = legal(_attacks(rules, fighter)), legal(_others(fighter))
    situation = "pinned" if body.pinned_by else "held" if body.holds else "free"
    situation = "pinning" if rules.pinned(fighter) else situation
    note = Note("options" if attacks and others else "attacks" if attacks else "others")
    note.facts = {"situation": situation, "attacks": attacks, "others": others}
    note.facts["count"] = 1 if faltering else rules.attacks(fighter)
    note.facts["spare"] = len(others)
    notes = [note] if attacks or others else []
    if faltering:
        notes.append(Note("disabled" if fighter.wounds == 0 else "staggered"))
    return notes


def _attacks(rules: Rules, fighter: Fighter) -> Iterator[tuple[str, Action]]:
    """What replaces an attack."""
    if not fighter.body.holds:
        yield from ((kind, Action(kind)) for kind in _OUTSIDE)
        return
    for kind in _IN_GRAPPLE:
        for name in fighter.body.holds:
            yield kind, Action(kind, name)
    yield "takedown_standing", Action("takedown", args={"stance": "standing"})
    yield from ((kind, Action(kind)) for kind in ("free_ally", "escape"))


def _others(fighter: Fighter) -> Iterator[tuple[str, Action]]:
    body = fighter.body
    grappling = ("escape_artist", "drag", "release")
    free = ("charge", "move", *["withdraw"] * bool(fighter.engaged), "defend", "first_aid")
    yield from ((kind, Action(kind)) for kind in (grappling if body.holds else free))
    if fighter.has("prone"):
        yield "stand", Action("stand")
    if body.holds or not body.weapon:
        spare = (name for name in fighter.sheet.weapons if name != body.weapon)
        yield from (("draw", Action("draw", args={"weapon": name})) for name in spare)
    yield from (("use_item", Action("use_item", args={"item": name})) for name in body.items)
    yield from (("cast", Action("cast", args={"spell": name})) for name in body.spells)
    if body.holds and body.spells and not body.component:
        yield "component", Action("fetch", args={"item": COMPONENT})
