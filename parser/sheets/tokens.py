"""A line as labels, numbers, words and marks."""

from dataclasses import dataclass, replace
from typing import Literal

import regex

from parser.sheets.description import Description
from parser.sheets.french import WORDS, any_of, said
from parser.words import fold

Role = Literal["current", "plain", "base", "advance", "fallback"]
"""Which figure of a profile this is; a fallback stands only if nothing else is written."""

NAME, FIRST_NAME = "(name)", "(first name)"
DASHES = frozenset("-–—")

_TOKEN = regex.compile(
    r"""(?P<aside>\([^()]{0,300}\))
    |(?P<dice>(?:(?<!\w)[+-])?\d{0,3}d\d{1,3}(?:\ ?[+-]\ ?(?:\d{0,3}d)?\d{1,3}){0,9}(?!\d))
    |(?P<number>(?:\+\ ?|(?<![\w%])-)?\d{1,9}(?:(?:%?\+|%?\ \+\ )\d{1,9}){0,9})
    |(?P<word>\p{L}+'?|[♂♀])
    |(?P<mark>[^\ %*_"\[\]])""",
    regex.VERBOSE,
)
_LENGTH = regex.compile(
    r"""(?:(?P<cm>\d{1,4})\ ?(?:cm|centimetres?)
    |(?P<m>\d{1,2})(?:[.,](?P<part>\d\d?))?\ ?m(?:etres?)?(?:\ ?(?P<part>\d\d))?
    |(?P<m>\d)[.,](?P<part>\d\d?))(?!\w)""",
    regex.VERBOSE,
)
_ROLES: tuple[Role, ...] = ("current", "base", "advance")


@dataclass(frozen=True)
class Label:
    """What a phrase announces: a field, a section, or a wider list that a field draws on.

    `also` are the other lists that draw on it. `listing` is the list that shares a figure's label.
    """

    key: str
    kind: Literal["figure", "text", "section", "wider"]
    section: str | None = None
    also: tuple[str, ...] = ()
    listing: str | None = None


@dataclass(frozen=True)
class Token:
    kind: str  # label, number, dice, word, aside or mark
    text: str  # folded
    start: int
    end: int
    label: Label | None = None
    percent: bool = False

    @property
    def figure_key(self) -> str | None:
        return self.label.key if self.label and self.label.kind == "figure" else None

    @property
    def is_value(self) -> bool:
        return self.kind in ("number", "dice")

    @property
    def signed(self) -> bool:
        return self.text[0] in "+-"

    @property
    def value(self) -> int:
        """A number's value; « 30+5 » is one number."""
        return sum(map(int, regex.findall(r"-?\d+", self.text)))


@dataclass(frozen=True)
class Line:
    raw: str
    tokens: list[Token]

    def words(self, tokens: list[Token]) -> str:
        """The stretch of the line that holds these tokens, as typed."""
        return tidy(self.raw[tokens[0].start : tokens[-1].end]) if tokens else ""

    @property
    def solid(self) -> list[Token]:
        return [token for token in self.tokens if token.kind != "mark"]


def tidy(text: str) -> str:
    return " ".join(text.split())


def roles_in(text: str) -> list[Role]:
    """The roles that a caption names, in the order written."""
    folded = fold(text)
    found = [(match.start(), role) for role in _ROLES for match in said(role).finditer(folded)]
    return [role for _, role in sorted(found)]


def role_of(caption: str) -> Role | None:
    """« Total des avances » is an advance; « base + avances = actuel » is current."""
    roles = roles_in(caption)
    return roles[-1] if roles else None


def is_heading(text: str) -> bool:
    """Whether it only announces figures, like « Profil de départ »."""
    rest, count = said("profile", *_ROLES).subn("", fold(text))
    return count > 0 and not regex.search(r"[\p{L}\d]", rest)


class Lexer:
    def __init__(self, description: Description) -> None:
        meanings: list[tuple[list[str], Label]] = []
        for key, field in description.fields.items():
            label = Label(key, "figure" if field.is_figure else "text", field.section)
            meanings += [(field.labels, label), (field.also_under, Label(key, "wider"))]
        meanings += [(s.labels, Label(key, "section")) for key, s in description.sections.items()]
        meanings.append((WORDS["name"], Label(NAME, "text")))
        meanings.append((WORDS["first_name"], Label(FIRST_NAME, "text")))
        self._lengths = {key for key, field in description.fields.items() if field.centimetres}
        self._lists = {key for key, field in description.fields.items() if field.kind == "list"}
        self._any = any_of(phrase for phrases, _ in meanings for phrase in phrases)
        self._meanings = [(any_of(phrases), label) for phrases, label in meanings if phrases]

    def line(self, raw: str, section: str | None = None) -> Line:
        """A label that several fields share goes to the one in the section last announced."""
        folded = "\t".join(map(fold, raw.split("\t")))
        tokens: list[Token] = []
        position = 0
        while found := _TOKEN.search(folded, position):
            percent = found.lastgroup == "number" and folded.startswith(("%", " %"), found.end())
            token = Token(found.lastgroup or "", found[0], *found.span(), percent=percent)
            named = self._any.match(folded, found.start()) if token.kind == "word" else None
            # A lone « à » or the « a » of « l’a » is French, not a characteristic.
            if named and (len(named[0]) > 1 or _is_initial(raw, named.start())):
                label = self._meaning(named[0], section)
                token = Token("label", named[0], *named.span(), label)
                section = label.key if label.kind == "section" else section
            elif self._lengths and token.kind == "number" and self._awaits_length(tokens):
                token = _length(folded, token)
            tokens.append(token)
            position = token.end
        return Line(raw, tokens)

    def is_heading(self, text: str) -> bool:
        """Whether it names a part of a sheet: a list, a profile, the character's story."""
        has_label = any(token.label for token in self.line(text).solid[:1])
        return has_label or is_heading(text) or said("headings").match(fold(text)) is not None

    def _awaits_length(self, before: list[Token]) -> bool:
        return next((t.figure_key for t in reversed(before) if t.label), None) in self._lengths

    def _meaning(self, phrase: str, section: str | None) -> Label:
        labels = [label for pattern, label in self._meanings if pattern.fullmatch(phrase)]
        labels.sort(key=lambda label: (label.kind == "wider", label.section != section))
        also = tuple(label.key for label in labels[1:] if label.kind == "wider")
        figure = next((label for label in labels if label.kind == "figure"), None)
        lists = [label.key for label in labels if label.kind == "text" and label.key in self._lists]
        if figure and lists:
            return replace(figure, also=also, listing=lists[0])
        return replace(labels[0], also=also)


def _length(folded: str, number: Token) -> Token:
    """« 1,82 m », « 1m82 » and « 182cm » are one number, in centimetres."""
    found = _LENGTH.match(folded, number.start)
    if not found:
        return number
    value = found["cm"] or found["m"] + (found["part"] or "").ljust(2, "0")
    return Token("number", value, *found.span())


def _is_initial(raw: str, at: int) -> bool:
    return raw[at].isascii() and raw[at - 1 : at] not in ("'", "’")
