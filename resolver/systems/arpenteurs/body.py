"""What changes in a fighter during a fight."""

from dataclasses import dataclass, field

import resolver
from resolver import Action
from resolver.systems.arpenteurs.sheet import Options, Sheet


@dataclass(slots=True)
class Trigger:
    """What a conditional action waits for. With no `event`, the GM says when it comes.

    `by` and `against` are fighters' ids; an empty `by` is any enemy, an empty `against` anyone.
    """

    words: str
    event: str = ""
    by: str = ""
    against: str = ""


@dataclass(slots=True)
class Held:
    """A conditional action. `count` is how many actions its DF is reckoned on."""

    actions: tuple[Action, ...]
    trigger: Trigger
    count: int


@dataclass(slots=True)
class Body:
    """`count` is the actions last declared; `acted` and `fired` are round numbers.

    `dodge` is one declared and not yet used; its `of` names the attacker whom it is kept for.
    """

    unhealed: list[str] = field(default_factory=list)
    count: int = 0
    acted: int = 0
    dodge: Action | None = None
    held: Held | None = None
    fired: int = 0


Fighter = resolver.Fighter[Sheet, Body]
State = resolver.State[Sheet, Body, Options]
Scene = resolver.Scene[Sheet, Body, Options]
