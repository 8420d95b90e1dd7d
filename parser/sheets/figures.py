"""Figures written beside their label: « CC : 35 », « PV 9/12 », « 30 +5 35 »."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from parser.sheets.findings import Notes
from parser.sheets.french import said
from parser.sheets.tokens import DASHES, Line, Role, Token, role_of

_LEADERS = frozenset(":=\t.…>→") | DASHES
_BETWEEN = frozenset("/\t=>→") | DASHES
_BECOMES = frozenset("=>→")
_LONE_NUMBER = regex.compile(r"\( *(\d{1,9}) *%? *\)")
_HEIGHT = regex.compile(r"\d+ cm\b|[12] m \d\d$")
_CAPTION = regex.compile(r"\([^()\d]*\)")
_EQUATION = regex.compile(
    r"(?P<terms>\d{1,9}(?:[+-]\d{1,9}|\([+-]\d{1,9}\))+)=(?P<result>\d{1,9})"
    r"|(?P<result>\d{1,9})\((?P<terms>\d{1,9}(?:\+\d{1,9})+)\)"
)
_ADVANCE = regex.compile(r"\( *\+ ?(\d{1,9}) *%? *\)")


@dataclass(frozen=True)
class Pair:
    """A label and what follows it, from token `start` to just before token `end`."""

    key: str
    start: int
    end: int
    run: list[Token]
    explicit: bool  # with a colon or the like
    role: Role | None = None

    @property
    def is_percent(self) -> bool:
        return any(token.percent for token in self.run)


def pairs_in(line: Line) -> list[Pair]:
    """The pairs of a line, without those that prose makes by chance: « il a 25 ans »."""
    if pairs := _value_first(line.tokens) or _in_sentence(line.tokens):
        return pairs
    found = list(_label_first(line.tokens))
    chained: set[int] = set()
    for first, second in pairwise(found):
        if all(token.kind == "mark" for token in line.tokens[first.end : second.start]):
            chained |= {first.start, second.start}
    return [pair for pair in found if pair.start in chained or _stands_alone(pair, line)]


def _stands_alone(pair: Pair, line: Line) -> bool:
    tokens = line.tokens
    before = tokens[pair.start - 1] if pair.start else None
    if before and before.kind == "number":
        is_capital = line.raw[tokens[pair.start].start].isupper()
        return (pair.explicit and is_capital) or _follows_unknown_pair(pair, tokens)
    if before and before.kind == "word" and not role_of(before.text):
        return False
    followed = pair.end < len(tokens) and tokens[pair.end].kind in ("word", "label")
    return pair.explicit or not followed or len(tokens[pair.start].text) > 1


def _follows_unknown_pair(pair: Pair, tokens: list[Token]) -> bool:
    """The ÉDU of « Réputation 70 ÉDU 17 », but not the PV of « il a 12 PV 3 PM »."""
    rest = tokens[pair.end :]
    has_own_figure = not rest or rest[0].kind == "mark" or any(token.is_value for token in rest)
    return len(tokens[pair.start].text) > 1 and (pair.is_percent or has_own_figure)


def _value_first(tokens: list[Token]) -> list[Pair]:
    """A whole line in the manner of « 42 CC, 30 en CT »."""
    places = [at for at, token in enumerate(tokens) if token.kind != "mark" and token.text != "en"]
    couples = list(zip(places[::2], places[1::2], strict=False))
    pairs = [
        Pair(key, at, label + 1, [tokens[at]], explicit=True)
        for at, label in couples
        if tokens[at].is_value and (key := tokens[label].figure_key)
    ]
    return pairs if len(pairs) * 2 == len(places) else []


def _in_sentence(tokens: list[Token]) -> list[Pair]:
    """« Il a 35 en CC, 28 en CT et 13 points de vie »: one such figure could be the story's."""
    pairs = []
    for at, token in enumerate(tokens[:-1]):
        label = at + 1 + (tokens[at + 1].text == "en")
        if token.kind != "number" or token.signed or label == len(tokens):
            continue
        is_unit = label == at + 1 and len(tokens[label].text) == 1
        has_own = any(t.is_value or t.text in ":=" for t in tokens[label + 1 : label + 2])
        if (key := tokens[label].figure_key) and not (is_unit or has_own):
            pairs.append(Pair(key, at, label + 1, [token], explicit=True))
    return pairs if sum(pair.end - pair.start > 2 for pair in pairs) > 2 else []


def _label_first(tokens: list[Token]) -> Iterator[Pair]:
    for start, token in enumerate(tokens):
        if not token.figure_key:
            continue
        at = start + 1
        while at < len(tokens) and _leads(tokens[at]):
            at += 1
        lead, run = tokens[start + 1 : at], _run(tokens, at)
        explicit = any(mark.text in ":=\t" for mark in lead)
        role = role_of(" ".join(word.text for word in lead))
        if run:
            pair: Pair | None = Pair(token.figure_key, start, at + len(run), run, explicit, role)
            while pair:
                yield pair
                pair = _next_role(tokens, pair)
        elif lead and (lead[-1].text in DASHES or _LONE_NUMBER.fullmatch(lead[-1].text)):
            if at == len(tokens) or tokens[at].kind != "word":
                yield Pair(token.figure_key, start, at, lead[-1:], explicit, role)
        elif explicit and at < len(tokens) and said("nothing").fullmatch(tokens[at].text):
            yield Pair(token.figure_key, start, at + 1, [tokens[at]], explicit, role)


def _next_role(tokens: list[Token], pair: Pair) -> Pair | None:
    """The second half of « F : base 30, actuel 35 »."""
    at = pair.end
    while at < len(tokens) and (tokens[at].text in ",;/" or _leads(tokens[at])):
        at += 1
    role = role_of(" ".join(word.text for word in tokens[pair.end : at] if word.kind == "word"))
    run = _run(tokens, at)
    return Pair(pair.key, pair.start, at + len(run), run, True, role) if role and run else None


def _leads(token: Token) -> bool:
    if token.kind == "word":
        return role_of(token.text) is not None
    return token.kind == "aside" or token.text in _LEADERS


def _run(tokens: list[Token], start: int) -> list[Token]:
    """The values from `start` on, with what joins them."""
    end = at = start
    while at < len(tokens):
        token = tokens[at]
        if token.is_value:
            is_other = _is_garbled(tokens, at) or _is_height(tokens, at)
            if is_other or (end > start and _counts_something(tokens, at)):
                break
            end = at + 1
        elif token.kind == "aside" and end == at:
            end += 1
        elif at == start or not (token.text in _BETWEEN or said("out_of").fullmatch(token.text)):
            break
        at += 1
    return tokens[start:end]


def _is_garbled(tokens: list[Token], at: int) -> bool:
    """« 3O » or « 3,5 »: reading 3 would be making a figure up."""
    after = tokens[at + 1 : at + 3]
    if not after or after[0].start != tokens[at].end:
        return False
    decimal = after[0].text in ".," and after[-1].is_value and after[-1].start == after[0].end
    return decimal or after[0].kind == "word"


def _is_height(tokens: list[Token], at: int) -> bool:
    """« Taille : 175 cm » or « 1 m 75 » describes the character, beside a score of that name."""
    return bool(_HEIGHT.match(" ".join(token.text for token in tokens[at : at + 3])))


def _counts_something(tokens: list[Token], at: int) -> bool:
    """The 25 of « PV 12 - 25 ans », but not the 12 of « PV 9/12 restants »."""
    after = tokens[at + 1 : at + 2]
    is_counted = bool(after) and after[0].kind == "word"
    return is_counted and tokens[at - 1].text in DASHES | {"\t"}


def note_value(
    notes: Notes, key: str, run: list[Token], words: str, role: Role, columns: Sequence[Role] = ()
) -> None:
    """Note what one field's run of tokens says. `columns` are the captions above it, if any."""
    field = notes.description.fields[key]
    values = [token for token in run if token.is_value]
    asides = [int(found[1]) for token in run if (found := _LONE_NUMBER.fullmatch(token.text))]
    if not values and asides:
        notes.find(key, asides[0], words, role)
    elif not values:
        is_dash = any(t.text in DASHES or said("nothing").fullmatch(t.text) for t in run)
        if is_dash and field.dash is not None and role != "advance":
            notes.find(key, field.dash if field.kind == "number" else "0", words, "fallback")
    elif field.kind == "dice":
        notes.find(key, values[0].text.replace(" ", "").removeprefix("+"), words, role)
    elif any(token.kind == "dice" for token in values):
        _note_among_dice(notes, key, values, words, role)
    elif wrong := _wrong_sum(run):
        notes.report("wrong_sum", key, words=words, expected=wrong[0], value=wrong[1])
    elif len(values) > 1:
        _note_several(notes, key, run, words, role, columns)
    elif asides and asides[0] > values[0].value and not values[0].signed:
        _note_out_of(notes, key, values[0].value, asides[0], words, role)
    else:
        _note_one(notes, key, values[0], run, words, role)


def _note_one(
    notes: Notes, key: str, number: Token, run: list[Token], words: str, role: Role
) -> None:
    """A single figure, and what brackets add to it: « (+10) », « (reste 9) », « (max 12) »."""
    field, advances = notes.description.fields[key], notes.description.advances
    left, full = _in_brackets(run, "left"), _in_brackets(run, "maximum")
    if field.current and (left is not None or full is not None):
        left, full = (number.value if each is None else each for each in (left, full))
        _note_out_of(notes, key, left, full, words, role)
        return
    if left is not None:
        notes.find(key, left, words, "current")
    if number.signed and field.range[0] >= 0 and advances:
        role = "advance"
    # A form's « 00 » is a blank to be filled in, if it is filled in anywhere.
    notes.find(key, number.value, words, "fallback" if number.text == "00" else role)
    for token in run if advances else ():
        if advance := _ADVANCE.fullmatch(token.text):
            notes.find(key, int(advance[1]), words, "advance")


def _in_brackets(run: list[Token], kind: str) -> int | None:
    """The figure that stands in brackets with a word of this kind, and with no other word."""
    for token in run:
        rest, count = said(kind).subn("", token.text)
        if count and (found := _LONE_NUMBER.fullmatch(rest.replace(":", ""))):
            return int(found[1])
    return None


def _wrong_sum(run: list[Token]) -> tuple[int, int] | None:
    """The true and the stated result of « 32 + 5 = 42 » or « 35 (25+5) », if they differ."""
    text = "".join(token.text for token in run).replace(" ", "").replace("%", "")
    found = _EQUATION.fullmatch(_CAPTION.sub("", text))
    if not found:
        return None
    total = sum(map(int, regex.findall(r"-?\d+", found["terms"])))
    return None if total == int(found["result"]) else (total, int(found["result"]))


def _note_among_dice(notes: Notes, key: str, values: list[Token], words: str, role: Role) -> None:
    """« Coup de poing 65 % 1D3 »: the dice are its damage."""
    percents = [token for token in values if token.percent]
    if len(percents) == 1:
        notes.find(key, percents[0].value, words, role)
    else:
        notes.report("ambiguous", key, words=words)


def _note_several(
    notes: Notes, key: str, run: list[Token], words: str, role: Role, columns: Sequence[Role]
) -> None:
    numbers = [token for token in run if token.is_value]
    first, last = numbers[0], numbers[-1]
    joints = {token.text for token in run if not token.is_value}
    if notes.description.fields[key].current and _ends_on_fraction(run, numbers):
        _note_out_of(notes, key, numbers[-2].value, last.value, words, role)
    elif len(columns) == len(numbers):
        for column, number in zip(columns, numbers, strict=True):
            notes.find(key, number.value, words, column)
    elif joints & _BECOMES or list(columns[-1:]) == ["current"]:
        notes.find(key, last.value, words, role)
    elif all(number.signed for number in numbers[1:]):
        notes.find(key, first.value, words, role)
        if notes.description.advances:
            notes.find(key, last.value, words, "advance")
    elif _ends_on_total(numbers, joints):
        notes.find(key, last.value, words, role)
    else:
        notes.report("ambiguous", key, words=words)


def _ends_on_fraction(run: list[Token], numbers: list[Token]) -> bool:
    """« 9/12 », alone or after other columns; with more slashes they only separate."""
    bars = [token for token in run if token.text == "/" or said("out_of").match(token.text)]
    left, full = numbers[-2:]
    return len(bars) == 1 and bars[0].start >= left.end and not (left.signed or full.signed)


def _ends_on_total(numbers: list[Token], joints: set[str]) -> bool:
    """Base, advances, then the current figure, which a career's plan need not add up to."""
    first, *middle, last = numbers
    has_advance = any(n.signed for n in middle) or any(j.startswith("(+") for j in joints)
    adds_up = first.value + sum(number.value for number in middle) == last.value
    return not last.signed and (has_advance or adds_up)


def _note_out_of(notes: Notes, key: str, left: int, full: int, words: str, role: Role) -> None:
    current = notes.description.fields[key].current
    if current is None:
        notes.report("ambiguous", key, words=words)
        return
    notes.find(current, left, words, role)
    if current != key:
        notes.find(key, full, words, role)
