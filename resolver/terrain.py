"""The map while a round is played: who stands where, paths, sight, and its moving edges."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from resolver.grid import MAX_SIDE, Grid, Square
from resolver.orders import Action
from resolver.state import AnyFighter, AnyState

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_Spot = tuple[int, int]
"""A square as a bare pair, which a search makes by the thousand."""
_Area = tuple[range, range]
"""Its columns and its rows."""


class Terrain:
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
        area = self._area(0 if self._obstacles else 1, goal)
        return self._search(start, goal, steps, gap, area)

    def _search(
        self, start: Square, goal: Square, steps: int, gap: int, area: _Area
    ) -> tuple[Square, int]:
        """A*, which a crowd runs for everyone: each square is looked at once, with few calls."""
        column, row = goal
        detours, on_map = self._detours(start, goal, area), self._area(0, goal)
        best: tuple[int, int, _Spot] = (detours.get(start) or start.distance(goal), 0, start)
        queue: list[tuple[int, int, bool, int, int, _Spot]] = [(0, best[0], False, 0, 0, start)]
        reached: dict[_Spot, int] = {start: 0}
        while queue:
            _, away, _, _, walked, spot = heappop(queue)
            if away < best[0]:
                best = (away, walked, spot)
            if away <= gap or walked >= steps:
                break
            walked += 1
            for right, down in _STEPS:
                x, y = step = (spot[0] + right, spot[1] + down)
                if step in reached and reached[step] <= walked:
                    continue
                if x not in area[0] or y not in area[1] or not self.is_free(step):
                    reached[step] = 0
                    continue
                reached[step] = walked
                across, along = abs(x - column), abs(y - row)
                away = across if across > along else along
                if detours:
                    away = detours.get(step, MAX_SIDE**2)
                # What is left of the walk must be enough to do better from there.
                if away - (steps - walked) < best[0]:
                    off_map, bend = x not in on_map[0] or y not in on_map[1], across**2 + along**2
                    heappush(queue, (walked + away, away, off_map, bend, walked, step))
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
            return min(map(spot.distance, threats)), _holds(on_map, spot), -_squared(spot, start)

        ranked = sorted(spots, key=safety, reverse=True)
        return next((spot for spot in ranked if not self.enemies_around(spot, side)), ranked[0])

    def reframe(self) -> tuple[int, int]:
        """Rename every square so that the map starts at A1 again; say by how much."""
        right, down = 1 - self._left, 1 - self._top
        for fighter in self._state.fighters.values():
            # The map does not grow for someone who fell beyond its edge.
            if fighter.out and (at := fighter.at):
                fighter.at = Square(max(self._left, at.column), max(self._top, at.row))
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

    def _around(self, spot: _Spot, area: _Area) -> Iterator[_Spot]:
        for right, down in _STEPS:
            step = (spot[0] + right, spot[1] + down)
            if self.is_free(step) and _holds(area, step):
                yield step

    def _area(self, margin: int, goal: Square) -> _Area:
        """The map stretched to the goal and by a margin, as far as its largest size allows."""
        right = min(max(self._grid.columns, goal.column) + margin, self._left + MAX_SIDE - 1)
        bottom = min(max(self._grid.rows, goal.row) + margin, self._top + MAX_SIDE - 1)
        left = max(self._left - margin, self._grid.columns - MAX_SIDE + 1)
        top = max(self._top - margin, self._grid.rows - MAX_SIDE + 1)
        return range(left, right + 1), range(top, bottom + 1)

    def _detours(self, start: Square, goal: Square, area: _Area) -> dict[_Spot, int]:
        """Steps to the goal around obstacles; nothing if none is in the way, or no way is open.

        Fighters are left out: they will have moved.
        """
        if self.sees(start, goal):
            return {}
        steps: dict[_Spot, int] = {goal: 0}
        queue: deque[_Spot] = deque([goal])
        while queue:
            spot = queue.popleft()
            for right, down in _STEPS:
                step = (spot[0] + right, spot[1] + down)
                if step not in steps and step not in self._obstacles and _holds(area, step):
                    steps[step] = steps[spot] + 1
                    queue.append(step)
        return steps if start in steps else {}


def _holds(area: _Area, spot: _Spot) -> bool:
    return spot[0] in area[0] and spot[1] in area[1]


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
