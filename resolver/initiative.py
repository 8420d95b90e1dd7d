"""The order of play in games that roll initiative once, and settle ties by a roll-off."""

from collections.abc import Callable, Sequence
from itertools import groupby

from resolver.state import AnyFighter, AnyState

_Unit = Sequence[AnyFighter]
_TieDie = Callable[[AnyFighter, int], int]


def rank_newcomers(
    state: AnyState,
    units: Sequence[_Unit],
    rank: Callable[[AnyFighter], tuple[int, ...]],
    tie_die: _TieDie,
) -> None:
    """Sort the order by `rank`, lowest first. A unit is the newcomers who share their dice.

    Tied units roll `tie_die(leader, attempt)` until their faces differ, and the highest leads.
    A newcomer who ties with someone already fighting comes after them.
    """
    ranks = {name: rank(fighter) for name, fighter in state.fighters.items()}
    ranked = sorted(units, key=lambda unit: ranks[unit[0].id])
    arrivals = [
        fighter.id
        for _, tied in groupby(ranked, key=lambda unit: ranks[unit[0].id])
        for unit in _roll_off(list(tied), tie_die)
        for fighter in unit
    ]
    new = set(arrivals)
    state.order = [name for name in state.order if name not in new] + arrivals
    state.order.sort(key=lambda name: ranks[name])


def _roll_off(tied: list[_Unit], tie_die: _TieDie, attempt: int = 1) -> list[_Unit]:
    if len(tied) == 1:
        return tied
    by_face: dict[int, list[_Unit]] = {}
    for unit in tied:
        by_face.setdefault(tie_die(unit[0], attempt), []).append(unit)
    ranked = (by_face[face] for face in sorted(by_face, reverse=True))
    return [unit for same in ranked for unit in _roll_off(same, tie_die, attempt + 1)]
