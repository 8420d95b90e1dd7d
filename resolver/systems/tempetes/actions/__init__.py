"""The actions of the game. Each raises a Hindrance before it spends any time, or not at all."""

from collections.abc import Callable

from resolver import Action
from resolver.systems.tempetes.actions import attacks, care, equipment, magic, movement
from resolver.systems.tempetes.turn import Turn

PERFORM: dict[str, Callable[[Turn, Action], None]] = {
    "attack": attacks.attack,
    "charge": attacks.charge,
    "shoot": attacks.shoot,
    "throw": attacks.throw,
    "parry": attacks.parry,
    "cast": magic.cast,
    "transform": magic.transform,
    "revert": magic.revert,
    "draw": equipment.draw,
    "stow": equipment.stow,
    "reload": equipment.reload,
    "fetch": equipment.fetch,
    "coat": equipment.coat,
    "drink": care.drink,
    "surgery": magic.heal,
    "rescue": care.rescue,
    "mount": movement.mount,
    "move": movement.travel,
    "jump": movement.travel,
    "climb": movement.travel,
    "swim": movement.travel,
    "dive": movement.dive,
    "emerge": movement.emerge,
    "skill": movement.use_skill,
}
