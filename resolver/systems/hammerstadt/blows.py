"""One blow or one shot, from the roll to hit to its damage. Every attack comes through here."""

from collections.abc import Sequence

from resolver import Figure, Term, total
from resolver.systems.hammerstadt.body import Fighter, Item
from resolver.systems.hammerstadt.criticals import limb
from resolver.systems.hammerstadt.damage import Blow, land, locate, weapon_damage
from resolver.systems.hammerstadt.defence import defend
from resolver.systems.hammerstadt.rolls import terms_for
from resolver.systems.hammerstadt.rules import FISTS, IMPROVISED, Round, Rules, arms
from resolver.systems.hammerstadt.tables import Location


def melee_weapon(rules: Rules, fighter: Fighter) -> Item | None:
    """What an attack that names no weapon is made with. None if the weapon arm is useless."""
    wielded = rules.wielded(fighter)
    for item in wielded:
        weapon = rules.weapon(item)
        if not weapon.range and (not weapon.shield or item is fighter.body.gear[0]):
            return item
    main = arms(fighter.sheet)[0]
    if not rules.is_sound(fighter, main):
        return None
    return Item(IMPROVISED if wielded and wielded[0].place == main else FISTS, main)


def strike(
    round: Round,
    attacker: Fighter,
    target: Fighter,
    item: Item,
    slot: str,
    manner: str,
    bonus: Sequence[Term] = (),
) -> None:
    round.scene.engage(attacker, target)
    if round.rehearsal:
        return
    attacker.body.first_blow_in = attacker.body.first_blow_in or round.state.round
    weapon = round.weapon(item)
    chance = [*melee_chance(round, attacker, target), *_hand(round, attacker, item), *bonus]
    if manner == "attack" and item.name in (FISTS, IMPROVISED):
        manner = "punch" if item.name == FISTS else "makeshift"
    facts = {"manner": manner, "weapon": round.named(item)}
    blow = Blow(attacker, target, slot, "blow", chance, weapon, [], facts)
    if location := reaches(round, blow):
        land(round, blow, location, weapon_damage(round, blow, weapon))


def reaches(round: Round, blow: Blow) -> Location | None:
    """Roll a melee blow and the defence against it, and tell of one that comes to nothing."""
    location, outcome = _roll_to_hit(round, blow), "missed"
    slot = f"{blow.source.id}.{blow.slot}" if blow.slot else blow.source.id
    if location and (defence := defend(round, blow.victim, blow.weapon, slot)):
        outcome, attempt = defence
        blow.figures.append(attempt.figure)
        location = None if attempt.success else location
    if not location:
        round.tell(f"blow.{outcome}", blow.source, blow.victim, *blow.figures, **blow.facts)
    return location


def shoot(
    round: Round,
    shooter: Fighter,
    target: Fighter,
    item: Item,
    slot: str,
    bonus: Sequence[Term] = (),
) -> None:
    item.shots = max(0, item.shots - 1)
    if round.rehearsal:
        return
    weapon = round.weapon(item)
    chance = [*_shot_chance(round, shooter, target, item), *_hand(round, shooter, item), *bonus]
    blow = Blow(shooter, target, slot, "shot", chance, weapon)
    blow.facts = {"manner": "throw" if weapon.strength else "shoot", "weapon": round.named(item)}
    location = _roll_to_hit(round, blow)
    face = blow.figures[0].dice[0].face
    if round.has_quality(weapon, "unreliable") and face >= round.tables.limits.jam:
        _misfire(round, blow, item, burst=face == 100)
    elif location:
        land(round, blow, location, weapon_damage(round, blow, weapon))
    else:
        round.tell("shot.missed", shooter, target, *blow.figures, **blow.facts)


def _misfire(round: Round, blow: Blow, item: Item, burst: bool) -> None:
    """Either way the weapon is of no more use in this fight."""
    blow.figures[0].kind = "miss"
    blow.source.body.gear.remove(item)
    round.tell(
        "shot.burst" if burst else "shot.jam", blow.source, None, *blow.figures, **blow.facts
    )


def _roll_to_hit(round: Round, blow: Blow) -> Location | None:
    """A helpless target is hit whatever the die, which still says where."""
    die = round.scene.roll(blow.source, "hit", 100, blow.slot)
    automatic = round.is_helpless(blow.victim)
    if not automatic and die.face > total(blow.chance):
        blow.figures.append(Figure("miss", blow.chance, [die], {}, [blow.source.id]))
        return None
    location, digits = locate(round.tables, die.face)
    figure = Figure("automatic" if automatic else "hit", blow.chance, [die], {}, [blow.source.id])
    figure.facts = {"limb": limb(blow.victim, location), "digits": digits}
    blow.figures.append(figure)
    return location


def melee_chance(round: Round, attacker: Fighter, target: Fighter) -> list[Term]:
    reasons = _any_attack(round, attacker, target)
    if target.body.defensive:
        reasons.append("defensive_stance")
    if target.has("stunned"):
        reasons.append("stunned_target")
    if round.options.prone_modifiers and target.has("prone"):
        reasons.append("prone_target")
    if round.options.outnumbering:
        odds = _pressing(round, target) // max(1, _pressing(round, attacker))
        reasons += ["three_to_one"] if odds >= 3 else ["two_to_one"] if odds == 2 else []
    terms = terms_for(round, attacker, "CC", attacking=True)
    return terms + _terms(round, reasons) if reasons else terms


def _pressing(round: Round, fighter: Fighter) -> int:
    return sum(round.is_active(round.state.fighters[name]) for name in fighter.engaged)


def _shot_chance(round: Round, shooter: Fighter, target: Fighter, item: Item) -> list[Term]:
    reasons, reach = _any_attack(round, shooter, target), round.weapon(item).range
    if reach and shooter.at and target.at and shooter.at.distance(target.at) > reach[0]:
        reasons.append("long_range")
    if any(name != shooter.id for name in target.engaged):
        reasons.append("into_melee")
    terms = terms_for(round, shooter, "CT", attacking=True) + _terms(round, reasons)
    cover = sum(round.weapon(each).cover for each in round.wielded(target))
    return [*terms, Term(cover, "shield")] if cover and round.can_react(target) else terms


def _any_attack(round: Round, attacker: Fighter, target: Fighter) -> list[str]:
    reasons = []
    if round.options.unaware_modifier and target.surprised:
        reasons.append("unaware_target")
    if round.options.prone_modifiers and attacker.has("prone"):
        reasons.append("prone_attack")
    return reasons


def _hand(round: Round, attacker: Fighter, item: Item) -> list[Term]:
    """A shield is made for the off arm."""
    if item.place == arms(attacker.sheet)[0] or round.weapon(item).shield:
        return []
    return _terms(round, ["off_hand"])


def _terms(round: Round, reasons: list[str]) -> list[Term]:
    return [Term(getattr(round.modifiers, reason), reason) for reason in reasons]
