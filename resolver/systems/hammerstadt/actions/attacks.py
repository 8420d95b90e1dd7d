"""Basic attack, shot, swift attack and charge. A turn holds one of them."""

from dataclasses import replace

from resolver import Action, Hindrance, Term
from resolver.systems.hammerstadt import blows
from resolver.systems.hammerstadt.actions import movement, weapons
from resolver.systems.hammerstadt.body import GROUND, Fighter, Item
from resolver.systems.hammerstadt.rules import FISTS, arms
from resolver.systems.hammerstadt.turn import FULL, HALF, Turn, choose_enemy


def attack(turn: Turn, action: Action) -> None:
    """Half an action, with the weapon in hand, or with one that it names and has time to draw."""
    target = _open(turn, action, HALF)
    if _is_shot(turn, action):
        shoot(turn, action)
        return
    item = _melee_weapon(turn, action)
    to_draw = item.place not in arms(turn.fighter.sheet)
    if to_draw and turn.left < FULL:
        raise Hindrance("not_drawn", *turn.unasked(weapons.drawing(item)))
    if not _in_reach(turn.fighter, target):
        _close_in(turn, action, target, spare=turn.left - HALF - to_draw)
    if to_draw:
        weapons.take(turn, item)
    bonus = _aim(turn)
    turn.spend(HALF)
    turn.attacks += 1
    blows.strike(turn.round, turn.fighter, target, item, turn.slot("blow"), "attack", bonus)


def shoot(turn: Turn, action: Action) -> None:
    """A basic attack on CT, with a weapon that is drawn and loaded."""
    target = _open(turn, action, HALF)
    item = _missile_weapon(turn, action, target)
    _make_ready(turn, action, item)
    bonus = _aim(turn)
    turn.spend(HALF)
    turn.attacks += 1
    blows.shoot(turn.round, turn.fighter, target, item, turn.slot("blow"), bonus)


def _make_ready(turn: Turn, action: Action, item: Item) -> None:
    """Naming a weapon asks for it to be drawn, and a reload that was begun carries on."""
    to_draw = item.place not in arms(turn.fighter.sheet)
    to_load = 0 if item.shots else weapons.time_to_load(turn, item)
    if to_draw and not (turn.lenient or "weapon" in action.args):
        raise Hindrance("not_drawn")
    if to_load and not (turn.lenient or turn.fighter.body.task == weapons.reloading(item)):
        raise Hindrance("not_drawn" if to_draw else "unloaded")
    if to_draw + to_load + HALF > turn.left:
        steps = [weapons.drawing(item)] if to_draw else []
        steps += [weapons.reloading(item)] if to_load and turn.left > to_draw else []
        raise Hindrance("not_drawn" if to_draw else "unloaded", *steps, passing=not turn.spent)
    if to_draw:
        weapons.take(turn, item)
    if not item.shots:
        weapons.load(turn, item)


def swift_attack(turn: Turn, action: Action) -> None:
    """A full action, for A basic attacks. Those left when the target falls go to the next."""
    round, fighter = turn.round, turn.fighter
    target, basic = _open(turn, action, HALF), replace(action, kind="attack", fallback=())
    if fighter.sheet.profile.A < 2:
        raise Hindrance("one_attack", basic)
    turn.afford(FULL, basic)
    if _is_shot(turn, action):
        _volley(turn, action, target, basic)
        return
    item = _melee_weapon(turn, action)
    if item.place not in arms(fighter.sheet):
        raise Hindrance("not_drawn", basic)
    if not _in_reach(fighter, target):
        instead = [basic] if turn.may_approach(target) else []
        raise Hindrance("too_far", *instead, passing=bool(instead), of=target.id)
    turn.spend(FULL)
    turn.attacks += 1
    for number in range(fighter.sheet.profile.A):
        victim = _next_victim(turn, action, target)
        if victim and _in_reach(fighter, victim):
            manner = "again" if number else "swift"
            blows.strike(round, fighter, victim, item, turn.slot("blow"), manner)


def _volley(turn: Turn, action: Action, target: Fighter, basic: Action) -> None:
    """Only with a weapon that reloads for free, or with a loaded one in each hand."""
    round, fighter = turn.round, turn.fighter
    _missile_weapon(turn, action, target)
    most = fighter.sheet.profile.A
    shots = [
        item
        for item in round.wielded(fighter)
        if round.weapon(item).range
        for _ in range(item.shots if round.reload_time(fighter, item) else most)
    ]
    if len(shots) < 2:
        raise Hindrance("slow_reload", basic)
    turn.spend(FULL)
    turn.attacks += 1
    for item in shots[:most]:
        victim = _next_victim(turn, action, target)
        if victim and item in fighter.body.gear and not _bars_shot(turn, item, victim):
            blows.shoot(round, fighter, victim, item, turn.slot("blow"))


def _next_victim(turn: Turn, action: Action, target: Fighter) -> Fighter | None:
    if not target.out:
        return target
    for each in action.fallback:
        if (other := turn.named(each.target)) and not other.out and other.side != turn.fighter.side:
            return other
    return choose_enemy(turn.round, turn.fighter, "nearest")


def charge(turn: Turn, action: Action) -> None:
    """A full action: up to twice M squares, then a basic attack, at +10 after four squares."""
    round, fighter = turn.round, turn.fighter
    target = _open(turn, action, HALF)
    turn.afford(FULL, replace(action, kind="attack", fallback=()))
    item = _melee_weapon(turn, action, can_draw=False)
    end, run = fighter.at, 0 if target.id in fighter.engaged else 2 * round.speed(fighter)
    if round.terrain and fighter.at and target.at:
        end, run = round.terrain.approach(fighter.at, target.at, run)
    turn.spend(FULL)
    turn.attacks += 1
    if run:
        if not movement.provoke(turn, movement.left_behind(round, fighter, end)):
            return
        movement.go(round, fighter, end)
    if not _in_reach(fighter, target):
        round.tell("charge_short", fighter, target)
        return
    limits = round.tables.limits
    needed = limits.short_charge_squares if round.options.short_charge else limits.charge_squares
    bonus = [Term(round.modifiers.charge, "charge")] if run >= needed else []
    # A free attack on the way may have cost the weapon, or the arm.
    kept = item if not turn.harried_by or item in round.wielded(fighter) else None
    if weapon := kept or blows.melee_weapon(round, fighter):
        manner = "charge" if bonus else "short_charge"
        blows.strike(round, fighter, target, weapon, turn.slot("blow"), manner, bonus)


def _open(turn: Turn, action: Action, cost: int) -> Fighter:
    if turn.attacks and not turn.round.options.two_attacks:
        raise Hindrance("second_attack")
    turn.afford(cost)
    return turn.enemy(action)


def _aim(turn: Turn) -> list[Term]:
    return [Term(turn.round.modifiers.aim, "aim")] if turn.fighter.body.aiming else []


def _in_reach(fighter: Fighter, target: Fighter) -> bool:
    return not fighter.at or target.id in fighter.engaged


def _close_in(turn: Turn, action: Action, target: Fighter, spare: int) -> None:
    """Nobody is walked out of a melee, and into free attacks, without having said so."""
    round, fighter = turn.round, turn.fighter
    if not turn.may_approach(target):
        raise Hindrance("too_far", of=target.id)
    threats = [round.state.fighters[name] for name in fighter.engaged]
    if threat := next((each for each in threats if round.threatens(each)), None):
        raise Hindrance("too_far", replace(action, target=threat.id), of=target.id)
    step = Action("move", target.id)
    if spare and round.terrain and fighter.at and target.at:
        end, _ = round.terrain.approach(fighter.at, target.at, round.speed(fighter))
        if end.distance(target.at) <= 1:
            movement.move(turn, step)
            return
    steps = [step] * (1 if len(turn.plan) > 1 else turn.left)
    raise Hindrance("too_far", *steps, passing=not turn.spent, of=target.id)


def _is_shot(turn: Turn, action: Action) -> bool:
    """An attack with a bow in hand is a shot, unless a melee forbids it."""
    round, fighter = turn.round, turn.fighter
    if "weapon" in action.args:
        named = weapons.carried(turn, action.args["weapon"])
        return bool(named and round.weapon(named).range)
    item = round.held(fighter, arms(fighter.sheet)[0])
    if not item or not (weapon := round.weapon(item)).range:
        return False
    return not fighter.engaged or (weapon.in_melee and item.shots > 0)


def _melee_weapon(turn: Turn, action: Action, can_draw: bool = True) -> Item:
    """The weapon named, else the one in hand, else fists. It may still be at the belt."""
    round, fighter = turn.round, turn.fighter
    if "weapon" in action.args:
        return _named_weapon(turn, action, can_draw)
    item = blows.melee_weapon(round, fighter)
    if item is None:
        raise Hindrance("arm_useless", *turn.unasked(Action("parry")))
    if item in fighter.body.gear:
        return item
    if action.fallback and any(each.place == GROUND for each in fighter.body.gear):
        raise Hindrance("dropped")
    swaps = turn.lenient and can_draw and item.name != FISTS and turn.left >= FULL
    return (round.spare(fighter, missile=False) if swaps else None) or item


def _named_weapon(turn: Turn, action: Action, can_draw: bool) -> Item:
    round, fighter, name = turn.round, turn.fighter, action.args["weapon"]
    anyhow = replace(action.without("weapon"), fallback=())
    if name == FISTS:
        for arm in arms(fighter.sheet):
            if round.is_sound(fighter, arm):
                return Item(FISTS, arm)
        raise Hindrance("arm_useless")
    item = weapons.carried(turn, name)
    if item is None or round.weapon(item).range:
        raise Hindrance("no_weapon", anyhow)
    if item in round.wielded(fighter):
        return item
    if item.place == GROUND:
        raise Hindrance("dropped", anyhow)
    if item.place in arms(fighter.sheet) or not round.can_draw(fighter, item):
        raise Hindrance("arm_useless", anyhow)
    if not can_draw:
        raise Hindrance("not_drawn", anyhow)
    return item


def _missile_weapon(turn: Turn, action: Action, target: Fighter) -> Item:
    round, fighter = turn.round, turn.fighter
    wielded = [each for each in round.wielded(fighter) if round.weapon(each).range]
    item = weapons.carried(turn, action.args["weapon"]) if "weapon" in action.args else None
    if item is None or not round.weapon(item).range:
        item = max(wielded, key=lambda each: each.shots, default=None)
        item = item or next((e for e in fighter.body.gear if round.weapon(e).range), None)
    if item is None:
        raise Hindrance("no_missile")
    if item.place == GROUND:
        raise Hindrance("dropped", *turn.unasked(weapons.drawing(item)))
    in_hand = item.place in arms(fighter.sheet)
    if item not in wielded and (in_hand or not round.can_draw(fighter, item)):
        raise Hindrance("arm_useless")
    why = _bars_shot(turn, item, target)
    if why == "in_melee":
        raise Hindrance(why, *turn.unasked(Action("attack", fighter.engaged[0])))
    if why:
        raise Hindrance(why, *turn.approach(target), of=target.id)
    return item


def _bars_shot(turn: Turn, item: Item, target: Fighter) -> str | None:
    round, fighter, weapon = turn.round, turn.fighter, turn.round.weapon(item)
    if fighter.engaged and not weapon.in_melee:
        return "in_melee"
    if round.terrain and fighter.at and target.at and weapon.range:
        if fighter.at.distance(target.at) > weapon.range[1]:
            return "too_far"
        if not round.terrain.sees(fighter.at, target.at):
            return "unseen"
    return None
