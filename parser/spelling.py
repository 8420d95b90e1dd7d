"""The commonest slips of written French, put right before a post is read."""

from collections.abc import Sequence

from parser.conjugation import Tense
from parser.names import Names
from parser.vocabulary import Vocabulary
from parser.words import Word, sound, split

_PRONOUNS = {"le", "la", "les", "lui", "me", "se", "y", "bien"}
_TAKE_INFINITIVE = {"faire", "aller", "vouloir", "pouvoir", "devoir", "laisser"}
_AFTER_CA = {"fait", "va", "compte", "sera", "marche", "passe", "me", "ne", "se", "a", "donne"}


def respell(words: Sequence[Word], vocabulary: Vocabulary, names: Names) -> list[Word]:
    spelt: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        after = following.text if following else ""
        if _is_infinitive(word, spelt[-4:], vocabulary) and not names.may_start(word):
            spelt.append(_as(word, word.text + "r", word.raw[:-1] + "er"))
        elif word.text == "sa" and after in _AFTER_CA:
            spelt.append(_as(word, "ca", "ça"))
        elif word.text == "la" and after in ("je", "il", "elle", "on", "ce"):
            spelt.append(_as(word, "la", "là"))
        elif word.raw == "c" and word.text == "c" and after.isalpha():
            spelt += [_as(word, "ce", "c"), _as(word, "est", "c")]
        else:
            spelt += _unglued(word, spelt[-1] if spelt else None, vocabulary, names)
    return spelt


def _as(word: Word, text: str, raw: str) -> Word:
    return Word(text, raw, word.start, word.end, sound(text))


def _is_infinitive(word: Word, earlier: Sequence[Word], vocabulary: Vocabulary) -> bool:
    """« pour visé », « il commence a frappé », « je vais le touché »."""
    if not word.raw.endswith("é") or Tense.INFINITIVE not in _tenses(word.text + "r", vocabulary):
        return False
    before = [other for other in earlier if other.text not in _PRONOUNS]
    if not before:
        return False
    if before[-1].raw.lower() == "a":
        return any(
            other.text in ("pret", "prete") or vocabulary.verb_is(other, "attempt_verb")
            for other in before[-2:-1]
        )
    governs = not _TAKE_INFINITIVE.isdisjoint(vocabulary.tenses(before[-1]))
    return governs or before[-1].text in ("de", "a", "pour", "sans")


def _tenses(text: str, vocabulary: Vocabulary) -> set[Tense]:
    return vocabulary.forms.get(sound(text), {}).get(text, set())


def _unglued(word: Word, before: Word | None, vocabulary: Vocabulary, names: Names) -> list[Word]:
    """« jattaque » is « j’attaque », and « lorque » on a roster with an orc « l’orque »."""
    if len(word.text) < 4 or word.text[0] not in "jl" or word.text[1] not in "aeiou":
        return [word]
    if vocabulary.tenses(word) or vocabulary.lexicon.knows(word) or names.may_start(word):
        return [word]
    parts = split(f"{word.raw[0]}'{word.raw[1:]}", word.start)
    takes_verb = word.text[0] == "j" or (before is not None and before.text in ("je", "il"))
    is_verb = takes_verb and len(word.text) > 4 and vocabulary.tenses(parts[-1], clipped=True)
    if is_verb or names.may_start(parts[-1]):
        parts[-1].start, parts[-1].end = word.start + 1, word.end
        return parts
    return [word]
