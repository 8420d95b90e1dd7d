"""A character's name, out of its label's value or of the sheet's title."""

import regex

from parser.sheets.findings import Notes
from parser.sheets.french import said
from parser.sheets.tokens import NAME, Lexer, is_heading, tidy
from parser.words import fold

_NAME_END = regex.compile(r"[,;\t(/:]| [-–—] ")
_DECORATION = regex.compile(r"^[^\p{L}\d]+|(?<=[\p{L}\d])[^\p{L}\d]+$")
_NICKNAME_LEFT_OPEN = regex.compile(r'[^"«“]*(?:"[^"]*|«[^»]*|“[^”]*)')
_CLOSING_QUOTE = regex.compile(r' ?["»”]')
_TITLE_WORDS = 6


def undecorated(text: str) -> str:
    """Without the stars and tildes around it, but with the quote that closes a nickname."""
    bare = _DECORATION.sub("", text)
    closing = _CLOSING_QUOTE.match(text, text.find(bare) + len(bare))
    return bare + closing[0] if closing and _NICKNAME_LEFT_OPEN.fullmatch(bare) else bare


def name_in(text: str) -> str:
    return tidy(undecorated(_NAME_END.split(undecorated(text))[0]))


def note_title(notes: Notes, lexer: Lexer, text: str) -> str:
    """Note a title that looks like a name, and give what follows it: « humain, soldat »."""
    name = name_in(text)
    is_label = all(token.label for token in lexer.line(name).solid)
    is_other = is_label or is_heading(name) or said("headings").match(fold(name))
    if not name[:1].isupper() or len(name.split()) > _TITLE_WORDS or is_other:
        return ""
    if ":" not in text.lstrip(" :]-–—"):
        notes.find(NAME, name, tidy(text), "fallback")
    return "".join(_NAME_END.split(undecorated(text), maxsplit=1)[1:])
