"""Sentences and their clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from parser.conjugation import Tense
from parser.scene import Scene
from parser.words import Word, any_has

FINITE = {Tense.NOW, Tense.IMPERFECT, Tense.FUTURE, Tense.CONDITIONAL}
ARTICLES = ("le", "la", "les")
REFLEXIVE = {"se", "me", "te"}
SUBORDINATE = ("relative", "circumstance", "if", "when")

_LINKS = ("else", "when", "without", "before", "after", "circumstance", "if", "purpose")
_LINKS_LAST = ("relative", "or", "and")
_SENTENCE_ENDS = {".", "!", "?", "\n", "..."}
_PAUSES = {",", ";", ":", "—", "(", ")", "+", "/", "&", ">", "|"}
# Bounds on what one rule may look at keep the time linear in a post without punctuation.
_LONGEST_SENTENCE = 100
_LONGEST_CLAUSE = 30


@dataclass(frozen=True)
class Subject:
    """Who or what a clause is about. `own` covers the author's fighters and what they wield.

    `doubt` is 0 when the text says so, 1 when it is likely and 2 when it is only possible.
    """

    own: bool
    actors: tuple[str, ...] = ()
    noun: Word | None = None
    instrument: bool = False
    doubt: int = 0
    sex: str | None = None
    person: bool = True


@dataclass(eq=False)
class Clause:
    link: str
    words: list[Word]
    opener: list[Word] = field(default_factory=list)
    subject: Subject = Subject(own=True)
    has_subject: bool = False


@dataclass(eq=False)
class Sentence:
    words: list[Word]
    clauses: list[Clause]
    number: int
    paragraph: int
    is_question: bool


def sentences(words: Sequence[Word]) -> Iterator[tuple[list[Word], Word | None]]:
    """Each sentence with the mark that ends it."""
    current: list[Word] = []
    for at, word in enumerate(words):
        goes_on = word.text == "..." and at + 1 < len(words) and words[at + 1].raw[0].islower()
        if word.text in _SENTENCE_ENDS and not goes_on:
            yield current, word
            current = []
            continue
        current.append(word)
        if len(current) >= _LONGEST_SENTENCE:
            yield current, None
            current = []
    yield current, None


def _link_at(scene: Scene, words: Sequence[Word], at: int, clause: Clause) -> tuple[str, int]:
    """The kind of conjunction that starts here and its length, or ("", 0)."""
    word = words[at]
    if word.in_name or word.in_entry:
        return "", 0
    if word.raw.lower() == "où":
        return ("and" if at and words[at - 1].text in ("de", ",") else "relative"), 1
    if word.text == "le" and not clause.words and _is_time_to(scene, words[at + 1 : at + 8]):
        return "purpose", 3
    links = [name for name in _LINKS + _LINKS_LAST if word.has(name)]
    link = max(links, key=lambda name: word.classes[name], default="")
    length = word.classes.get(link, 0)
    if word.classes.get("adverb", 0) > length:
        # « quand même » opens no clause.
        return "", 0
    following = words[at + length : at + length + 5]
    if link in ("purpose", "after") and not _starts_infinitive(scene, following):
        return "", 0
    is_out_of_reach = any(earlier.text == "trop" for earlier in clause.words[-3:])
    is_out_of_reach |= any(
        a.text in ("pas", "plus") and b.text == "assez" for a, b in pairwise(clause.words)
    )
    if link == "purpose" and (is_out_of_reach or any(w.text == "ensuite" for w in following[1:])):
        # « trop loin pour frapper » and « pour tirer ensuite » tell what is not done now.
        return "without", length
    if word.text == "et" and _is_between(clause.words):
        return "", 0
    if word.text == "que" and _is_restriction(clause.words):
        return "", 0
    if word.text == "si" and not (following and _starts_subject(following[0])):
        return "", 0
    return link, length


def _is_time_to(scene: Scene, words: Sequence[Word]) -> bool:
    """« …, le temps d’ajuster »."""
    texts = [word.text for word in words[:2]]
    return texts == ["temps", "de"] and _starts_infinitive(scene, words[2:])


def _starts_infinitive(scene: Scene, words: Sequence[Word]) -> bool:
    verb = next((word for word in words if not word.has("clitic", "adverb", "negation")), None)
    if verb is None or verb.in_name or verb.has("determiner", "adjective", "body", "number"):
        return False
    return verb.text.endswith(("er", "ir", "re")) or has_tense(scene, verb, {Tense.INFINITIVE})


def _starts_subject(word: Word) -> bool:
    return word.has("subject", "determiner", "fighter", "granted") or word.raw[0].isupper()


def _is_between(words: Sequence[Word]) -> bool:
    """« entre elle et les griffes »."""
    return len(words) > 2 and words[-2].text == "entre" and not words[-1].has("number", "many")


def _is_restriction(words: Sequence[Word]) -> bool:
    """« je ne fais que me défendre »."""
    texts = {word.text for word in words}
    is_clipped = bool(words) and words[-1].text in ("fais", "fait")
    return ("ne" in texts or is_clipped) and "pas" not in texts


def is_asked(words: Sequence[Word], mark: Word | None) -> bool:
    """Whether a sentence is a question, with or without its mark."""
    opening = [word for at, word in enumerate(words) if at < 4 or words[at - 1].is_mark]
    return (mark is not None and mark.text == "?") or any_has(opening, "asking")


def has_tense(scene: Scene, word: Word, tenses: set[Tense]) -> bool:
    return any(tenses & found for found in scene.vocabulary.tenses(word).values())


def split_clauses(scene: Scene, words: list[Word]) -> list[Clause]:
    clauses = [Clause("", [])]
    at = 0
    while at < len(words):
        word, clause = words[at], clauses[-1]
        link, length = _link_at(scene, words, at, clause)
        if word.text in _PAUSES or word.text == "...":
            if clause.words:
                clauses.append(Clause("", []))
        elif link and not clause.words and (link in ("and", "relative") and clause.link):
            clause.opener += words[at : at + length]
            clause.link = link if clause.link == "and" else clause.link
        elif link:
            clauses.append(Clause(link, [], words[at : at + length]))
        elif _starts_clause(word, clause):
            clauses.append(Clause("", [word]))
        else:
            clause.words.append(word)
        at += length or 1
    clauses = [clause for clause in clauses if clause.words or clause.link == "else"]
    return clauses[:1] + [part for pair in pairwise(clauses) for part in _resumed(scene, *pair)]


def _resumed(scene: Scene, subject: Clause, clause: Clause) -> list[Clause]:
    """« La flèche que je gardais part »: the main clause goes on after its relative one."""
    if clause.link != "relative" or not any_has(subject.words[:1], "determiner"):
        return [clause]
    verbs = _finite_places(scene, clause.words)
    if len(verbs) < 2 or _finite_places(scene, subject.words):
        return [clause]
    cut = verbs[1]
    while clause.words[cut - 1].has("clitic"):
        cut -= 1
    return [Clause(clause.link, clause.words[:cut], clause.opener), Clause("", clause.words[cut:])]


def _finite_places(scene: Scene, words: Sequence[Word]) -> list[int]:
    """Where a word can hardly be anything but a conjugated verb."""
    return [
        at
        for at, word in enumerate(words)
        if not (word.in_name or word.has("preposition") or word.raw.rstrip("es").endswith("é"))
        if word.has("auxiliary") or has_tense(scene, word, FINITE)
        if not any_has(
            words[max(0, at - 1) : at], "determiner", "preposition", "adjective", "auxiliary"
        )
    ]


def _starts_clause(word: Word, clause: Clause) -> bool:
    """A subject pronoun opens a clause even where the comma is missing."""
    if len(clause.words) >= _LONGEST_CLAUSE:
        return True
    if not clause.words or not word.has("subject") or word.text in ("nous", "vous", "ce", "ca"):
        return False
    if word.text.startswith("elle") and clause.words[-1].has("preposition"):
        return False
    return not all(earlier.has("adverb") for earlier in clause.words)
