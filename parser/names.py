"""Which fighters a text names: whole names, aliases, parts, numbers and epithets."""

import itertools
from collections.abc import Iterator, Sequence

import regex
from rapidfuzz import fuzz

from parser.declarations import Fighter
from parser.vocabulary import Vocabulary
from parser.words import Mention, Word, fold, sound, split, stems

# The lower rank wins: « Dan » is Dan before it is short for Daniel.
_NAME, _ALIAS, _KIN, _PART, _LOOSE_PART, _EPITHET = range(6)
_ARTICLES = {"le", "la", "les"}
_PARTICLES = _ARTICLES | {"de", "du", "des", "von", "van", "der", "au", "aux", "a"}
_POINTERS = {"le", "la", "ce", "cet", "cette", "du", "au", "numero"}
_ORDINALS = {"premier": 1, "premiere": 1, "second": 2, "seconde": 2}
_ORDINALS |= {
    root + "ieme": rank
    for rank, root in enumerate(["deux", "trois", "quatr", "cinqu", "six", "sept", "huit"], 2)
}
_COUNTING = ("un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix")
NUMBERS = {word: value for value, word in enumerate(_COUNTING, 1)} | {"vingt": 20, "cent": 100}
_AMONG = {"des", "de", "ces", "ses", "mes", *_COUNTING[1:]}
_AFTER_A_NOUN = ("preposition", "and", "relative", "adverb", "auxiliary")
_LETTERS = frozenset("ABCDEFGH")
_LONGEST_ITEM = 15
_ROMAN = {"ii": 2, "iii": 3, "iv": 4}
_RANKED = regex.compile(r"(\d{1,2})[a-z]+")
_SHORT = regex.compile(r"([a-z])(\d{1,2})")

Key = tuple[str, ...]


def _key(words: Sequence[Word]) -> Key:
    return tuple(word.text if word.text.isdigit() else sound(word.text) for word in words)


def _name_words(name: str) -> list[Word]:
    words = [word for word in split(name) if not word.is_mark]
    return words[1:] if len(words) > 1 and words[0].text in _ARTICLES else words


def known_as(fighter: Fighter) -> set[str]:
    """The words of all a fighter's names."""
    return set(stems(" ".join((fighter.name, fighter.group or "", *fighter.aliases))))


def _ordinal(word: Word) -> int | None:
    match = _RANKED.fullmatch(word.text)
    return int(match[1]) if match else _ORDINALS.get(word.text)


def _lettered(word: Word) -> int | None:
    """The C of « Zombie C », as a number that no figure gives."""
    return -ord(word.raw) if word.raw in _LETTERS else None


def _rank_among(words: Sequence[Word], at: int) -> int | None:
    """« le premier des deux ungors »."""
    before = [word for word in words[max(0, at - 4) : at] if word.text not in _AMONG]
    is_partitive = any(word.text in ("des", "de") for word in words[max(0, at - 3) : at])
    return _ordinal(before[-1]) if before and is_partitive else None


class Names:
    """A roster, indexed by all that its fighters may be called."""

    def __init__(self, roster: Sequence[Fighter], vocabulary: Vocabulary) -> None:
        self._roster = roster
        self._vocabulary = vocabulary
        self._index: dict[Key, tuple[int, list[str]]] = {}
        self._numbers: dict[str, int] = {}
        for fighter in roster:
            for rank, key in self._keys(fighter, vocabulary):
                best, ids = self._index.get(key, (rank, []))
                if rank < best:
                    best, ids = rank, []
                if key and rank == best and fighter.id not in ids:
                    self._index[key] = (rank, [*ids, fighter.id])
        self._longest = max(map(len, self._index), default=0)
        self._starts = {key[0] for key in self._index}

    def _keys(self, fighter: Fighter, vocabulary: Vocabulary) -> Iterator[tuple[int, Key]]:
        words = _name_words(fighter.name)
        yield _NAME, _key(words)
        if len(words) > 1 and (words[-1].text.isdecimal() or _lettered(words[-1])):
            last = words.pop()
            self._numbers[fighter.id] = _lettered(last) or int(last.text[:9])
            yield _ALIAS, _key(words)
        for alias in fighter.aliases:
            parts = _name_words(alias)
            yield _ALIAS, _key(parts)
            if len(parts) > 2 and parts[1].text in _PARTICLES:
                yield _EPITHET, _key(parts[:1])
        if fighter.group:
            yield _KIN, _key(_name_words(fighter.group))
        yield _PART, _key(words[:1])
        if len(words) > 2:
            # « GdC 1 » for Guerrier des clans 1.
            yield _LOOSE_PART, ("".join(word.text[0] for word in words),)
        for before, word in itertools.pairwise(words):
            if word.text not in _PARTICLES and len(word.text) > 2:
                joined = before.text in _PARTICLES or fighter.name[word.start - 1] in "-'"
                yield _LOOSE_PART if joined or word.raw.islower() else _PART, _key([word])
                yield _PART, _key([word, before])
                if before.text not in _PARTICLES:
                    yield _PART, _key([before, word])
        known = known_as(fighter)
        for epithet, kin in vocabulary.epithets.items():
            if kin & known:
                yield _EPITHET, epithet

    def mark(self, words: Sequence[Word], *, terse: bool) -> None:
        """Set `mention` where a name starts. In `terse` text, any part of a name counts."""
        at = 0
        while at < len(words):
            mention = self._named(words, at, terse) or self._numbered(words, at, terse)
            if mention is None:
                at += 1
                continue
            words[at].mention = mention
            words[at].classes["fighter"] = mention.length
            for word in words[at : at + mention.length]:
                word.in_name = True
            at += mention.length

    def may_start(self, word: Word) -> bool:
        return sound(word.text) in self._starts or word.stem in self._starts

    def resembling(self, name: str) -> list[str]:
        """The fighters whose name is spelt much like this, the likeliest first."""
        typed = fold(name)
        scores = {
            fighter.id: max(
                fuzz.ratio(typed, fold(known))
                for known in (fighter.name, *fighter.name.split(), *fighter.aliases)
            )
            for fighter in self._roster
        }
        return sorted((key for key in scores if scores[key] >= 72), key=lambda key: -scores[key])

    def _named(self, words: Sequence[Word], at: int, terse: bool) -> Mention | None:
        word = words[at]
        found = self._lookup(words, at) or self._abbreviated(words, at, terse)
        if found is None:
            return None
        rank, ids, length, plural = found
        before = words[at - 1] if at else None
        if not terse and not _reads_as_name(word, before, rank):
            return None
        if length == 1 and self._is_term(words, at):
            return None
        if at > 1 and words[at - 1].raw in ("a", "à") and plural and words[at - 2].has("weapon"):
            # « ma pique à rats »
            return None
        if rank >= _PART and word.has("weapon") and not word.raw[0].isupper():
            return None
        if rank >= _PART and _is_compound(words[at + length : at + length + 1]):
            return Mention((), length + 1)
        number, extra = self._number_after(words, at + length)
        numbered = [key for key in ids if key in self._numbers]
        if number is None and before is not None:
            number = _ordinal(before) or (_rank_among(words, at) if plural else None)
        if number is not None and numbered and not (rank == _NAME and not extra):
            ids = [key for key in ids if self._numbers.get(key) == number]
            return Mention(tuple(ids), length + extra)
        # « 1. Tir sur le chef 2. Mouvement »
        rest = words[at + length + 1 : at + length + 3]
        is_item = (
            len(rest) == 2
            and rest[0].text in (")", ".")
            and _is_listed(words[max(0, at - _LONGEST_ITEM) : at])
        )
        if (
            extra
            and number != 1
            and words[at + length].text.isdigit()
            and rank != _EPITHET
            and not is_item
        ):
            return Mention((), length + extra)
        return Mention(tuple(ids), length, plural, loose=_is_loose(words, at + length, rank))

    def _is_term(self, words: Sequence[Word], at: int) -> bool:
        """« en garde », « ma garde » and « je garde » name no Garde."""
        word = words[at]
        if word.stem not in self._vocabulary.name_words and not self._vocabulary.tenses(word):
            return False
        if not at or word.raw.istitle() or self._number_after(words, at + 1)[0]:
            return False
        return words[at - 1].has("possessive") or words[at - 1].text in ("en", "je", "il", "elle")

    def _lookup(self, words: Sequence[Word], at: int) -> tuple[int, list[str], int, bool] | None:
        if not self.may_start(words[at]):
            return None
        for length in range(min(self._longest, len(words) - at), 0, -1):
            run = words[at : at + length]
            last = run[-1]
            if length > 1 and last.raw in ("a", "à") and len(words) > at + length:
                continue
            if last.text.isdigit() and self._number_after(words, at + length - 1)[0] is None:
                continue
            if _key(run) in self._index:
                return *self._index[_key(run)], length, False
            singular = tuple(word.stem for word in run)
            if singular in self._index and not words[at].has("preposition", "determiner"):
                return *self._index[singular], length, True
        return None

    def _abbreviated(
        self, words: Sequence[Word], at: int, terse: bool
    ) -> tuple[int, list[str], int, bool] | None:
        """« le nécro », « gob 2 »: the start of a name, where a name is expected."""
        word = words[at]
        pointed = at > 0 and (words[at - 1].text in {*_POINTERS, "les"} or _ordinal(words[at - 1]))
        counted = at + 1 < len(words) and (
            words[at + 1].text.isdigit() or words[at + 1].raw in _LETTERS
        )
        is_common = word.classes and not (
            terse and word.raw.istitle() and words[at - 1].text == "sur"
        )
        if len(word.stem) < 3 or is_common or not (terse or pointed or counted):
            return None
        is_complement = at > 1 and words[at - 1].text == "du" and words[at - 2].has("person")
        if is_complement or (word.stem,) in self._vocabulary.epithets:
            return None
        if word.stem in self._vocabulary.name_words or self._vocabulary.tenses(word):
            # « tir » and « tire » are an action before they are short for a Tireur.
            return None
        start = word.stem.removesuffix("o") if len(word.stem) > 3 else word.stem
        fits = [
            found
            for key, found in self._index.items()
            if found[0] <= _PART and key[0].startswith(start) and len(key[0]) > len(word.stem)
        ]
        ids = list(dict.fromkeys(key for rank, found in fits if rank < _PART for key in found))
        ids = ids or list(dict.fromkeys(key for _, found in fits for key in found))
        return (_PART, ids, 1, word.text.endswith("s")) if ids else None

    def _number_after(self, words: Sequence[Word], at: int) -> tuple[int | None, int]:
        """The number that ends a name here, and how many words it takes."""
        length = 2 if at < len(words) and words[at].text in ("numero", "num") else 1
        if at + length > len(words):
            return None, 0
        text = words[at + length - 1].text
        after = words[at + length] if at + length < len(words) else None
        # « Gobelin 2 action complète » counts no actions.
        is_unit = after is not None and after.has("unit") and (after.text, text) != ("action", "2")
        if is_unit or (after is not None and after.raw == "A" and text == "1"):
            return None, 0
        if text.isdecimal() and len(text) < 3:
            return int(text), length
        letter = _lettered(words[at + length - 1])
        if letter and letter in self._numbers.values():
            return letter, length
        number = _ROMAN.get(text) or NUMBERS.get(text)
        if number and (length == 2 or after is None or after.is_mark or after.has("preposition")):
            return number, length
        return None, 0

    def _is_predicate(self, article: str, word: Word) -> bool:
        """« le second me vise », « le deuxième vient », unlike « la seconde frappe »."""
        is_noun = word.classes or (article == "la" and word.stem in self._vocabulary.name_words)
        return word.text in ("se", "me", "lui", "ne") or bool(
            not is_noun and self._vocabulary.tenses(word)
        )

    def _numbered(self, words: Sequence[Word], at: int, terse: bool) -> Mention | None:
        """« le second », « le 2 », « G2 »: a number standing for the name."""
        word = words[at]
        before = words[at - 1].text if at else ""
        after = words[at + 1] if at + 1 < len(words) else None
        stands_alone = after is None or after.is_mark or after.has(*_AFTER_A_NOUN)
        stands_alone |= after is not None and self._is_predicate(before, after)
        if after is not None and _ordinal(word) and not self.may_start(after):
            # « le troisième flagellant » counts a kind by another name.
            is_thing = after.classes or after.stem in self._vocabulary.name_words
            stands_alone |= after.has("person", "foe", "subject") or not is_thing
        # « la hache la première » and « l’un » count nobody.
        is_idiom = word.text == "un" or (
            at > 1 and words[at - 2].has("weapon", "body") and before != "au"
        )
        number, initial = None, ""
        if (short := _SHORT.fullmatch(word.text)) and terse and before not in ("en", "case"):
            number, initial = int(short[2]), short[1]
        elif before in _POINTERS and stands_alone and not is_idiom:
            number = _ordinal(word) or self._number_after(words, at)[0]
        ids = tuple(
            fighter.id
            for fighter in self._roster
            if number is not None
            and self._numbers.get(fighter.id) == number
            and fold(fighter.name).startswith(initial)
        )
        return Mention(ids, 1, loose=not terse) if ids else None


def _is_listed(earlier: Sequence[Word]) -> bool:
    pairs = itertools.pairwise(earlier)
    return any(
        number.text == "1" and mark.text in (")", ".") and not number.in_name
        for number, mark in pairs
    )


def _is_compound(following: Sequence[Word]) -> bool:
    """A « rat-ogre » is not the Rat géant, though « ce rat-là » is."""
    return any(word.is_hyphened and len(word.text) > 3 for word in following)


def _is_loose(words: Sequence[Word], end: int, rank: int) -> bool:
    """« le gris » names the Loup gris, where « le gris manteau » may not."""
    ends_phrase = end == len(words) or words[end].is_mark or words[end].has("and")
    return rank == _EPITHET or (rank == _LOOSE_PART and not ends_phrase)


def _reads_as_name(word: Word, before: Word | None, rank: int) -> bool:
    """In prose, « un gros coup » does not name Gros Hans, nor « la pierre » a stone troll."""
    if word.raw[0].isupper():
        return True
    if rank == _PART:
        return before is None or not (before.has("possessive") or before.text in ("un", "une"))
    if rank == _EPITHET:
        return before is not None and before.has("determiner", "adjective")
    if rank == _LOOSE_PART:
        return not word.classes and (
            before is None or before.is_mark or before.text in ("le", "au")
        )
    return True
