"""What a fight changes in a fighter. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, field

import resolver
from resolver import Action
from resolver.systems.tempetes.sheet import TEMPS_PER_ROUND, Options, Sheet


@dataclass(slots=True)
class Bonus:
    """A magical bonus to damage. A coating has `temps` left; a weapon's own never runs out."""

    element: str
    damage: str
    temps: int = 0


@dataclass(slots=True)
class Arm:
    """A weapon, with the sheet's figures laid over the tables'."""

    name: str
    damage: str
    kind: str = "melee"
    two_handed: bool = False
    rune: str | None = None
    bonus: Bonus | None = None
    coating: Bonus | None = None
    waterproof: bool = True
    in_bag: bool = False
    loaded: bool = True

    @property
    def is_missile(self) -> bool:
        return self.kind not in ("melee", "natural")


@dataclass(slots=True)
class Body:
    """`guards` holds the defence of each temps, so that it still stands when turns alternate.

    `foe` is the enemy in whose ring the fighter has a place, `camp` whose initiative they share.
    An `objective` is a structure that keeps the fight going while it stands.
    """

    arms: list[Arm] = field(default_factory=list)
    held: int | None = None
    shield_up: bool = False
    shield_wear: int = 0
    belt: dict[str, int] = field(default_factory=dict)
    bag: dict[str, int] = field(default_factory=dict)
    casts: dict[str, int] = field(default_factory=dict)
    summoner: str | None = None
    size: str = "medium"
    aquatic: bool = False
    totem: bool = False
    objective: bool = False
    camp: str = ""
    initiative: list[int] = field(default_factory=list)
    guards: list[str] = field(default_factory=lambda: [""] * TEMPS_PER_ROUND)
    foe: str | None = None
    task: Action | None = None
    progress: int = 0


Fighter = resolver.Fighter[Sheet, Body]
State = resolver.State[Sheet, Body, Options]
Scene = resolver.Scene[Sheet, Body, Options]
