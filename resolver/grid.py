"""The map: squares named like C4, where a diagonal step costs one."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from resolver.mistakes import ResolverError

MAX_SIDE = 50


class Square(NamedTuple):
    """Counted from 1: C4 is column 3, row 4."""

    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Square":
        if square := cls.read(name):
            return square
        raise ResolverError("bad_square", value=name, limit=MAX_SIDE)

    @classmethod
    def read(cls, name: str) -> "Square | None":
        if match := re.fullmatch(r"([A-Z]{1,2}) ?([0-9]{1,2})", name.strip().upper()):
            column = 0
            for letter in match[1]:
                column = column * 26 + ord(letter) - ord("A") + 1
            if column <= MAX_SIDE and 1 <= int(match[2]) <= MAX_SIDE:
                return cls(column, int(match[2]))
        return None

    @property
    def name(self) -> str:
        return f"{column_name(self.column)}{self.row}"

    def distance(self, other: "Square") -> int:
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def shifted(self, right: int, down: int) -> "Square":
        return Square(self.column + right, self.row + down)


def column_name(column: int) -> str:
    first, last = divmod(column - 1, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


@dataclass(slots=True)
class Grid:
    columns: int
    rows: int
    obstacles: list[Square] = field(default_factory=list)

    def hold(self, square: Square) -> None:
        """Grow until the square is on the map."""
        self.columns = max(self.columns, square.column)
        self.rows = max(self.rows, square.row)
