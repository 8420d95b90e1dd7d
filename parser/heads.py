"""The word of an order that names its action, typos included."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from parser.clauses import REFLEXIVE
from parser.fitting import best_rule
from parser.scene import Scene
from parser.verbs import clitics_before, is_command
from parser.vocabulary import FREE, NOTHING, Rule
from parser.words import Word, any_has, fold, sound, split

_FILLERS = ("number", "cost", "label", "aside", "determiner", "adverb", "clitic", "filler")
_FILLERS_TOO = ("correction", "square", "preceding")
_REACH = 10


@dataclass(frozen=True)
class Head:
    rule: Rule
    start: int
    end: int
    is_name: bool
    is_implied: bool = False
    is_disputed: bool = False


def is_filler(scene: Scene, word: Word) -> bool:
    """Whether a word may come before an order's action: « 1/2 A : je tente une… »."""
    if word.mention or word.has("negation"):
        return False
    if word.is_mark or word.in_entry or word.has(*_FILLERS, *_FILLERS_TOO):
        return True
    return word.text in ("je", "x") or scene.vocabulary.verb_is(word, "filler_verb")


def find_head(scene: Scene, words: Sequence[Word]) -> Head | None:
    """The action that these words open with."""
    for at, word in enumerate(words[:_REACH]):
        if head := _head_at(scene, words, at):
            return _announced(scene, words, head) or head
        if not is_filler(scene, word):
            break
    if words:
        text = fold(scene.plain.text[words[0].start : words[-1].end])
        for kind, match in scene.vocabulary.search(text):
            end = sum(word.start < words[0].start + match.end() for word in words)
            if not match.start():
                return Head(Rule.of_pattern(kind, match.re.pattern), 0, end, True)
    return None


def _announced(scene: Scene, words: Sequence[Word], head: Head) -> Head | None:
    """« Manœuvre : charge » is a charge, where « libre : charge la mule » stays free."""
    is_heading = head.rule.kind == FREE and not words[head.start].has("free_label")
    if not is_heading or head.end + 1 >= len(words) or words[head.end].text != ":":
        return None
    named = _head_at(scene, words, head.end + 1)
    return named if named and named.is_name else None


def find_buried_head(scene: Scene, words: Sequence[Word]) -> Head | None:
    """An action's name after a few unknown words: « grosse tentative bien vicieuse d’attaque »."""
    if len(words) > _REACH or any(word.text == ":" for word in words):
        return None
    # « Couronne de feu » is a spell's name, and no shot.
    places = (at for at in range(len(words)) if not _ends_a_title(words[max(0, at - 2) : at]))
    heads = (_head_at(scene, words, at) for at in places)
    ruled = (head for head in heads if head and head.rule.kind not in (FREE, NOTHING))
    return next((head for head in ruled if head.is_name and not head.rule.phrase.weak), None)


def _ends_a_title(before: Sequence[Word]) -> bool:
    return len(before) == 2 and before[0].has("title") and before[1].text in ("de", "du")


def find_equated_head(scene: Scene, words: Sequence[Word]) -> Head | None:
    """« en vrai c’est juste une charge », « ça compte comme un tir »."""
    for at, word in enumerate(words[:_REACH]):
        if word.has("equating") and not any_has(words[: at + 4], "negation", "outcome"):
            start = at + word.classes["equating"]
            head = find_head(scene, words[start:])
            if head and head.is_name and head.start and not head.rule.phrase.weak:
                return replace(head, start=head.start + start, end=head.end + start)
    return None


def unknown_spell(scene: Scene, words: Sequence[Word]) -> Rule | None:
    """« Manteau d’ombre sur moi »: a name, and somebody that no blow would be aimed at."""
    spell = scene.vocabulary.arguments.get("spell")
    if not (spell and spell.implies) or any_has(words, "subject", "auxiliary", "negation"):
        return None
    for at, word in enumerate(words[:_REACH]):
        is_ally = any(w.mention and not w.has("foe") for w in words[at + 1 : at + 2])
        if word.text == "sur" and (is_ally or word.has("oneself")):
            is_named = any(w.raw.istitle() and not w.in_name for w in words[:at])
            return Rule.of_pattern(spell.implies, "@title sur") if is_named else None
    return None


def preparation_in(scene: Scene, head: Head, rest: Sequence[Word]) -> Rule | None:
    """What « tir visé » or « attaque avec visée » says is done first."""
    kinds = scene.vocabulary.kinds
    for at, word in enumerate(rest if kinds[head.rule.kind].is_hostile else ()):
        found = None
        if word.has("preceding") or word.text == "avec":
            found = find_head(scene, [later for later in rest[at + 1 :] if later.text != "avoir"])
        elif not at and word.raw.endswith(("é", "ée")):
            found = _head_at(scene, rest, at)
        if (
            found
            and not found.rule.phrase.weak
            and (found.is_name or word.text != "avec")
            and kinds.get(found.rule.kind, kinds[FREE]).prepares
        ):
            return found.rule
    return None


def _head_at(scene: Scene, words: Sequence[Word], at: int) -> Head | None:
    vocabulary, word = scene.vocabulary, words[at]
    is_thing = word.has("weapon") and len(words) == 1 and word.text != "lance"
    is_addressed = is_command(words, at, ("toi", "vous"))
    if word.in_name or word.is_mark or word.in_entry or is_thing or is_addressed:
        return None
    heads = []
    for rule in vocabulary.names_starting(word):
        if end := rule.phrase.match_at(words, at, words):
            heads.append(Head(rule, at, end, True))
    heads = [head for head in heads if not head.rule.phrase.weak] or heads
    clitics, place = clitics_before(words, at)
    verb = best_rule(scene, words, at, clitics, words, verbs=vocabulary.tenses(word))
    if not REFLEXIVE.isdisjoint(clitics) and verb:
        # « il se charge de l’orque » names no charge.
        heads = [head for head in heads if head.rule.kind == verb.rule.kind]
    if place >= 0 and words[place].text == "je":
        # « je le lance » holds no lance, nor « je sort » a spell.
        heads = [] if word.has("weapon") or word.text == "sort" else heads
    if verb and _is_verb(scene, words, at, verb.rule, is_name=bool(heads)):
        heads.append(Head(verb.rule, at, verb.end, False, is_disputed=verb.disputed))
    for name, argument in vocabulary.arguments.items():
        if argument.implies and word.has(name):
            rule = Rule.of_pattern(argument.implies, f"@{name}")
            heads.append(Head(rule, at, at + word.classes[name], True, True))
    # The longest wins, but a name yields to no verb that means the same or nothing ruled.
    named = {head.rule.kind for head in heads if head.is_name}
    if named:
        heads = [h for h in heads if h.is_name or h.rule.kind not in (*named, FREE, NOTHING)]
    # A fighter's own spell comes before an action of the same name.
    is_own = any(key.partition(" ")[0] in scene.commands for key in word.classes if " " in key)
    return max(heads, key=lambda head: (head.end, head.is_implied and is_own), default=None)


def _is_verb(scene: Scene, words: Sequence[Word], at: int, rule: Rule, *, is_name: bool) -> bool:
    """Not in « ma fille », « Sort : Faux de Morr » or « Escalade du mur »."""
    word, following = words[at], [later.text for later in words[at + 1 : at + 2]]
    if at and words[at - 1].text in ("ma", "mon", "mes") and word.text != sound(word.text):
        return False
    if (is_name and following == [":"]) or (word.has("skill") and following in (["de"], ["du"])):
        return False
    return not (rule.phrase.weak and (is_name or is_filler(scene, word)))


def unexplained(scene: Scene, words: Sequence[Word]) -> list[Word]:
    """The words that neither the vocabulary nor the roster accounts for."""
    return [
        word
        for word in words
        if not (word.in_name or word.classes.keys() - {"title"} or len(word.text) < 3)
        and not is_filler(scene, word)
        and word.stem not in scene.vocabulary.name_words
    ]


def mend(scene: Scene, words: list[Word]) -> list[Word]:
    """Correct the small typos in a tag's action names: « chrage », « posturedefensive »."""
    known = scene.vocabulary.name_words
    strange = {word for word in unexplained(scene, words) if not scene.vocabulary.tenses(word)}
    mended = []
    for at, word in enumerate(words):
        parts = [word]
        opens = not at or not (words[at - 1].has("preposition", "determiner"))
        if word in strange and opens and 3 < len(word.stem) < 30:
            options = _respelt(word, known)
            rest = words[at + 1 : at + _REACH]
            # « chage sur Grunt » is as close to « change », which would mean nothing here.
            fitting = (each for each in options if find_head(scene, [*each, *rest]))
            parts = next(fitting, next(iter(options), parts))
        mended += parts
    return scene.mark(mended, terse=True) if mended != words else words


def _respelt(word: Word, known: Collection[str]) -> list[list[Word]]:
    """What a word may be a slip for, the closest first."""
    slips = 1 if len(word.stem) < 9 else 2
    close = process.extract(word.stem, sorted(known), scorer=OSA.distance, score_cutoff=slips)
    stems = [stem for stem, _, _ in close if stem[0] == word.stem[0] and len(stem) > 3]
    if stems:
        return [[Word(stem, word.raw, word.start, word.end, stem)] for stem in stems]
    for cut in range(3, len(word.raw) - 2):
        parts = [*split(word.raw[:cut], word.start), *split(word.raw[cut:], word.start + cut)]
        if all(part.stem in known for part in parts):
            return [parts]
    return []


def similar_kinds(scene: Scene, words: Sequence[Word]) -> list[tuple[str, bool]]:
    """The actions whose name resembles an unknown one, and whether each takes a target."""
    typed = next(iter(unexplained(scene, words)), words[0]).stem
    scores: dict[str, float] = {}
    for rule in scene.vocabulary.names:
        for entry in rule.phrase.tail[0].entries:
            scores[rule.kind] = max(scores.get(rule.kind, 0), fuzz.ratio(typed, "".join(entry)))
    kinds = [kind for kind in scores if scores[kind] >= 60 and kind not in (FREE, NOTHING)]
    kinds.sort(key=lambda kind: -scores[kind])
    return [(kind, scene.vocabulary.kinds[kind].target == "enemy") for kind in kinds[:3]]


def next_head(scene: Scene, rest: list[Word], head: Head) -> int | None:
    """Where another order starts without a separator: « avance pour frapper »."""
    if head.rule.kind == FREE:
        return None
    for at in range(len(rest)):
        if rest[at].has("preposition") or (not at and rest[at].raw.endswith(("é", "ée"))):
            continue
        if not at or rest[at - 1].in_name or rest[at - 1].has("purpose", "square", "cost"):
            found = find_head(scene, rest[at:])
            if found and not found.start and not found.is_implied:
                is_purpose = bool(at) and rest[at - 1].has("purpose")
                if found.rule.kind not in (head.rule.kind, FREE, NOTHING):
                    is_gloss = (is_purpose or not at) and _is_about(scene, head)
                    return at if (found.is_name or is_purpose) and not is_gloss else None
    return None


def _is_about(scene: Scene, head: Head) -> bool:
    """A skill's or a spell's purpose is no second order: « Escalade pour monter »."""
    kind = scene.vocabulary.kinds[head.rule.kind]
    return head.is_implied or kind.target in ("other", "anyone")
