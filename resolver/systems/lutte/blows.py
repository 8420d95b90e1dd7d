"""Attack rolls against armour class, criticals, and attacks of opportunity."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from resolver import Figure, Term, total
from resolver.systems.lutte import health
from resolver.systems.lutte.body import Fighter, is_conscious
from resolver.systems.lutte.rolls import ability, attack_terms, nonzero
from resolver.systems.lutte.rules import Round, has_deadly_hands
from resolver.systems.lutte.sheet import FINESSE
from resolver.systems.lutte.tables import FISTS


@dataclass(slots=True)
class Blow:
    """`manner` is a key of [story.hit] and [story.miss]. `lethal` unset is the weapon's way."""

    weapon: str
    slot: str
    manner: str = "melee"
    rank: int = 0
    lethal: bool | None = None
    modifiers: Sequence[Term] = ()


def armour_class(
    round: Round, target: Fighter, attacker: Fighter, *, touch: bool = False, ranged: bool = False
) -> list[Term]:
    sheet, body, table = target.sheet, target.body, round.modifiers
    dexterity = sheet.modifier("Dex")
    given = sheet.touch_ac if touch else sheet.ac
    bare = 10 + dexterity + round.tables.sizes[sheet.size].attack
    terms = [Term(bare if given is None else given, "touch_ac" if touch else "ac")]
    stunned = target.has("stunned")
    if dexterity > 0 and (body.flat_footed or stunned):
        terms.append(Term(-dexterity, "unready"))
    elif dexterity > 0 and body.holds and attacker.id not in body.holds:
        terms.append(Term(-dexterity, "grappling"))
    if body.pinned_by not in (None, attacker.id):
        terms.append(Term(table.pinned, "pinned"))
    if stunned:
        terms.append(Term(table.stunned, "stunned"))
    if target.has("prone"):
        terms.append(Term(table.prone_at_range if ranged else table.prone_in_melee, "prone"))
    if body.stance:
        bonus = table.charge_armour if body.stance == "charge" else table.total_defence
        terms.append(Term(bonus, body.stance))
    return terms


def melee_terms(round: Round, fighter: Fighter, rank: int, weapon: str) -> list[Term]:
    sheet = fighter.sheet
    deft = FINESSE in sheet.feats and round.weapon(weapon).kind in ("light", "natural")
    score = "Dex" if deft and sheet.abilities.Dex > sheet.abilities.For else "For"
    terms = attack_terms(round, fighter, rank, score)
    return [*terms, Term(round.modifiers.prone_attack, "prone")] if fighter.has("prone") else terms


def roll_to_hit(
    round: Round,
    fighter: Fighter,
    purpose: str,
    slot: str,
    modifiers: Sequence[Term],
    armour: Sequence[Term],
) -> tuple[bool, int, Figure]:
    """Whether it hits, and the face. A natural 1 always misses, and a natural 20 always hits."""
    die = round.scene.roll(fighter, purpose, 20, slot)
    terms = [Term.of(die), *modifiers]
    hits = die.face == 20 or (die.face > 1 and total(terms) >= total(armour))
    figure = Figure("attempt", terms, facts={"roller": fighter.id, "step": purpose})
    figure.reveals = [fighter.id]
    return hits or round.rehearsal, die.face, figure


def armour_figure(target: Fighter, armour: list[Term], hits: bool, face: int) -> Figure:
    verdict = {1: "fumble", 20: "twenty"}.get(face, "hit" if hits else "miss")
    return Figure("armour", armour, facts={"verdict": verdict}, reveals=[target.id])


def strike(round: Round, fighter: Fighter, target: Fighter, blow: Blow) -> int:
    """Roll the attack and its damage, and say how much it dealt."""
    weapon, ranged = round.weapon(blow.weapon), blow.manner == "shot"
    lethal, modifiers = _intent(round, fighter, blow)
    armour = armour_class(round, target, fighter, ranged=ranged)
    hits, face, attempt = roll_to_hit(round, fighter, "hit", blow.slot, modifiers, armour)
    if blow.manner == "opportunity":
        attempt.facts["step"] = "opportunity"
    figures = [attempt, armour_figure(target, armour, hits, face)]
    name = round.named(blow.weapon)
    if not ranged:
        round.scene.engage(fighter, target)
    if not hits:
        round.tell(f"miss.{blow.manner}", fighter, target, *figures, weapon=name)
        return 0
    round.tell(f"hit.{blow.manner}", fighter, target, *figures, weapon=name)
    critical = False
    if face >= weapon.threat:
        critical, _, again = roll_to_hit(round, fighter, "confirm", blow.slot, modifiers, armour)
        verdict = Figure("confirmed" if critical else "unconfirmed", reveals=[])
        verdict.facts["times"] = weapon.multiplier
        round.tell("critical" if critical else "silent", fighter, target, again, verdict)
    terms = _damage(round, fighter, target, blow, weapon.multiplier if critical else 1)
    return deal(round, fighter, target, terms, lethal, blow.slot)


def _intent(round: Round, fighter: Fighter, blow: Blow) -> tuple[bool, list[Term]]:
    """Whether the blow is lethal, and its modifiers: going against a weapon's way costs −4."""
    weapon, fists = round.weapon(blow.weapon), blow.weapon == FISTS
    usual = fighter.sheet.monk if fists else not weapon.nonlethal
    lethal = usual if blow.lethal is None else blow.lethal
    awkward = lethal != usual and not (fists and has_deadly_hands(fighter))
    if blow.manner == "shot":
        own = attack_terms(round, fighter, blow.rank, "Dex")
    else:
        own = melee_terms(round, fighter, blow.rank, blow.weapon)
    return lethal, own + nonzero(
        Term(fighter.sheet.attack_bonus, "other"),
        Term(weapon.attack, "weapon"),
        *blow.modifiers,
        Term(round.modifiers.other_damage * awkward, "lethal" if lethal else "nonlethal"),
    )


def _damage(round: Round, fighter: Fighter, target: Fighter, blow: Blow, times: int) -> list[Term]:
    """A critical rolls the dice, and adds the bonuses, as many times as its multiplier."""
    weapon, strength = round.weapon(blow.weapon), fighter.sheet.modifier("For")
    if strength > 0:
        strength = strength * 3 // 2 if weapon.kind == "two_handed" else strength * weapon.strength
    dice = round.damage_dice(target if blow.manner == "turned" else fighter, blow.weapon)
    terms = []
    for time in range(1, times + 1):
        slot = f"{blow.slot}x{time}" if time > 1 else blow.slot
        terms += round.scene.roll_sum(fighter, "damage", dice, slot)
    bonus = Term(fighter.sheet.damage_bonus * times, "other")
    return terms + nonzero(Term(strength * times, "For"), bonus)


def squeeze(round: Round, fighter: Fighter, target: Fighter, lethal: bool, slot: str) -> None:
    """The damage of a hold: an unarmed strike's, with no attack roll and so no critical."""
    dice = round.scene.roll_sum(fighter, "damage", round.damage_dice(fighter, FISTS), slot)
    deal(round, fighter, target, dice + nonzero(ability(fighter, "For")), lethal, slot)


def deal(
    round: Round, source: Fighter, victim: Fighter, terms: list[Term], lethal: bool, slot: str
) -> int:
    amount, figure = health.damage_figure(source, victim, terms, lethal)
    round.tell("silent", source, victim, figure)
    health.hurt(round, victim, amount, lethal, f"{source.id}.{slot}" if slot else source.id)
    return amount


def provoke(
    round: Round, fighter: Fighter, cause: str, among: Iterable[Fighter] | None = None
) -> int:
    """Each enemy who threatens the fighter strikes once. Say how much damage they dealt.

    `cause` names the dice, and starts with a key of [story.exposed]: `debout`, `saisie2`.
    """
    if round.rehearsal:
        return 0
    state, dealt = round.state, 0
    enemies = [state.fighters[name] for name in fighter.engaged] if among is None else among
    ready = list(filter(round.can_seize_opportunity, enemies))
    if ready:
        round.tell(f"exposed.{''.join(takewhile(str.isalpha, cause))}", fighter)
    for enemy in sorted(ready, key=lambda each: state.order.index(each.id)):
        if is_conscious(fighter):
            enemy.body.opportunities += 1
            blow = Blow(round.melee_weapon(enemy), f"opportunite-{fighter.id}-{cause}")
            blow.manner = "opportunity"
            dealt += strike(round, enemy, fighter, blow)
    return dealt
