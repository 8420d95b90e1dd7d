"""Where a blow lands and what it costs: 1d10 + the weapon − BE − armour."""

from dataclasses import dataclass, field

from resolver import Figure, Term, total
from resolver.systems.hammerstadt import criticals
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rolls import roll_under, terms_for
from resolver.systems.hammerstadt.rules import FISTS, Round
from resolver.systems.hammerstadt.tables import Location, Tables, Weapon

HEAVY_BLOW = 6
"""The loss from which the story calls a blow hard. No rule depends on it."""


@dataclass(slots=True)
class Blow:
    """`chance` is the sum that was rolled against to hit, which a fury is confirmed on."""

    source: Fighter
    victim: Fighter
    slot: str
    story: str
    chance: list[Term]
    weapon: Weapon | None = None
    figures: list[Figure] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)


def locate(tables: Tables, face: int) -> tuple[Location, str]:
    """The roll with its digits swapped: 27 gives 72, 5 gives 50, and 100 stays 00."""
    tens, units = divmod(face % 100, 10)
    return tables.location_of[units * 10 + tens or 100], f"{units}{tens}"


def harm(
    round: Round, source: Fighter, victim: Fighter, damage: list[Term], slot: str, test: str
) -> None:
    """Damage that needed no test to hit, from a spell or a free action."""
    die = round.scene.roll(source, "hit", 100, slot)
    location, digits = locate(round.tables, die.face)
    facts = {"limb": criticals.limb(victim, location), "digits": digits}
    blow = Blow(source, victim, slot, "harm", terms_for(round, source, test))
    blow.figures.append(Figure("located", [], [die], {**facts}, []))
    land(round, blow, location, damage)


def land(round: Round, blow: Blow, location: Location, damage: list[Term]) -> None:
    source, victim = blow.source, blow.victim
    terms = damage + _fury(round, blow, damage)
    if round.is_helpless(victim):
        terms.append(Term.of(round.scene.roll(source, "damage", 10, _sub(blow, "sans-defense"))))
    terms += _protection(round, blow, location)
    lost, before = max(0, total(terms)), victim.wounds
    victim.wounds = max(0, before - lost)
    figure = Figure("damage" if lost else "no_damage", terms)
    figure.facts = {"before": before, "after": victim.wounds}
    result = _gravity(lost, before)
    limb = criticals.limb(victim, location)
    round.tell(
        f"{blow.story}.{result}", source, victim, *blow.figures, figure, limb=limb, **blow.facts
    )
    if lost > before and round.options.lethal:
        criticals.suffer(round, source, victim, location, lost - before, blow.slot)
    elif lost > before:
        round.tell("knocked_out", victim)
        round.scene.put_out(victim, "knocked_out")
    if lost:
        round.scene.wounded(victim)


def _gravity(lost: int, before: int) -> str:
    if not lost:
        return "absorbed"
    return "heavy" if lost > before or lost >= HEAVY_BLOW else "light"


def _sub(blow: Blow, name: str) -> str:
    return f"{blow.slot}.{name}" if blow.slot else name


def _protection(round: Round, blow: Blow, location: Location) -> list[Term]:
    armour = blow.victim.body.armour[location]
    if blow.weapon:
        pierced = round.has_quality(blow.weapon, "piercing")
        armour = max(0, armour - pierced) * blow.weapon.armour_factor
    terms = [Term(-blow.victim.sheet.profile.toughness_bonus, "BE"), Term(-armour, "armour")]
    return [term for term in terms if term.value]


def _fury(round: Round, blow: Blow, damage: list[Term]) -> list[Term]:
    """A 10 calls for a second test; if it succeeds, d10s are added for as long as they show 10."""
    if not round.options.fury:
        return []
    if not any(term.die and term.die.sides == term.value == 10 for term in damage):
        return []
    confirmation = roll_under(round, blow.source, blow.chance, "fury", blow.slot)
    blow.figures.append(confirmation.figure)
    extra: list[Term] = []
    while confirmation.success and (not extra or extra[-1].value == 10):
        slot = _sub(blow, f"fureur{len(extra) + 1}")
        extra.append(Term.of(round.scene.roll(blow.source, "damage", 10, slot)))
    return extra


def weapon_damage(round: Round, blow: Blow, weapon: Weapon) -> list[Term]:
    source = blow.source
    die = round.scene.roll(source, "damage", 10, blow.slot)
    tired = "tiring" in weapon.qualities and source.body.first_blow_in != round.state.round
    if round.has_quality(weapon, "impact") and not tired:
        other = round.scene.roll(source, "damage", 10, _sub(blow, "percutante"))
        other, die = sorted((other, die), key=lambda each: each.face)
        blow.figures.append(Figure("impact", dice=[other], reveals=[]))
    terms = [Term.of(die)]
    if weapon.strength:
        terms.append(Term(source.sheet.profile.strength_bonus, "BF"))
    reason = "fists" if weapon is round.tables.weapons[FISTS] else "weapon"
    return [*terms, Term(weapon.damage, reason)] if weapon.damage else terms
