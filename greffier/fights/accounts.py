"""Whose post this is. An account's id decides; its name only until the id is known."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Protocol


class Signed(Protocol):
    @property
    def author(self) -> str: ...

    @property
    def author_id(self) -> int | None: ...


def account_key(name: str) -> str:
    """Boards ignore case and runs of spaces in a name, but not accents."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


class Accounts:
    """`learnt` grows as names are first seen with an id; `fixed` comes from the config."""

    def __init__(self, learnt: Mapping[str, int], fixed: Mapping[str, int]) -> None:
        self.learnt = dict(learnt)
        self._fixed = {account_key(name): number for name, number in fixed.items()}

    def signer(self, post: Signed, names: Iterable[str]) -> str | None:
        """Which of these accounts wrote the post. A guest is none of them, whatever they typed."""
        if getattr(post, "guest", False):
            return None
        known = self.learnt | self._fixed
        keys = {account_key(name): name for name in names}
        if post.author_id is not None:
            for key, name in keys.items():
                if known.get(key) == post.author_id:
                    return name
        key = account_key(post.author)
        if key not in keys or (post.author_id is not None and key in known):
            return None
        if post.author_id is not None:
            self.learnt[key] = post.author_id
        return keys[key]
