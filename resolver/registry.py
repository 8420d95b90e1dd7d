"""Finding rule systems: the folders of resolver/systems, and installed packages."""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from resolver import systems
from resolver.mistakes import choose
from resolver.system import AnySystem

ENTRY_POINTS = "greffier.systems"


def system_names() -> list[str]:
    return sorted({*_built_in(), *entry_points(group=ENTRY_POINTS).names})


def load_system(name: str, house: Mapping[str, Any] | None = None) -> AnySystem:
    """The system of that name, with a house's tables, bestiary and wording laid over its own."""
    if name not in _built_in():
        name = choose("system", name, system_names())
    if name in _built_in():
        kind = import_module(f"{systems.__name__}.{name}").SYSTEM
    else:
        kind = entry_points(group=ENTRY_POINTS)[name].load()
    system: AnySystem = kind(house)
    return system


def _built_in() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(systems.__path__) if module.ispkg]
