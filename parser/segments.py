"""The parts of a tag or summary: its segments, who acts, how often, and what is mere chat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from parser.clauses import has_tense, sentences
from parser.conjugation import Tense
from parser.heads import Head, find_head, mend, unexplained
from parser.names import NUMBERS
from parser.scene import Scene
from parser.words import Word, any_has

_MARKS = {"+", "/", ",", ";", "&", ">", "|", "—", "..."}
_LINKS = ("else", "when", "if", "or", "before", "and", "therefore")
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


def opens_order(scene: Scene, text: str, *, tagged: bool = False) -> bool:
    """Whether a bracket's inside (`tagged`) or a bare line starts the way an order does."""
    words = scene.words(text[:200], terse=True)
    words = mend(scene, words) if tagged else words
    if not words:
        return False
    if tuple(word.stem for word in words) in scene.vocabulary.directives:
        return tagged
    colon = next((at for at, word in enumerate(words[:6]) if word.text == ":"), 0)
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
    if head is None and colon and not tagged and is_label(words[:colon]):
        is_announced |= any_has(words[:colon], "label", "aside")
        words = words[colon + 1 :]
        head = find_head(scene, words)
    if head and is_announced and not tagged:
        return True
    if head is None or _is_no_order(words, head):
        return False
    if tagged or any_has(words, "cost"):
        return True
    rest = next(sentences(words[head.end :]))[0]
    is_headed = bool(rest) and rest[0].text == ":" and any_has(rest, "fighter", "square")
    if head.is_name and not head.is_implied and (is_headed or any_has(words, "mechanics")):
        return True
    is_terse = any(word.text == "+" for word in rest) or rest == words[head.end :]
    is_terse |= len(rest) + 1 == len(words[head.end :])
    is_plain = not any_has(rest, "subject") and not unexplained(scene, rest)
    is_plain &= not words[head.start].raw.endswith("é") or head.end == len(words)
    is_item = has_tense(scene, words[head.start], {Tense.INFINITIVE}) and not words[-1].is_mark
    return (head.is_name or is_item) and not head.rule.phrase.weak and is_terse and is_plain


def is_label(words: Sequence[Word]) -> bool:
    """Whether the words before a colon only introduce what follows: « Hors récit : »."""
    if any_has(words, "fighter", "subject", "elsewhen", "negation", "listing", "outcome"):
        return False
    return len(words) < 5 and not any(word.is_mark for word in words)


def _ends_on_target(words: Sequence[Word], colon: int) -> bool:
    """« [Pirouette : Grunt] » has the shape of a tag, whatever its action."""
    is_short = len(words) < colon + 6 and not any_has(words[:colon], "aside", "chat")
    return is_short and any_has(words[colon : colon + 3], "fighter")


def split_segments(words: Sequence[Word]) -> Iterator[Segment]:
    segment, depth, skip = Segment(""), 0, 0
    for at, word in enumerate(words):
        link = "" if word.in_name or word.in_entry else next(filter(word.has, _LINKS), "")
        is_gloss = word.text == "soit" and not any(w.text == "soit" for w in words[:at])
        if word.text in _WHEN and word.has("circumstance") and not word.in_entry:
            link = "if" if word.classes.keys() == {"circumstance"} else link
        if word.raw.lower() == "où" or is_gloss or (word.text == "et" and _joins_names(words, at)):
            link = ""
        if skip:
            skip -= 1
        elif _is_qualifier(words[at : at + 3]):
            segment.words.append(words[at + 1])
            skip = 2
        elif word.text in "()":
            segment.closes |= word.text == ")" and not depth
            depth = max(0, depth + (1 if word.text == "(" and segment.words else -1))
        elif depth and link != "else" and link != "if":
            segment.notes.append(word)
        elif link or word.text in _MARKS or len(segment.words) >= _LONGEST_SEGMENT:
            if segment.words:
                yield segment
            if segment.words or link not in ("", "and", "therefore") or segment.link in ("", ","):
                segment = Segment(link or word.text)
            skip, depth = word.classes.get(link, 1) - 1, 0
        else:
            segment.words.append(word)
    if segment.words:
        yield segment


def _is_no_order(words: Sequence[Word], head: Head) -> bool:
    """A sentence such as « je frappe », or a figure such as « Blessures : 7 »."""
    is_figure = head.is_implied and is_chat(words[: head.end + 2], head)
    is_figure &= any(word.text == ":" for word in words[head.end : head.end + 1])
    return is_figure or any_has(words[: head.start], "subject", "aside", "determiner")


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


def without_asked_notes(words: list[Word]) -> list[Word]:
    """Drop « (c’est bien lui ?) », so that its question mark does not void the order."""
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
    return order if any_has(order, "foe", "square", "subject") and find_head(scene, order) else []


def is_addressed(scene: Scene, segments: Sequence[Segment]) -> bool:
    """« Elsa, tire sur le chef » is said to another player."""
    if len(segments) < 2 or segments[1].link != ",":
        return False
    words = segments[0].words
    mention = words[0].mention
    is_name = mention is not None and mention.length == len(words) and not words[0].has("foe")
    return is_name and mention is not None and set(mention.ids).isdisjoint(scene.commands)


def tells_earlier(segment: Segment) -> bool:
    """« tir, après une visée », unlike « tir et après parade »."""
    words = segment.words
    has_object = any(w.has("determiner") or w.text in ("de", "avoir") for w in words[1:2])
    return segment.link == "," and words[0].has("preceding") and has_object


def is_dated(words: Sequence[Word]) -> bool:
    return any_has(words, "elsewhen") and not any_has(words, "until")


def is_chat(words: Sequence[Word], head: Head) -> bool:
    """« l’attaque a raté » and « Mouvement : 4 » name an action without ordering it."""
    rest = words[head.end :]
    if head.is_implied and rest and rest[0].has("number") and not any_has(rest, "unit", "fighter"):
        return True
    if len(rest) > 1 and rest[0].text == ":":
        is_figure = rest[1].has("number") and len(rest) == 2
        return is_figure or (head.is_name and words[head.start].text.endswith("s"))
    is_theirs = len(rest) > 1 and rest[0].text in ("de", "du") and rest[1].in_name
    if is_theirs and any(word.text in ("le", "la") for word in words[: head.start]):
        return True
    if not head.is_name and words[head.start].raw.endswith(("ée", "és")):
        return True
    if head.rule.phrase.weak and not (head.is_name or any_has(rest, "foe")):
        return True
    if any_has(rest[:1], "closing"):
        return False
    verbs = [w for w in rest[:-1][:5] if w.has("auxiliary") and w.text != "avoir"]
    is_told = any(w.text != "a" for w in verbs) or any_has(rest[:4], "outcome")
    return head.is_name and (is_told or (bool(verbs) and any_has(words[:1], "determiner")))


def is_given_up(scene: Scene, words: Sequence[Word], head: Head) -> bool:
    """« je voulais attaquer », « j’allais charger »."""
    return any(
        has_tense(scene, word, {Tense.IMPERFECT}) and not has_tense(scene, word, {Tense.NOW})
        for word in words[: head.start]
    )


def count_repeats(words: Sequence[Word], head: Head) -> int:
    """« mouvement x2 », « 2 attaques », « deux fois »."""
    for at, word in enumerate(words):
        before = words[at - 1].text if at else ""
        after = words[at + 1].text if at + 1 < len(words) else ""
        text = word.text.removeprefix("x") if word.text[1:].isdecimal() else word.text
        count = int(text) if len(text) < 5 and text.isdecimal() else NUMBERS.get(text, 0)
        count = 2 if text == "double" else count
        counts_head = at + 1 == head.start and (after.endswith("s") or text == "double")
        counts_head |= at < head.start and after == "demi"
        if word.in_name or count < 2:
            continue
        if text != word.text or before == "x" or after in ("x", "fois") or counts_head:
            return count
    return 1


def spends_both_halves(words: Sequence[Word]) -> bool:
    return any(a.text in ("deux", "2") and b.text.startswith("demi") for a, b in pairwise(words))


def is_listing(scene: Scene, words: Sequence[Word]) -> bool:
    """« Compétences : esquive, soins » is a line of a character sheet."""
    is_heading = len(words) > 2 and words[1].text == ":" and words[0].text.endswith("s")
    is_heading = is_heading and not words[0].has("and", "adverb", "after", "else")
    return is_heading and not words[0].has("label", "field", "fighter", *scene.vocabulary.arguments)


def goes_on(scene: Scene, segment: Segment) -> bool:
    """A free action is told at leisure, until « + » or the name of another action."""
    head = find_head(scene, segment.words)
    return segment.link not in ("+", "else") and not (head and head.is_name)


def offers_another(scene: Scene, segment: Segment) -> bool:
    return any_has(segment.words, "fighter") or find_head(scene, segment.words) is not None


def named_in(scene: Scene, names: list[Word], prefix: list[Word]) -> list[str]:
    """All those in « Elsa et Gunther », « les gobelins » or « Gobelins 1 et 3 »."""
    named = [key for word in names if word.mention for key in word.mention.ids]
    for word in prefix:
        if word.has("number") and not word.in_name:
            sibling = scene.words(f"{names[-1].raw} {word.text}", terse=True)[0].mention
            named += sibling.ids if sibling else ()
    return list(dict.fromkeys(named))


def is_second_order(segment: Segment) -> bool:
    """« puis pirouette » is a second order, where « , si tout va bien » is a remark."""
    is_remark = any_has(segment.words, "subject", "negation", "chat", "auxiliary")
    return segment.link != "," and not is_remark and len(segment.words) < 6
