"""Cutting a reply that is over the board's limit."""

import re
from collections.abc import Iterator, Sequence

from greffier.reply.dialect import Dialect

# Kept free for the reference that closes each part.
_MARGIN = 150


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
    # The best kind of gap that the block has, as near its middle as possible.
    for gap in ("\n", " · ", " ", ""):
        if cuts := [found.start() for found in re.finditer(gap, block[1:-1])]:
            cut = 1 + min(cuts, key=lambda each: abs(each - middle))
            yield from _pieces(dialect, block[:cut], room)
            yield from _pieces(dialect, block[cut + len(gap) :], room)
            return
