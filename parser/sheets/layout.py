"""BBCode, HTML or pasted text as plain lines, with a tab between a table's cells.

Unlike a declaration, a sheet is often framed in a quote or a code block, so those are kept.
"""

import html
import unicodedata
from collections.abc import Callable

import regex

_BLOCKS = (
    "quote|code|spoiler|hide|center|left|right|justify|list|hr|p|div|ul|ol|dl|dt|dd|pre|h[1-6]"
)
_INLINE = "b|i|u|color|size|font|url|sub|sup|align|tbody|thead"
_TAG = regex.compile(
    rf"\[(?P<end>/?)(?P<name>table|tr|td|th|li|br|\*|s|strike|img|{_BLOCKS}|{_INLINE})"
    r"(?:[= ](?P<argument>[^\[\]\n]{0,300}))?\]"
    r"|<(?P<end>/?)(?P<name>[a-z][a-z0-9:]{0,15})(?:\s[^<>]{0,2000})?/?>|<![^<>]{0,2000}>",
    regex.IGNORECASE,
)
_BLOCK = regex.compile(f"{_BLOCKS}|br|blockquote|caption")
_HIDDEN = frozenset({"s", "strike", "del", "img", "script", "style", "head", "cite"})
_INVISIBLE = regex.compile(r"\x1b\[[\d;]{0,20}m|[\p{Cf}\x00-\x08\x0e-\x1f]")
_ARROW = regex.compile(r"[\p{Block=Arrows}➔-➾►▶]")
_BARS = regex.compile("[|│║┃^]")
_RULE = regex.compile(r"[\s|:+=_*~\p{Block=BoxDrawing}-]*")
_MAX_NESTING = 8

_Row = list[list[str]]  # cells, each in pieces


def has_picture(text: str) -> bool:
    return any((tag["name"] or "").lower() == "img" for tag in _TAG.finditer(text))


def lines_of(text: str, is_heading: Callable[[str], bool]) -> list[str]:
    """A spoiler's title gets a line if it is a heading, like « Armes » and unlike « Cliquez »."""
    flat = _flatten("\n".join(text.splitlines()), is_heading)
    plain = unicodedata.normalize("NFC", html.unescape(flat))
    plain = regex.sub(r"[^\S\t\n]", " ", _INVISIBLE.sub("", plain)).replace("−", "-")
    drawn = (line for line in _ARROW.sub("→", plain).split("\n") if not _is_rule(line))
    return [_BARS.sub("\t", line).strip(" ") for line in drawn]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and regex.search("--|==|__|─|═", line))


def _flatten(text: str, is_heading: Callable[[str], bool]) -> str:
    rows: list[_Row] = [[[]]]  # the page, then each row being read, innermost last
    position = 0
    tags = list(_TAG.finditer(text))
    hidden_until = _hidden_spans(tags)
    for tag in tags:
        if tag.start() < position:
            continue
        rows[-1][-1].append(text[position : tag.start()])
        position = hidden_until.get(tag.start(), tag.end())
        name = (tag["name"] or "").lower()
        _apply(name, bool(tag["end"]), rows)
        if name == "spoiler" and is_heading(title := (tag["argument"] or "").strip("\"' :")):
            rows[-1][-1].append(f"{title} :\n")
    rows[-1][-1].append(text[position:])
    while len(rows) > 1:
        _close_row(rows)
    return "".join(rows[0][0])


def _hidden_spans(tags: list[regex.Match[str]]) -> dict[int, int]:
    """Where struck text, pictures and scripts end, by where they start."""
    opened: dict[str, int] = {}
    spans = {}
    for tag in tags:
        name = (tag["name"] or "").lower()
        if name in _HIDDEN and not tag["end"]:
            opened[name] = tag.start()
        elif name in opened:
            spans[opened.pop(name)] = tag.end()
    return spans


def _apply(name: str, closing: bool, rows: list[_Row]) -> None:
    """A table stands on the stack as a row whose first cell gathers its finished lines."""
    if name == "table" and not closing and len(rows) < _MAX_NESTING:
        rows.append([["\n"]])
    elif name == "table" and closing and len(rows) > 1:
        _close_row(rows)
    elif name == "tr" and len(rows) > 1:
        _finish_line(rows[-1])
    elif name in ("td", "th") and not closing:
        if len(rows) == 1:  # Rows pasted without their table.
            rows.append([["\n"]])
        rows[-1].append([])
    elif name in ("*", "li") and not closing:
        rows[-1][-1].append("\n• ")
    elif _BLOCK.fullmatch(name):
        rows[-1][-1].append("\n")


def _finish_line(row: _Row) -> None:
    cells = [regex.sub(r"\n\s*", "\n", "".join(cell).strip()) for cell in row[1:]]
    del row[1:]
    if cells:
        # Cells of several lines are page layout, not columns.
        joint = "\n" if any("\n" in cell for cell in cells) else "\t"
        row[0].append(joint.join(cells) + "\n")


def _close_row(rows: list[_Row]) -> None:
    row = rows.pop()
    _finish_line(row)
    lines = "".join(piece for piece in row[0] if piece.strip())
    rows[-1][-1].append(f"\n{lines}")
