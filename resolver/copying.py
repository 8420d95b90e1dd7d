"""Copying a state, several times faster than `deepcopy`.

A state is a tree, since it must survive being stored as JSON, so no memo is needed.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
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
        return lambda items: kind(map(copied, items))
    if kind is dict:
        return lambda table: {key: copied(each) for key, each in table.items()}
    if issubclass(kind, Record):
        return lambda record: record
    if not is_dataclass(kind) or not all(each.init and not each.kw_only for each in fields(kind)):
        return deepcopy
    names = [each.name for each in fields(kind)]
    return lambda record: kind(*[copied(getattr(record, name)) for name in names])
