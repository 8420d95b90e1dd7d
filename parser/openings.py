"""Whether a bracket or a bare line is an order, rather than part of the story."""

from collections.abc import Sequence

from parser.chatter import is_chat
from parser.clauses import has_tense, sentences
from parser.conjugation import Tense
from parser.heads import (
    Head,
    find_head,
    mend,
    unexplained,
)
from parser.scene import Scene
from parser.segments import AIMING, actor_prefix, find_choice, split_segments
from parser.vocabulary import FREE
from parser.words import Word, any_has

_INFINITIVE = {Tense.INFINITIVE}
_STOPS = (".", "!", "?", "...")


def opens_order(scene: Scene, text: str, *, tagged: bool = False) -> bool:
    """Whether a bracket's inside (`tagged`) or a bare line starts the way an order does."""
    words = scene.words(text[:200], terse=True)
    words = mend(scene, words) if tagged else words
    if not words:
        return False
    if tuple(word.stem for word in words) in scene.vocabulary.directives:
        return tagged
    colon = next((at for at, word in enumerate(words[:6]) if word.text == ":"), 0)
    if words[0].has("field") and any(word.mention or word.text == ">" for word in words[1:2]):
        return True
    if colon and (words[0].has("field") or (tagged and words[0].has("label"))):
        return True
    if colon and find_choice(scene, words):
        return True
    if actor_prefix(words)[0] and colon:
        words = words[colon + 1 :]
    elif tagged and colon and _ends_on_target(words, colon):
        return True
    head = find_head(scene, words)
    is_announced = any(word.text == "+" for word in words)
    if colon and not tagged and (head is None or head.start > colon) and is_label(words[:colon]):
        is_announced |= any_has(words[:colon], "label", "cost", "aside", "chat", "filler")
        words = words[colon + 1 :]
        head = find_head(scene, words)
    if head and is_announced and not tagged:
        return True
    if head is None or _is_no_order(words, head) or (head.rule.phrase.weak and len(words) == 1):
        return False
    return tagged or any_has(words, "cost") or _is_bare_order(scene, words, head)


def _is_bare_order(scene: Scene, words: Sequence[Word], head: Head) -> bool:
    """Whether a line that nothing announces is mechanics, rather than a sentence of the story."""
    rest = next(sentences(words[head.end :]))[0]
    is_headed = bool(rest) and rest[0].text == ":" and any_has(rest, "fighter", "square", "oneself")
    if head.is_name and not head.is_implied and (is_headed or any_has(words, "mechanics")):
        return True
    is_at_foe = any_has(rest[1:3], "foe") and rest[0].text in AIMING
    if head.is_name and is_at_foe and not any_has(words, "subject", "auxiliary", "outcome"):
        return True
    is_terse = any(word.text == "+" for word in rest) or rest == words[head.end :]
    is_terse |= len(rest) + 1 == len(words[head.end :])
    is_item = has_tense(scene, words[head.start], _INFINITIVE) and words[-1].text not in _STOPS
    # What is in brackets only details the order.
    outside = [word for segment in split_segments(words) for word in segment.words if word in rest]
    strange = unexplained(scene, outside)
    is_plain = all(is_item and has_tense(scene, word, _INFINITIVE) for word in strange)
    is_plain &= not any(word.has("subject") or word.raw == "où" for word in outside)
    is_plain &= not any(word.mention and word.mention.ids == scene.commands for word in rest)
    is_plain &= not words[head.start].raw.endswith("é") or head.end == len(words)
    return (head.is_name or is_item) and not head.rule.phrase.weak and is_terse and is_plain


def names_an_action(scene: Scene, text: str) -> bool:
    head = find_head(scene, scene.words(text, terse=True))
    return head is not None and not head.rule.phrase.weak and head.rule.kind != FREE


def is_mechanical(scene: Scene, text: str, *, is_listed: bool = False) -> bool:
    """Whether a line that is set off holds an order, rather than speech or a thought.

    In a list, any verb of action will do.
    """
    words = scene.words(text[:200], terse=True)
    heads = [head for part in split_segments(words) if (head := find_head(scene, part.words))]
    is_named = any(head.is_name and not head.rule.phrase.weak for head in heads)
    has_figures = any_has(words, "mechanics", "cost", "spell", "number")
    if is_listed and any(not head.rule.phrase.weak for head in heads):
        return True
    return bool(heads) and (has_figures or (is_named and not any_has(words, "subject")))


def is_label(words: Sequence[Word]) -> bool:
    """Whether the words before a colon only introduce what follows: « Hors récit : »."""
    if words and words[0].classes.get("aside") == len(words):
        return True
    if any_has(words, "fighter", "subject", "elsewhen", "negation", "listing", "outcome"):
        return False
    return len(words) < 5 and not any(word.is_mark for word in words)


def _ends_on_target(words: Sequence[Word], colon: int) -> bool:
    """« [Pirouette : Grunt] » has the shape of a tag, whatever its action."""
    is_short = len(words) < colon + 6 and not any_has(words[:colon], "aside", "chat")
    return is_short and any_has(words[colon : colon + 3], "fighter")


def _is_no_order(words: Sequence[Word], head: Head) -> bool:
    """A sentence such as « je frappe », or a figure such as « Blessures : 7 »."""
    is_figure = head.is_implied and is_chat(words[: head.end + 2], head)
    is_figure &= any(word.text == ":" for word in words[head.end : head.end + 1])
    # « fin du rechargement » and « le lance sur Grunt » open on no article.
    before = [
        w for w in words[: head.start] if w.text != "du" and (head.is_name or not w.has("clitic"))
    ]
    return is_figure or any_has(before, "subject", "aside", "determiner")
