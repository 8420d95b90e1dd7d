"""What a rule system declares, and the defaults it inherits."""

from __future__ import annotations

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from pydantic import TypeAdapter

from resolver.events import Check, Note, Term
from resolver.mistakes import ResolverError, under, validate
from resolver.orders import Action, ActionSpec, Record
from resolver.state import BodyT, Effect, Fighter, OptionsT, SheetT, State
from resolver.wording import Wording, merged

if TYPE_CHECKING:
    from resolver.scene import Scene


class System(ABC, Generic[SheetT, BodyT, OptionsT]):
    """One game. Its package holds tables.toml (if it has a `tables_model`), bestiary.toml,
    wording.toml, vocabulary.toml, sheet.toml and demo.toml. `house` overrides the first three.
    """

    name: ClassVar[str]
    sheet_model: type[SheetT]
    body_type: type[BodyT]
    options_model: type[OptionsT]
    tables_model: ClassVar[type[Record] | None] = None
    tables: Any
    """A `tables_model`, holding tables.toml under the house's figures."""
    actions: ClassVar[Mapping[str, ActionSpec]]
    purposes: ClassVar[Mapping[str, str]]
    """Each kind of die: its key in fight files, and the French word that its labels carry."""
    tests: ClassVar[Sequence[str]]
    """What a free action can test, and what a GM's modifier can apply to."""
    effects: ClassVar[Sequence[str]]
    """The effects that a GM can add or lift."""
    choices: ClassVar[Mapping[str, Sequence[str]]] = {}
    """A fighter's standing answers, each with its possible values."""
    tactics: ClassVar[Sequence[str]] = ("nearest", "weakest")
    budget: ClassVar[int] = 1
    """How many units of cost a turn holds."""
    uses_map: ClassVar[bool] = False

    def __init__(self, house: Mapping[str, Any] | None = None) -> None:
        self.house = house or {}
        for key, table in self.house.items():
            _require_table(key, table)
        own = self._data("tables") if self.tables_model else {}
        with under("tables"):
            tables = merged(own, self.house.get("tables", {}))
            self.tables = validate(self.tables_model or Record, tables)
        for name, creature in self.house.get("bestiary", {}).items():
            _require_table(f"bestiary.{name}", creature)

    # Data

    def text(self, file: str) -> str:
        package = type(self).__module__.rpartition(".")[0] or type(self).__module__
        return (files(package) / file).read_text("utf-8")

    def _data(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self.text(f"{name}.toml"))

    @property
    def vocabulary(self) -> str:
        return self.text("vocabulary.toml")

    @cached_property
    def bestiary(self) -> dict[str, dict[str, Any]]:
        return merged(self._data("bestiary"), self.house.get("bestiary", {}))

    @cached_property
    def wording(self) -> Wording:
        with under("wording"):
            own, house = Wording(self._data("wording")), self.house.get("wording")
            return own.overridden(house) if house else own

    @cached_property
    def states(self) -> TypeAdapter[State[SheetT, BodyT, OptionsT]]:
        """Turns a state into JSON and back."""
        shape: Any = State
        return TypeAdapter(shape[self.sheet_model, self.body_type, self.options_model])

    # Sheets

    def vet(self, sheet: SheetT) -> SheetT:
        """Check a sheet against the tables, and spell its names as they do."""
        return sheet

    def sheet_choices(self) -> Mapping[str, Sequence[str]]:
        """The names that a form offers for a sheet's key, such as the weapons."""
        return {}

    @abstractmethod
    def max_wounds(self, sheet: SheetT) -> int: ...

    @abstractmethod
    def new_body(self, sheet: SheetT, options: OptionsT) -> BodyT: ...

    def sheet_after(self, fighter: Fighter[SheetT, BodyT]) -> SheetT:
        """The sheet that a character takes into their next fight."""
        return fighter.sheet.model_copy(update={"wounds": max(0, fighter.wounds)})

    def rested(self, sheet: SheetT, days: int) -> SheetT:
        return self.healed(sheet, days)

    def healed(self, sheet: SheetT, wounds: int) -> SheetT:
        full = self.max_wounds(sheet)
        left = full if sheet.wounds is None else sheet.wounds
        return sheet.model_copy(update={"wounds": min(full, left + wounds)})

    def repaired(self, sheet: SheetT) -> SheetT:
        return sheet

    # Declarations

    def words(self, fighter: Fighter[SheetT, BodyT]) -> Mapping[str, Mapping[str, str]]:
        """For each argument of an action, what this fighter may type and the value it means."""
        return {}

    def opponents(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> Sequence[str]:
        """The ids of those whom the fighter most likely means when they name nobody."""
        return fighter.engaged

    def is_down(self, fighter: Fighter[SheetT, BodyT]) -> bool:
        """Whether one who is not out is a target only when named."""
        return not self.is_fighting(fighter)

    def can_act(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> bool:
        """Whether the coming round needs a declaration from this fighter."""
        return True

    def problems(
        self,
        state: State[SheetT, BodyT, OptionsT],
        fighter: Fighter[SheetT, BodyT],
        actions: Sequence[Action],
    ) -> list[Note]:
        """What is over budget or illegal as things stand, as keys of the wording's [problem]."""
        return []

    @abstractmethod
    def default_actions(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> tuple[Action, ...]:
        """What an absent player's fighter does. It spends nothing scarce."""

    @abstractmethod
    def tactic(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> tuple[Action, ...]:
        """What an NPC without orders does. It is handed no dice, so it cannot look at them."""

    # The round

    @abstractmethod
    def join(
        self, scene: Scene[SheetT, BodyT, OptionsT], newcomers: Sequence[Fighter[SheetT, BodyT]]
    ) -> None:
        """Roll the newcomers' initiative and sort `state.order`, which already lists them."""

    def start_round(self, scene: Scene[SheetT, BodyT, OptionsT]) -> None:
        return

    @abstractmethod
    def play(
        self, scene: Scene[SheetT, BodyT, OptionsT], actors: Sequence[Fighter[SheetT, BodyT]]
    ) -> None:
        """Play these fighters' turns: everyone's, or only a few when turns alternate."""

    def end_round(self, scene: Scene[SheetT, BodyT, OptionsT]) -> None:
        return

    def aftermath(self, scene: Scene[SheetT, BodyT, OptionsT]) -> None:
        """Roll for what lasts, once the fight has ended."""
        return

    def is_fighting(self, fighter: Fighter[SheetT, BodyT]) -> bool:
        """Whether a fighter who is not out still keeps their side in the fight."""
        return True

    # What free actions and rulings ask of the rules

    @abstractmethod
    def check(
        self,
        scene: Scene[SheetT, BodyT, OptionsT],
        fighter: Fighter[SheetT, BodyT],
        test: str,
        modifiers: Sequence[Term],
        purpose: str,
        slot: str,
    ) -> Check:
        """Roll one of `tests`, adding the fighter's own modifiers and the GM's to those given."""

    def beats(self, attempt: Check, opposition: Check) -> bool:
        return attempt.success and (not opposition.success or attempt.margin > opposition.margin)

    @abstractmethod
    def harm(
        self,
        scene: Scene[SheetT, BodyT, OptionsT],
        source: Fighter[SheetT, BodyT],
        victim: Fighter[SheetT, BodyT],
        damage: list[Term],
        slot: str,
    ) -> None:
        """Deal a free action's damage, as an ordinary blow would after it has hit."""

    def afflict(
        self, scene: Scene[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT], effect: Effect
    ) -> None:
        fighter.effects.append(effect)

    def relieve(
        self, scene: Scene[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT], effect: str
    ) -> None:
        fighter.lift(effect)

    def set_wounds(
        self, scene: Scene[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT], wounds: int
    ) -> None:
        fighter.wounds = max(0, wounds)

    def settle(self, scene: Scene[SheetT, BodyT, OptionsT]) -> None:
        """Mend what depends on who stands where, after a ruling or a free action changed it."""
        return

    # The reply

    def conditions(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> list[Note]:
        """What the state line says after the wounds, as keys of the wording's [condition]."""
        return [
            Note(each.name, {"turns": each.turns or 0, "value": each.value, "part": each.part})
            for each in fighter.effects
        ]

    def advice(
        self, state: State[SheetT, BodyT, OptionsT], fighter: Fighter[SheetT, BodyT]
    ) -> list[Note]:
        """What a player should know before declaring, as keys of the wording's [advice]."""
        return []


AnySystem = System[Any, Any, Any]


def _require_table(key: str, value: object) -> None:
    if not isinstance(value, Mapping):
        raise ResolverError("dict_type", key, value=str(value)[:80])
