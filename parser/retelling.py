"""A story cut into remarks, each with the enemies that it speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from parser.clauses import sentences
from parser.descriptions import described_by, is_feminine, kind_of
from parser.scene import Scene
from parser.words import Word, any_has

_POINTERS = ("le", "la", "ce", "cet", "cette")


@dataclass(frozen=True)
class Remark:
    """What is said of one subject: the `enemies` singled out, and a `group` named together."""

    words: list[Word]
    enemies: set[str]
    group: set[str]


def follow(scene: Scene, story: Sequence[Word], among: Sequence[str]) -> list[Remark]:
    remarks = []
    is_counted = False
    latest: set[str] = set()
    subject: set[str] = set()
    for words in (part for sentence, _ in sentences(story) for part in _cut(sentence)):
        mentions = [word.mention for word in words if word.mention]
        is_counted |= any(m.plural or _is_numbered(scene, m.ids) for m in mentions if not m.loose)
        group = {key for mention in mentions if mention.plural for key in mention.ids}
        enemies = _named_in(scene, words, is_counted).intersection(among)
        if not (enemies or group):
            described = described_by(scene, words, among, in_story=True)
            enemies = set(described) if len(described) == 1 else set()
        enemies = enemies or _sibling(scene, words, latest, among)
        if not enemies and any(word.text in ("il", "elle") for word in words[:2]):
            enemies = subject
        subject = enemies if len(enemies) == 1 else set()
        latest = enemies or latest
        remarks.append(Remark(words, enemies, group))
    return remarks


def is_stranger(words: Sequence[Word]) -> bool:
    """Whether these words bring somebody in by a description that fits no name."""
    return any(
        article.text in _POINTERS and not noun.in_name and noun.has("foe", "person", "adjective")
        for article, noun in pairwise(words[:5])
    )


def _is_numbered(scene: Scene, keys: Sequence[str]) -> bool:
    return any(scene.fighters[key].name[-1:].isdecimal() for key in keys)


def _named_in(scene: Scene, words: Sequence[Word], is_counted: bool) -> set[str]:
    """Those singled out. Until a group has been named, « la seconde » may count anything."""
    opening = 2 + (words[0].is_mark or words[0].has("and"))
    named = set()
    for at, word in enumerate(words):
        if word.mention is None or len(word.mention.ids) != 1:
            continue
        key, article = word.mention.ids[0], words[at - 1].raw.lower() if at else ""
        is_rank = word.mention.loose and word.has("adjective", "number")
        counts = is_counted or at < opening or article == "le"
        if not is_rank or (counts and (article != "la" or is_feminine(scene, key))):
            named.add(key)
    return named


def _sibling(
    scene: Scene, words: Sequence[Word], latest: set[str], among: Sequence[str]
) -> set[str]:
    """« son congénère » is the other of the kind last named."""
    kinds = {kind_of(scene, key) for key in latest}
    others = {key for key in among if key not in latest and kind_of(scene, key) in kinds}
    return others if len(others) == 1 and any_has(words[:4], "sibling") else set()


def _cut(sentence: Sequence[Word]) -> list[list[Word]]:
    """A sentence cut where a pause or a conjunction is followed by a new subject."""
    parts: list[list[Word]] = [[]]
    for at, word in enumerate(sentence):
        following = sentence[at + 1 : at + 4]
        is_pause = word.text in (",", ":", "et") or word.has("circumstance")
        is_new = is_pause and (any(later.mention for later in following) or is_stranger(following))
        if (is_new or word.text in (";", "mais")) and len(parts[-1]) > 2:
            parts.append([])
        parts[-1].append(word)
    return [part for part in parts if part]
