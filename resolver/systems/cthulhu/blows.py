"""One blow or shot: the roll to hit, the dodge, the parry, the impale and the damage dice."""

from dataclasses import dataclass

from resolver import Check, Figure, Term, total
from resolver.systems.cthulhu import gear, rolls
from resolver.systems.cthulhu.body import BROKEN, STUCK, Fighter, Item
from resolver.systems.cthulhu.damage import Hit, against, inflict
from resolver.systems.cthulhu.rules import Round, is_able
from resolver.systems.cthulhu.sheet import Sheet
from resolver.systems.cthulhu.tables import ARMS, FIST, Tables


@dataclass(slots=True)
class Blow:
    """`metres` is 0 in melee. `slot` is empty for the round's first, then 2 or 3."""

    striker: Fighter
    target: Fighter
    item: Item
    chance: list[Term]
    slot: str = ""
    metres: int = 0


def damage_bonus(tables: Tables, sheet: Sheet) -> list[str]:
    """The expressions to add up."""
    if sheet.damage_bonus:
        return [sheet.damage_bonus]
    table, score = tables.damage_bonus, sheet.profile.FOR + sheet.profile.TAI
    band = next((each for each in table.bands if score <= each.up_to), table.bands[-1])
    beyond = max(0, score - band.up_to)
    return [band.damage, *[table.each] * -(-beyond // table.further)]


def strike(round: Round, blow: Blow) -> None:
    test = "shooting" if blow.metres else "melee"
    check = rolls.roll(round, blow.striker, test, blow.chance, "hit", blow.slot)
    check.figure.kind = "attack"
    weapon, figures = round.weapon(blow.item), [check.figure]
    can_dodge = not weapon.is_gun or _is_first_bullet(round, blow.target)
    if not check.success:
        _tell(round, blow, "miss", check.figure)
        return
    threshold = total(check.figure.terms) // round.tables.limits.impale_divisor
    impales = weapon.impales and check.figure.dice[0].face <= threshold
    check.figure.facts["verdict"] = "impale" if impales else "hit"
    dodged = dodge(round, blow.target, against(blow.striker, blow.slot)) if can_dodge else None
    if dodged:
        figures.append(dodged.figure)
    is_dodged = bool(dodged and dodged.success)
    if weapon.radius:
        _tell(round, blow, "blast", *figures)
        _explode(round, blow, spared=blow.target if is_dodged else None)
    elif is_dodged:
        _tell(round, blow, "dodged", *figures)
    else:
        _land(round, blow, figures, impales)


def _is_first_bullet(round: Round, target: Fighter) -> bool:
    """Only the first bullet fired at a dodger in a round can be dodged, be it a hit or a miss."""
    body = target.body
    if not body.dodging or body.ducked_in == round.state.round:
        return False
    body.ducked_in = round.state.round
    return True


def dodge(round: Round, fighter: Fighter, slot: str) -> Check | None:
    if not fighter.body.dodging or not _can_defend(fighter) or fighter.has("prone"):
        return None
    return rolls.use(round, fighter, "dodge", slot)


def _can_defend(fighter: Fighter) -> bool:
    return is_able(fighter) and not fighter.has("held")


def _guard(round: Round, blow: Blow) -> Item | None:
    """What the target parries with, if they can. Bare hands stop only bare-handed blows."""
    target, body = blow.target, blow.target.body
    if blow.metres or body.guard != blow.striker.id or body.parried_in == round.state.round:
        return None
    if not _can_defend(target):
        return None
    held = gear.in_hand(target)
    if held and round.weapon(held).points and gear.can_wield(round, target, held):
        return held
    hands = gear.find(round, target, FIST) if round.weapon(blow.item).is_unarmed else None
    return hands if hands and gear.can_wield(round, target, hands) else None


def _land(round: Round, blow: Blow, figures: list[Figure], impales: bool) -> None:
    weapon, target = round.weapon(blow.item), blow.target
    if guard := _guard(round, blow):
        target.body.parried_in = round.state.round
        chance = rolls.with_weapon(round, target, guard)
        parry = rolls.roll(
            round, target, "parry", chance, "parry", against(blow.striker, blow.slot)
        )
        figures.append(parry.figure)
        guard = guard if parry.success else None
    if guard and not round.weapon(guard).points:
        _tell(round, blow, "blocked", *figures)
        return
    terms = _damage(round, blow, blow.slot, impales)
    if guard:
        points = round.weapon(guard).points
        if total(terms) <= points:
            held = Figure("absorbed", terms, facts={"points": points})
            _tell(round, blow, "parried", *figures, held)
            return
        guard.place = BROKEN
        terms.append(Term(-points, "parry"))
        _tell(round, blow, "breaks", *figures, guard=round.called(guard))
    else:
        _tell(round, blow, "impales" if impales else "lands", *figures)
    wounded = inflict(round, Hit(blow.striker, target, terms, blow.slot, weapon.blunt))
    if wounded and impales and not blow.metres and blow.item.place in ARMS:
        blow.item.place, blow.item.into = STUCK, target.id
        round.tell("stuck", blow.striker, target)


def _damage(round: Round, blow: Blow, slot: str, impales: bool) -> list[Term]:
    weapon, roll = round.weapon(blow.item), round.scene.roll_sum
    dice = blow.item.damage or weapon.damage
    if weapon.bands and blow.metres > weapon.bands[0].up_to:
        dice = next((e for e in weapon.bands if blow.metres <= e.up_to), weapon.bands[-1]).damage
    terms = roll(blow.striker, "damage", dice, slot)
    if impales:
        terms += roll(blow.striker, "damage", dice, f"{slot}empal")
    if weapon.is_gun or weapon.radius:
        return terms
    bonus = [
        term
        for index, text in enumerate(damage_bonus(round.tables, blow.striker.sheet))
        for term in roll(blow.striker, "bonus", text, f"{slot}x{index}" if index else slot)
        if term.value
    ]
    if blow.metres and (half := int(total(bonus) / 2) - total(bonus)):
        bonus.append(Term(half, "thrown"))
    return terms + bonus


def _explode(round: Round, blow: Blow, spared: Fighter | None) -> None:
    """Friends are caught too."""
    radius = round.weapon(blow.item).radius
    caught = [each for each in round.state.present() if round.metres(blow.target, each) <= radius]
    for victim in sorted(caught, key=lambda each: each is not blow.target):
        if victim is spared:
            round.tell("takes_cover", victim)
        else:
            terms = _damage(round, blow, victim.id, impales=False)
            inflict(round, Hit(blow.striker, victim, terms, victim.id, area=True))


def _tell(round: Round, blow: Blow, outcome: str, *figures: Figure, guard: str = "") -> None:
    manner: str = round.weapon(blow.item).manner
    family = "shot" if manner == "gun" else "throw" if blow.metres else "blow"
    manner = f"{family}_again" if blow.slot else "missile" if family == "throw" else manner
    weapon = round.called(blow.item)
    story = f"{family}.{outcome}"
    round.tell(
        story, blow.striker, blow.target, *figures, manner=manner, weapon=weapon, guard=guard
    )
