"""Stable ids for names, and names made harmless in BBCode."""

import re
import unicodedata
from functools import lru_cache

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"})
# Look-alikes, since no escape syntax works on every board.
_INERT = str.maketrans({"[": "［", "]": "］", "<": "‹", ">": "›", "@": "＠", "\n": " ", "\r": ""})


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """`Gobelin n°2` gives `gobelin-n-2`: the same whatever the case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_LIGATURES))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", bare))


def inert(text: str) -> str:
    """Text that a board shows as typed: no tag, mention, entity, smiley or link."""
    return re.sub(r"([:;&]|www(?=\.))(?=\S)", "\\1\u2060", text.translate(_INERT))
