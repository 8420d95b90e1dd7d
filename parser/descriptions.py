"""The enemy that a story points at without naming: by what it says of its looks or trade."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Prefix

from parser.names import known_as
from parser.scene import Scene
from parser.words import Word, any_has, split

_FEMININE_ENDINGS = (
    "esse",
    "iere",
    "gere",
    "euse",
    "ette",
    "enne",
    "trice",
    "elle",
    "onne",
    "ee",
    "ante",
    "aine",
    "arde",
)


def described_by(
    scene: Scene, words: Sequence[Word], among: Sequence[str], *, in_story: bool = False
) -> tuple[str, ...]:
    """Those of `among` that « le piquier » or « la vieille » may mean; none if nothing tells."""
    said = [word.stem for at, word in enumerate(words) if _describes(words, at, in_story)]
    traits = [found for stem in said if (found := scene.vocabulary.traits.get((stem,)))]
    scores = {
        key: 2 * sum(any(_are_akin(part, stem) for stem in said) for part in _parts(scene, key))
        + sum(not known_as(scene.fighters[key]).isdisjoint(bearers) for bearers in traits)
        for key in among
    }
    if (best := max(scores.values(), default=0)) > min(scores.values(), default=0):
        return tuple(key for key in among if scores[key] == best)
    for article, noun in pairwise(words):
        is_woman = article.raw.lower() in ("la", "cette") and (
            noun.has("woman") or (noun.has("stranger") and noun.text.endswith(_FEMININE_ENDINGS))
        )
        if is_woman or (article.has("preposition") and noun.text == "elle"):
            return tuple(key for key in among if is_feminine(scene, key))
        if article.text in ("le", "cet", "ce", "du", "au") and noun.has("man"):
            men = tuple(key for key in among if not is_feminine(scene, key))
            return men if len(men) < len(among) else ()
    return ()


def _describes(words: Sequence[Word], at: int, anywhere: bool) -> bool:
    """« celui à l’arc » and « le grand » describe; « mon arc » and « un grand coup » do not."""
    word, before = words[at], [earlier.text for earlier in words[max(0, at - 2) : at]]
    if len(word.stem) < 3 or word.has("preposition", "determiner", "adverb"):
        return False
    if word.text == "mort":
        return before[-1:] in (["le"], ["du"], ["au"], ["ce"])
    if word.has("weapon", "missile", "mount"):
        bearer = words[max(0, at - 5) : at]
        is_borne = any_has(bearer, "foe", "person", "vague", "relative")
        is_mine = any(earlier.text in ("mon", "ma", "mes") for earlier in bearer[-2:])
        return (
            not is_mine if anywhere else is_borne and not any_has(bearer[-2:], "possessive", "blow")
        )
    if (
        word.has("adjective")
        and at + 1 < len(words)
        and words[at + 1].has("blow", "weapon", "place", "body")
    ):
        return False
    return not before or before[-1] not in ("mon", "ma", "mes")


def _parts(scene: Scene, key: str) -> set[str]:
    fighter = scene.fighters[key]
    words = split(" ".join((fighter.name, *fighter.aliases)))
    return {word.stem for word in words if len(word.stem) > 3}


def _are_akin(first: str, second: str) -> bool:
    """« pique » and « piquier », « tentacules » and « tentaculaire »."""
    shared = Prefix.similarity(first, second)
    is_root = shared >= 4 and shared >= len(second) - 1 and first.endswith(("ier", "iere", "eur"))
    return (
        is_root
        or shared >= min(6, max(5, len(first) - 1))
        or (shared >= 3 and shared >= len(first) - 1 and len(second) > 3)
    )


def is_feminine(scene: Scene, key: str) -> bool:
    fighter = scene.fighters[key]
    if fighter.sex:
        return fighter.sex == "f"
    heads = [scene.words(name, terse=False)[:1] for name in (fighter.name, *fighter.aliases)]
    return any(
        word.text == "la" or word.text.endswith(_FEMININE_ENDINGS) or word.has("woman")
        for head in heads
        for word in head
    )


def kind_of(scene: Scene, key: str) -> str:
    return scene.fighters[key].name.partition(" ")[0]
