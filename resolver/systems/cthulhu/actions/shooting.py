"""Firearms and thrown weapons: range, point blank, ammunition and further shots."""

from resolver import Action, Hindrance, Term, Terrain, total
from resolver.systems.cthulhu import blows, gear, rolls
from resolver.systems.cthulhu.actions import movement, weapons
from resolver.systems.cthulhu.body import LOST, Fighter, Item
from resolver.systems.cthulhu.turn import DEED, Turn

FEET_IN_A_METRE = 3
"""The game's yard, which a metre stands for."""
FURTHEST = 3
"""How many times its base range a weapon carries."""


def shoot(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    turn.afford(DEED)
    target = turn.enemy(action)
    item = weapons.named(turn, action) or gear.for_shooting(round, fighter)
    if not item:
        raise weapons.no_gun(turn)
    if not round.weapon(item).range:
        raise Hindrance("not_missile")
    if round.weapon(item).is_gun and not item.shots:
        raise Hindrance("empty", Action("reload", args={"weapon": item.name}))
    _require_line(turn, item, target)
    turn.gun = item if round.weapon(item).is_gun else None
    if turn.commit(DEED):
        weapons.ready(turn, item)
        _fire(turn, item, target)


def shoot_again(turn: Turn, action: Action) -> None:
    """With the gun of the first shot, if there was one and it is still in hand."""
    gun = turn.gun
    if not gun or not (turn.rehearsal or gun is gear.in_hand(turn.fighter)):
        return
    if not gear.can_wield(turn.round, turn.fighter, gun):
        raise Hindrance("no_limb")
    target = turn.enemy(action)
    if not gun.shots:
        turn.gun = None
        raise Hindrance("empty")
    _require_line(turn, gun, target)
    if not turn.rehearsal:
        _fire(turn, gun, target)


def _require_line(turn: Turn, item: Item, target: Fighter) -> None:
    round, start, grid = turn.round, turn.fighter.at, turn.round.state.grid
    if round.metres(turn.fighter, target) > FURTHEST * round.weapon(item).range:
        raise movement.too_far(turn, target, "out_of_range")
    if grid and start and target.at and not Terrain(round.state, grid).sees(start, target.at):
        raise movement.too_far(turn, target, "unseen")


def _fire(turn: Turn, item: Item, target: Fighter) -> None:
    round, fighter = turn.round, turn.fighter
    weapon, metres = round.weapon(item), round.metres(fighter, target)
    chance = rolls.with_weapon(round, fighter, item, thrown=not weapon.is_gun)
    if weapon.is_gun and metres * FEET_IN_A_METRE <= fighter.sheet.profile.DEX:
        chance.append(Term(total(chance) * (round.tables.multipliers.point_blank - 1), "close"))
    elif metres > 2 * weapon.range:
        chance = rolls.divided(chance, 4, "very_far")
    elif metres > weapon.range:
        chance = rolls.divided(chance, 2, "far")
    turn.fired += 1
    if weapon.is_gun:
        item.shots -= 1
    elif not weapon.anyone:
        item.place = LOST
    slot = str(turn.fired) if turn.fired > 1 else ""
    blows.strike(round, blows.Blow(fighter, target, item, chance, slot, metres))
