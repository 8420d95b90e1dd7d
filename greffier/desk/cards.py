"""A round's posts as the review shows them: each beside its reading, the doubtful first."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import parser
from greffier.fights.gathering import Gathering, Question
from greffier.fights.reading import ReadPost
from greffier.french import say
from greffier.rulebook import order_of
from greffier.store.tables import Post
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.state import AnyFighter

CONTEXT = 140
"""How many characters an excerpt keeps on each side of the words that were read."""

Piece = tuple[str, bool]


@dataclass(frozen=True)
class Quoted:
    """A post cut where it is highlighted. `excerpt` is shorter than `whole` for a long one."""

    whole: list[Piece]
    excerpt: list[Piece]


@dataclass(frozen=True)
class Line:
    """One fighter's reading. It no longer `stands` once a later post declares again."""

    fighter: AnyFighter
    words: str
    stands: bool
    ruled: str | None
    doubt: str | None = None
    key: str | None = None


@dataclass(frozen=True)
class Asked:
    """`answers` are (fighter, the suggestion's number, its words)."""

    question: Question
    answers: list[tuple[AnyFighter, int, str]]


@dataclass(frozen=True)
class Card:
    post: Post
    role: str
    text: Quoted
    lines: list[Line]
    asked: list[Asked]

    @property
    def is_doubtful(self) -> bool:
        return bool(self.asked) or any(line.doubt for line in self.lines)


def cards(gathering: Gathering, narrator: Narrator) -> list[Card]:
    made = [
        Card(
            read.post,
            read.role,
            quoted(read.post.text, read.reading),
            _lines(read, gathering, narrator),
            [_asked(q, read, narrator) for q in gathering.questions if q.post is read.post],
        )
        for read in gathering.posts
    ]
    return sorted(made, key=lambda card: (not card.asked, not card.is_doubtful))


def in_words(narrator: Narrator, order: Order) -> str:
    choices = (narrator.wording.word("choice", f"{k}.{v}") for k, v in order.choices.items())
    return " · ".join(filter(None, [narrator.describe(order.actions), *choices]))


def quoted(text: str, reading: parser.Reading) -> Quoted:
    spans = [each.span for each in reading.questions]
    for declaration in reading.declarations:
        own = [each.span for each in declaration.actions if each.span[1] > each.span[0]]
        spans += own if own and declaration.tier == "prose" else [declaration.span]
    whole = _cut(text, spans)
    last = len(whole) - 1
    excerpt = [
        (words if marked else _shortened(words, n > 0 or not last, n < last), marked)
        for n, (words, marked) in enumerate(whole)
    ]
    return Quoted(whole, excerpt)


def _cut(text: str, spans: Iterable[tuple[int, int]]) -> list[Piece]:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > (start := max(start, position)):
            pieces += [(text[position:start], False), (text[start:end], True)]
            position = end
    return [*pieces, (text[position:], False)]


def _shortened(words: str, keep_start: bool, keep_end: bool) -> str:
    if len(words) <= 3 * CONTEXT:
        return words
    start = words[:CONTEXT].rpartition(" ")[0] if keep_start else ""
    end = words[-CONTEXT:].partition(" ")[2] if keep_end else ""
    return f"{start} […] {end}"


def _lines(read: ReadPost, gathering: Gathering, narrator: Narrator) -> list[Line]:
    if read.role in ("guest", "stranger"):
        return []
    lines = []
    ruled, unsure = gathering.ruled, gathering.unsure
    for declaration in read.reading.declarations:
        name = declaration.fighter
        stands = not declaration.actions or gathering.declared[name].post is read.post
        doubtful = unsure.get(name) if stands and declaration.actions else None
        lines.append(
            Line(
                gathering.state.fighters[name],
                in_words(narrator, order_of(declaration)),
                stands,
                narrator.describe(ruled[name].actions) if stands and name in ruled else None,
                say(f"doubt.{doubtful.doubt}") if doubtful else None,
                doubtful.key if doubtful else None,
            )
        )
    # A question that the GM has answered leaves their answer as its post's reading.
    for question in read.reading.questions:
        name = question.fighter or (read.fighters[0] if len(read.fighters) == 1 else "")
        if name in ruled and all(line.fighter.id != name for line in lines):
            answer = narrator.describe(ruled[name].actions)
            lines.append(Line(gathering.state.fighters[name], "", True, answer))
    return lines


def _asked(question: Question, read: ReadPost, narrator: Narrator) -> Asked:
    fighters: Mapping[str, AnyFighter] = narrator.state.fighters
    names = [question.fighter] if question.fighter else read.fighters
    answers = [
        (fighters[name], number, narrator.describe(actions))
        for name in names
        for number, actions in enumerate(question.suggestions, 1)
    ]
    return Asked(question, answers)
