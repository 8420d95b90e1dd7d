"""The commonest slips of written French, put right before a post is read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import regex

from parser.conjugation import Tense
from parser.names import Names
from parser.vocabulary import Vocabulary
from parser.words import Word, sound, split

_PRONOUNS = {"le", "la", "les", "lui", "me", "se", "y", "bien"}
_TAKE_INFINITIVE = {"faire", "aller", "vouloir", "pouvoir", "devoir", "laisser", "courir", "foncer"}
_AFTER_CA = {"fait", "va", "compte", "sera", "marche", "passe", "me", "ne", "se", "a", "donne"}
_SHORTEST_BY_EAR = 5
_SUBJECT_REACH = 15
# What may be written, and what may have been meant.
_SOUNDS = [
    (regex.compile(written), spelling)
    for written, meant in {
        "an": ["en"],
        "en": ["an"],
        "ain": ["in"],
        "in": ["ain"],
        "o": ["au", "eau"],
        "au": ["o"],
        "y": ["i"],
        "i": ["y"],
        "f": ["ph"],
        "ph": ["f"],
        "j": ["g"],
        "z(?!$)": ["s"],
        "k|ss?(?=[ei])": ["c"],
        "c(?![eih])": ["k"],
        "c(?=[ei])": ["s"],
        "(?<!c)h": [""],
        "(?<=[tgkr])": ["h"],
        "(?<=[lmnr])(?=[^aeiouy])": ["e"],
    }.items()
    for spelling in meant
]


def respell(words: Sequence[Word], vocabulary: Vocabulary, names: Names) -> list[Word]:
    spelt: list[Word] = []
    words = _with_prefixes(words, vocabulary)
    for word, following in zip(words, [*words[1:], None], strict=False):
        after = following.text if following else ""
        if _is_infinitive(word, spelt[-4:], vocabulary) and not names.may_start(word):
            spelt.append(_as(word, word.text + "r", word.raw[:-1] + "er"))
        elif word.text in ("nous", "vous") and spelt and spelt[-1].text == word.text:
            spelt.append(_as(word, "se", word.raw))
        elif form := _as_nous(word, spelt[-_SUBJECT_REACH:], vocabulary):
            spelt.append(replace(word, text=form))
        elif word.raw == "ou" and after == "se" and spelt and _is_place(spelt[-1], vocabulary):
            spelt.append(_as(word, "ou", "où"))
        elif word.text == "sa" and after in _AFTER_CA:
            spelt.append(_as(word, "ca", "ça"))
        elif word.raw == "ce" and following and _is_reflexive(following, vocabulary):
            spelt.append(_as(word, "se", "se"))
        elif word.text == "la" and after in ("je", "il", "elle", "on", "ce"):
            spelt.append(_as(word, "la", "là"))
        elif word.raw == "c" and word.text == "c" and after.isalpha():
            spelt += [_as(word, "ce", "c"), _as(word, "est", "c")]
        else:
            parts = _unglued(word, spelt[-1] if spelt else None, vocabulary, names)
            spelt += [_by_ear(part, vocabulary, names) for part in parts]
    return spelt


def _as(word: Word, text: str, raw: str) -> Word:
    return Word(text, raw, word.start, word.end, sound(text))


def _as_nous(word: Word, earlier: Sequence[Word], vocabulary: Vocabulary) -> str | None:
    """A verb in -ez is known only after « vous »: alone, it gives others an order."""
    if not word.text.endswith(("ez", "faites")):
        return None
    sentence = takewhile(lambda other: other.text not in ".!?\n", reversed(earlier))
    if not any(other.text == "vous" for other in sentence):
        return None
    root = "fais" if word.text == "faites" else word.text[:-2]
    forms = (root + "ons", root + "eons")
    return next((form for form in forms if sound(form) in vocabulary.forms), None)


def _is_known(word: Word, vocabulary: Vocabulary, names: Names) -> bool:
    return bool(vocabulary.tenses(word)) or vocabulary.lexicon.knows(word) or names.may_start(word)


def _by_ear(word: Word, vocabulary: Vocabulary, names: Names) -> Word:
    """« désangage » and « Lotar » sound just like a known verb and a fighter's name."""
    if not _SHORTEST_BY_EAR <= len(word.text) < 20 or _is_known(word, vocabulary, names):
        return word
    for text in _homophones(word.text):
        heard = replace(_as(word, text, word.raw), is_misspelt=True)
        is_verb = len(text) > _SHORTEST_BY_EAR + 1 and vocabulary.tenses(heard)
        is_thing = "weapon" in vocabulary.lexicon.classes_of(heard)
        if (
            is_verb
            or is_thing
            or (names.may_start(heard) and (len(text) > 6 or word.raw.istitle()))
        ):
            return heard
    return word


def _homophones(text: str) -> Iterator[str]:
    for pattern, spelling in _SOUNDS:
        for match in pattern.finditer(text):
            yield text[: match.start()] + spelling + text[match.end() :]


def _is_infinitive(word: Word, earlier: Sequence[Word], vocabulary: Vocabulary) -> bool:
    """« pour visé », « il commence a frappé », « je vais le touché »."""
    if not word.raw.endswith("é") or Tense.INFINITIVE not in _tenses(word.text + "r", vocabulary):
        return False
    before = [other for other in earlier if other.text not in _PRONOUNS]
    if not before:
        return False
    if before[-1].raw.lower() == "a":
        return any(
            other.text in ("pret", "prete")
            or vocabulary.verb_is(other, "attempt_verb")
            or vocabulary.verb_is(other, "intent_verb")
            for other in before[-2:-1]
        )
    governs = not _TAKE_INFINITIVE.isdisjoint(vocabulary.tenses(before[-1]))
    return governs or before[-1].text in ("de", "a", "pour", "sans")


def _with_prefixes(words: Sequence[Word], vocabulary: Vocabulary) -> list[Word]:
    """« j’me r’lève »."""
    joined: list[Word] = []
    for word in words:
        if joined and joined[-1].text == "r" and joined[-1].end + 1 == word.start:
            whole = replace(_as(word, "re" + word.text, "re" + word.raw), start=joined[-1].start)
            if vocabulary.tenses(whole):
                joined[-1] = whole
                continue
        joined.append(word)
    return joined


def _is_place(word: Word, vocabulary: Vocabulary) -> bool:
    return "place" in vocabulary.lexicon.classes_of(word)


def _is_reflexive(verb: Word, vocabulary: Vocabulary) -> bool:
    """« et ce relève », unlike « ce garde » or « ce tir »."""
    rules = (rule for name in vocabulary.tenses(verb) for rule in vocabulary.verbs.get(name, ()))
    is_noun = "é" in verb.raw[-2:] or bool(vocabulary.lexicon.classes_of(verb))
    return not is_noun and any(rule.phrase.pronoun == "se" for rule in rules)


def _tenses(text: str, vocabulary: Vocabulary) -> set[Tense]:
    return vocabulary.forms.get(sound(text), {}).get(text, set())


def _unglued(word: Word, before: Word | None, vocabulary: Vocabulary, names: Names) -> list[Word]:
    """« jattaque » is « j’attaque », and « lorque » on a roster with an orc « l’orque »."""
    if word.text[0] == "j" and word.text[1:] in _PRONOUNS:
        return [_as(word, "je", "je"), _as(word, word.text[1:], word.raw[1:])]
    if len(word.text) < 4 or word.text[0] not in "jl":
        return [word]
    if word.text[0] == "l" and word.text[1] not in "aeiouh":
        return [word]
    if _is_known(word, vocabulary, names):
        return [word]
    parts = split(f"{word.raw[0]}'{word.raw[1:]}", word.start)
    takes_verb = word.text[0] == "j" or (before is not None and before.text in ("je", "il"))
    is_verb = takes_verb and len(word.text) > 4 and vocabulary.tenses(parts[-1], clipped=True)
    if is_verb or names.may_start(parts[-1]):
        parts[-1].start, parts[-1].end = word.start + 1, word.end
        return parts
    return [word]
