"""French text as a list of words, blind to case, accents and elision."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import regex

_TOKEN = regex.compile(
    r"""(?P<skip>\bn\s?[°º]|\bno(?=\s?\d)|https?://\S+|(?<!\w):[a-z]{2,12}:|(?<!\S):-?\?(?!\S)
    |(?<=\b(?:att|atq|atk|mvt|mouv|depl?|def|comp|incant|rech|pos))\.(?!\n)
    |(?<=\b(?:deg|chgt|foc|rap|std|deseng|diff))\.(?!\n)|(?<=\bpost)\.(?=\ ?def))
    |\b1\s?/\s?2\b|½|\d{1,2}(?:ere?|re|i?eme|nde?|e)\b|\b[a-z]\d{1,2}\b|\d+
    |contre[-\ ]attaqu\p{L}*|(?P<inverted>(?<=\p{L})-(?:t[-'])?(?:ils?|elles?|je|on|tu)\b)
    |\p{L}[\p{L}\p{M}]*|[-=]+>|\.{2,}|(?<!\S)-(?!\S)
    |(?P<ornament>(?<=\S\ )[·•]|(?<=\S\ )[~■□▪◆◇○●◦★☆♠♣♥♦⚔✦✧✶❖❦](?=\ \S)|::|[‹›])
    |[\n.,;:!?…+/()|&>→—–=×]""",
    regex.VERBOSE,
)
_ELISIONS = {
    **{letter: letter + "e" for letter in "jmtsndlc"},
    **{start: start + "e" for start in ("qu", "jusqu", "lorsqu", "puisqu")},
}
_SPELLINGS = {"½": "1/2", "1 / 2": "1/2", "→": ">", "->": ">", "=>": ">", "-->": ">", "×": "x"}
_SPELLINGS |= {"…": "...", "..": "...", "–": "—", "-": "—", "ds": "dans", "pr": "pour"}
_LETTERS = {"ø": "o", "ł": "l", "’": "'", "‘": "'", "ʼ": "'", "´": "'", "`": "'", "\r": " "}
# Words that only their accent tells from a commoner one.
_ACCENTED = {"dé": "dice", "dés": "dice", "côté": "side", "coté": "side", "sûr": "certain"}
_ACCENTED |= {"devient": "devint"}
_BARE_ELISION = regex.compile(r"(?:[jlmdst]|J|qu) [aeiouhéèê]")
_REPEATS = regex.compile(r"(\p{L})\1+")


@dataclass(frozen=True)
class Mention:
    """Words that name fighters: one, several that they fit alike, or none that exists."""

    ids: tuple[str, ...]
    length: int
    plural: bool = False
    loose: bool = False


@dataclass(slots=True, eq=False)
class Word:
    """A word or a punctuation mark. `classes` gives the length of each entry that starts here."""

    text: str
    raw: str
    start: int
    end: int
    stem: str
    classes: dict[str, int] = field(default_factory=dict)
    mention: Mention | None = None
    in_name: bool = False
    in_entry: bool = False
    is_hyphened: bool = False
    is_misspelt: bool = False

    @property
    def is_mark(self) -> bool:
        return not self.text[0].isalnum()

    def has(self, *classes: str) -> bool:
        return not self.classes.keys().isdisjoint(classes)


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    lower = letter.lower()[0]
    if lower in _LETTERS:
        return _LETTERS[lower]
    if lower.isspace() or lower in "\u200b\ufeff":
        return "\n" if lower == "\n" else " "
    return unicodedata.normalize("NFD", lower)[0]


def fold(text: str) -> str:
    """Lower case without accents, character for character so that offsets hold."""
    return "".join(map(_fold_letter, text))


@lru_cache(maxsize=65536)
def sound(word: str) -> str:
    """A spelling that common slips share: « attaque », « ataque », « attake »."""
    word = word.replace("qu", "k")
    return _REPEATS.sub(r"\1", word) if any(map(str.__eq__, word, word[1:])) else word


def _stem(word: str) -> str:
    return sound(word[:-1] if len(word) > 3 and word[-1] in "sx" else word)


def split(text: str, offset: int = 0) -> list[Word]:
    """The words of a text that starts at `offset` in the post's plain text."""
    folded = fold(text)
    words = []
    for match in _TOKEN.finditer(folded):
        if match["skip"]:
            continue
        start, end = match.span()
        token = "-il" if match["inverted"] else "|" if match["ornament"] else match[0]
        if not token.isascii():
            token = token.replace("œ", "oe").replace("æ", "ae").replace("ß", "ss")
            token = "".join(letter for letter in token if not unicodedata.combining(letter))
        token = token.replace("contre-", "contr").replace("contre ", "contr")
        if folded[end : end + 1] == "'" or _BARE_ELISION.match(text, start):
            is_if = token == "s" and folded[end + 1 : end + 3] == "il"
            token = "si" if is_if else _ELISIONS.get(token, token)
        token = _ACCENTED.get(text[start:end].lower()) or _SPELLINGS.get(token, token)
        if token:
            word = Word(token, text[start:end], offset + start, offset + end, _stem(token))
            word.is_hyphened = folded[start - 1 : start] == "-" and token.isalpha()
            words.append(word)
    return words


@lru_cache(maxsize=16384)
def stems(text: str) -> tuple[str, ...]:
    """How a vocabulary entry is compared with a post's words."""
    return tuple(word.stem for word in split(text))


def starts_with(words: Sequence[Word], at: int, entry: tuple[str, ...]) -> bool:
    return at + len(entry) <= len(words) and all(
        words[at + place].stem == stem for place, stem in enumerate(entry)
    )


def any_has(words: Iterable[Word], *classes: str) -> bool:
    return any(word.has(*classes) for word in words)


class Lexicon:
    """Words and set expressions, each in one or more classes."""

    def __init__(self) -> None:
        self._entries: dict[str, dict[tuple[str, ...], set[str]]] = {}

    def add(self, text: str, *classes: str) -> None:
        if entry := stems(text):
            self._entries.setdefault(entry[0], {}).setdefault(entry, set()).update(classes)

    def knows(self, word: Word) -> bool:
        return word.stem in self._entries

    def classes_of(self, word: Word) -> set[str]:
        """The classes of the word by itself, rather than as the start of an expression."""
        return self._entries.get(word.stem, {}).get((word.stem,), set())

    def mark(self, words: Sequence[Word]) -> None:
        """Give each word the classes of the entries that start on it."""
        for at, word in enumerate(words):
            for entry, classes in self._entries.get(word.stem, {}).items():
                if len(entry) > 1 and not starts_with(words, at, entry):
                    continue
                for name in classes:
                    word.classes[name] = max(len(entry), word.classes.get(name, 0))
                for inner in words[at + 1 : at + len(entry)]:
                    inner.in_entry = True
