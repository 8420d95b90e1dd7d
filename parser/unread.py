"""The sentences of a story that seem to tell a deed in words that the vocabulary lacks."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from parser.clauses import ARTICLES, REFLEXIVE, SUBORDINATE, Clause, Sentence
from parser.scene import Deed, Scene
from parser.words import Word, any_has

NOT_NOW = ("negation", "remote", "elsewhen")

_OF_THE_STORY = ("weapon", "missile", "body", "wound", "spell", "mount")
_LONGEST_GESTURE = 5


def find_unread(
    scene: Scene, sentences: Sequence[Sentence], deeds: Sequence[Deed], busy: Collection[Clause]
) -> Iterator[Sentence]:
    """Sentences where the author's fighter does something unknown, or a weapon is at work."""
    explained = {word for deed in deeds for word in deed.words}
    chatty = set() if deeds else chatty_paragraphs(sentences)
    for sentence in sentences:
        is_old = any_has(takewhile(lambda word: not word.has("habit"), sentence.words), "remote")
        if any_has(sentence.words, "habit") and not (deeds or sentence.is_question or is_old):
            yield sentence
        if sentence.is_question or sentence.paragraph in chatty or any_has(sentence.words, "chat"):
            continue
        for clause in sentence.clauses:
            words, subject = clause.words, clause.subject
            if not deeds and names_my_weapon(words):
                yield sentence
            if not words or words[0] in explained or clause.link in (*SUBORDINATE, "without"):
                continue
            if any_has(words, *NOT_NOW):
                continue
            armed = any_has(words, "weapon", "missile", "magic", "spell", "mount", "foe")
            acts = subject.own and subject.doubt < 2 and (subject.person or armed)
            is_busy = clause in busy and (acts or (armed and subject.doubt))
            # Beside a deed that was read, « il serre les dents » is no second one.
            is_gesture = bool(deeds) and not armed and _is_gesture(words)
            is_suspect = (armed and subject.own) or _holds_a_blow(scene, clause)
            if (is_busy and not is_gesture) or (is_suspect and not deeds):
                yield sentence


def chatty_paragraphs(sentences: Sequence[Sentence]) -> set[int]:
    """Those where the player speaks of the forum or of life, and of nothing that fights."""
    chatty = {s.paragraph for s in sentences if any_has(s.words, "chat", "absence")}
    return chatty - {s.paragraph for s in sentences if any_has(s.words, *_OF_THE_STORY)}


def _holds_a_blow(scene: Scene, clause: Clause) -> bool:
    """A verb of violence and an enemy, in a clause that is about no other fighter."""
    noun, vocabulary = clause.subject.noun, scene.vocabulary
    if not any_has(clause.words, "foe") or (noun is not None and noun.has("fighter", "foe")):
        return False
    verbs = (verb for word in clause.words if not word.classes for verb in vocabulary.tenses(word))
    rules = (rule for verb in verbs for rule in vocabulary.verbs.get(verb, ()))
    return any(
        rule.kind in vocabulary.kinds and vocabulary.kinds[rule.kind].is_hostile for rule in rules
    )


def _is_gesture(words: Sequence[Word]) -> bool:
    """A few words that go nowhere and handle nothing of the fight."""
    if len(words) > _LONGEST_GESTURE or any_has(words, "place", "square", "object", "fighter"):
        return False
    # « relève le défi » has a plain object, where a move has a preposition or a « se ».
    is_plain = len(words) > 2 and words[-2].text in ARTICLES and not words[-1].classes
    is_plain &= not any(word.has("preposition") or word.text in REFLEXIVE for word in words)
    return is_plain or words[-1].has("body") or any_has(words, "trifle")


def names_my_weapon(words: Sequence[Word]) -> bool:
    return any(
        (first.text in ("mon", "ma") or first.text.startswith("dernier"))
        and second.has("weapon", "missile")
        for first, second in pairwise(words)
    )
