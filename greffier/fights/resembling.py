"""How like a draft a post is, when it has lost the reference that would say so."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel, LCSseq

import parser
from greffier.reply.ledger import without_ledger
from greffier.store.tables import Draft
from resolver.names import slug

REWORDED = 0.7
"""The share of a draft's words that a post must keep, with its heading, to be taken for it."""


@dataclass(frozen=True)
class Likeness:
    """`draft` is the nearest version. A post `is_close` with its heading or words, or both."""

    draft: Draft | None = None
    is_close: bool = False
    is_same: bool = False


def likeness(words: str, versions: Sequence[Draft]) -> Likeness:
    if not versions:
        return Likeness()
    texts = {each: parser.own_words("\n".join(each.parts)) for each in reversed(versions)}
    wanted = {each: _story(text) for each, text in texts.items()}
    found = _story(words)
    draft = max(wanted, key=lambda each: Indel.normalized_similarity(wanted[each], found))
    has_words = LCSseq.similarity(wanted[draft], found) / len(wanted[draft]) >= REWORDED
    heading = slug(texts[versions[-1]].partition("\n")[0])
    has_heading = f"{heading}-" in "-".join(found)
    return Likeness(draft, has_heading or has_words, has_heading and has_words)


def _story(words: str) -> list[str]:
    return slug(without_ledger(words)).split("-")
