"""One attack: the offensive d4, the damage, then armour and the parry."""

from dataclasses import dataclass, replace

from resolver import Effect, Figure, Term, expression, total
from resolver.systems.tempetes import crowding, defence, wounds
from resolver.systems.tempetes.body import Arm, Fighter
from resolver.systems.tempetes.rules import (
    Round,
    afflict,
    armour,
    effect_value,
    is_sleeping,
    is_structure,
)
from resolver.systems.tempetes.sheet import SecretMove


@dataclass(slots=True)
class Blow:
    """`manner` is `strike`, `charge`, `shot` or `throw`; `move` is the one meant for a 4."""

    striker: Fighter
    victim: Fighter
    arm: Arm
    manner: str
    move: SecretMove | None
    slot: str
    hasty: bool


def strike(round: Round, blow: Blow) -> None:
    """No face of the d4 misses."""
    striker, victim = blow.striker, blow.victim
    die = round.scene.roll(striker, "attack", 4, blow.slot)
    is_secret = die.face >= round.tables.modes.secret_move_from
    move = blow.move if is_secret and blow.manner != "charge" else None
    pierces = is_secret and (round.options.moves_pierce or blow.manner == "charge")
    secret = "piercing" if pierces and defence.is_covered(round, victim) else "secret_move"
    figures = [Figure(secret if is_secret else "attack", dice=[die], reveals=[])]
    sleeping = is_sleeping(victim) and not is_structure(victim)
    if sleeping:
        round.tell("defenceless", striker, victim)
    met = ""
    if not pierces:
        missile = blow.manner in ("shot", "throw")
        met = defence.defend(round, victim, missile, f"{blow.slot}-{striker.id}", figures)
    tally = wounds.Tally("damage", _damage(round, blow, move, sleeping))
    gap = not met and armour(victim) > 0 and crowding.finds_gap(round, striker, victim)
    spared = _reduce(round, blow, tally, met, gap)
    tally.take_from(victim)
    nameless = "charging" if blow.manner == "charge" else "nameless"
    round.tell(
        f"blow.{met or wounds.severity(round, victim, tally.points)}",
        striker,
        victim,
        *figures,
        *tally.figures,
        manner=blow.manner,
        weapon=round.named(blow.arm),
        secret="named" if move else nameless if is_secret else "none",
        move=move.name if move else "",
        haste="yes" if blow.hasty else "no",
    )
    if gap and tally.points:
        round.tell("gap", striker, victim)
    if met == "shield":
        defence.wear_shield(round, victim, spared)
    if sleeping:
        _kill_outright(round, blow)
    wounds.suffer(round, victim, tally.points)
    if move and move.effect and tally.points and not victim.out and not is_structure(victim):
        afflict(victim, Effect(move.effect, move.duration))
        round.tell(f"effect.{move.effect}", victim)


def _damage(round: Round, blow: Blow, move: SecretMove | None, sleeping: bool) -> list[Term]:
    """A coating takes the place of the weapon's own element; only a rune adds to either."""
    arm, sheet = blow.arm, blow.striker.sheet
    terms = _roll(round, blow, "damage", arm.damage, "maximum", sleeping)
    if sheet.AP_bonus:
        terms.append(Term(sheet.AP_bonus, "AP"))
    if sheet.level_bonus:
        terms.append(Term(sheet.level_bonus, "level"))
    if bonus := arm.coating or arm.bonus:
        terms += _roll(round, blow, "element", bonus.damage, bonus.element, sleeping)
    if arm.rune:
        terms += _roll(round, blow, "rune", arm.rune, "rune", sleeping)
    if move and move.damage:
        terms += _roll(round, blow, "secret_move", move.damage, "secret_move", sleeping)
    if blow.striker.effects and (power := effect_value(blow.striker, "empowered")):
        terms.append(Term(power, "empowered"))
    return terms


def _roll(
    round: Round, blow: Blow, purpose: str, dice: str, reason: str, sleeping: bool
) -> list[Term]:
    if sleeping:
        return [Term(expression(dice).maximum, reason)]
    terms = round.scene.roll_sum(blow.striker, purpose, dice, blow.slot)
    return terms if purpose == "damage" else [replace(each, reason=reason) for each in terms]


def _reduce(round: Round, blow: Blow, tally: wounds.Tally, met: str, gap: bool) -> int:
    """Charge and haste come before armour, and the parry after it. Say what the parry spared."""
    modes = round.tables.modes
    if blow.manner == "charge":
        tally.multiply(round.figures.charge_multiplies, "charge")
    if blow.hasty:
        tally.divide(round.figures.haste_divides, "haste")
    if not gap:
        tally.through_armour(round, blow.victim)
    unparried = tally.points
    if met:
        tally.divide(modes.perfect_parry_divides if met == "perfect" else modes.parry_divides, met)
    return unparried - tally.points


def _kill_outright(round: Round, blow: Blow) -> None:
    """Not in a fight that stops short of the last side standing."""
    if round.options.stop_at != "last_side":
        return
    chance = [Term(round.figures.sleeper_dies, "score")]
    die = round.scene.roll(blow.striker, "kill", 100, blow.slot)
    figure = Figure("kill" if round.options.lethal else "knock_out", chance, [die], reveals=[])
    round.tell("silent", blow.striker, blow.victim, figure)
    if die.face <= total(chance):
        wounds.fall(round, blow.victim, killed=True)
