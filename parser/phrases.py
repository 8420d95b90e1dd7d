"""The vocabulary's little language: « se jeter|ruer ... sur @foe »."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from parser.conjugation import is_infinitive
from parser.words import Word, fold, starts_with, stems

ANY_VERB = "*"

_GAP = 7
_NAMING = frozenset({"foe", "fighter", "mount", "title"})
_SKIPPED = frozenset({"determiner", "adverb", "adjective", "pronoun"})


class Element:
    """One step of a phrase: any of these words or classes.

    `mode` is "" (comes next), "..." (comes soon), "?" (may come), "!" (does not come next),
    "+" (somewhere in the sentence) or "-" (nowhere in the rest of the clause).
    """

    def __init__(self, mode: str, entries: Sequence[tuple[str, ...]], classes: Sequence[str]):
        self.mode = mode
        self.entries = entries
        self.classes = frozenset(classes)
        self._first_stems = frozenset(entry[0] for entry in entries)

    def length_at(self, words: Sequence[Word], at: int) -> int:
        word = words[at]
        if word.stem not in self._first_stems and self.classes.isdisjoint(word.classes):
            return 0
        if word.in_name:
            # A fighter called Garde or Lame is no guard and no blade.
            return max((word.classes.get(name, 0) for name in self.classes & _NAMING), default=0)
        lengths = [word.classes.get(name, 0) for name in self.classes]
        lengths += [len(entry) for entry in self.entries if starts_with(words, at, entry)]
        return max(lengths, default=0)

    def starts(self, words: Sequence[Word]) -> list[int]:
        stems, classes = self._first_stems, self.classes
        return [
            at
            for at, word in enumerate(words)
            if word.stem in stems or not classes.isdisjoint(word.classes)
            if self.length_at(words, at)
        ]

    def ends(self, words: Sequence[Word], start: int) -> list[int]:
        """Where it may end, looking from `start` past articles and adverbs, or a gap."""
        found = []
        skipped = start
        for at in range(start, min(len(words), start + _GAP + 1)):
            if length := self.length_at(words, at):
                found.append(at + length)
            skipped = max(skipped, at + words[at].classes.get("adverb", 0))
            if self.mode != "..." and at >= skipped and _SKIPPED.isdisjoint(words[at].classes):
                break
        return found


@dataclass(frozen=True)
class Phrase:
    """A way of saying something: verbs, the pronoun and subject they need, and what follows."""

    text: str
    verbs: tuple[str, ...]
    tail: tuple[Element, ...]
    pronoun: str = ""
    subject: tuple[str, ...] = ()
    weak: bool = False

    @property
    def classes(self) -> set[str]:
        return {*self.subject, *(name for element in self.tail for name in element.classes)}

    @property
    def object(self) -> Element | None:
        """What must come straight after the verb."""
        return self.tail[0] if self.tail and not self.tail[0].mode else None

    @cached_property
    def weight(self) -> int:
        """Of two phrases that fit, the one that asks for more is the better reading."""
        asked = {"": 4, "...": 3, "+": 3, "!": 1, "-": 1, "?": 0}
        return sum(asked[step.mode] for step in self.tail) + 2 * bool(self.pronoun or self.subject)

    def match(self, words: Sequence[Word], sentence: Sequence[Word] = ()) -> int | None:
        """How many of `words`, those after the verb, the phrase takes; None if it does not fit."""
        ends = [0]
        for step in self.tail:
            if step.mode == "+":
                ends = ends if step.starts(sentence) else []
            elif step.mode == "-":
                ends = (
                    [] if any(not words[at].has("pronoun") for at in step.starts(words)) else ends
                )
            elif step.mode == "!":
                ends = [end for end in ends if not step.ends(words, end)]
            else:
                further = sorted({end for start in ends for end in step.ends(words, start)})
                ends = further + ends if step.mode == "?" else further
            if not ends:
                return None
        return ends[0]

    def match_at(self, words: Sequence[Word], at: int, sentence: Sequence[Word]) -> int | None:
        """Where a phrase without a verb ends, if it starts on this very word."""
        if not self.tail[0].length_at(words, at):
            return None
        length = self.match(words[at:], sentence)
        return None if length is None else at + length

    def find(self, words: Sequence[Word], sentence: Sequence[Word]) -> int | None:
        """Where a phrase without a verb first starts."""
        starts = self.tail[0].starts(words)
        return next((at for at in starts if self.match(words[at:], sentence) is not None), None)


def _elements(parts: Sequence[str]) -> tuple[Element, ...]:
    elements, mode = [], ""
    for part in parts:
        if part in ("...", "…"):
            mode = "..."
            continue
        if part[0] in "+-!":
            mode, part = part[0], part[1:]
        elif part.endswith("?"):
            mode, part = "?", part[:-1]
        options = part.split("|")
        entries = tuple(stems(o.replace("_", " ")) for o in options if not o.startswith("@"))
        if not all(entries):
            raise ValueError(f"“{part}” has an empty choice")
        elements.append(Element(mode, entries, tuple(o[1:] for o in options if o.startswith("@"))))
        mode = ""
    return tuple(elements)


def parse_phrase(text: str, classes: Collection[str], *, verbal: bool) -> Phrase:
    """Read a phrase, which starts with a verb if `verbal`. Raises ValueError."""
    body = text.removeprefix("~").replace("’", "'")
    subject: tuple[str, ...] = ()
    if verbal and ":" in body:
        head, body = body.split(":", 1)
        subject = tuple(name.strip().removeprefix("@") for name in head.split("|"))
    parts = body.split()
    pronoun = ""
    if verbal and parts and parts[0].startswith("s'"):
        parts[:1] = ["se", parts[0][2:]]
    if verbal and len(parts) > 1 and parts[0] in ("se", "lui", "y"):
        pronoun = parts.pop(0)
    if not parts:
        raise ValueError("it is empty")
    verbs = tuple(fold(parts.pop(0)).split("|")) if verbal else ()
    for verb in verbs:
        if verb != ANY_VERB and not is_infinitive(verb):
            raise ValueError(f"“{verb}” is not an infinitive that can be conjugated")
    phrase = Phrase(text, verbs, _elements(parts), pronoun, subject, text.startswith("~"))
    if not verbal and (not phrase.tail or phrase.tail[0].mode):
        raise ValueError("it must start with a word that is always there")
    for name in sorted(phrase.classes):
        if name not in classes:
            raise ValueError(f"there is no word list “{name}”; add it under [words]")
    return phrase
