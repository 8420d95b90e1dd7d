"""Picking a target without dice, for NPCs and for orders such as « le plus proche »."""

from collections.abc import Sequence

from resolver.grid import MAX_SIDE, Square
from resolver.state import AnyFighter, AnyState


def pick(
    state: AnyState, fighter: AnyFighter, how: str, among: Sequence[AnyFighter] | None = None
) -> AnyFighter | None:
    """The `weakest` enemy, or else the nearest. Without a map, attackers spread out."""
    enemies = state.enemies(fighter) if among is None else among
    if not enemies:
        return None
    if how == "weakest":
        return min(enemies, key=lambda enemy: (enemy.wounds, _distance(fighter, enemy)))
    if fighter.engaged:
        enemies = [enemy for enemy in enemies if enemy.id in fighter.engaged] or enemies
        return min(enemies, key=lambda enemy: _distance(fighter, enemy))
    nearest = _nearest(fighter.at, enemies) if fighter.at else enemies
    return min(nearest, key=lambda enemy: len(enemy.engaged))


def _nearest(start: Square, enemies: Sequence[AnyFighter]) -> Sequence[AnyFighter]:
    """In a crowd everyone looks at everyone, so most are dismissed without being measured."""
    column, row = start
    best = 2 * MAX_SIDE
    found: list[AnyFighter] = []
    for enemy in enemies:
        at = enemy.at
        if at and -best <= at[1] - row <= best and -best <= at[0] - column <= best:
            across, down = abs(at[0] - column), abs(at[1] - row)
            if across < best and down < best:
                best, found = across if across > down else down, []
            found.append(enemy)
    return found or enemies


def _distance(one: AnyFighter, other: AnyFighter) -> int:
    if one.at and other.at:
        return one.at.distance(other.at)
    return 0 if other.id in one.engaged else 1
