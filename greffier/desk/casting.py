"""The new-fight form, read as the fight file that a GM would otherwise write."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from greffier.desk.forms import Form, Typed
from greffier.desk.words import capital, mistake, say
from greffier.fightfile import FightFile, Settings
from resolver import Record, validate
from resolver.enlisting import MAX_FIGHTERS
from resolver.grid import MAX_SIDE, Square
from resolver.names import slug
from resolver.system import AnySystem


class Creature(Record):
    bestiary: str
    count: int = Field(default=1, ge=1, le=MAX_FIGHTERS)
    side: str | None = Field(default=None, max_length=80)
    name: str | None = Field(default=None, max_length=80)
    tactic: str | None = None
    flee_below: int | None = Field(default=None, ge=0, le=100)
    arrives: int | None = Field(default=None, ge=1)
    at: str | None = None
    surprised: bool = False


class Cast(Record):
    creatures: tuple[Creature, ...] = ()


class Piece(Record):
    name: str = Field(max_length=80)
    at: str | None = None
    figures: dict[str, int] = Field(default_factory=dict)


class Ground(Record):
    mapped: bool = False
    columns: int = Field(default=12, ge=2, le=MAX_SIDE)
    rows: int = Field(default=8, ge=1, le=MAX_SIDE)
    obstacles: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Forms:
    cast: Form
    ground: Form
    options: Form
    settings: Form

    @classmethod
    def of(cls, system: AnySystem) -> "Forms":
        closed = {
            "creatures.bestiary": [
                (each, capital(each)) for each in sorted(system.bestiary, key=slug)
            ],
            "creatures.tactic": [(t, system.wording.word("tactic", t)) for t in system.tactics],
        }
        return cls(
            Form(Cast, closed=closed, skip=() if system.uses_map else ("creatures.at",)),
            Form(Ground),
            Form.of_system(system, system.options_model, "options."),
            Form(Settings),
        )


def fight_file(system: AnySystem, rules: str, typed: Typed) -> FightFile:
    forms = Forms.of(system)
    creatures = validate(Cast, forms.cast.read(typed)).creatures
    fighters = [*_characters(typed)] + [
        {"side": say("side", "foes"), **each.model_dump(exclude_defaults=True)}
        for each in creatures
    ]
    if len({slug(each["side"]) for each in fighters}) < 2:
        raise mistake("two_sides")
    table = {
        **forms.settings.read(typed),
        "rules": rules,
        "title": typed.get("titre", "").replace("\0", "").strip(),
        "topic": typed.get("sujet"),
        "options": forms.options.read(typed),
        "fighter": fighters,
    }
    if system.uses_map:
        ground = validate(Ground, forms.ground.read(typed))
        table["piece"] = [_piece(system, each) for each in ground.pieces]
        placed = any("at" in each for each in (*fighters, *table["piece"]))
        if ground.mapped or ground.obstacles or placed:
            obstacles = " ".join(ground.obstacles).replace(",", " ").split()
            table["map"] = {"columns": ground.columns, "rows": ground.rows, "obstacles": obstacles}
            table["fighter"] = _deployed(fighters, ground, obstacles)
    return validate(FightFile, table)


def _characters(typed: Typed) -> Iterator[dict[str, Any]]:
    for name in typed.getlist("character"):
        table = {
            "character": name,
            "side": typed.get(f"side.{name}", "").strip() or say("side", "party"),
            "at": typed.get(f"at.{name}", "").strip(),
            "surprised": f"surprised.{name}" in typed,
        }
        yield {key: value for key, value in table.items() if value}


def _piece(system: AnySystem, piece: Piece) -> dict[str, Any]:
    """A figure that no sheet has is a slip, which the rules would ignore in silence."""
    known = {slug(key): key for key in Form(system.sheet_model).figures()}
    table = piece.model_dump(exclude_none=True, exclude={"figures"})
    for name, value in piece.figures.items():
        if slug(name) not in known:
            raise mistake("unknown_figure", name=name, known=", ".join(known.values()))
        table[known[slug(name)]] = value
    return table


def _deployed(
    fighters: list[dict[str, Any]], ground: Ground, obstacles: list[str]
) -> list[dict[str, Any]]:
    """Those given no square line up by side, facing each other, for the GM to move by tapping."""
    sides = list(dict.fromkeys(slug(each["side"]) for each in fighters))
    taken = {Square.read(name) for name in (*obstacles, *(each.get("at", "") for each in fighters))}
    squares = [Square(c + 1, r + 1) for c in range(ground.columns) for r in range(ground.rows)]
    free = [each for each in squares if each not in taken]
    for fighter in (each for each in fighters if "at" not in each):
        if not free:
            raise mistake("map_too_small")
        across = sides.index(slug(fighter["side"])) / (len(sides) - 1)
        column, row = 1 + (ground.columns - 1) * (0.1 + 0.8 * across), (ground.rows + 1) / 2
        square = min(free, key=lambda at: (abs(at.column - column), abs(at.row - row)))
        free.remove(square)
        fighter["at"] = square.name
    # A group spreads around its square, so it comes once everyone else has theirs.
    return sorted(fighters, key=lambda each: each.get("count", 1) > 1)
