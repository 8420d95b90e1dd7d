"""The parts of a tag or summary: its segments, who acts, and how often."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from parser.heads import find_head
from parser.names import NUMBERS
from parser.scene import Deed, Scene
from parser.words import Word, any_has

_MARKS = {"+", "/", ",", ";", "&", ">", "|", "—", "..."}
_LINKS = ("else", "when", "if", "or", "before", "and", "therefore")
AIMING = ("sur", "contre", "vers", ":", ">", "cible")
_WHEN = ("quand", "lorsque")
_LONGEST_SEGMENT = 40


@dataclass
class Segment:
    """What stands between two separators. `notes` are its words in brackets.

    One that `closes` ends a bracket, and with it any fallback that began inside.
    """

    link: str
    words: list[Word] = field(default_factory=list)
    notes: list[Word] = field(default_factory=list)
    closes: bool = False


def split_segments(words: Sequence[Word]) -> Iterator[Segment]:
    segment, depth, skip = Segment(""), 0, 0
    for at, word in enumerate(words):
        link = _link_at(words, at)
        if skip:
            skip -= 1
        elif not depth and _is_item_number(words[at : at + 2]):
            if segment.words:
                yield segment
            segment, skip = Segment("+" if at else ""), 1
        elif _is_qualifier(words[at : at + 3]):
            segment.words.append(words[at + 1])
            skip = 2
        elif word.text in "()":
            segment.closes |= word.text == ")" and not depth
            depth = max(0, depth + (1 if word.text == "(" and segment.words else -1))
        elif depth and link != "else" and link != "if":
            segment.notes.append(word)
        elif (
            link
            or _is_separator(segment, words[at : at + 2])
            or len(segment.words) >= _LONGEST_SEGMENT
        ):
            if segment.words:
                yield segment
            if segment.words or link not in ("", "and", "therefore") or segment.link in ("", ","):
                segment = Segment(link or word.text)
            skip, depth = word.classes.get(link, 1) - 1, 0
        else:
            segment.words.append(word)
    if segment.words:
        yield segment


def _link_at(words: Sequence[Word], at: int) -> str:
    word = words[at]
    is_gloss = word.text == "soit" and not any(w.text == "soit" for w in words[:at])
    if word.in_entry or word.raw.lower() == "où" or is_gloss:
        return ""
    if word.text in _WHEN and word.classes.keys() == {"circumstance"}:
        return "if"
    if (
        word.has("before")
        and any_has(words[at + 2 : at + 3], "determiner")
        and words[at + 2].raw.lower() in ("l", "la")
    ):
        # « avant de l’attelage » is a place.
        return (
            "before"
            if words[at + 3 : at + 4] and words[at + 3].text.endswith(("er", "ir", "re"))
            else ""
        )
    if word.text == "ensuite" and any(later.text == "je" for later in words[at + 1 : at + 2]):
        return "and"
    if word.in_name or (word.text == "et" and _joins_names(words, at)):
        return ""
    return next(filter(word.has, _LINKS), "")


def _is_separator(segment: Segment, words: Sequence[Word]) -> bool:
    """Any mark, but for the arrow of « arbalète → le chef », which aims."""
    is_weapon = any_has(segment.words[:1], "weapon", "missile")
    aims = words[0].text == ">" and is_weapon and any_has(words[1:], "foe", "determiner")
    return words[0].text in _MARKS and not aims


def _is_item_number(words: Sequence[Word]) -> bool:
    """« 1) se lever 2) mouvement »."""
    return [word.text for word in words] in (["1", ")"], ["2", ")"]) and not words[0].in_name


def _is_qualifier(words: Sequence[Word]) -> bool:
    """« attaque (rapide) » is one name."""
    return [word.text for word in words[::2]] == ["(", ")"] and words[1].has("adjective")


def _joins_names(words: Sequence[Word], at: int) -> bool:
    """« Gobelin 1 et Gobelin 2 : » is one prefix."""
    return bool(at) and all(word.in_name or word.has("determiner") for word in words[:at])


def actor_prefix(words: Sequence[Word]) -> tuple[list[Word], int]:
    """The names that open an order, and where the order itself starts."""
    names, at = [], 0
    while at < len(words):
        word = words[at]
        opens = word.has("determiner") or word.text in ("tous", "pour")
        joins = word.text == "et" or word.has("number")
        if word.mention:
            names.append(word)
        elif not (joins if names else opens):
            break
        at += word.mention.length if word.mention else 1
    return names, at + (at < len(words) and words[at].text == ":")


def find_choice(scene: Scene, words: Sequence[Word]) -> tuple[str, str] | None:
    """A standing answer such as « défense : esquive »."""
    for name, values in scene.vocabulary.choices.items():
        for at, word in enumerate(words[:3]):
            if length := word.classes.get(f"choice {name}"):
                for later in words[at + length : at + length + 4]:
                    fits = {v: later.classes.get(f"choice {name}={v}", 0) for v in values}
                    if any(fits.values()):
                        return name, max(fits, key=lambda value: fits[value])
    return None


def is_aimed(words: Sequence[Word]) -> bool:
    """« pirouette sur Grunt » may be an order, where « bon courage avec Grunt » is none."""
    kept = [word for word in words if not word.has("determiner") or word.has("preposition")]
    is_object = any(word.mention and word.has("foe") for word in kept[:2])
    return is_object or any(b.mention and a.text in AIMING for a, b in pairwise(kept))


def tells_earlier(segment: Segment) -> bool:
    """« tir, après une visée », unlike « tir et après parade »."""
    words = segment.words
    has_object = any(w.has("determiner") or w.text in ("de", "avoir") for w in words[1:2])
    return segment.link == "," and words[0].has("preceding") and has_object


def count_repeats(scene: Scene, words: Sequence[Word], head: int) -> int:
    """« mouvement x2 », « 2 attaques », « deux fois »."""
    for at, word in enumerate(words):
        before = words[at - 1].text if at else ""
        after = words[at + 1].text if at + 1 < len(words) else ""
        text = word.text.removeprefix("x") if word.text[1:].isdecimal() else word.text
        count = int(text) if len(text) < 5 and text.isdecimal() else NUMBERS.get(text, 0)
        count = 2 if text == "double" else count
        is_plural = after.endswith("s") or (
            word.has("many") and after != "" and words[at + 1].start == word.end + 1
        )
        counts_head = at + 1 == head and (is_plural or text == "double")
        counts_head |= at < head and after == "demi"
        # « je cours (2 mouvements) »
        counts_head |= after.endswith("ments") and words[at + 1].stem in scene.vocabulary.name_words
        if word.in_name or count < 2:
            continue
        if text != word.text or before == "x" or after in ("x", "fois") or counts_head:
            return count
    return 1


def spends_both_halves(words: Sequence[Word]) -> bool:
    return any(a.text in ("deux", "2") and b.text.startswith("demi") for a, b in pairwise(words))


def goes_on(scene: Scene, segment: Segment) -> bool:
    """A free action is told at leisure, until « + » or the name of another action."""
    head = find_head(scene, segment.words)
    return segment.link not in ("+", "else") and not (head and head.is_name)


def offers_another(scene: Scene, segment: Segment) -> bool:
    words = segment.words
    return any_has(words, "fighter", "oneself") or find_head(scene, words) is not None


def named_in(scene: Scene, names: list[Word], prefix: list[Word]) -> list[str]:
    """All those in « Elsa et Gunther », « les gobelins » or « Gobelins 1 et 3 »."""
    named = [key for word in names if word.mention for key in word.mention.ids]
    for word in prefix:
        if word.has("number") and not word.in_name:
            sibling = scene.words(f"{names[-1].raw} {word.text}", terse=True)[0].mention
            named += sibling.ids if sibling else ()
    return list(dict.fromkeys(named))


def names_spell(scene: Scene, last: Deed, segment: Segment) -> bool:
    """« incantation, Soins divins sur Elsa » goes on with the spell's name."""
    is_open = scene.vocabulary.kinds[last.kind].target == "anyone" and len(last.words) < 4
    is_open &= not any_has(last.words, "fighter", "oneself", "title", "spell")
    return is_open and segment.link in (",", "—") and segment.words[0].raw.istitle()


def is_second_order(segment: Segment) -> bool:
    """« puis pirouette » is a second order, where « , si tout va bien » is a remark."""
    is_remark = any_has(segment.words, "subject", "negation", "chat", "auxiliary")
    # « | Ingrédient : oui » fills in a form.
    is_field = any(word.text == ":" for word in segment.words) and segment.link != "and"
    is_remark |= is_field and not any_has(segment.words, "fighter", "label", "cost")
    return segment.link not in (",", ">") and not is_remark and len(segment.words) < 6
