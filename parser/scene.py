"""One post in one fight: what every step of reading needs at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from parser.context import mark_adverbs, mark_by_context, mark_by_form
from parser.declarations import Action, Fighter, Question
from parser.markup import Plain, quotable
from parser.names import Names
from parser.spelling import respell
from parser.vocabulary import Vocabulary
from parser.words import Lexicon, Word, split


class Rank(IntEnum):
    """How firmly words declare. Lower ranks count when nothing firmer is said."""

    ECHO = 0
    HINT = 1
    OTHER_TENSE = 2
    FIRM = 3


@dataclass(eq=False)
class Deed:
    """An action as found in the text, before its actor, target and arguments are settled.

    `words` are its own; `nearby` are those that may complete it, the likeliest first, and
    `manner` those of them that tell no other event.
    `head` is the index in `words` of its verb or name, and `place` orders it among the others.
    The flags say how it was told: in a tag or summary (terse), as « en frappant » (manner), as
    « se couvrant » (posture), as « pour frapper » (aim), after « puis » (sequel), or in words that
    only suggest it (guess). It `has_verb` if the vocabulary lists that very verb.
    """

    kind: str
    rule: str
    words: list[Word]
    nearby: list[Word] = field(default_factory=list)
    actors: tuple[str, ...] = ()
    manner: list[Word] = field(default_factory=list)
    rank: Rank = Rank.FIRM
    sure: bool = True
    is_fallback: bool = False
    fallback: list["Deed"] = field(default_factory=list)
    trigger: list[Word] = field(default_factory=list)
    head: int = 0
    place: int = 0
    is_terse: bool = False
    is_manner: bool = False
    is_posture: bool = False
    is_aim: bool = False
    is_sequel: bool = False
    is_guess: bool = False
    has_verb: bool = False

    @property
    def start(self) -> int:
        return min(word.start for word in self.words)

    @property
    def end(self) -> int:
        return max(word.end for word in self.words)


@dataclass
class Findings:
    """What one tier of a post holds."""

    deeds: list[Deed] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    choices: list[tuple[tuple[str, ...], str, str, list[Word]]] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    tells_story: bool = False
    loose_ends: list[list[Word]] = field(default_factory=list)

    @property
    def unexplained(self) -> list[Word]:
        """Words that looked like an order, when nothing at all came of this tier."""
        is_empty = not (self.deeds or self.questions or self.choices)
        return self.loose_ends[0] if self.loose_ends and is_empty else []


class Scene:
    def __init__(
        self,
        plain: Plain,
        roster: Sequence[Fighter],
        commands: Sequence[str],
        vocabulary: Vocabulary,
        awaited: Sequence[str] | None = None,
    ) -> None:
        self.plain = plain
        self.vocabulary = vocabulary
        self.fighters = {fighter.id: fighter for fighter in roster}
        self.commands = tuple(key for key in dict.fromkeys(commands) if key in self.fighters)
        self.names = Names(roster, vocabulary)
        self._awaited = awaited
        self._sides = {self.fighters[key].side for key in self.commands}
        self._own_words = Lexicon()
        for key in self.commands:
            for argument, values in self.fighters[key].words.items():
                for typed, value in values.items():
                    self._own_words.add(typed, argument, f"{key} {argument}={value}")

    @property
    def author(self) -> str | None:
        """The fighter that a bare « je » stands for, if only one can be meant."""
        candidates = list(self.commands)
        if len(candidates) > 1:
            candidates = [key for key in candidates if self.fighters[key].active]
        if len(candidates) > 1 and self._awaited is not None:
            candidates = [key for key in candidates if key in self._awaited]
        return candidates[0] if len(candidates) == 1 else None

    def words(self, text: str, offset: int = 0, *, terse: bool) -> list[Word]:
        """Split a stretch of the post, and mark its words with their classes and names."""
        return self.mark(respell(split(text, offset), self.vocabulary, self.names), terse=terse)

    def mark(self, words: list[Word], *, terse: bool) -> list[Word]:
        for word in words:
            word.classes, word.mention, word.in_name, word.in_entry = {}, None, False, False
            mark_by_form(word)
        self.vocabulary.lexicon.mark(words)
        self._own_words.mark(words)
        for word in words:
            for name in [name for name in word.classes if name.startswith("not_")]:
                word.classes.pop(name.removeprefix("not_"), None)
        mark_adverbs(words)
        self.names.mark(words, terse=terse)
        for word in words:
            self._mark_foe(word)
        mark_by_context(words, terse=terse)
        return words

    def _mark_foe(self, word: Word) -> None:
        sides = {self.fighters[key].side for key in word.mention.ids} if word.mention else set()
        if word.mention and (not sides or len(sides | self._sides) > 1):
            word.classes["foe"] = word.mention.length
        elif word.in_name:
            word.classes.pop("foe", None)

    def excerpt(self, words: Sequence[Word]) -> str:
        """The author's own spelling of a run of words."""
        start, end = min(word.start for word in words), max(word.end for word in words)
        return quotable(self.plain.text[start:end])

    def question(
        self,
        code: str,
        fighter: str | None,
        words: Sequence[Word],
        suggestions: Sequence[tuple[Action, ...]] = (),
        name: str | None = None,
    ) -> Question:
        span = self.plain.span(min(w.start for w in words), max(w.end for w in words))
        return Question(code, fighter, span, self.excerpt(words), tuple(suggestions), name)
