"""What a reading leaves of a post: it is sure only if none of that looks like an order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parser.clauses import REFLEXIVE
from parser.heads import find_head, is_filler
from parser.scene import Deed, Scene
from parser.segments import spends_both_halves
from parser.vocabulary import NOTHING
from parser.words import Word, any_has

_REMARK = ("chat", "absence", "negation", "auxiliary", "outcome", "elsewhen", "advice")
_ASIDE = ("relative", "circumstance", "without", "if")
_HANDLED = ("foe", "square", "weapon", "missile", "cost", "spell", "mount")
_JOINTS = {"+", "/", "&", "et", "puis"}
_TOWARDS = ("sur", "vers", "en", "de", "au", "dans")
_BULLETS = tuple("#{[>•►▸▶➤→")
_SHORT_ITEM = 6
_LONGEST_STRETCH = 30


@dataclass
class _Stretch:
    """Words between marks and conjunctions. `joint` comes before them, and `sequel` after."""

    words: list[Word]
    joint: str = ""
    sequel: str = ""
    is_priced: bool = False


def leaves_an_order(
    scene: Scene, deeds: Sequence[Deed], orders: Sequence[Word], prose: Sequence[Word]
) -> bool:
    """Whether something beside `deeds` may be an action in unknown words, or one passed over.

    `orders` are the words of the tags or asides, and `prose` all the others.
    """
    told = [*deeds, *(other for deed in deeds for other in deed.fallback)]
    heads = {deed.words[deed.head].start for deed in told}
    heads |= {word.start for deed in told for word in deed.trigger}
    taken = {word.start for deed in told for word in deed.words}
    kinds = {deed.kind for deed in told}
    for kind in [scene.vocabulary.kinds[deed.kind] for deed in told]:
        kinds.update(kind.absorbs, kind.refines)

    def left(words: Sequence[Word]) -> Iterator[_Stretch]:
        for stretch in _stretches(scene, words):
            is_read = any(word.start in heads for word in stretch.words)
            if not (is_read or any_has(stretch.words, *_REMARK)):
                yield stretch

    unread = list(left(orders))
    if any(_is_unknown_order(scene, s) or _is_other_order(scene, s, kinds) for s in unread):
        return True
    is_peaceful = all(scene.vocabulary.kinds[deed.kind].prepares for deed in told)
    if is_peaceful and any(_is_armed_against(s.words) for s in unread):
        return True
    rest = [stretch for stretch in left(prose) if stretch.words[0].start not in taken]
    if any(word.start in heads for word in prose):
        last = scene.vocabulary.kinds[deeds[-1].kind]
        # What is made ready is often used in the same breath: « il vise, et ouvre les doigts ».
        if last.prepares and last.target != "place":
            ahead = [s for s in rest if s.words[0].start > deeds[-1].start and s.joint == "et"]
            if any(_from_unknown(scene, stretch.words) for stretch in ahead):
                return True
        later = [stretch.words for stretch in rest if stretch.words[0].start > deeds[-1].start]
        if last.prepares and len(deeds) == 1 and any(_handles(words) for words in later):
            return True
        return any(_is_unknown_deed(scene, s.words) or _is_sequel(s) for s in rest)
    return any(_is_listed(scene, stretch.words) for stretch in rest)


def _is_armed_against(words: Sequence[Word]) -> bool:
    return any_has(words, "foe") and any_has(words, "weapon", "missile", "blow")


def _handles(words: Sequence[Word]) -> bool:
    """« …, l’épée prête à tout », « et BOUM le canon »: a weapon that may be put to use."""
    return any_has(words, "weapon", "missile") and len(words) > 2 and not any_has(words, *_ASIDE)


def _stretches(scene: Scene, words: Sequence[Word]) -> list[_Stretch]:
    found = [_Stretch([])]
    for word in words:
        last = found[-1]
        is_break = word.is_mark or word.has("and")
        gap = scene.plain.text[last.words[-1].end : word.start] if last.words else ""
        is_apart = not set("\n{}[]#").isdisjoint(gap) or len(last.words) >= _LONGEST_STRETCH
        if last.words and (is_break or is_apart or word.text == "je"):
            is_priced = word.text == ":" and any_has(last.words, "cost")
            found.append(_Stretch([], is_priced=is_priced))
        if not is_break:
            found[-1].words.append(word)
        elif len(found) > 1:
            found[-1].joint = found[-2].sequel = word.text
    return [stretch for stretch in found if stretch.words]


def _from_unknown(scene: Scene, words: list[Word]) -> list[Word]:
    """The words from the first one of substance, if that one means nothing known."""
    for at, word in enumerate(words):
        is_noun = word.classes.keys() == {"adverb"} and word.text.endswith("ement")
        if is_noun and not at and (len(words) == 1 or words[1].has("preposition")):
            return words
        if not (is_filler(scene, word) or word.has("subject")):
            is_known = word.classes.keys() - {"title"} or word.in_name or len(word.text) < 3
            is_known = is_known or scene.vocabulary.verb_is(word, "idle_verb")
            return [] if is_known or word.raw.isupper() else words[at:]
    return []


def _is_unknown_order(scene: Scene, stretch: _Stretch) -> bool:
    """« dégainer, estrapader le sergent »."""
    words, joint = stretch.words, stretch.joint
    is_blow = any_has(words, "foe") and any_has(words, "blow", "weapon", "fist")
    if (is_blow and joint in _JOINTS) or (spends_both_halves(words) and joint == ":"):
        return True
    rest = _from_unknown(scene, words)
    if not rest or find_head(scene, words) or any_has(rest, *_ASIDE):
        return False
    if stretch.is_priced or any_has(rest, "foe", "square", "cost"):
        return True
    if len(words) > _SHORT_ITEM or any_has(words, "number"):
        return False
    is_joined = not _JOINTS.isdisjoint({joint, stretch.sequel})
    is_joined |= len(words) == 1 and "," in (joint, stretch.sequel)
    is_aimed = any_has(rest, *_HANDLED, "towards") and not any_has(words, "subject")
    return is_joined or is_aimed or _is_listed(scene, words)


def _is_other_order(scene: Scene, stretch: _Stretch, kinds: set[str]) -> bool:
    """An action's name that opens a stretch, and that the reading does not hold."""
    words = stretch.words
    head = find_head(scene, words)
    if head is None or head.is_implied or head.rule.phrase.weak:
        return False
    is_bare = not any_has(words, "number", "determiner", *_ASIDE) or any_has(words, "foe")
    return is_bare and head.rule.kind not in (*kinds, NOTHING)


def _is_listed(scene: Scene, words: list[Word]) -> bool:
    """A short line behind a bullet or a number, such as « 2) pirouette »."""
    start = words[0].start
    before = scene.plain.text[max(0, start - 6) : start]
    lead = before.rpartition("\n")[2].strip()
    is_item = lead[:1].isdecimal() or (lead == "-" and any_has(words, "square", "cost"))
    is_item = lead.endswith(_BULLETS) or (is_item and ("\n" in before or start == len(before)))
    return is_item and len(words) <= _SHORT_ITEM and bool(_from_unknown(scene, words))


def _is_sequel(stretch: _Stretch) -> bool:
    """What follows « puis » is a second deed, and a bare « revers » one more blow."""
    is_blow = stretch.words[0].has("blow") and len(stretch.words) < 3
    return stretch.joint == "puis" or (is_blow and bool(stretch.joint))


def _is_unknown_deed(scene: Scene, words: list[Word]) -> bool:
    """« …, empaume son épée et pare »: an unknown verb, and a thing of the fight as its object."""
    if any_has(words[:2], "stride") and len(words) > 2:
        return True
    mention = words[0].mention
    if mention and set(mention.ids) <= set(scene.commands):
        words = words[mention.length :]
    elif words[0].has("determiner") and any_has(words[1:2], "person"):
        words = words[2:]
    rest = _from_unknown(scene, words)
    before = words[: -len(rest)][-1:]
    if not rest or find_head(scene, words) or any_has(before, "determiner", "preposition"):
        return False
    if rest[0].raw.rstrip("es").endswith("é") or rest[0].text.endswith("ant"):
        return False
    if before and before[0].text in REFLEXIVE and not scene.vocabulary.tenses(rest[0]):
        return True
    takes_object = any(w.has("determiner", "fighter") or w.text in _TOWARDS for w in rest[1:2])
    return takes_object and any_has(rest[1:5], *_HANDLED, "unit", "body")
