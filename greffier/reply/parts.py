"""Cutting a reply that is over the board's limit."""

import re
from collections.abc import Iterator, Sequence

from greffier.reply.dialect import Dialect

# Kept free for the reference that closes each part.
_MARGIN = 150
_TAG = re.compile(r"\[(/?)([a-z]{1,12})(?:=[^\[\]]{0,60})?\]", re.IGNORECASE)
_MAX_DEPTH = 4


def in_parts(dialect: Dialect, blocks: Sequence[str]) -> list[str]:
    """As few messages as fit, cut between paragraphs wherever a paragraph is short enough."""
    room = dialect.limit - _MARGIN
    parts: list[list[str]] = []
    used = room
    for block in blocks:
        for piece in _pieces(dialect, block, room):
            size = dialect.length(f"{piece}\n\n")
            if used + size > room:
                parts.append([])
                used = 0
            parts[-1].append(piece)
            used += size
    return ["\n\n".join(part) for part in parts]


def _pieces(dialect: Dialect, block: str, room: int) -> Iterator[str]:
    if dialect.length(block) <= room:
        yield block
        return
    middle = len(block) // 2
    untagged = _TAG.sub(lambda tag: "_" * len(tag[0]), block)
    # The best kind of gap that the block has, as near its middle as possible.
    for gap in ("\n", " · ", " ", ""):
        if cuts := [found.start() for found in re.finditer(gap, untagged[1:-1])]:
            cut = 1 + min(cuts, key=lambda each: abs(each - middle))
            opened = _open_tags(block, cut)
            closing = "".join(f"[/{tag[2]}]" for tag in reversed(opened))
            opening = "".join(tag[0] for tag in opened)
            yield from _pieces(dialect, block[:cut] + closing, room)
            yield from _pieces(dialect, opening + block[cut + len(gap) :], room)
            return


def _open_tags(block: str, cut: int) -> list[re.Match[str]]:
    """The tags that span a cut. Left open, a quote would swallow its part's reference."""
    lower = block.lower()
    opened: list[re.Match[str]] = []
    for tag in _TAG.finditer(block, 0, cut):
        name = tag[2].lower()
        if not tag[1] and lower.rfind(f"[/{name}]") > tag.start():
            opened.append(tag)
        elif tag[1] and opened and opened[-1][2].lower() == name:
            opened.pop()
    return opened[:_MAX_DEPTH]
