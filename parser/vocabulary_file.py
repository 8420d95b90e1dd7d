"""The shape of a vocabulary file, and errors that point at its lines."""

import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

_SAYINGS = dict.fromkeys(("names", "verbs", "idioms", "evokes", "cues", "patterns"), list)
_ACTION: dict[str, type] = {
    "use": list,
    "target": str,
    "friendly": list,
    "absorbs": list,
    "refines": list,
}
_ACTION |= {"repeated": str, "last": bool, "prepares": bool}
_ARGUMENT = {"actions": list, "values": dict, "number": list, "implies": str}
_SHAPE: dict[str, Any] = {
    "words": {"*": list},
    "epithets": {"*": list},
    "traits": {"*": list},
    "directives": {"*": list},
    "shapes": {"*": str},
    "groups": {"*": _SAYINGS},
    "actions": {"*": _SAYINGS | _ACTION},
    "arguments": {"*": _ARGUMENT | {"values": {"*": list}}},
    "choices": {"*": {"names": list, "values": {"*": list}}},
}
_EXPECTED = {list: "a list of strings", str: "a string", bool: "true or false"}


class VocabularyError(Exception):
    """A vocabulary cannot be used. The message names the source, the line and the remedy."""


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    def line_of(self, *needles: str) -> int | None:
        """The line of the last needle found, each being sought from the one before."""
        lines = self.text.splitlines()
        found = None
        for needle in needles:
            spellings = (needle, needle.replace("\\", "\\\\"))
            for number in range((found or 1) - 1, len(lines)):
                line = lines[number]
                if not line.lstrip().startswith("#") and any(s in line for s in spellings):
                    found = number + 1
                    break
        return found

    def error(self, problem: str, *needles: str) -> VocabularyError:
        return VocabularyError(f"{self.name}, line {self.line_of(*needles) or 1}: {problem}")


class Entry(str):
    """A string of a vocabulary file that remembers where it stands."""

    source: Source
    path: tuple[str, ...]

    def error(self, problem: str) -> VocabularyError:
        where = ".".join(self.path)
        return self.source.error(f"“{self}” in {where}: {problem}", *self.path[1:], self)


def choose_from(word: str, known: list[str]) -> str:
    """The remedy for a name that is not among those known."""
    close = get_close_matches(word, known, n=1)
    return f"did you mean “{close[0]}”?" if close else f"use one of: {', '.join(known)}"


def merge(source: Source, merged: dict[str, Any]) -> None:
    """Check a source and add it to those before it: lists grow, other values are replaced."""
    try:
        data = tomllib.loads(source.text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise VocabularyError(f"{source.name} is not valid TOML: {error}") from error
    _merge_table(source, data, _SHAPE, merged, ())


def _merge_table(
    source: Source, table: Any, shape: dict[str, Any], into: dict[str, Any], path: tuple[str, ...]
) -> None:
    if not isinstance(table, dict):
        raise source.error(f"{'.'.join(path)} must be a table", *path)
    for key, value in table.items():
        expected, here = shape.get(key, shape.get("*")), (*path, key)
        if expected is None:
            raise source.error(f"unknown key “{key}”; {choose_from(key, list(shape))}", *here)
        if isinstance(expected, dict):
            _merge_table(
                source, value, expected, into.setdefault(_entry(key, source, path), {}), here
            )
        elif not isinstance(value, expected) or (
            isinstance(value, list) and not all(isinstance(item, str) for item in value)
        ):
            raise source.error(f"{'.'.join(here)} must be {_EXPECTED[expected]}", *here)
        elif isinstance(value, list):
            # A comma separates entries, except in a regular expression.
            items = value if key == "patterns" else [i for v in value for i in v.split(",")]
            entries = [_entry(item.strip(), source, here) for item in items if item.strip()]
            into.setdefault(key, []).extend(entries)
        else:
            into[key] = _entry(value, source, here) if isinstance(value, str) else value


def _entry(text: str, source: Source, path: tuple[str, ...]) -> Entry:
    entry = Entry(text)
    entry.source, entry.path = source, path
    return entry
