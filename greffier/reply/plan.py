"""The map as a text grid with its legend."""

from collections.abc import Iterable
from itertools import chain, product
from string import ascii_uppercase, digits

from greffier.french import say
from resolver.grid import Grid, Square, column_name
from resolver.names import inert, slug
from resolver.state import AnyFighter, AnyState, Piece

OBSTACLE = "##"


def tokens(names: Iterable[str]) -> dict[str, str]:
    """Two characters for each name, all different: `Gu` for Gunther, `G2` for Gobelin 2."""
    chosen: dict[str, str] = {}
    used: set[str] = set()
    for name in names:
        words = slug(name).split("-")
        letters = "".join(words).ljust(2, "x")
        first = letters[0].upper()
        number = [(first + words[-1])[-2:]] if words[-1].isdigit() else []
        own = (first + letter for letter in letters[1:] + digits)
        spare = map("".join, product(ascii_uppercase, repeat=2))
        chosen[name] = next(token for token in chain(number, own, spare) if token not in used)
        used.add(chosen[name])
    return chosen


def tokens_of(state: AnyState) -> dict[str, str]:
    """Pieces are in lower case, so that a fighter who arrives later takes no token from one."""
    pieces = tokens(piece.name for piece in state.pieces)
    fighters = tokens(each.name for each in state.fighters.values())
    return {name: token.lower() for name, token in pieces.items()} | fighters


def text_map(state: AnyState, grid: Grid) -> str:
    token = tokens_of(state)
    # A rider hides their mount, so fighters are drawn last.
    standing: list[Piece | AnyFighter] = [
        *(piece for piece in state.pieces if not piece.rider),
        *state.present(),
    ]
    marks = dict.fromkeys(grid.obstacles, OBSTACLE)
    marks |= {each.at: token[each.name] for each in standing if each.at}
    columns = range(1, grid.columns + 1)
    lines = ["   " + " ".join(f"{column_name(column):<2}" for column in columns)]
    for row in range(1, grid.rows + 1):
        cells = (f"{marks.get(Square(column, row), '.'):<2}" for column in columns)
        lines.append(f"{row:>2} " + " ".join(cells))
    legend = [
        f"[b]{token[each.name]}[/b] {inert(each.name)} ({each.at.name})"
        for each in standing
        if each.at
    ]
    legend += [f"[b]{OBSTACLE}[/b] {say('reply.obstacle')}"] if grid.obstacles else []
    drawing = "\n".join(line.rstrip() for line in lines)
    return f"[code]{drawing}[/code]\n" + " · ".join(legend)
