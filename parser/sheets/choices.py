"""Fields that hold words: a race, a yes or no, a list of weapons by their everyday names."""

from collections.abc import Iterator
from typing import Any

import regex

from parser.sheets.description import Field
from parser.sheets.figures import note_value, pairs_in
from parser.sheets.findings import Notes
from parser.sheets.french import COUNTS, any_of, said
from parser.sheets.tokens import Lexer, Role, tidy
from parser.words import fold

_ASIDE = regex.compile(r"\([^()]{0,300}\)")
_SEPARATOR = regex.compile(r"[,;\t•·&]|(?<!\d)/|\+(?! ?\d)|\.(?= |$)| [-–—] ")
_LACKING = regex.compile(rf"^(?:\[ ?\]|☐)|\( ?{said('lacking').pattern}")
_COMPOUND = regex.compile(r"-\p{L}")
_OWNED = regex.compile(
    rf"{said('owns').pattern} (?:(?:{said('articles').pattern}|\d+|\L<counts>) |l')?$",
    counts=[fold(word) for word in COUNTS],
)
_TRIMMED = ' :-–—*•·>→"«»'
_PERCENT = regex.compile(r"(?<!\d)(\d{1,3}) ?%")
_TIMES = regex.compile(r"(?<!\w)[x×] ?([1-9]\d?)(?!\w)|^([1-9]\d?) ?[x×] ")
_BRACKETED_COUNT = regex.compile(r"\( ?([1-9]\d?) ?\)")
_PLURAL = regex.compile(r"\p{L}+[sx]\b")
_EMBLEM = regex.compile(rf"{said('emblems').pattern} \(?$")
_WORN_AS = regex.compile(rf" en {said('emblems').pattern}")
_COUNTS = {fold(word): count for word, count in COUNTS.items()}
_COUNTED = regex.compile(
    rf"(?:^|: |une |{said('owns').pattern} )(\L<words>|[1-9]\d?) ?$", words=list(_COUNTS)
)


def _blank(match: regex.Match[str]) -> str:
    return " " * len(match[0])


def items_of(text: str) -> Iterator[str]:
    """The items of an enumeration, each with what it has in brackets."""
    masked = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    cuts = [*_SEPARATOR.finditer(masked), *said("and").finditer(fold(masked))]
    position = 0
    for start, end in [*sorted(cut.span() for cut in cuts), (len(text), len(text))]:
        item = tidy(text[position:start]).strip(_TRIMMED)
        position = end
        if regex.search(r"[\w♂♀]", item):
            yield item


def _counted(item: str, start: int, end: int, in_brackets: bool) -> tuple[int, str]:
    """How many the item stands for, and its text without that count or the figures of its name."""
    folded, name = fold(item), item[start:end]
    if not regex.search("[(%]", name):
        item = item[:start] + " " * len(name) + item[end:]
    # Before a singular, a figure numbers the line: « 2 épée ».
    is_plural = _PLURAL.match(folded, start)
    found = _TIMES.search(folded) or (is_plural and _COUNTED.search(folded[:start]))
    if not found and is_plural and in_brackets:
        found = _BRACKETED_COUNT.search(folded, end)
    if not found:
        return 1, item
    count = next(filter(None, found.groups()))
    return _COUNTS.get(count) or int(count), item[: found.start()] + item[found.end() :]


def _is_other_thing(folded: str, start: int, end: int) -> bool:
    """« corde d’arc », « lance-flammes », « broche marteau », « il hait les épées »: no weapon."""
    lead = folded[:start].rpartition(":")[2]
    if _COMPOUND.match(folded, end) or _WORN_AS.match(folded, end) or _EMBLEM.search(lead):
        return True
    if said("subjects").search(lead):
        return not _OWNED.search(lead)
    return bool(said("links").search(lead)) and "(" not in lead


class Choices:
    """The words that one field accepts."""

    def __init__(self, key: str, field: Field, lexer: Lexer) -> None:
        self.key, self.field, self._lexer = key, field, lexer
        self._known: list[tuple[str | None, regex.Pattern[str]]] = [(None, any_of(field.unlike))]
        self._known += [(name, any_of([name, *words])) for name, words in field.choices.items()]
        self._ignored = any_of(field.ignored)
        self._unlabelled = any_of(field.unlabelled)

    def named(self, item: str) -> str | None:
        """The choice named first, by its longest name: an « arc long » is no « arc »."""
        return self._match(item)[0]

    def _match(self, item: str) -> tuple[str | None, int, int]:
        """The choice, and where its name starts and ends. A percentage is never a calibre."""
        folded = _PERCENT.sub(_blank, said("amounts").sub(_blank, fold(item)))
        found = [
            (match.start(), -match.end(), rank)
            for rank, (_, pattern) in enumerate(self._known)
            if (match := pattern.search(folded))
        ]
        if not found:
            return None, 0, 0
        start, end, rank = min(found)
        if self.field.kind == "list" and _is_other_thing(folded, start, -end):
            return None, 0, 0
        return self._known[rank][0], start, -end

    def is_header(self, text: str) -> bool:
        """Whether these cells head a table of items: « Nom | Dégâts | Portée »."""
        return "\t" in text and bool(self._ignored.search(fold(text))) and not self.named(text)

    def read(self, notes: Notes, text: str, wider: bool = False) -> None:
        """Note a labelled value; in a `wider` list most items are about something else."""
        items = list(items_of(text))
        if self.field.kind != "list":
            for item in items[:1]:
                self._note(notes, item, "plain")
            return
        for item in self._whole(items):
            if _LACKING.search(fold(item)):
                continue
            if self._is_undecided(item):
                notes.report("undecided", self.key, words=item)
            elif self.named(item) or not (self._note_skill(notes, item) or wider):
                self._note(notes, item, "base" if wider else "plain")

    def _is_undecided(self, item: str) -> bool:
        """« Esquive ou Soins », copied from a career, gives one of the two."""
        sides = said("or").split(_ASIDE.sub(_blank, fold(item)))
        return len({self.named(side) for side in sides}) > 1

    def _note_skill(self, notes: Notes, item: str) -> bool:
        """« Coup de poing 65 % » is listed among the weapons, and is a figure of its own."""
        line = self._lexer.line(item)
        pairs = [pair for pair in pairs_in(line)[:1] if pair.start == 0 and pair.is_percent]
        for pair in pairs:
            note_value(notes, pair.key, pair.run, item, "plain")
        return bool(pairs)

    def read_unlabelled(self, notes: Notes, text: str) -> None:
        for item in items_of(text) if self.field.unlabelled else ():
            if self._unlabelled.fullmatch(fold(item)):
                self._note(notes, item, "fallback")

    def _whole(self, items: list[str]) -> list[str]:
        """Give figures back to their item: « revolver, 45 %, 1d10 » is one weapon."""
        whole: list[list[str]] = []
        for item in items:
            if whole and all(token.is_value for token in self._lexer.line(item).solid):
                whole[-1].append(item)
            elif regex.search(r"\p{L}", item):
                whole.append([item])
        return [" ".join(parts) for parts in whole]

    def _note(self, notes: Notes, item: str, role: Role) -> None:
        name, start, end = self._match(item)
        if name is not None:
            # « dagues (2) » are two, unlike « griffes (2) » or an item that has its own figure.
            has_figure = self.field.entry and self.field.entry.number
            count, figures = _counted(item, start, end, not (has_figure or _PLURAL.match(name)))
            for _ in range(count):
                notes.find(self.key, self._value(name, figures), item, role)
        elif said("nothing").match(fold(item)) or self._is_ignored(item):
            if self.field.kind == "list":
                notes.find(self.key, None, item, role)
        elif self.field.unknown == "keep":
            bare = regex.split(r"[(:]| [+-]?\d", item)[0].strip() or item
            notes.find(self.key, self._value(bare, item), item, role)
        elif self.field.unknown == "report":
            is_flag = self.field.kind == "flag"
            known = (w[0] if is_flag and w else n for n, w in self.field.choices.items())
            notes.report("unknown", self.key, words=item, known=", ".join(known))

    def _is_ignored(self, item: str) -> bool:
        """« 20 flèches » is; « fouet (dégâts 1d3) » and « fouet ND 2 » are about a whip."""
        folded = _ASIDE.sub(_blank, fold(item))
        found = self._ignored.search(folded)
        if not found:
            return False
        is_captioned = regex.match(r" ?:? ?[+-]?\d", folded[found.end() :])
        lead = said("links", "articles").sub("\t", folded[: found.start()]).rpartition("\t")[2]
        return not (is_captioned and regex.search(r"\p{L}", lead))

    def _value(self, name: str, item: str) -> Any:
        if self.field.kind == "flag":
            return name == "true"
        entry = self.field.entry
        if entry is None:
            return name
        value: dict[str, Any] = {entry.name: name}
        tokens = self._lexer.line(item.replace("(", " ").replace(")", " ")).tokens
        dice = [token.text.replace(" ", "") for token in tokens if token.kind == "dice"]
        numbers = [token.value for token in tokens if token.kind == "number"]
        percents = [int(number) for number in _PERCENT.findall(item)]
        # A calibre or a range is a number too: take only one that leaves no doubt.
        figures = percents or [number for number in numbers if str(number) not in name]
        if entry.number and len(figures) == 1:
            value[entry.number] = figures[0]
        if entry.dice and dice:
            value[entry.dice] = dice[0]
        return value
