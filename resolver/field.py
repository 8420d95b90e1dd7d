"""The map while a round is played: who stands where, paths, sight, and its moving edges."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from resolver.grid import MAX_SIDE, Grid, Square
from resolver.orders import Action
from resolver.state import AnyFighter, AnyState

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_Spot = tuple[int, int]
"""A square as a bare pair, which a search makes by the thousand."""


class Field:
    """Squares above or left of the map count from 0 downwards, until `reframe` renames them."""

    def __init__(self, state: AnyState, grid: Grid) -> None:
        self._state, self._grid = state, grid
        self._obstacles: set[_Spot] = set(grid.obstacles)
        self._standing: dict[_Spot, AnyFighter] = {
            each.at: each for each in state.fighters.values() if each.at and not each.out
        }
        self._left = min([1, *(column for column, _ in self._standing)])
        self._top = min([1, *(row for _, row in self._standing)])

    def is_free(self, spot: _Spot) -> bool:
        occupant = self._standing.get(spot)
        return (occupant is None or occupant.out is not None) and spot not in self._obstacles

    def enemies_around(self, spot: _Spot, side: str) -> list[AnyFighter]:
        near = (self._standing.get((spot[0] + right, spot[1] + down)) for right, down in _STEPS)
        return [each for each in near if each and not each.out and each.side != side]

    def sees(self, start: Square, end: Square) -> bool:
        """Obstacles block a line of sight; fighters do not."""
        return not self._obstacles or self._obstacles.isdisjoint(_line(*sorted((start, end))))

    def put(self, fighter: AnyFighter, square: Square) -> None:
        if fighter.at:
            self._standing.pop(fighter.at, None)
        fighter.at = square
        self._standing[square] = fighter
        self._left, self._top = min(self._left, square.column), min(self._top, square.row)
        self._grid.hold(square)

    def approach(self, start: Square, goal: Square, steps: int, gap: int = 1) -> tuple[Square, int]:
        """Where a shortest path to within `gap` of the goal is after `steps`, and its length."""
        # A goal in a throng cannot be reached, and searching would only prove it slowly.
        while gap < start.distance(goal) and not any(map(self.is_free, _ring(goal, gap))):
            gap += 1
        if gap >= start.distance(goal) and self.sees(start, goal):
            return start, 0
        # The edge of a map with obstacles is a wall, or no wall could bar the way.
        allowed = self._area(0 if self._obstacles else 1, goal)
        on_map = self._area(0, goal)
        distance = self._distances(start, goal, allowed)
        best: tuple[int, int, _Spot] = (distance(start), 0, start)
        queue: list[tuple[int, int, bool, int, int, _Spot]] = [(0, best[0], False, 0, 0, start)]
        reached: dict[_Spot, int] = {start: 0}
        while queue:
            _, away, _, _, walked, spot = heappop(queue)
            if away < best[0]:
                best = (away, walked, spot)
            if away <= gap or walked >= steps:
                break
            for step in self._around(spot, allowed):
                if walked + 1 < reached.get(step, steps + 1):
                    reached[step] = walked + 1
                    away, bend = distance(step), _squared(step, goal)
                    entry = (walked + 1 + away, away, not on_map(step), bend, walked + 1, step)
                    heappush(queue, entry)
        return Square(*best[2]), best[1]

    def retreat(self, start: Square, threats: Sequence[Square], steps: int, side: str) -> Square:
        """The square within `steps` that is clear of enemies and furthest from the threats."""
        allowed, on_map = self._area(steps, start), self._area(0, start)
        spots, edge = {start: None}, [start]
        for _ in range(steps):
            edge = [Square(*step) for spot in edge for step in self._around(spot, allowed)]
            edge = [spot for spot in dict.fromkeys(edge) if spot not in spots]
            spots |= dict.fromkeys(edge)

        def safety(spot: Square) -> tuple[int, bool, int]:
            return min(map(spot.distance, threats)), on_map(spot), -_squared(spot, start)

        ranked = sorted(spots, key=safety, reverse=True)
        return next((spot for spot in ranked if not self.enemies_around(spot, side)), ranked[0])

    def reframe(self) -> tuple[int, int]:
        """Rename every square so that the map starts at A1 again; say by how much."""
        right, down = 1 - self._left, 1 - self._top
        if not right and not down:
            return 0, 0
        grid = self._grid
        grid.columns, grid.rows = grid.columns + right, grid.rows + down
        grid.obstacles = [square.shifted(right, down) for square in grid.obstacles]
        for fighter in (*self._state.fighters.values(), *self._state.reserve):
            fighter.at = fighter.at and fighter.at.shifted(right, down)
            fighter.standing = _shifted(fighter.standing, right, down)
        for piece in self._state.pieces:
            piece.at = piece.at and piece.at.shifted(right, down)
        return right, down

    def _around(self, spot: _Spot, allowed: Callable[[_Spot], bool]) -> Iterator[_Spot]:
        for right, down in _STEPS:
            step = (spot[0] + right, spot[1] + down)
            if self.is_free(step) and allowed(step):
                yield step

    def _area(self, margin: int, goal: Square) -> Callable[[_Spot], bool]:
        """The map stretched to the goal and by a margin, as far as its largest size allows."""
        right = min(max(self._grid.columns, goal.column) + margin, self._left + MAX_SIDE - 1)
        bottom = min(max(self._grid.rows, goal.row) + margin, self._top + MAX_SIDE - 1)
        left = max(self._left - margin, self._grid.columns - MAX_SIDE + 1)
        top = max(self._top - margin, self._grid.rows - MAX_SIDE + 1)
        return lambda spot: left <= spot[0] <= right and top <= spot[1] <= bottom

    def _distances(
        self, start: Square, goal: Square, allowed: Callable[[_Spot], bool]
    ) -> Callable[[_Spot], int]:
        """Steps to the goal around obstacles. Fighters are left out: they will have moved."""
        column, row = goal
        steps: dict[_Spot, int] = {goal: 0}
        queue: deque[_Spot] = deque([] if self.sees(start, goal) else [goal])
        while queue:
            spot = queue.popleft()
            for right, down in _STEPS:
                step = (spot[0] + right, spot[1] + down)
                if step not in steps and step not in self._obstacles and allowed(step):
                    steps[step] = steps[spot] + 1
                    queue.append(step)
        if start in steps:
            return lambda spot: steps.get(spot, MAX_SIDE**2)
        return lambda spot: max(abs(spot[0] - column), abs(spot[1] - row))


def _squared(one: _Spot, other: _Spot) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _ring(centre: Square, radius: int) -> Iterator[_Spot]:
    column, row = centre
    for along in range(-radius, radius + 1):
        for side in (-radius, radius):
            yield column + along, row + side
            yield column + side, row + along


def _line(start: Square, end: Square) -> Iterator[_Spot]:
    """The squares strictly between two others."""
    length = start.distance(end)
    for step in range(1, length):
        yield (
            start.column + round((end.column - start.column) * step / length),
            start.row + round((end.row - start.row) * step / length),
        )


def _shifted(actions: tuple[Action, ...], right: int, down: int) -> tuple[Action, ...]:
    moved = []
    for action in actions:
        args = dict(action.args)
        if square := Square.read(args.get("square", "")):
            args["square"] = square.shifted(right, down).name
        moved.append(replace(action, args=args, fallback=_shifted(action.fallback, right, down)))
    return tuple(moved)
