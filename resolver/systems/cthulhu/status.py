"""What the reply says of a fighter's state, and what it tells a player before they declare."""

from resolver import Note
from resolver.systems.cthulhu import endurance, gear, limbs
from resolver.systems.cthulhu.body import GROUND, STUCK, Fighter
from resolver.systems.cthulhu.rules import Rules, hit_points, is_able
from resolver.systems.cthulhu.tables import LOCATIONS


def conditions(rules: Rules, fighter: Fighter) -> list[Note]:
    """A knock-out lasts as long as the END lost, so a hidden fighter's shows no count."""
    body, is_shown = fighter.body, not fighter.hidden
    notes = [Note("deficit", {"points": hit_points(fighter)})] if body.deficit and is_shown else []
    if is_shown and endurance.applies(rules, fighter):
        notes.append(
            Note("endurance", {"left": endurance.left(fighter), "full": fighter.sheet.profile.CON})
        )
    notes += [_limb(rules, fighter, location) for location in LOCATIONS if location in body.hurt]
    if body.dying_since:
        notes.append(Note("dying"))
    elif faints := [each.turns for each in fighter.effects if each.name == "unconscious"]:
        longest = max(filter(None, faints)) if all(faints) and is_shown else 0
        notes.append(Note("unconscious", {"turns": longest}))
    obvious = ("unconscious", "prone") if fighter.has("unconscious") else ()
    return notes + [
        Note(effect.name, {"turns": effect.turns or 0, "value": effect.value})
        for effect in fighter.effects
        if effect.name not in obvious
    ]


def _limb(rules: Rules, fighter: Fighter, location: str) -> Note:
    if location in fighter.body.severed:
        return Note("severed", {"location": location})
    left, full = (
        limbs.left(rules, fighter, location),
        limbs.full(rules.tables, fighter.sheet, location),
    )
    if fighter.hidden:
        return Note("hurt" if left > 0 else "disabled", {"location": location})
    return Note("limb", {"location": location, "left": left, "full": full})


def advice(rules: Rules, fighter: Fighter) -> list[Note]:
    if fighter.body.dying_since:
        # When turns alternate, the round in which they fell may still be going on.
        return [Note("dying" if fighter.body.dying_since < rules.state.round else "dying_next")]
    notes = [Note("bleeding")] if fighter.has("bleeding") else []
    if not is_able(fighter):
        return notes
    if fighter.has("held"):
        return [*notes, Note("held")]
    if limbs.is_grounded(rules, fighter):
        notes.append(Note("grounded"))
    elif limbs.needs_support(rules, fighter):
        notes.append(Note("needs_support"))
    places = {item.place for item in fighter.body.gear if gear.can_wield(rules, fighter, item)}
    notes += [Note(place) for place in (STUCK, GROUND) if place in places]
    gun = gear.in_hand(fighter)
    if gun and not gear.can_wield(rules, fighter, gun):
        notes.append(Note("one_handed"))
    elif gun and rules.weapon(gun).is_gun:
        rate = min(gun.shots, 1 if rules.options.initiative == "dice" else gun.attacks)
        can_hurry = rules.options.second_shot and rate == 1 < gun.shots
        loaded = Note("second_shot" if can_hurry else "loaded", {"shots": gun.shots, "rate": rate})
        notes += [] if fighter.hidden else [loaded if gun.shots else Note("empty")]
    return notes
