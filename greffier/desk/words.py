"""The desk's French that no template holds, and the filters that templates word things with."""

import re
import tomllib
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from greffier.alerts import in_french
from greffier.errors import GreffierError
from greffier.french import moment, wording
from resolver import ResolverError

_FORMATTING = re.compile(r"\[/?(?:b|i|u|size|color|code|spoiler|url)(?:=[^\[\]]*)?\]")


@cache
def catalogue() -> dict[str, Any]:
    return tomllib.loads((files("greffier.desk") / "wording.toml").read_text("utf-8"))


def say(table: str, key: str, /, **facts: object) -> str:
    return str(catalogue()[table][key]).format(**facts)


def mistake(key: str, **facts: object) -> GreffierError:
    """A refusal that only a browser can meet, and so has no English."""
    return GreffierError(key, say("mistake", key, **facts))


def explained(error: Exception) -> str:
    text = error.explain("fr") if isinstance(error, ResolverError) else in_french(error)
    return capital(plain(text))


def plain(bbcode: str) -> str:
    """Greffier's own BBCode as text. The names in it are inert, so no tag of theirs is lost."""
    return _FORMATTING.sub("", bbcode)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(names: Iterable[str]) -> str:
    return str(wording().enumerate(list(names)))


def when(time: datetime, zone: ZoneInfo) -> str:
    """With no line break after a number, which would leave the `h` of an hour alone."""
    return re.sub(r"(?<=\d) ", "\u00a0", moment(time.astimezone(zone)))


def percent(share: float) -> str:
    return say("unit", "percent", n=f"{share * 100:.1f}".removesuffix(".0").replace(".", ","))


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", "\u202f")
