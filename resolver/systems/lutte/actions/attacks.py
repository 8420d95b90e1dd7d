"""Ordinary attacks, in a grapple or out of one; charging, shooting and total defence."""

from dataclasses import replace

from resolver import Action, Figure, Hindrance, Term
from resolver.systems.lutte import ground
from resolver.systems.lutte.actions import gear, movement
from resolver.systems.lutte.blows import Blow, provoke, strike
from resolver.systems.lutte.body import Fighter, is_active
from resolver.systems.lutte.rolls import nonzero
from resolver.systems.lutte.rules import gap, has_deadly_hands, speed
from resolver.systems.lutte.tables import FISTS
from resolver.systems.lutte.turn import FULL, MOVE, STANDARD, Turn, lethality

_SHORTEST_CHARGE = 2


def attack(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    turn.afford_attack()
    if fighter.body.holds:
        _attack_held(turn, action)
        return
    target = turn.enemy(action)
    weapon = _weapon(turn, action, fighter.body.weapon or round.melee_weapon(fighter))
    if round.weapon(weapon).kind == "missile":
        shoot(turn, replace(action, target=target.id))
    elif _ready(turn, weapon) and movement.close_in(turn, target):
        rank, slot = turn.spend_attack()
        _swing(turn, target, Blow(weapon, slot, "melee", rank, lethality(action)))


def _attack_held(turn: Turn, action: Action) -> None:
    """At −4, with bare hands, a natural weapon or a light one. A pinner uses no weapon."""
    round, fighter = turn.round, turn.fighter
    target = turn.held(action)
    weapon = _weapon(turn, action, round.melee_weapon(fighter))
    kind, crush = round.weapon(weapon).kind, Action("damage", target.id)
    if kind != "natural":
        turn.require_no_pin(crush)
    if kind not in ("natural", "light"):
        raise Hindrance("not_light", crush)
    if _ready(turn, weapon):
        rank, slot = turn.spend_attack()
        cramped = [Term(round.modifiers.in_grapple, "in_grapple")]
        strike(round, fighter, target, Blow(weapon, slot, "held", rank, lethality(action), cramped))


def _weapon(turn: Turn, action: Action, usual: str) -> str:
    if "weapon" not in action.args:
        return usual
    return gear.own_weapon(turn, action.args["weapon"], action.without("weapon"))


def _ready(turn: Turn, weapon: str) -> bool:
    """A weapon that is not in hand has to be drawn first."""
    if weapon == turn.fighter.body.weapon or turn.round.weapon(weapon).kind == "natural":
        return True
    if turn.attacks:
        raise Hindrance("no_time")
    drawn = gear.bring_to_hand(turn, weapon)
    if drawn:
        turn.afford_attack()
    return drawn


def _swing(turn: Turn, target: Fighter, blow: Blow) -> None:
    """An untrained punch provokes from its target."""
    round, fighter = turn.round, turn.fighter
    if blow.weapon == FISTS and not has_deadly_hands(fighter):
        provoke(round, fighter, f"poing{blow.slot}", [target])
    if is_active(fighter):
        strike(round, fighter, target, blow)


def charge(turn: Turn, action: Action) -> None:
    """The whole round: up to double speed, then one attack at +2, for −2 to armour class."""
    round, fighter = turn.round, turn.fighter
    target = turn.enemy(action)
    plain = Action("attack", target.id, action.args)
    turn.require_free(plain)
    if not turn.affords(FULL):
        raise Hindrance("no_time", *([plain] if turn.attacks_left else []))
    if fighter.has("prone"):
        raise Hindrance("prone", Action("stand"), plain)
    if target.id in fighter.engaged or (fighter.at and gap(fighter, target) <= _SHORTEST_CHARGE):
        raise Hindrance("too_close", plain, of=target.id, passing=True)
    weapon = _weapon(turn, action, round.melee_weapon(fighter))
    if weapon != round.melee_weapon(fighter) and round.weapon(weapon).kind != "natural":
        raise Hindrance("not_in_hand", plain)
    end = ground.destination(round, fighter, target, 2 * speed(fighter))
    falls_short = end and target.at and end.distance(target.at) > 1
    if falls_short or not speed(fighter) or not ground.sees(round, fighter, target):
        raise Hindrance("no_run", plain, of=target.id, passing=True)
    turn.spend(FULL)
    fighter.body.stance = "charge"
    movement.walk(turn, target, 2 * speed(fighter), told="silent")
    impetus = [Term(round.modifiers.charge_attack, "charge")]
    _swing(turn, target, Blow(weapon, "", "charge", 0, lethality(action), impetus))


def shoot(turn: Turn, action: Action) -> None:
    """It provokes, takes −4 into a melee, and finds a random target in a grapple."""
    round, fighter = turn.round, turn.fighter
    turn.afford_attack()
    turn.require_free(Action("escape"))
    target = turn.enemy(action)
    weapon = _weapon(turn, action, round.carried(fighter, "missile") or FISTS)
    if round.weapon(weapon).kind != "missile":
        raise Hindrance("no_missile")
    increments = (gap(fighter, target) - 1) // round.weapon(weapon).range
    if increments >= round.limits.range_increments or not ground.sees(round, fighter, target):
        closer = [Action("move", target.id)] if turn.affords(MOVE) else []
        raise Hindrance("no_shot", *closer, of=target.id)
    if not _ready(turn, weapon):
        return
    rank, slot = turn.spend_attack()
    provoke(round, fighter, f"tir{slot}")
    if not is_active(fighter):
        return
    near = (round.state.fighters[name] for name in target.engaged)
    in_melee = any(each.side == fighter.side and each is not fighter for each in near)
    modifiers = nonzero(
        Term(increments * round.modifiers.range_increment, "range"),
        Term(in_melee * round.modifiers.into_melee, "into_melee"),
    )
    victim = _stray(turn, target, slot) if target.body.holds else target
    strike(round, fighter, victim, Blow(weapon, slot, "shot", rank, None, modifiers))


def _stray(turn: Turn, target: Fighter, slot: str) -> Fighter:
    round, party = turn.round, turn.round.tangle(target)
    die = round.scene.roll(turn.fighter, "stray", len(party), slot)
    victim = party[die.face - 1]
    figure = Figure("stray", dice=[die], facts={"names": [each.id for each in party]}, reveals=[])
    round.tell("silent" if victim is target else "stray", turn.fighter, victim, figure)
    return victim


def defend(turn: Turn, action: Action) -> None:
    """A standard action: +4 to armour class until the next turn, and no attack of opportunity."""
    turn.require_free(Action("escape"))
    turn.spend(STANDARD)
    turn.fighter.body.stance = "defence"
    turn.round.tell("defend", turn.fighter)
