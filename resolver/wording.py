"""A catalogue of sentences, and the grammar that fills them. wording.toml explains the fields."""

import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from resolver.mistakes import ResolverError
from resolver.names import inert, slug
from resolver.state import AnyFighter


def merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `over` laid on it: tables merge key by key, and anything else is replaced."""
    result = dict(base)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both else value
    return result


class Markup(str):
    """BBCode of our own, which a sentence takes as it is."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Name:
    """A fighter as a sentence needs them. `form` is a column of the wording's [grammar]."""

    text: str
    bare: str
    form: str
    feminine: bool
    bold: bool = False


class Wording:
    def __init__(self, *catalogues: Mapping[str, Any]) -> None:
        self.tables = _shared()
        for catalogue in catalogues:
            self.tables = merged(self.tables, catalogue)
        self._entries = dict(_flattened(self.tables))

    def overridden(self, house: Mapping[str, Any]) -> "Wording":
        """A house may reword and add, but not put a sentence for a table or a table for one."""
        theirs = Wording(self.tables, house)
        if lost := self._entries.keys() - theirs._entries.keys():
            raise ResolverError("lost_wording", min(lost))
        return theirs

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def template(self, key: str, salt: str = "") -> str:
        """The entry at a dotted key. `salt` picks among its phrasings, the same way each time."""
        phrasings = self._entries[key]
        return phrasings[zlib.crc32(f"{salt}/{key}".encode()) % len(phrasings)]

    def word(self, table: str, value: str) -> str:
        """The plain French for a value, such as an effect's name; the value itself if none."""
        key = f"words.{table}.{value}"
        return self.template(key) if key in self else value

    def say(self, key: str, facts: Mapping[str, object] | None = None, salt: str = "") -> Markup:
        return self.fill(self.template(key, salt), facts or {}, salt)

    def fill(self, template: str, facts: Mapping[str, object], salt: str = "") -> Markup:
        parts = []
        for text, field, spec, _ in Formatter().parse(template):
            parts.append(text)
            if field:
                try:
                    parts.append(self._field(facts[field], spec or "", facts, salt))
                except ResolverError:
                    raise
                except (LookupError, ValueError) as error:
                    written = f"{{{field}:{spec}}}" if spec else f"{{{field}}}"
                    raise ResolverError("bad_wording", template, error=written) from error
        return Markup("".join(parts))

    def enumerate(self, items: list[str]) -> Markup:
        if len(items) < 2:
            return Markup("".join(items))
        return Markup(f"{', '.join(items[:-1])} {self.template('grammar.and')} {items[-1]}")

    def name(self, fighter: AnyFighter) -> Name:
        text, article = fighter.name, fighter.article
        if own := re.match(r"(?:(le|la) |l['’])(?=\w)", text, re.IGNORECASE):
            text, article = text[own.end() :], (own[1] or "le").lower()
        elif article is None:
            article = "" if fighter.is_character else self._article(fighter)
        feminine = fighter.sheet.sex == "f" if fighter.sheet.sex else article == "la"
        first = slug(text).partition("-")[0]
        vowel = bool(re.match(self.template("grammar.elides"), first))
        if article:
            form = "vowel" if vowel else {"le": "masculine", "la": "feminine"}[article]
            feminine = feminine if own else article == "la"
        else:
            form = "proper_vowel" if vowel else "proper"
        return Name(inert(text), inert(fighter.name), form, feminine)

    def _article(self, fighter: AnyFighter) -> str:
        """An NPC whose name starts with a common noun, or ends with a number, takes an article."""
        first = slug(fighter.name).partition("-")[0]
        if first in self.template("grammar.nouns.feminine").split():
            return "la"
        if first in self.template("grammar.nouns.masculine").split():
            return "le"
        if first in self.template("grammar.nouns.either").split() or fighter.group:
            return "la" if fighter.sheet.sex == "f" else "le"
        return ""

    def _field(self, value: object, spec: str, facts: Mapping[str, object], salt: str) -> str:
        if isinstance(value, Name):
            return self._named(value, spec)
        if isinstance(value, list):
            return self.enumerate([self._field(each, spec, facts, salt) for each in value])
        if isinstance(value, int):
            return _number(value, spec)
        if spec.partition(".")[0] == "who":
            cast: Any = facts["cast"]
            return self._named(cast[value], spec.partition(".")[2])
        if spec and (key := f"words.{spec}.{value}") in self:
            return self.say(key, facts, salt)
        return value if isinstance(value, Markup) else inert(str(value))

    def _named(self, name: Name, spec: str) -> str:
        if "/" in spec:
            return spec.split("/")[name.feminine]
        if spec == "bare":
            return f"[b]{name.bare}[/b]" if name.bold else name.bare
        if f"grammar.agreement.{spec}" in self:
            return self._named(name, self.template(f"grammar.agreement.{spec}"))
        text = f"[b]{name.text}[/b]" if name.bold else name.text
        return self.template(f"grammar.{spec or 'name'}.{name.form}") + text


def _number(value: int, spec: str) -> str:
    if "/" in spec:
        return spec.split("/")[abs(value) > 1]
    return format(value, spec).replace("-", "−")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
            continue
        phrasings = value if isinstance(value, list) else [value]
        try:
            if not phrasings:
                raise ValueError("no phrasing")
            for phrasing in phrasings:
                list(Formatter().parse(phrasing))
        except (TypeError, ValueError) as error:
            raise ResolverError("bad_wording", prefix + key, error=error) from error
        yield prefix + key, phrasings


@cache
def _shared() -> dict[str, Any]:
    return tomllib.loads((files("resolver") / "wording.toml").read_text("utf-8"))
