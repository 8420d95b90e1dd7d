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

    def signers(self, post: Signed, names: Iterable[str]) -> list[str]:
        """Which of these names are the post's author's: several, if they were renamed.

        A guest has none, whatever they typed.
        """
        if getattr(post, "guest", False):
            return []
        keys = {account_key(name): name for name in names}
        signed = account_key(post.author)
        if post.author_id is None:
            return [keys[signed]] if signed in keys else []
        if signed in keys and signed not in self._fixed:
            self.learnt.setdefault(signed, post.author_id)
        return [name for name in keys.values() if self.id_of(name) == post.author_id]

    def id_of(self, name: str) -> int | None:
        key = account_key(name)
        return self._fixed.get(key, self.learnt.get(key))
