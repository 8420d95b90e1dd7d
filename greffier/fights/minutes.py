"""What a draft records of itself, and how rulings are kept. These shapes are stored."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from resolver.dice import Die
from resolver.events import Event, Fact
from resolver.narration import Passage
from resolver.orders import Order
from resolver.rulings import Ruling


@dataclass
class Minutes:
    """`read` is what the posts declared; `orders` adds the default actions of the absent."""

    read: dict[str, Order] = field(default_factory=dict)
    orders: dict[str, Order] = field(default_factory=dict)
    rulings: list[Ruling] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)
    """The rows of the posts that it took into account."""
    events: list[Event] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    criticals: list[dict[str, Fact]] = field(default_factory=list)
    offers: list[tuple[str, str]] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    deaths: list[str] = field(default_factory=list)
    """The characters who die in it."""
    wording: str = ""
    """A digest of its text, to tell whether a new computation is a new version."""


@dataclass
class Entry:
    """A ruling in a round. `basis` is what its fighter's player had declared at the time."""

    id: int
    ruling: Ruling
    by: str | None
    at: datetime
    basis: str | None = None
    answers: tuple[str, ...] = ()
    """The keys of the questions that it settles, and that come back if it is withdrawn."""


MINUTES = TypeAdapter(Minutes)
ENTRIES = TypeAdapter(list[Entry])
ORDERS = TypeAdapter(dict[str, Order])


def essence(orders: Mapping[str, Order]) -> Any:
    """For a digest that is stored: a field added later, with a default, does not alter it."""
    return ORDERS.dump_python(dict(orders), mode="json", exclude_defaults=True)


def digest(*values: Any) -> str:
    """Of plain JSON values."""
    text = json.dumps(values, sort_keys=True, ensure_ascii=False)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
