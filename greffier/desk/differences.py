"""Two texts compared word by word: a draft's versions, or a post before and after an edit."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from greffier.desk.words import plain
from greffier.reply.ledger import without_ledger
from greffier.store.tables import Draft

MAX_WORDS = 1500
"""Comparing is quadratic, so a longer stretch is shown as replaced whole."""
ALIKE = 0.5

Change = list[tuple[Literal["same", "del", "ins"], str]]


def between_drafts(before: Draft, after: Draft) -> list[Change]:
    old, new = (without_ledger(plain("\n".join(each.parts))) for each in (before, after))
    return between(old, new)


def between(before: str, after: str) -> list[Change]:
    """One change for each run of lines that differs."""
    old, new = ([line for line in text.splitlines() if line.strip()] for text in (before, after))
    return [
        _by_word("\n".join(old[a:b]), "\n".join(new[c:d]))
        for verb, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        if verb != "equal"
    ]


def _by_word(before: str, after: str) -> Change:
    old, new = (re.findall(r"\S+\s*", text) for text in (before, after))
    if len(old) + len(new) <= MAX_WORDS:
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        if matcher.ratio() >= ALIKE:
            return [each for each in _pieces(matcher, old, new) if each[1]]
    whole: Change = [("del", before), ("same", "\n" if before and after else ""), ("ins", after)]
    return [each for each in whole if each[1]]


def _pieces(
    matcher: SequenceMatcher[str], old: Sequence[str], new: Sequence[str]
) -> Iterator[tuple[Literal["same", "del", "ins"], str]]:
    for verb, a, b, c, d in matcher.get_opcodes():
        if verb == "equal":
            yield "same", "".join(old[a:b])
        else:
            yield "del", "".join(old[a:b])
            yield "ins", "".join(new[c:d])
