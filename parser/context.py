"""The classes that a word takes from its form and its neighbours, rather than from a list."""

from collections.abc import Sequence
from itertools import takewhile

from parser.words import Word, any_has

_TRADE_ENDINGS = ("eur", "euse", "ier", "ard", "arde", "iste", "ien", "trice", "eux")
_NOT_WHEN_ACCENTED = {"à": ("auxiliary",), "là": ("determiner", "clitic")}
_NOUNS = ("place", "blow", "body", "many")
_ARMS = ("weapon", "melee", "polearm", "club", "missile", "ammunition", "throwable")
_ENOUGH = ("assez", "possible", "permis", "autorise", "droit", "temps")
_AT = ("sur", "vers", "contre", "pour")


def mark_by_form(word: Word) -> None:
    if word.text.isdecimal():
        word.classes["number"] = 1
    elif word.text[0].isalpha() and word.text[1:].isdecimal() and word.text[0] != "x":
        word.classes["square"] = 1
    elif len(word.text) > 7 and word.text.endswith(("ement", "mment", "iment", "ument")):
        word.classes["adverb"] = 1


def mark_adverbs(words: Sequence[Word]) -> None:
    """« sur-le-champ » holds no place, and « tout à coup » no blow."""
    for at, word in enumerate(words):
        for inner in words[at + 1 : at + word.classes.get("adverb", 0)]:
            for name in _NOUNS:
                inner.classes.pop(name, None)


def mark_by_context(words: Sequence[Word], *, terse: bool) -> None:
    for at, word in enumerate(words):
        earlier = words[max(0, at - 2) : at]
        for name in _lost_classes(earlier, word, terse):
            word.classes.pop(name, None)
        if earlier and not word.in_name:
            word.classes |= dict.fromkeys(_gained_classes(earlier, word), 1)
        if word.text == "apres" and _is_afterwards(words[at + 1 : at + 2]):
            word.classes = {"and": 1, "sequel": 1}
        if word.has("awaits") and _holds_back(words, at, terse):
            word.classes = {"when": word.classes["awaits"]}


def _lost_classes(earlier: Sequence[Word], word: Word, terse: bool) -> list[str]:
    lost = list(
        word.classes if word.raw == "lancé" else _NOT_WHEN_ACCENTED.get(word.raw.lower(), ())
    )
    if word.classes.get("magic", 0) > 1:
        # A « lance de glace » is no lance, nor a « trait de feu » an arrow.
        lost += _ARMS
    if not earlier:
        return lost
    before = earlier[-1]
    is_thrown = before.text == "la" and earlier[0].text in ("et", "puis", "je") and terse
    if word.text == "lance" and (before.raw.lower() in ("le", "je") or is_thrown):
        return list(word.classes)
    if word.raw.istitle() and before.text in ("lance", "lancer", "jette") and word.has("missile"):
        # « je lance Flèches d’argent » names a spell.
        return ["missile", "ammunition", "throwable"]
    tests = {
        # « Action 2 attaque » counts no blows.
        "many": word.in_name or before.has("label"),
        "negation": _counts_steps(before, word),
        "body": before.text in ("mon", "ma", "mes") or _is_lap(earlier),
        "blow": word.text in ("droite", "gauche") and before.text not in ("un", "une"),
        "place": _is_no_place(before, word),
        "square": _is_round(before, word),
        "fallen": word.text == "mort" and before.text in ("le", "du", "au", "ce"),
        # « je me poste »
        "chat": before.text in (("pas", "plus", "de") if word.text == "question" else ("me", "se")),
        "running": before.text == "meme",
        "foe": word.text == "chose" and before.text in ("autre", "quelque", "grand", "meme"),
        "contact": any_has(earlier, "negation"),
        # « si ce n’est pas possible » opens a fallback.
        "granted": any_has(earlier, "negation") and word.text in _ENOUGH,
        "sheath": word.text == "manche" and before.raw.lower() in ("le", "du", "au", "son", "mon"),
        "absence": before.text in ("me", "se"),
        # « Elsa sort sa dague »
        "magic": word.text == "sort" and (before.in_name or before.text in ("il", "elle", "on")),
        # « celui de tout à l’heure » tells whom, and not when.
        "elsewhen": before.text in ("de", "du") and earlier[0].has("foe", "vague"),
    }
    return lost + [name for name, is_lost in tests.items() if is_lost]


def _gained_classes(earlier: Sequence[Word], word: Word) -> tuple[str, ...]:
    before = earlier[-1]
    if word.text in ("lui", "elle", "eux") and before.text in _AT and not word.has("oneself"):
        return ("foe",)
    if _is_round(before, word):
        return ("elsewhen",)
    if word.has("number") and before.text in ("round", "tour") and earlier[0].text == "au":
        return ("elsewhen",)
    if word.text == "h" and before.has("number"):
        return ("absence",)
    if not before.is_mark and word.raw.istitle() and len(word.raw) > 2:
        return ("title",)
    if _counts_steps(before, word) and before.has("possessive"):
        return ("limb",)
    if word.text == "coups" and before.text in ("des", "les") and not earlier[0].has("preposition"):
        # « donne des coups », unlike « sous les coups ».
        return ("blows",)
    if word.text == "de" and before.text in ("un", "une"):
        return ("determiner",)
    return ("foe", "stranger") if _is_someone(earlier, word) else ()


def _is_afterwards(following: Sequence[Word]) -> bool:
    """« Après je frappe », « Après Gunther recule »."""
    return any(
        word.text in ("je", "il", "elle") or (word.in_name and not word.has("foe"))
        for word in following
    )


def _is_no_place(before: Word, word: Word) -> bool:
    """« ce tour » is no tower, and the « pas » of a negation no distance."""
    if word.text == "tour":
        return before.raw.lower() not in ("la", "une", "cette", "vieille")
    return word.text == "pas" and not _counts_steps(before, word)


def _is_lap(earlier: Sequence[Word]) -> bool:
    """« entre ses genoux », « contre son épaule »: where one holds a thing."""
    return earlier[0].text in ("entre", "contre") and earlier[-1].has("possessive")


def _is_round(before: Word, word: Word) -> bool:
    """« au R5 » is a round, where « en R5 » is a square."""
    return before.text in ("au", "le") and word.text[0] in "rt" and word.text[1:].isdecimal()


def _counts_steps(before: Word, word: Word) -> bool:
    """« un pas », « à grands pas »: a noun, unlike « je ne sais pas » or « n’est-ce pas »."""
    is_counted = before.text != "ce" and before.has("determiner", "adjective", "number", "many")
    return is_counted and word.text in ("pas", "point")


def _is_someone(earlier: Sequence[Word], word: Word) -> bool:
    """« … sur le rimailleur »: an object that sounds like a person, and is not on the roster."""
    if len(earlier) < 2 or earlier[1].text not in ("le", "la", "au", "du", "ce", "cet", "cette"):
        return False
    if earlier[0].is_mark or earlier[0].has("and", "relative", "circumstance", "adverb", "if"):
        return False
    if word.has("place"):
        return False
    is_pointed = earlier[0].text in ("sur", "contre") and earlier[1].text in ("ce", "cet")
    is_trade = word.text.endswith(_TRADE_ENDINGS)
    return word.has("person") or (not word.classes and (is_trade or is_pointed))


def _holds_back(words: Sequence[Word], at: int, terse: bool) -> bool:
    """« s’il bouge » awaits an event, unlike « s’il tombe », « si fort » and « Quand il vint »."""
    condition = list(takewhile(lambda word: not word.is_mark, words[at + 1 : at + 10]))
    if not any_has(condition[:1], "subject", "determiner", "fighter", "vague"):
        return False
    if words[at].has("if"):
        return not any_has(condition, "feasible", "granted")
    return terse or (at > 0 and not words[at - 1].is_mark)
