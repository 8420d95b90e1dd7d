"""From the [[fighter]] tables of a fight file to the state before the first die."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import ConfigDict, Field

from resolver.grid import MAX_SIDE, Grid, Square
from resolver.mistakes import ResolverError, choose, under, validate
from resolver.names import slug
from resolver.orders import Record
from resolver.placing import nearest_free, taken
from resolver.state import AnyFighter, AnyState, Fighter, Options, Piece, Sheet, State
from resolver.system import AnySystem
from resolver.wording import merged

MAX_FIGHTERS = 500


class Entry(Record):
    """The keys of a [[fighter]] table that are not its sheet."""

    name: str = Field(min_length=1, max_length=80)
    side: str = Field(min_length=1, max_length=80)
    player: str | None = Field(default=None, max_length=80)
    character: str | None = None
    bestiary: str | None = None
    count: int = Field(default=1, ge=1, le=MAX_FIGHTERS)
    aliases: tuple[str, ...] = ()
    article: Literal["le", "la", ""] | None = None
    at: str | None = None
    hidden: bool | None = None
    surprised: bool = False
    arrives: int = Field(default=0, ge=0)
    tactic: str = "nearest"
    flee_below: int = Field(default=0, ge=0, le=100)
    choices: dict[str, str] = Field(default_factory=dict)


class PieceEntry(Record):
    """Its other keys are figures that the system may use, such as a mount's speed."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int]

    name: str = Field(min_length=1, max_length=80)
    at: str | None = None


class MapEntry(Record):
    columns: int = Field(default=1, ge=1, le=MAX_SIDE)
    rows: int = Field(default=1, ge=1, le=MAX_SIDE)
    obstacles: tuple[str, ...] = ()


def read_sheet(system: AnySystem, table: Mapping[str, Any]) -> Sheet:
    """The sheet in a [[fighter]] table, checked against the rules."""
    own = {key: value for key, value in table.items() if key not in Entry.model_fields}
    sheet: Sheet = system.vet(validate(system.sheet_model, own, also=Entry.model_fields))
    if sheet.wounds is not None and sheet.wounds > (full := system.max_wounds(sheet)):
        raise ResolverError("wounds_too_high", "wounds", value=sheet.wounds, limit=full)
    return sheet


def set_up(
    system: AnySystem,
    tables: Sequence[Mapping[str, Any]],
    options: Mapping[str, Any] | None = None,
    grid: Mapping[str, Any] | None = None,
    pieces: Sequence[Mapping[str, Any]] = (),
) -> AnyState:
    with under("options"):
        state: AnyState = State(validate(system.options_model, options or {}), {})
    if grid is not None or any(table.get("at") for table in tables):
        with under("map"):
            state.grid = _grid(system, validate(MapEntry, grid or {}))
    for number, table in enumerate(pieces, 1):
        with under(f"piece {number}"):
            entry = validate(PieceEntry, table)
            square = Square.named(entry.at) if entry.at else None
            state.pieces.append(Piece(entry.name, square, dict(entry.model_extra or {})))
            if square and state.grid:
                state.grid.hold(square)
    for number, table in enumerate(tables, 1):
        with under(f'fighter "{table["name"]}"' if "name" in table else f"fighter {number}"):
            enlist(system, state, table)
    if len({fighter.side for fighter in state.fighters.values()}) < 2:
        raise ResolverError("one_side", "fighter")
    return state


def enlist(system: AnySystem, state: AnyState, table: Mapping[str, Any]) -> list[AnyFighter]:
    """Add a table's fighters to the fight, or to its reserve; return those who are there now."""
    if "bestiary" in table:
        creature = choose("creature", str(table["bestiary"]), system.bestiary, "bestiary")
        table = merged({"name": creature.capitalize(), **system.bestiary[creature]}, table)
    sheet = read_sheet(system, table)
    entry = validate(Entry, {key: table[key] for key in Entry.model_fields if key in table})
    if len(state.fighters) + len(state.reserve) + entry.count > MAX_FIGHTERS:
        raise ResolverError("too_many_fighters", limit=MAX_FIGHTERS)
    if state.grid and not entry.at:
        raise ResolverError("no_square", "at", value=entry.name)
    if entry.at and not state.grid:
        raise ResolverError("no_map", "at")
    newcomers = []
    for name in _names(state, entry):
        fighter = _fighter(system, state.options, entry, name, sheet)
        fighter.side = side_named(state, entry.side)
        if entry.arrives > state.round:
            state.reserve.append(fighter)
            continue
        if entry.count == 1 and fighter.at in taken(state):
            raise ResolverError("square_taken", "at", value=entry.at)
        admit(state, fighter)
        newcomers.append(fighter)
    return newcomers


def side_named(state: AnyState, name: str) -> str:
    """`Milice` and `milice` are one side, whichever was typed."""
    sides = {each.side for each in (*state.fighters.values(), *state.reserve)}
    return next((side for side in sides if slug(side) == slug(name)), name)


def admit(state: AnyState, fighter: AnyFighter) -> None:
    if state.grid and fighter.at:
        fighter.at = nearest_free(state, fighter.at, fighter)
        state.grid.hold(fighter.at)
    state.fighters[fighter.id] = fighter
    state.order.append(fighter.id)


def _names(state: AnyState, entry: Entry) -> list[str]:
    """A count, or a second helping from the bestiary, numbers on from those already there."""
    ids = {*state.fighters, *(fighter.id for fighter in state.reserve)}
    stem = slug(entry.name)
    if not stem:
        raise ResolverError("invalid", "name", value=entry.name)
    numbers = [int(found[1]) for each in ids if (found := re.fullmatch(rf"{stem}-(\d+)", each))]
    if entry.count == 1 and not (entry.bestiary and (numbers or stem in ids)):
        if stem in ids:
            raise ResolverError("same_name", "name", value=entry.name)
        return [entry.name]
    last = max(numbers, default=int(stem in ids))
    return [f"{entry.name} {last + step}" for step in range(1, entry.count + 1)]


def _fighter(
    system: AnySystem, options: Options, entry: Entry, name: str, sheet: Sheet
) -> AnyFighter:
    is_npc = not (entry.player or entry.character)
    stem = re.sub(r"[\s#]*(?:n\s?[°o]\s?)?\d+$", "", name)
    with under("at"):
        square = Square.named(entry.at) if entry.at else None
    return Fighter(
        id=slug(name),
        name=name,
        side=entry.side,
        sheet=sheet,
        body=system.new_body(sheet, options),
        wounds=system.max_wounds(sheet) if sheet.wounds is None else sheet.wounds,
        player=entry.player or None,
        character=entry.character,
        group=stem if is_npc and stem and (stem != name or entry.bestiary) else None,
        aliases=entry.aliases,
        article=entry.article,
        hidden=is_npc and options.hide_npcs if entry.hidden is None else entry.hidden,
        at=square,
        surprised=entry.surprised,
        arrives=entry.arrives,
        tactic=choose("tactic", entry.tactic, system.tactics, "tactic"),
        flee_below=entry.flee_below,
        choices=dict(vet_choice(system, key, value) for key, value in entry.choices.items()),
    )


def vet_choice(system: AnySystem, choice: str, value: str) -> tuple[str, str]:
    choice = choose("choice", choice, system.choices, "choices")
    return choice, choose("choice", value, system.choices[choice], f"choices.{choice}")


def _grid(system: AnySystem, entry: MapEntry) -> Grid:
    if not system.uses_map:
        raise ResolverError("no_map")
    grid = Grid(entry.columns, entry.rows, [Square.named(name) for name in entry.obstacles])
    for square in grid.obstacles:
        grid.hold(square)
    return grid
