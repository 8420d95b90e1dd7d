"""Figures in rows: under a header, or alone in the game's usual order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from parser.sheets.description import Description
from parser.sheets.figures import note_value
from parser.sheets.findings import Notes
from parser.sheets.tokens import DASHES, Lexer, Line, Role, Token, role_of, tidy

_BLANKS = DASHES | {"?", "x", "∅"}
_Cell = list[Token]


@dataclass
class Row:
    line: Line
    caption: str
    tokens: list[Token]

    @classmethod
    def of(cls, line: Line) -> "Row | None":
        """A line of values, after an optional caption."""
        tokens = line.tokens
        start = next((at for at, token in enumerate(tokens) if token.is_value), len(tokens))
        while start and (tokens[start - 1].kind == "mark" or tokens[start - 1].text in _BLANKS):
            start -= 1
        head, rest = tokens[:start], tokens[start:]
        if any(token.figure_key for token in head[:1]) or not _is_figures(rest):
            return None
        return cls(line, line.words(head), rest)

    @property
    def is_signed(self) -> bool:
        values = [token for token in self.tokens if token.is_value]
        return all(token.signed or token.value == 0 for token in values) and (
            not values or any(token.signed for token in values)
        )

    def cells(self, count: int) -> list[_Cell] | None:
        """The row as `count` values, trying slashes and dashes as content, then as separators."""
        for fractions, dashes in ((True, True), (False, True), (True, False), (False, False)):
            cells = self.split(fractions, dashes)
            if len(cells) == count:
                return cells
        return None

    def split(self, fractions: bool, dashes: bool) -> list[_Cell]:
        cells: list[_Cell] = []
        for token in self.tokens:
            last = cells[-1][-1] if cells else None
            touches = fractions and last is not None and last.end == token.start
            joins = touches and last is not None and "/" in (token.text, last.text)
            if cells and (token.kind == "aside" or joins):
                cells[-1].append(token)
            elif token.is_value or (token.text in _BLANKS and (dashes or token.text not in DASHES)):
                cells.append([token])
        return cells


def _is_figures(tokens: list[Token]) -> bool:
    values = [token for token in tokens if token.is_value or token.text in _BLANKS]
    strangers = [t for t in tokens if t.kind in ("word", "label") and t.text not in _BLANKS]
    return bool(values) and not strangers


def tab_cells(line: Line) -> list[_Cell]:
    """A line cut at its tabs, or else at its semicolons or commas, as a spreadsheet saves it."""
    separator = next((mark for mark in "\t;," if mark in line.raw), "\t")
    cells: list[_Cell] = [[]]
    for token in line.tokens:
        if token.text == separator:
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


@dataclass
class Table:
    """Columns, None where unknown to the game, and the rows gathered under them."""

    keys: list[str | None]
    header: Line | None = None
    rows: list[tuple[Row, Role | None]] = field(default_factory=list)

    @classmethod
    def under(cls, line: Line) -> "Table | None":
        """The table that a line of labels opens."""
        tokens = [token for token in line.tokens if token.kind not in ("mark", "aside")]
        start = next((at for at, token in enumerate(tokens) if token.figure_key), len(tokens))
        keys = [token.figure_key for token in tokens[start:]]
        known = len([key for key in keys if key])
        has_values = any(token.is_value for token in tokens)
        if has_values or known < 2 or known * 2 <= len(tokens) - min(start, 3):
            return None
        return cls(keys, line)

    @classmethod
    def usual(cls, row: Row, description: Description) -> "Table | None":
        """The usual row whose ranges fit these bare figures most tightly."""
        fields = description.fields
        fitting = [
            keys
            for keys in description.rows
            if (cells := row.cells(len(keys)))
            and all(
                fields[key].allows(token.value)
                for key, cell in zip(keys, cells, strict=True)
                for token in cell
                if token.kind == "number"
            )
        ]
        if not fitting or row.is_signed:
            return None
        return cls(list(min(fitting, key=lambda keys: sum(fields[k].range[1] for k in keys))))

    def takes(self, row: Row, usual: "Table", description: Description) -> bool:
        """Whether a row that fits `usual` is still this table's, or the profile's other half."""
        if self.keys == usual.keys or self.header is None:
            return self.keys == usual.keys
        if row.caption or self.keys not in description.rows:
            return True
        misfits = sum(
            not description.fields[key].allows(cell[0].value)
            for key, cell in self.aligned(row) or []
            if key and cell and cell[0].kind == "number"
        )
        return not self.rows and misfits * 2 <= len(self.keys)

    def aligned(self, row: Row) -> list[tuple[str | None, _Cell]] | None:
        if self.header and "\t" in self.header.raw and "\t" in row.line.raw:
            heads, cells = tab_cells(self.header), tab_cells(row.line)
            if len(heads) == len(cells):
                keys = [head[0].figure_key if head else None for head in heads]
                placed = list(zip(keys, cells, strict=True))
                # Tabs typed to line things up by eye put values under empty headings.
                strays = (c for h, c in zip(heads, cells, strict=True) if c and not h)
                if not any(cell[0].is_value for cell in strays):
                    return placed
        found = row.cells(len(self.keys))
        return list(zip(self.keys, found, strict=True)) if found else None

    def note(self, notes: Notes) -> None:
        after_advance = False
        for row, heading in self.rows:
            role = role_of(row.caption) or heading or ("current" if after_advance else "plain")
            if row.is_signed and (notes.description.advances or role == "advance"):
                role = "advance"
            after_advance |= role == "advance"
            cells = self.aligned(row)
            if cells is None and role != "advance":
                found, words = len(row.split(False, True)), tidy(row.line.raw)
                notes.report("misaligned", words=words, found=found, expected=len(self.keys))
            for key, cell in cells or []:
                if key and cell:
                    label = notes.description.fields[key].labels[0]
                    words = tidy(f"{row.caption} {label} {row.line.words(cell)}")
                    note_value(notes, key, cell, words, role)


def regroup(lexer: Lexer, raws: list[str]) -> Iterator[str]:
    """Rebuild the rows of a table that a browser copied as one cell a line."""

    def kind(raw: str) -> str:
        tokens = [token for token in lexer.line(raw).tokens if token.kind != "aside"]
        solid = [token for token in tokens if token.kind != "mark"]
        if len(solid) == 1 and solid[0].figure_key and tokens[-1].text not in DASHES:
            return "label"
        is_cell = len(solid) <= 1 + ("/" in raw) and "\t" not in raw and _is_figures(tokens)
        return "value" if is_cell else "other" if tokens else "blank"

    kinds = [kind(raw) for raw in raws]
    for at in range(1, len(raws)):
        if kinds[at] == "blank" and kinds[at - 1] in ("label", "value"):
            kinds[at] = kinds[at - 1]
    label, width = "", 0
    for name, run in groupby(zip(kinds, raws, strict=True), key=lambda item: item[0]):
        cells = [raw for _, raw in run if raw or name == "blank"]
        if name == "value" and label:
            yield "\t".join([label, *cells])
        elif name == "value" and width > 1:
            yield from ("\t".join(cells[at : at + width]) for at in range(0, len(cells), width))
        elif name == "label":
            # « CC : » over « CT : » is a form left blank, not a header.
            width = 1 if ":" in cells[-1] else len(cells)
            yield from ["\t".join(cells)] if width > 1 else cells[:-1]
        else:
            yield from [label, *cells] if label else cells
        label = cells[-1] if name == "label" and width == 1 else ""


def unstack(lexer: Lexer, raw: str) -> list[str]:
    """« A/B : 1/12 » as a header over its row."""
    head, _, tail = raw.rpartition(":")
    table, row = Table.under(lexer.line(head)), Row.of(lexer.line(tail))
    return [head, tail] if table and row and table.aligned(row) else [raw]


def spreadsheet_pairs(header: Line, below: Line) -> list[str] | None:
    """« label : value » lines for a row whose columns also hold words, such as a name."""
    heads, cells = tab_cells(header), tab_cells(below)
    labels = [head[0].label for head in heads if head and head[0].label]
    is_header = (
        len(heads) == len(cells)
        and len(labels) * 2 > len(heads) > 1
        and any(label.kind == "text" for label in labels)
        and not any(token.is_value or token.text == ":" for token in header.tokens)
        and not any(token.label and len(token.text) > 1 for token in cells[0][:1])
    )
    if not is_header:
        return None
    filled = ((head, cell) for head, cell in zip(heads, cells, strict=True) if head and cell)
    return [f"{header.words(head)} : {below.words(cell)}" for head, cell in filled]
