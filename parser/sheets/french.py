"""The French that every sheet shares, and how a written phrase is looked for."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from tomllib import loads

import regex

from parser.words import fold

_CATALOGUE = loads(files(__package__).joinpath("french.toml").read_text(encoding="utf-8"))
WORDS: dict[str, list[str]] = _CATALOGUE["words"]
COUNTS: dict[str, int] = _CATALOGUE["counts"]
PROBLEMS: dict[str, str] = _CATALOGUE["problems"]

_GAP = r"(?:.{0,30}[ (])?"
# The calibre of « revolver .38 45 » is the first figure: a gap before one passes over no other.
_GAP_TO_FIGURE = r"(?:(?:(?!\b\d\d\b).){0,30}[ (])?"


def _pattern(phrase: str) -> str:
    """Any word may be plural, unless it is short enough to be an abbreviation; … is any gap."""
    pieces, is_figure = [], phrase[-1].isdigit()
    for word in regex.split(r"[ -]+", fold(phrase).strip()):
        if word == "…":
            pieces.append(_GAP_TO_FIGURE if is_figure else _GAP)
        else:
            stem = regex.escape(word[:-1] if len(word) > 4 and word[-1] in "sx" else word)
            pieces += [stem + ("[sx]?" if len(word) > 3 else ""), "[ -]{1,3}"]
    end = "" if fold(phrase).endswith("'") else r"(?![\p{L}'])"
    return "".join(pieces[:-1]) + end + (r"(?!\d)" if is_figure else "")


def any_of(phrases: Iterable[str]) -> regex.Pattern[str]:
    """Finds one of these phrases in folded text, the longest first."""
    choices = "|".join(map(_pattern, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return regex.compile(rf"(?<!\p{{L}})(?:{choices})")


@cache
def said(*kinds: str) -> regex.Pattern[str]:
    return any_of(word for kind in kinds for word in WORDS[kind])
