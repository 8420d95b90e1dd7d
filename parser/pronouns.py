"""What « il » and « elle » stand for in a post that does not give its author's sex."""

from collections.abc import Sequence

from parser.scene import Scene
from parser.words import Word, split

SEXES = {"il": "m", "elle": "f"}

_FEMININE_NAMES = ("a", "ine", "ette", "elle", "ie", "ilde", "ude", "ise", "ane", "enne", "ee")
_NAME_WEIGHT = 2.5


def is_impersonal(words: Sequence[Word], at: int) -> bool:
    """« il y a », « il faut », « il ne lui restait »."""
    verb = next((word for word in words[at + 1 : at + 5] if not word.has("clitic")), None)
    if words[at].text != "il" or verb is None:
        return False
    between = {word.text for word in words[at + 1 : at + 5] if word.start < verb.start}
    if verb.text.startswith("rest"):
        return not between.isdisjoint({"lui", "me", "en", "leur"})
    return verb.has("impersonal") or ("y" in between and verb.has("auxiliary"))


def likely_sex(scene: Scene, words: Sequence[Word]) -> str | None:
    """The sex of a story's hero, who is the one that it closes on."""
    votes = {"m": 0.0, "f": 0.0}
    name = split(scene.fighters[scene.author].name)[:1] if scene.author else []
    if name and (name[0].text.endswith(_FEMININE_NAMES) or _is_woman(scene, name)):
        votes["f"] = _NAME_WEIGHT
    weight = 3.0
    for at in range(len(words) - 1, -1, -1):
        word = words[at]
        if word.text == "\n" and weight != 1 and any(w.text in SEXES for w in words[at : at + 200]):
            weight = 1.0
        is_object = at > 0 and words[at - 1].has("preposition")
        if word.text in SEXES and not is_object and not is_impersonal(words, at):
            opens = not at or words[at - 1].is_mark or words[at - 1].has("and", "adverb")
            votes[SEXES[word.text]] += weight if opens else weight / 3
    return None if votes["m"] == votes["f"] else max(votes, key=lambda sex: votes[sex])


def _is_woman(scene: Scene, name: list[Word]) -> bool:
    scene.vocabulary.lexicon.mark(name)
    return name[0].has("woman")
