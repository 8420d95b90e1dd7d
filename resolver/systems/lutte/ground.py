"""Where a move ends, on a map. Grapplers keep a square each, side by side."""

from collections.abc import Sequence
from dataclasses import replace

from resolver import MAX_SIDE, Square, Terrain, nearest_free
from resolver.systems.lutte import holds
from resolver.systems.lutte.body import Fighter, is_conscious
from resolver.systems.lutte.rules import Round

Goal = Square | Fighter | None
"""A square to reach, someone to close with, or nothing: away from the enemy."""


def destination(
    round: Round, fighter: Fighter, goal: Goal, steps: int, party: Sequence[Fighter] = ()
) -> Square | None:
    """`party` moves along, and the fallen can be stepped over: neither is in the way."""
    state, start = round.state, fighter.at
    if not state.grid or not start:
        return None
    others = {each.id: each for each in state.present() if is_conscious(each) and each not in party}
    terrain = Terrain(replace(state, fighters={**others, fighter.id: fighter}), state.grid)
    if isinstance(goal, Square):
        return terrain.approach(start, goal, steps, gap=0)[0]
    if goal and goal.at:
        return terrain.approach(start, goal.at, steps)[0]
    threats = [foe.at for foe in round.foes(fighter) if foe.at and foe not in party]
    return terrain.retreat(start, threats or [start], steps, fighter.side)


def sees(round: Round, fighter: Fighter, target: Fighter) -> bool:
    grid = round.state.grid
    if not (grid and grid.obstacles and fighter.at and target.at):
        return True
    return Terrain(round.state, grid).sees(fighter.at, target.at)


def go(round: Round, fighter: Fighter, end: Square | None) -> None:
    """One who lies unconscious on that square is pushed aside."""
    state = round.state
    if end and state.grid:
        fighter.at = end
        state.grid.hold(end)
        for each in state.present():
            if each.at == end and each is not fighter:
                each.at = nearest_free(state, end, each)
                state.grid.hold(each.at)
    holds.take_contact(round, fighter)


def haul(round: Round, leader: Fighter, party: Sequence[Fighter], goal: Goal, steps: int) -> bool:
    """Move a whole grapple without changing its shape, as far as there is room for it."""
    if not leader.at:
        for each in party:
            go(round, each, None)
        return True
    start = leader.at
    for allowed in range(steps, 0, -1):
        end = destination(round, leader, goal, allowed, party) or start
        right, down = end.column - start.column, end.row - start.row
        squares = [each.at.shifted(right, down) for each in party if each.at]
        if end != start and all(is_open(round, square, party) for square in squares):
            for each, square in zip(party, squares, strict=True):
                each.at = square
            for each in party:
                go(round, each, each.at)
            return True
    return False


def hurl(round: Round, thrower: Fighter, victim: Fighter, squares: int) -> int:
    """Send someone straight away from the thrower. Say how far they went before anything."""
    end, flown = victim.at, squares
    if end and thrower.at:
        right, down = end.column - thrower.at.column, end.row - thrower.at.row
        flown = 0
        while flown < squares and is_open(round, end.shifted(right, down), [victim]):
            end, flown = end.shifted(right, down), flown + 1
    go(round, victim, end)
    return flown


def is_open(round: Round, square: Square, party: Sequence[Fighter]) -> bool:
    """The edge of a map with obstacles is a wall; any other map grows, up to its largest size."""
    grid = round.state.grid
    taken = [each.at for each in round.state.present() if each.at and each not in party]
    if not grid or square in taken or square in grid.obstacles:
        return False
    if grid.obstacles:
        return 1 <= square.column <= grid.columns and 1 <= square.row <= grid.rows
    corners = [square, Square(1, 1), Square(grid.columns, grid.rows), *taken]
    corners += [each.at for each in party if each.at]
    return all(max(axis) - min(axis) < MAX_SIDE for axis in zip(*corners, strict=True))
