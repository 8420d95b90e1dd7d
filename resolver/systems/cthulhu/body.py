"""What a fight changes in a fighter besides wounds and effects. Stored: add with defaults."""

from dataclasses import dataclass, field

import resolver
from resolver.systems.cthulhu.sheet import Options, Sheet

BELT, GROUND, STUCK, BROKEN, LOST = "belt", "ground", "stuck", "broken", "lost"


@dataclass(slots=True)
class Item:
    """A weapon. `place` is an arm or one of the above; a stuck one is `into` a fighter."""

    name: str
    skill: int
    damage: str | None = None
    attacks: int = 1
    shots: int = 0
    place: str = BELT
    into: str = ""


@dataclass(slots=True)
class Wound:
    location: str
    points: int


@dataclass(slots=True)
class Body:
    """`deficit` is how far below zero the hit points are, and `winded` the END lost to blows.

    `dying_since`, `parried_in` and `ducked_in` are rounds. `guard` is the foe named for a parry.
    """

    gear: list[Item] = field(default_factory=list)
    located: bool = False
    hurt: dict[str, int] = field(default_factory=dict)
    severed: list[str] = field(default_factory=list)
    untreated: list[Wound] = field(default_factory=list)
    deficit: int = 0
    dying_since: int = 0
    winded: int = 0
    battered: bool = False
    initiative: int = 0
    tie: int = 0
    slowest: bool = False
    dodging: bool = False
    guard: str = ""
    parried_in: int = 0
    ducked_in: int = 0


Fighter = resolver.Fighter[Sheet, Body]
State = resolver.State[Sheet, Body, Options]
Scene = resolver.Scene[Sheet, Body, Options]
