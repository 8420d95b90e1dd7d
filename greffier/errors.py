"""Errors that reach a person. Admins read English in a terminal; GMs read French."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


class GreffierError(Exception):
    """Something that its user can mend. The message names the cause and the remedy."""

    def __init__(self, message: str, french: str | None = None) -> None:
        super().__init__(message)
        self.french = french or message


class Refusal(GreffierError):
    """An error that a GM can meet too, and so is worded in both languages."""

    def __init__(self, code: str, **facts: object) -> None:
        entry = _refusals()[code]
        super().__init__(entry["en"].format(**facts), entry["fr"].format(**facts))
        self.code = code


@cache
def _refusals() -> dict[str, Any]:
    return tomllib.loads((files("greffier") / "wording/refusals.toml").read_text("utf-8"))
