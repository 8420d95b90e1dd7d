"""Aim, parry and defensive stance."""

from resolver import Action
from resolver.systems.hammerstadt.turn import FULL, HALF, Turn


def aim(turn: Turn, action: Action) -> None:
    """Half an action. +10 if the very next action, this turn or the next, is a basic attack."""
    turn.spend(HALF)
    turn.fighter.body.aiming = True
    turn.round.tell("aim", turn.fighter)


def parry(turn: Turn, action: Action) -> None:
    """Half an action, and the last of the turn: one more parry until the end of the next round."""
    if not turn.guarding:
        turn.spend(HALF)
        turn.guarding = True


def hold_guard(turn: Turn) -> None:
    turn.fighter.body.guard_until = turn.round.state.round + 1
    turn.round.tell("parry", turn.fighter)


def defensive_stance(turn: Turn, action: Action) -> None:
    """A full action. Melee attacks on the fighter are at −20 until their next turn."""
    turn.afford(FULL, *turn.unasked(Action("parry")))
    turn.spend(FULL)
    turn.fighter.body.defensive = True
    turn.round.tell("defensive_stance", turn.fighter)
