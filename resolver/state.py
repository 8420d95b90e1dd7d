"""A fight between two rounds. Its fields are stored: add with defaults, and never rename."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from resolver.grid import Grid, Square
from resolver.orders import Action, Record

Out = Literal["dead", "knocked_out", "beaten", "yielded", "fled", "removed"]


class Sheet(Record):
    """What a character is and carries from fight to fight. Each system adds its own keys."""

    for_one_fight: ClassVar[tuple[str, ...]] = ()
    """The keys that a fight file sets for that fight alone, and not on a stored character."""

    sex: Literal["m", "f"] | None = None
    wounds: int | None = Field(default=None, ge=0)
    injuries: tuple[str, ...] = ()


class Options(Record):
    """The options that every system honours. Each system adds its house rules."""

    lethal: bool = True
    stop_at: Literal["last_side", "first_blood", "zero_wounds"] = "last_side"
    lasting_harm: bool = True
    turns: Literal["together", "alternating"] = "together"
    hide_npcs: bool = False


SheetT = TypeVar("SheetT", bound=Sheet)
BodyT = TypeVar("BodyT")
OptionsT = TypeVar("OptionsT", bound=Options)


@dataclass(slots=True)
class Effect:
    """`turns` counts its bearer's own turns; None lasts until something lifts it."""

    name: str
    turns: int | None = None
    value: int = 0
    part: str = ""


@dataclass(slots=True)
class Fighter(Generic[SheetT, BodyT]):
    """`sheet` is as the fight found it; `body` is the system's own record of what has changed."""

    id: str
    name: str
    side: str
    sheet: SheetT
    body: BodyT
    wounds: int
    player: str | None = None
    character: str | None = None
    group: str | None = None
    aliases: tuple[str, ...] = ()
    article: str | None = None
    hidden: bool = False
    at: Square | None = None
    engaged: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    out: Out | None = None
    surprised: bool = False
    arrives: int = 0
    tactic: str = "nearest"
    flee_below: int = 0
    choices: dict[str, str] = field(default_factory=dict)
    standing: tuple[Action, ...] = ()

    @property
    def is_character(self) -> bool:
        """Whether a player would mourn them, even while the GM plays them."""
        return bool(self.player or self.character)

    def has(self, effect: str) -> bool:
        for each in self.effects:  # noqa: SIM110 (asked several times a blow)
            if each.name == effect:
                return True
        return False

    def lift(self, *effects: str) -> None:
        self.effects = [each for each in self.effects if each.name not in effects]


@dataclass(slots=True)
class Piece:
    """Something on the field that takes no turn, such as a mount."""

    name: str
    at: Square | None = None
    figures: dict[str, int] = field(default_factory=dict)
    rider: str | None = None


@dataclass(slots=True)
class State(Generic[SheetT, BodyT, OptionsT]):
    """`round` is the next one to play; `acted` lists who has played it, when turns alternate."""

    options: OptionsT
    fighters: dict[str, Fighter[SheetT, BodyT]]
    order: list[str] = field(default_factory=list)
    round: int = 1
    acted: list[str] = field(default_factory=list)
    reserve: list[Fighter[SheetT, BodyT]] = field(default_factory=list)
    grid: Grid | None = None
    pieces: list[Piece] = field(default_factory=list)
    ended: bool = False

    def present(self) -> list[Fighter[SheetT, BodyT]]:
        """Those still in the fight, in initiative order."""
        return [fighter for name in self.order if not (fighter := self.fighters[name]).out]

    def enemies(self, of: Fighter[SheetT, BodyT]) -> list[Fighter[SheetT, BodyT]]:
        return [each for each in self.fighters.values() if not each.out and each.side != of.side]


AnyFighter = Fighter[Any, Any]
AnyState = State[Any, Any, Any]
