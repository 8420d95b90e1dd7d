"""What a fight changes in a fighter besides wounds and effects. Stored: add with defaults."""

from dataclasses import dataclass, field

import resolver
from resolver import Action, Square
from resolver.systems.hammerstadt.sheet import Options, Sheet

BELT, GROUND = "belt", "ground"


@dataclass(slots=True)
class Item:
    """A weapon. `place` is an arm, the belt or the ground, where it lies `at` a square."""

    name: str
    place: str = BELT
    shots: int = 0
    at: Square | None = None


@dataclass(slots=True)
class Body:
    """`guard_until` is the last round of a parry stance. `task` outlasts the turn it began in."""

    gear: list[Item] = field(default_factory=list)
    armour: dict[str, int] = field(default_factory=dict)
    initiative: int = 0
    aiming: bool = False
    defensive: bool = False
    guard_until: int = 0
    parried_in: int = 0
    dodged_in: int = 0
    first_blow_in: int = 0
    task: Action | None = None
    progress: int = 0
    bandaged: bool = False
    insanity: int = 0
    fate: int = 0
    risks: list[tuple[str, str]] = field(default_factory=list)
    injuries: list[str] = field(default_factory=list)


Fighter = resolver.Fighter[Sheet, Body]
State = resolver.State[Sheet, Body, Options]
Scene = resolver.Scene[Sheet, Body, Options]
