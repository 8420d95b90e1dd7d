"""TOML files that people write, with errors that name the file, the key and the likely fix."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from greffier.errors import GreffierError
from greffier.textfile import read_text

_HINTS = {
    "^```": "Remove the ``` lines that came with the copy.",
    r"[“”«»‘]|= *’": 'Use straight quotes (") around text.',
    "[\u00a0\u202f]": "The line holds a no-break space; retype its spaces.",
    r'"[^"]*\\': "In a Windows path, write / rather than \\.",
    r"= *(True|False|oui|non|vrai|faux)\b": "Write true or false.",
    r"= *(?!true|false)[^\W\d]": 'Text needs "quotes".',
    r"^\s*[\w-]+ *:": "Write key = value.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise GreffierError(f"{path}: brackets are nested too deeply.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, line)), "")
        raise GreffierError(f"{path}: not valid TOML: {error}. {hint}".strip()) from None


@contextmanager
def mistakes_in(source: Path | str = "") -> Iterator[None]:
    """Turn the resolver's complaints into the service's, naming where the input came from."""
    from resolver import ResolverError

    try:
        yield
    except ResolverError as error:
        prefix = f"{source}: " if source else ""
        raise GreffierError(f"{prefix}{error}", error.explain("fr")) from error
