"""Picking a target without dice, for NPCs and for orders such as « le plus proche »."""

from collections.abc import Sequence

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
    return min(enemies, key=lambda enemy: (_distance(fighter, enemy), len(enemy.engaged)))


def _distance(one: AnyFighter, other: AnyFighter) -> int:
    if one.at and other.at:
        return one.at.distance(other.at)
    return 0 if other.id in one.engaged else 1
