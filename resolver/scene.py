"""A round being played: all that a rule system may touch while it plays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, Generic

from resolver.copying import copied
from resolver.dice import Dice, Die, expression
from resolver.events import Event, Fact, Figure, Note, Term
from resolver.grid import Square
from resolver.orders import Action, Order
from resolver.rulings import Modifier
from resolver.state import BodyT, Fighter, OptionsT, Out, SheetT, State
from resolver.terrain import Terrain

if TYPE_CHECKING:
    from resolver.system import System

SHARED_PURPOSES = {"free": "libre", "opposition": "opposition", "free_damage": "libre-degats"}

_NOTHING_TO_AGE = nullcontext()


@contextmanager
def _ageing(fighter: Fighter[Any, Any]) -> Iterator[None]:
    running = [effect for effect in fighter.effects if effect.turns is not None]
    yield
    if running:
        for effect in running:
            effect.turns = (effect.turns or 1) - 1
        fighter.effects = [effect for effect in fighter.effects if effect.turns != 0]


class Scene(Generic[SheetT, BodyT, OptionsT]):
    def __init__(
        self,
        system: System[SheetT, BodyT, OptionsT],
        state: State[SheetT, BodyT, OptionsT],
        dice: Dice,
        orders: Mapping[str, Order] | None = None,
        modifiers: Sequence[Modifier] = (),
    ) -> None:
        self.system, self.state, self.dice = system, state, dice
        self.options = state.options
        self.events: list[Event] = []
        self.criticals: list[dict[str, Fact]] = []
        self.offers: list[tuple[str, str]] = []
        self.beat = ""
        self._orders = orders or {}
        self._modifiers = modifiers

    @classmethod
    def rehearsal(
        cls, system: System[SheetT, BodyT, OptionsT], state: State[SheetT, BodyT, OptionsT]
    ) -> Scene[SheetT, BodyT, OptionsT]:
        """A scene in which to try a declaration: its state is a copy, and its dice mean nothing."""
        return cls(system, copied(state), Dice(""))

    # Dice

    def roll(self, roller: Fighter[SheetT, BodyT], purpose: str, sides: int, slot: str = "") -> Die:
        """`slot` says which die of that purpose this is (`2`, `libre-grunt`): never a counter."""
        word = self.system.purposes.get(purpose) or SHARED_PURPOSES[purpose]
        return self.dice.roll(roller.id, purpose, word, sides, slot)

    def roll_sum(
        self, roller: Fighter[SheetT, BodyT], purpose: str, text: str, slot: str = ""
    ) -> list[Term]:
        """Roll an expression such as `2d6+1`."""
        parsed = expression(text)
        terms = []
        for index, sides in enumerate(parsed.dice):
            own_slot = f"{slot}+{index}" if index else slot
            die = self.roll(roller, purpose, abs(sides), own_slot)
            terms.append(Term.of(die, 1 if sides > 0 else -1))
        return [*terms, Term(parsed.constant, "flat")] if parsed.constant or not terms else terms

    def modifiers(self, fighter: Fighter[SheetT, BodyT], *tests: str) -> list[Term]:
        """The GM's modifiers to a roll that goes by any of these names."""
        if not self._modifiers:
            return []
        return [
            Term(ruling.value, "ruling" if ruling.reason else "gm", text=ruling.reason)
            for ruling in self._modifiers
            if ruling.fighter == fighter.id and (ruling.test is None or ruling.test in tests)
        ]

    # Events

    def tell(
        self,
        kind: str,
        actor: Fighter[SheetT, BodyT] | None = None,
        target: Fighter[SheetT, BodyT] | None = None,
        /,
        *figures: Figure,
        **facts: Fact,
    ) -> None:
        actor_id, target_id = actor.id if actor else None, target.id if target else None
        self.events.append(Event(kind, self.beat, actor_id, target_id, figures, facts))

    def cuts(self) -> list[Note]:
        """Each `cut` told so far, as a problem to put to the player."""
        return [Note("cut", event.facts) for event in self.events if event.kind == "cut"]

    def critical(self, victim: Fighter[SheetT, BodyT], **facts: Fact) -> None:
        """Record a grave wound. One to a character is never published without the GM."""
        self.criticals.append({"target": victim.id, **facts})

    def offer(self, fighter: Fighter[SheetT, BodyT], choice: str) -> str | None:
        """The fighter's standing answer; with none, the GM is told that they could ask."""
        answer = fighter.choices.get(choice)
        if answer is None and (fighter.id, choice) not in self.offers:
            self.offers.append((fighter.id, choice))
        return answer

    # Turns

    def turn(self, fighter: Fighter[SheetT, BodyT], slot: str = "") -> AbstractContextManager[None]:
        """Open a paragraph, and afterwards age the timed effects that the turn began with.

        So a one-turn effect costs exactly one turn, whether it lands before or after this one.
        """
        self.beat = f"{fighter.id}/{slot}" if slot else fighter.id
        return _ageing(fighter) if fighter.effects else _NOTHING_TO_AGE

    def declared(self, fighter: Fighter[SheetT, BodyT]) -> tuple[Action, ...]:
        """What the player or the GM asked for this round, if anything."""
        order = self._orders.get(fighter.id)
        return order.actions if order and order.actions else fighter.standing

    def actions(self, fighter: Fighter[SheetT, BodyT]) -> tuple[Action, ...]:
        """What the fighter sets out to do now. It tells of absence and surprise: ask once."""
        if fighter.surprised:
            self.tell("surprised", fighter)
            return ()
        declared = self.declared(fighter)
        if not fighter.player:
            if declared:
                return declared
            full = self.system.max_wounds(fighter.sheet)
            if fighter.flee_below and fighter.wounds * 100 < fighter.flee_below * full:
                return (Action("flee"),)
            return self.system.tactic(self.state, fighter)
        order = self._orders.get(fighter.id)
        if not declared or (order and order.absent):
            self.tell("absent", fighter)
        return declared or self.system.default_actions(self.state, fighter)

    def reframe(self, terrain: Terrain | None = None) -> tuple[int, int]:
        """Once everyone has moved, make the map start at A1 again; tell it, and by how much."""
        if not self.state.grid:
            return 0, 0
        right, down = (terrain or Terrain(self.state, self.state.grid)).reframe()
        if right or down:
            self.beat = "map"
            self.tell("map_grown", square=Square(1, 1).shifted(right, down).name)
        return right, down

    # Leaving the fight

    def wounded(self, victim: Fighter[SheetT, BodyT]) -> bool:
        """Apply `stop_at` to someone who has just lost wounds, and say whether it put them out."""
        stop_at = self.options.stop_at
        if victim.out or stop_at == "last_side" or (stop_at == "zero_wounds" and victim.wounds > 0):
            return False
        self.tell(stop_at, victim)
        self.put_out(victim, "beaten")
        return True

    def put_out(self, fighter: Fighter[SheetT, BodyT], why: Out) -> None:
        fighter.out = why
        fighter.standing = ()
        self.disengage(fighter)

    def disengage(self, fighter: Fighter[SheetT, BodyT]) -> None:
        for other in fighter.engaged:
            self.state.fighters[other].engaged.remove(fighter.id)
        fighter.engaged = []

    def engage(self, one: Fighter[SheetT, BodyT], other: Fighter[SheetT, BodyT]) -> None:
        if other.id not in one.engaged and not one.out and not other.out:
            one.engaged.append(other.id)
            other.engaged.append(one.id)

    def sides_left(self) -> set[str]:
        fighters = self.state.fighters.values()
        return {each.side for each in fighters if not each.out and self.system.is_fighting(each)}


AnyScene = Scene[Any, Any, Any]
