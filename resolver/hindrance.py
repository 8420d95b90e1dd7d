"""An action that cannot be done, and what is done in its place."""

from collections.abc import Callable
from typing import TypeVar

from resolver.orders import Action

TurnT = TypeVar("TurnT")
_MAX_DEFAULTS = 5
"""Stated defaults can lead back to each other; a player's fallbacks always run out."""


class Hindrance(Exception):
    """`why` is a key of [words.why], about the fighter `of`; `instead` is the stated default.

    One that is `passing` is no fault of the declaration, and so is not put to the player.
    """

    def __init__(self, why: str, *instead: Action, passing: bool = False, of: str = "") -> None:
        self.why, self.instead, self.passing, self.of = why, instead, passing, of


def carry_out(
    turn: TurnT,
    action: Action,
    perform: Callable[[TurnT, Action], None],
    report: Callable[[TurnT, Action, Hindrance], None],
) -> None:
    """Do it; or say why not, then follow the player's fallback, or else the stated default.

    `report` finds what will follow in the hindrance's `instead`.
    """
    waiting = [(action, 0)]
    while waiting:
        action, defaults = waiting.pop()
        try:
            perform(turn, action)
        except Hindrance as hindrance:
            defaults += not action.fallback
            hindrance.instead = action.fallback or hindrance.instead
            report(turn, action, hindrance)
            if defaults <= _MAX_DEFAULTS:
                waiting += [(other, defaults) for other in reversed(hindrance.instead)]
