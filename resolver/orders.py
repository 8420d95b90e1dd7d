"""What a fighter means to do, before the rules have had their say."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from resolver.dice import DiceText


class Record(BaseModel):
    """Typed by a person and never changed afterwards; a key it does not know is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def __deepcopy__(self, memo: object = None) -> "Record":
        return self


class Consequence(Record):
    """What a free action's success or failure does. With nothing set, it is prose only."""

    on: Literal["targets", "self"] = "targets"
    damage: DiceText | None = None
    effect: str | None = None
    turns: int | None = Field(default=1, ge=1, le=1000)
    move: str | None = None
    text: str = Field(default="", max_length=2000)


class FreeTerms(Record):
    """The GM's terms for a deed that fits no rule."""

    words: str = Field(max_length=2000)
    cost: int = Field(default=1, ge=0, le=10)
    test: str | None = None
    modifier: int = 0
    opposition: str | None = None
    targets: tuple[str, ...] = ()
    success: Consequence = Consequence()
    failure: Consequence = Consequence()


@dataclass(frozen=True, slots=True)
class Action:
    """`target` is a fighter's id; `fallback` is the player's « sinon … »."""

    kind: str
    target: str | None = None
    args: dict[str, str] = field(default_factory=dict)
    fallback: tuple["Action", ...] = ()
    terms: FreeTerms | None = None

    @property
    def is_shared(self) -> bool:
        """Whether it is an action of every game, for `perform_shared`."""
        return self.kind in SHARED_ACTIONS or self.terms is not None

    def deed(self, kinds: Container[str]) -> str:
        """Its key in [words.deed], in a game that has these kinds of action."""
        is_known = self.kind in kinds or self.kind in SHARED_ACTIONS
        return self.kind if is_known and not self.terms else "free"

    def without(self, argument: str) -> "Action":
        args = {key: value for key, value in self.args.items() if key != argument}
        return replace(self, args=args)


@dataclass(frozen=True, slots=True)
class Order:
    """One fighter's declaration. A standing one holds until it is changed or impossible."""

    actions: tuple[Action, ...] = ()
    standing: bool = False
    choices: dict[str, str] = field(default_factory=dict)
    absent: bool = False


@dataclass(frozen=True, slots=True)
class ActionSpec:
    """What the desk and the players' page need to know to offer an action."""

    target: Literal["enemy", "ally", "anyone"] | None = None
    args: tuple[str, ...] = ()


SHARED_ACTIONS = {"wait": ActionSpec(), "yield": ActionSpec(), "flee": ActionSpec()}
