"""The GM's decisions, as inputs to a round. They are stored: add keys, and never rename one."""

from typing import Annotated, Any, Literal

from pydantic import Field

from resolver.orders import Action, Record
from resolver.state import Out


class BaseRuling(Record):
    """`late` marks a ruling made after a draft, and so its dice, had been seen."""

    reason: str = Field(default="", max_length=200)
    late: bool = False


class Declare(BaseRuling):
    """Replace a player's declaration, or order an NPC."""

    kind: Literal["declare"] = "declare"
    fighter: str
    actions: tuple[Action, ...]
    standing: bool = False


class Modifier(BaseRuling):
    """Applies for the round to the fighter's tests of that name, or to all of them."""

    kind: Literal["modifier"] = "modifier"
    fighter: str
    value: int = Field(ge=-1000, le=1000)
    test: str | None = None


class EnterDie(BaseRuling):
    kind: Literal["die"] = "die"
    fighter: str
    purpose: str
    face: int = Field(ge=1)
    slot: str | None = None


class Change(BaseRuling):
    """A ruling that alters the state, before the round is played or after it."""

    when: Literal["before", "after"] = "before"


class SetWounds(Change):
    kind: Literal["wounds"] = "wounds"
    fighter: str
    wounds: int


class AddEffect(Change):
    kind: Literal["effect"] = "effect"
    fighter: str
    effect: str
    turns: int | None = Field(default=None, ge=1, le=1000)
    value: int = 0
    part: str = ""


class LiftEffect(Change):
    kind: Literal["lift"] = "lift"
    fighter: str
    effect: str


class Reinforce(Change):
    """`entry` is shaped like a [[fighter]] table."""

    kind: Literal["reinforce"] = "reinforce"
    entry: dict[str, Any]


class Remove(Change):
    kind: Literal["remove"] = "remove"
    fighter: str
    why: Out = "removed"


class Restore(Change):
    """Bring back a fighter who is out, even a dead one."""

    kind: Literal["restore"] = "restore"
    fighter: str


class HandOver(Change):
    """Give a fighter to another account, or with no player to the GM."""

    kind: Literal["hand"] = "hand"
    fighter: str
    player: str | None = None


class ChangeSide(Change):
    kind: Literal["side"] = "side"
    fighter: str
    side: str = Field(min_length=1, max_length=80)


class Place(Change):
    kind: Literal["place"] = "place"
    fighter: str
    square: str


class Obstacle(Change):
    kind: Literal["obstacle"] = "obstacle"
    square: str
    present: bool = True


class SetTactic(Change):
    kind: Literal["tactic"] = "tactic"
    fighter: str
    tactic: str
    flee_below: int = Field(default=0, ge=0, le=100)


class Choose(Change):
    """Set one of a fighter's standing answers, such as how they defend."""

    kind: Literal["choose"] = "choose"
    fighter: str
    choice: str
    value: str


class EndFight(Change):
    kind: Literal["end"] = "end"


Ruling = Annotated[
    Declare
    | Modifier
    | EnterDie
    | SetWounds
    | AddEffect
    | LiftEffect
    | Reinforce
    | Remove
    | Restore
    | HandOver
    | ChangeSide
    | Place
    | Obstacle
    | SetTactic
    | Choose
    | EndFight,
    Field(discriminator="kind"),
]
