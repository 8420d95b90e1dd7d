"""Who stands where, so that no two ever share a square."""

from itertools import product

from resolver.grid import MAX_SIDE, Square
from resolver.mistakes import ResolverError
from resolver.state import AnyFighter, AnyState


def taken(state: AnyState, besides: AnyFighter | None = None) -> set[Square]:
    """Obstacles, and the squares of those still in the fight."""
    squares = {
        fighter.at
        for fighter in state.fighters.values()
        if fighter.at and not fighter.out and fighter is not besides
    }
    return squares.union(state.grid.obstacles) if state.grid else squares


def nearest_free(state: AnyState, wanted: Square, fighter: AnyFighter) -> Square:
    blocked = taken(state, fighter)
    for reach in range(MAX_SIDE):
        steps = sorted(range(-reach, reach + 1), key=abs)
        for right, down in product(steps, steps):
            square = Square(wanted.column + right, wanted.row + down)
            if min(square) >= 1 and max(square) <= MAX_SIDE and square not in blocked:
                return square
    raise ResolverError("square_taken", value=wanted.name)
