"""What a fight changes in a fighter besides hit points and effects. Stored: add with defaults."""

from dataclasses import dataclass, field

import resolver
from resolver.systems.lutte.sheet import Options, Sheet


@dataclass(slots=True)
class Body:
    """`holds` lists those this fighter grapples with, and each of them lists this fighter."""

    initiative: int = 0
    flat_footed: bool = True
    opportunities: int = 0
    stance: str = ""
    nonlethal: int = 0
    stable: bool = False
    holds: list[str] = field(default_factory=list)
    pinned_by: str | None = None
    gagged: bool = False
    weapon: str | None = None
    dropped: list[str] = field(default_factory=list)
    item: str | None = None
    component: bool = False
    items: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)


Fighter = resolver.Fighter[Sheet, Body]
State = resolver.State[Sheet, Body, Options]
Scene = resolver.Scene[Sheet, Body, Options]


def is_conscious(fighter: Fighter) -> bool:
    """Negative hit points count as less than no nonlethal damage at all."""
    awake = fighter.body.nonlethal <= fighter.wounds and not fighter.out
    return awake and not (fighter.effects and fighter.has("unconscious"))


def is_active(fighter: Fighter) -> bool:
    return is_conscious(fighter) and not (fighter.effects and fighter.has("stunned"))


def is_dying(fighter: Fighter) -> bool:
    return fighter.wounds < 0 and not fighter.body.stable and not fighter.out


def is_faltering(fighter: Fighter) -> bool:
    """Staggered or disabled: either way, a turn holds one action."""
    return fighter.body.nonlethal == fighter.wounds


def is_mute(fighter: Fighter) -> bool:
    return fighter.body.gagged or fighter.has("silenced")
