"""Who is on the field when a round is played: its reinforcements too, whom no reply has shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from resolver import changes
from resolver.dice import Dice, Face
from resolver.enlisting import admit
from resolver.rulings import Change, EnterDie, Ruling
from resolver.scene import Scene
from resolver.state import AnyState
from resolver.system import AnySystem


def prepare(system: AnySystem, state: AnyState, seed: str, rulings: Sequence[Ruling]) -> None:
    """Bring in the reserve that is due and make the GM's changes, as the round itself will.

    With its own dice: when turns alternate, a newcomer's initiative says whose reply this is.
    """
    due = [each for each in state.reserve if each.arrives <= state.round]
    early = [each for each in rulings if isinstance(each, Change) and each.when == "before"]
    if not (due or early):
        return
    entered = (each for each in rulings if isinstance(each, EnterDie))
    faces = [Face(each.fighter, each.purpose, each.face, each.slot) for each in entered]
    scene = Scene(system, state, Dice(seed, faces))
    if due:
        state.reserve = [each for each in state.reserve if each.arrives > state.round]
        for fighter in due:
            admit(state, fighter)
        changes.welcome(scene, due)
    for ruling in early:
        changes.apply(scene, ruling)


def unannounced(stored: Mapping[str, Any], state: AnyState) -> set[str]:
    """Those of `state` who were in reserve when it was `stored`, and whom players do not know."""
    return {each["id"] for each in stored["reserve"]} & state.fighters.keys()
