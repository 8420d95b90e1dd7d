"""The order of play in games that roll initiative once, and settle ties by a roll-off."""

from collections.abc import Callable, Sequence
from itertools import groupby

from resolver.events import Figure
from resolver.scene import AnyScene
from resolver.state import AnyFighter

_Unit = Sequence[AnyFighter]


def rank_newcomers(
    scene: AnyScene,
    units: Sequence[_Unit],
    rank: Callable[[AnyFighter], tuple[int, ...]],
    sides: int,
) -> None:
    """Sort the order by `rank`, lowest first. A unit is the newcomers who share their dice.

    Tied units roll a `tie` die of so many sides until their faces differ, and the highest leads.
    A newcomer who ties with someone already fighting comes after them.
    """
    state = scene.state
    ranks = {name: rank(fighter) for name, fighter in state.fighters.items()}
    ranked = sorted(units, key=lambda unit: ranks[unit[0].id])
    arrivals = [
        fighter.id
        for _, tied in groupby(ranked, key=lambda unit: ranks[unit[0].id])
        for unit in _roll_off(scene, list(tied), sides)
        for fighter in unit
    ]
    new = set(arrivals)
    state.order = [name for name in state.order if name not in new] + arrivals
    state.order.sort(key=lambda name: ranks[name])


def _roll_off(scene: AnyScene, tied: list[_Unit], sides: int, attempt: int = 1) -> list[_Unit]:
    if len(tied) == 1:
        return tied
    by_face: dict[int, list[_Unit]] = {}
    for unit in tied:
        die = scene.roll(unit[0], "tie", sides, str(attempt))
        scene.tell("silent", unit[0], None, Figure("tie", dice=[die], reveals=[]))
        by_face.setdefault(die.face, []).append(unit)
    ranked = (by_face[face] for face in sorted(by_face, reverse=True))
    return [unit for same in ranked for unit in _roll_off(scene, same, sides, attempt + 1)]
