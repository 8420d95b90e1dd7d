"""Which of the vocabulary's phrases a verb and the words after it fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from parser.clauses import ARTICLES, REFLEXIVE
from parser.phrases import ANY_VERB, Phrase
from parser.scene import Scene
from parser.vocabulary import FREE, NOTHING, Rule
from parser.words import Word

_LONGEST_COMPLEMENT = 7


@dataclass(frozen=True)
class Fit:
    """A phrase and where it ends. It is `disputed` if another action's fits about as well."""

    rule: Rule
    end: int
    disputed: bool = False


def best_rule(
    scene: Scene,
    words: Sequence[Word],
    at: int,
    clitics: frozenset[str],
    sentence: Sequence[Word],
    *,
    verbs: Iterable[str],
    subject: Word | None = None,
    antecedent: Word | None = None,
) -> Fit | None:
    """The most demanding phrase of these verbs that fits at `at`, and where it ends."""
    verbs = list(verbs)
    rules = [rule for verb in verbs for rule in scene.vocabulary.verbs.get(verb, ())]
    rules = [rule for rule in rules if _agrees(rule.phrase, clitics, subject)]
    objects = _objects(words[at], clitics, antecedent, may_be_foe=ANY_VERB not in verbs)
    tail = [*objects, *words[at + 1 :]]
    if objects and "faire" in verbs and len(tail) > 1:
        # « je la fais voler » read as « je fais voler [it] ».
        tail[:2] = tail[1::-1] if scene.vocabulary.tenses(tail[1]) else tail[:2]
    if objects:
        # « je le passe par la fenêtre » moves the thing, and not who holds it.
        rules = [rule for rule in rules if not _moves_alone(scene, rule, objects[0])]
    fitting = [
        Fit(rule, max(at + 1, len(words) - len(tail) + length))
        for rule in rules
        if (length := rule.phrase.match(tail, sentence)) is not None
    ]
    if turned := _object_first(tail):
        fitting += [
            Fit(rule, len(words), disputed=True)
            for rule in rules
            if rule.kind not in (NOTHING, FREE) and rule.phrase.object
            if rule.phrase.match(turned, sentence)
        ]
    thing = antecedent if objects and antecedent in sentence else None
    best = max(fitting, key=lambda fit: _merit(fit.rule, thing), default=None)
    if best and any(_disputes(scene, fit.rule, best.rule) for fit in fitting):
        return replace(best, disputed=True)
    return best


def _moves_alone(scene: Scene, rule: Rule, pronoun: Word) -> bool:
    kind, step = scene.vocabulary.kinds.get(rule.kind), rule.phrase.object
    if kind is None or step is None or rule.phrase.pronoun:
        return False
    return kind.moves and not step.length_at([pronoun], 0)


def _disputes(scene: Scene, rival: Rule, best: Rule) -> bool:
    kind = scene.vocabulary.kinds.get(best.kind)
    if kind and rival.kind in kind.absorbs and rival.phrase.weight < best.phrase.weight:
        return False
    is_close = rival.phrase.weight >= best.phrase.weight - 1 and not rival.phrase.weak
    return rival.kind != best.kind and is_close


def _merit(rule: Rule, thing: Word | None) -> tuple[int, ...]:
    """A pronoun stands for the `thing` just named, and « jeter un œil » is no throw."""
    phrase = rule.phrase
    takes_thing = bool(thing and phrase.object and thing.has(*phrase.object.classes))
    is_set_phrase = rule.kind == NOTHING and bool(phrase.object and not phrase.object.classes)
    return bool(phrase.subject), not phrase.weak, takes_thing, is_set_phrase, phrase.weight


def _object_first(tail: Sequence[Word]) -> list[Word]:
    """« détache de sa ceinture une masse » read as « détache une masse de sa ceinture »."""
    if not tail or not tail[0].has("preposition"):
        return []
    for at in range(2, min(len(tail), _LONGEST_COMPLEMENT)):
        opens = tail[at].has("determiner") and not tail[at].has("preposition")
        if opens and not tail[at].in_entry and not tail[at - 1].has("preposition", "determiner"):
            return [*tail[at:], *tail[:at]]
        if tail[at].has("preposition") and tail[at].text not in ("de", "du"):
            break
    return []


def named_by_object(scene: Scene, words: Sequence[Word], at: int) -> Rule | None:
    """« Je tente une parade », « je pars en charge »: an empty verb, then an action's name."""
    if not scene.vocabulary.verb_is(words[at], "filler_verb") or at + 2 >= len(words):
        return None
    if words[at + 1].text == "en" and "prendre" not in scene.vocabulary.tenses(words[at]):
        return _name_at(scene, words, at + 2)
    if words[at + 1].has("determiner") and not words[at + 2].text.startswith("pas"):
        return named_at(scene, words, at + 1)
    return None


def named_at(scene: Scene, words: Sequence[Word], start: int) -> Rule | None:
    """The action that a noun phrase starting here names: « ma demi-action de visée »."""
    for at in range(start, min(len(words), start + _LONGEST_COMPLEMENT)):
        word = words[at]
        if rule := _name_at(scene, words, at):
            return rule
        is_priced = word.text == "de" and at > start and words[at - 1].has("label", "cost")
        if not (is_priced or word.has("determiner", "adjective", "cost", "label", "therefore")):
            break
    return None


def _name_at(scene: Scene, words: Sequence[Word], at: int) -> Rule | None:
    fits = [
        (end, rule)
        for rule in scene.vocabulary.names_starting(words[at])
        if (end := rule.phrase.match_at(words, at, words))
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


def _agrees(phrase: Phrase, clitics: frozenset[str], subject: Word | None) -> bool:
    if bool(clitics & REFLEXIVE) != (phrase.pronoun == "se"):
        return False
    if phrase.pronoun == "lui" and clitics.isdisjoint({"lui", "leur", "y"}):
        return False
    if phrase.pronoun == "y" and "y" not in clitics:
        return False
    return not phrase.subject or (subject is not None and subject.has(*phrase.subject))


def _objects(
    verb: Word, clitics: frozenset[str], antecedent: Word | None, *, may_be_foe: bool
) -> list[Word]:
    """« je l’abats » read as « j’abats [it] », where it is a foe or the last thing named."""
    is_direct = not clitics.isdisjoint(ARTICLES)
    if not (is_direct or (may_be_foe and "en" in clitics)):
        return []
    classes = dict.fromkeys([*(antecedent.classes if antecedent else ()), "pronoun"], 1)
    if is_direct and may_be_foe:
        classes["foe"] = 1
    return [Word("it", "it", verb.end, verb.end, "it", classes)]
