"""A [combat] block: a fight file as a GM types it in French. wording/block.toml has its words."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from greffier.config import BoardConfig
from greffier.errors import Refusal
from greffier.fightfile import FightFile
from greffier.fights.characters import Register
from greffier.office import Office
from greffier.store.tables import Character
from resolver import ResolverError, choose, system_names, under, validate
from resolver.mistakes import unknown
from resolver.names import slug
from resolver.system import AnySystem

_LINE = re.compile(r"([^:=]+)[:=](.*)")
_MEMBER = re.compile(
    r"(?:(?P<count>\d{1,3})\s*[x×*]?\s+|(?P<times>\d{1,3})[×*])?(?P<name>[^()=]+?)"
    r"(?:\s*=\s*(?P<creature>[^()]+?))?(?:\s+[x×*]\s*(?P<after>\d{1,3}))?"
    r"(?:\s*\((?P<player>.+)\))?(?:\s+en\s+(?P<at>[a-z]{1,2}\d{1,2}))?",
    re.IGNORECASE,
)
MAX_LINE = 2000


def read_block(office: Office, session: Session, board: BoardConfig, text: str) -> FightFile:
    lines = list(_lines(text))
    keys = {slug(word): key for key, words in _words()["keys"].items() for word in words}
    table: dict[str, Any] = {keys[slug(k)]: value for k, value in lines if slug(k) in keys}
    table["rules"] = _rules(session, board, table.get("rules"))
    register = Register(office, session, board.name, table["rules"])
    options = _options(register.system)
    table |= {"options": {}, "fighter": []}
    for label, value in lines:
        if key := keys.get(slug(label)):
            if key not in ("rules", "title", "topic", "default_action"):
                table[key] = _value(key, value, register.system)
        elif option := options.get(slug(label)):
            table["options"][option] = _value(option, value, register.system)
        elif slug(value) in (*_words()["yes"], *_words()["no"]):
            raise unknown("key", label, [*keys, *options])
        else:
            with under(label):
                members = filter(str.strip, re.split(r"[,;+](?![^(]*\))| et ", value))
                table["fighter"] += [_member(register, label, each.strip(" .")) for each in members]
    try:
        validate(register.system.options_model, table["options"])
        return validate(FightFile, table)
    except ResolverError as error:
        # The GM knows the line by the word that they typed.
        typed = {keys.get(slug(label)) or options.get(slug(label)): label for label, _ in lines}
        error.key = typed.get(error.key, error.key)
        raise


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for line in text.splitlines():
        line = " ".join(line.split()).lstrip("-•* ")
        if not line:
            continue
        if len(line) > MAX_LINE or not (found := _LINE.fullmatch(line)):
            raise Refusal("block_line", line=line[:80])
        yield found[1].strip(), found[2].strip()


def _rules(session: Session, board: BoardConfig, named: str | None) -> str:
    """The system named, or else the only one in which the board has characters."""
    if named:
        return choose("system", named, system_names())
    played = list(session.scalars(select(Character.rules).filter_by(board=board.name).distinct()))
    if len(played) != 1:
        raise Refusal("block_rules", known=", ".join(system_names()))
    return played[0]


def _options(system: AnySystem) -> dict[str, str]:
    """An option goes by its key, by its label on the desk, or by a shorter word."""
    names = list(system.options_model.model_fields)
    words = {slug(word): key for key, words in _words()["options"].items() for word in words}
    return {
        slug(word): key for key in names for word in (key, system.wording.word("label", key))
    } | words


def _value(key: str, text: str, system: AnySystem) -> object:
    words = _words()
    labels = {
        slug(label): name
        for name, label in system.wording.tables["words"]["label"].items()
        if isinstance(label, str)
    }
    own = {
        slug(word): value for value, words in words["values"].get(key, {}).items() for word in words
    }
    if slug(text) in own:
        return own[slug(text)]
    if slug(text) in (*words["yes"], *words["no"]):
        return slug(text) in words["yes"]
    if number := re.fullmatch(r"(\d{1,5}) ?(\D*)", text):
        unit = words["units"].get(key)
        if not number[2] or (unit and slug(number[2]) in unit):
            return int(number[1])
    return labels.get(slug(text), text)


def _member(register: Register, side: str, text: str) -> dict[str, Any]:
    """`Gunther`, `Elsa (account)`, `3 × gobelin` or `Grunt = orque`, and perhaps `en C4`."""
    found = _MEMBER.fullmatch(text)
    if not found:
        raise Refusal("block_line", line=text)
    table: dict[str, Any] = {"side": side, **{k: found[k] for k in ("player", "at") if found[k]}}
    if count := found["count"] or found["times"] or found["after"]:
        table["count"] = int(count)
    if found["creature"]:
        return {**table, **register.table_for(found["creature"]), "name": found["name"]}
    return {**table, **register.table_for(found["name"])}


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads((files("greffier") / "wording/block.toml").read_text("utf-8"))
