"""Copying a state, several times faster than `deepcopy`.

A state is a tree, since it must survive being stored as JSON, so no memo is needed.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from resolver.grid import Square
from resolver.orders import Record

T = TypeVar("T")
_IMMUTABLE = frozenset({type(None), bool, int, float, str, Square})


def copied(value: T) -> T:
    kind: type = type(value)
    return value if kind in _IMMUTABLE else _copier(kind)(value)


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    if kind in (list, tuple):
        return lambda items: kind(_each_copied(items)) if items else kind()
    if kind is dict:
        return lambda table: dict(zip(table, _each_copied(table.values()), strict=True))
    if issubclass(kind, Record):
        return lambda record: record
    own = fields(kind) if is_dataclass(kind) else ()
    if len(own) < 2 or not all(each.init and not each.kw_only for each in own):
        return deepcopy
    values = attrgetter(*(each.name for each in own))
    return lambda record: kind(*_each_copied(values(record)))


def _each_copied(values: Iterable[Any]) -> list[Any]:
    """`copied`, without a call for each number and each name."""
    return [each if type(each) in _IMMUTABLE else _copier(each.__class__)(each) for each in values]
