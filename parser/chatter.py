"""What an aside says without ordering it: questions, figures, reports and small talk."""

from collections.abc import Sequence
from itertools import takewhile

from parser.clauses import has_tense
from parser.conjugation import Tense
from parser.heads import (
    Head,
    find_head,
    unexplained,
)
from parser.scene import Deed, Scene
from parser.segments import Segment, find_choice, split_segments
from parser.sequence import fills_round
from parser.vocabulary import NOTHING
from parser.words import Word, any_has

_LEFT_BLANK = [[":", word] for word in ("aucun", "aucune", "neant", "non", "rien")]


def orders_nothing(scene: Scene, words: Sequence[Word], head: Head, *, strict: bool) -> bool:
    """Whether words that name an action do not order it. In a tag (`strict`), only a denial."""
    rest = [word.text for word in words[head.end :]]
    is_denied = rest[:1] in (["pas"], ["aucune"]) or rest in _LEFT_BLANK
    is_denied |= any(word.classes.get("outcome", 0) > 1 for word in words[: head.start])
    if head.rule.kind == NOTHING or is_denied:
        return True
    return not strict and (is_chat(words, head) or _is_given_up(scene, words, head))


def without_asked_notes(words: list[Word]) -> list[Word]:
    """Drop « (c’est bien lui ?) », so that its question mark does not void the order."""
    if words and words[0].text == "(" and sum(word.text == ")" for word in words[:-1]) == 0:
        return [word for word in words if word.text not in "()"]
    kept: list[Word] = []
    opened = None
    for word in words:
        if word.text == ")" and opened is not None and kept[-1].text == "?":
            del kept[opened:]
            opened = None
            continue
        if word.text in "()":
            opened = len(kept) if word.text == "(" else None
        kept.append(word)
    return kept


def without_speech(scene: Scene, text: str) -> str:
    """Blank the sentences quoted in an aside; a quoted name, such as a spell's, stays."""
    return scene.vocabulary.shapes["saying"].sub(lambda match: " " * len(match[0]), text)


def before_question(scene: Scene, words: list[Word]) -> list[Word]:
    """The order in « j’attaque Grunt, c’est possible ? »; nothing if all of it is asked."""
    comma = max((at for at, word in enumerate(words) if word.text in (",", ";", "—")), default=0)
    order = words[:comma]
    is_detailed = any_has(order, "foe", "square", "subject", "towards")
    return order if is_detailed and find_head(scene, order) else []


def is_addressed(scene: Scene, segments: Sequence[Segment]) -> bool:
    """« Elsa, tire sur le chef » is said to another player."""
    if len(segments) < 2 or segments[1].link != ",":
        return False
    words = segments[0].words
    mention = words[0].mention
    is_name = mention is not None and mention.length == len(words) and not words[0].has("foe")
    return is_name and mention is not None and set(mention.ids).isdisjoint(scene.commands)


def is_afterthought(scene: Scene, deeds: Sequence[Deed], words: Sequence[Word]) -> bool:
    """Once the round is full, « je cherche à assommer » is a remark, unless it says otherwise."""
    is_full = fills_round(scene, [deed for deed in deeds if not deed.is_fallback])
    goes_on = any_has(words, "foe", "cost", "square", "field", "correction", "else", "if", "spell")
    goes_on |= any_has(words[:1], "and", "sequel", "label") or bool(find_choice(scene, words))
    return is_full and not goes_on and bool(unexplained(scene, words) or any_has(words, "subject"))


def is_dated(words: Sequence[Word]) -> bool:
    return any_has(words, "elsewhen") and not any_has(words, "until")


def is_chat(words: Sequence[Word], head: Head) -> bool:
    """« l’attaque a raté » and « Mouvement : 4 » name an action without ordering it."""
    rest = words[head.end :]
    if head.is_implied and rest and rest[0].has("number") and not any_has(rest, "unit", "fighter"):
        return True
    if head.is_implied and words[0].has("number") and words[head.start].raw.islower():
        # « 5 blessures »
        return True
    if len(rest) > 1 and rest[0].text == ":" and not any_has(words[: head.end], "foe"):
        is_figure = rest[1].has("number") and len(rest) == 2
        return is_figure or (head.is_name and words[head.start].text.endswith("s"))
    if len(rest) > 1 and rest[0].text == "du" and rest[1].text in ("round", "tour"):
        # « grâce à ma visée du round 1 »
        return any_has(words[: head.start], "possessive")
    is_theirs = len(rest) > 1 and rest[0].text in ("de", "du") and rest[1].in_name
    if is_theirs and any(word.text in ("le", "la") for word in words[: head.start]):
        return True
    ending = words[head.start].raw.endswith
    if not head.is_name and (ending(("ée", "és")) or (ending("é") and any_has(rest, "label"))):
        return True
    if not head.is_name and words[head.start].text.endswith("ant"):
        return not any_has(rest, "foe")
    if head.is_implied and any(word.text in ("ta", "votre") for word in words[: head.start]):
        return True
    if head.rule.phrase.weak and not (head.is_name or any_has(words, "foe", "cost")):
        return True
    if head.is_name and any_has(rest, "rolled"):
        return True
    if any_has(rest[:1], "closing"):
        return False
    main = list(takewhile(lambda word: not word.has("relative"), rest[:-1][:5]))
    verbs = [word for word in main if word.has("auxiliary") and word.text not in ("avoir", "etre")]
    is_told = any(w.text != "a" for w in verbs) or any_has(rest[:4], "outcome")
    return head.is_name and (is_told or (bool(verbs) and any_has(words[:1], "determiner")))


def is_small_talk(scene: Scene, words: Sequence[Word]) -> bool:
    """« je file, mon train arrive » names nothing of the fight."""
    is_of_the_fight = any_has(words, "foe", "cost", "square", "magic", *scene.vocabulary.arguments)
    if is_of_the_fight or not any_has(words, "absence"):
        return False
    heads = (find_head(scene, segment.words) for segment in split_segments(words))
    return not any(head.is_name for head in heads if head)


def _is_given_up(scene: Scene, words: Sequence[Word], head: Head) -> bool:
    """« je voulais attaquer », « j’allais charger »."""
    return any(
        has_tense(scene, word, {Tense.IMPERFECT}) and not has_tense(scene, word, {Tense.NOW})
        for word in words[: head.start]
    )


def is_listing(scene: Scene, words: Sequence[Word]) -> bool:
    """« Compétences : esquive, soins » is a line of a character sheet."""
    is_heading = len(words) > 2 and words[1].text == ":" and words[0].text.endswith("s")
    is_heading = is_heading and not words[0].has("and", "adverb", "after", "else")
    is_heading = is_heading and (words[0].has("listing") or not any_has(words, "foe"))
    return is_heading and not words[0].has("label", "field", "fighter", *scene.vocabulary.arguments)
