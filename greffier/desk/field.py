"""A state as pages draw it: who stands how, and the map."""

from dataclasses import dataclass

from greffier.desk.words import plain
from greffier.reply.plan import tokens_of
from resolver.grid import MAX_SIDE, Square, column_name
from resolver.narration import Narrator
from resolver.state import AnyFighter, AnyState
from resolver.system import AnySystem

COLOURS = 6


@dataclass(frozen=True)
class Member:
    """`share` of their wounds is left; None where a bar would give hidden figures away."""

    fighter: AnyFighter
    colour: int
    wounds: str
    share: float | None
    conditions: list[str]


@dataclass(frozen=True)
class Token:
    """A piece has no `fighter` and no `colour`."""

    at: Square
    mark: str
    name: str
    fighter: str | None = None
    colour: int | None = None


@dataclass(frozen=True)
class Plan:
    columns: list[str]
    rows: int
    obstacles: list[Square]
    tokens: list[Token]


def roster(system: AnySystem, state: AnyState, reveal: bool) -> list[Member]:
    """Everyone in initiative order, those who are out last. Only a GM's page may `reveal`."""
    narrator, colours = Narrator(system, state), _colours(state)
    members = []
    for name in dict.fromkeys([*state.order, *state.fighters]):
        fighter = state.fighters[name]
        full = system.max_wounds(fighter.sheet)
        wounds = plain(narrator.wounds(fighter))
        if fighter.hidden and reveal:
            wounds = f"{fighter.wounds}/{full}"
        share = None if fighter.hidden and not reveal else max(0, min(1, fighter.wounds / full))
        conditions = [plain(each) for each in narrator.conditions(fighter)]
        members.append(Member(fighter, colours[fighter.side], wounds, share, conditions))
    return sorted(members, key=lambda each: bool(each.fighter.out))


def plan(state: AnyState, margin: int = 0) -> Plan | None:
    """`margin` adds squares to the right and below, on which a tap makes the map grow."""
    if not (grid := state.grid):
        return None
    marks = tokens_of(state)
    colours = _colours(state)
    pieces = [Token(p.at, marks[p.name], p.name) for p in state.pieces if p.at and not p.rider]
    fighters = [
        Token(each.at, marks[each.name], each.name, each.id, colours[each.side])
        for each in state.present()
        if each.at
    ]
    columns, rows = (min(MAX_SIDE, side + margin) for side in (grid.columns, grid.rows))
    names = [column_name(column) for column in range(1, columns + 1)]
    return Plan(names, rows, grid.obstacles, [*pieces, *fighters])


def _colours(state: AnyState) -> dict[str, int]:
    sides = dict.fromkeys(each.side for each in state.fighters.values())
    return {side: index % COLOURS for index, side in enumerate(sides)}
