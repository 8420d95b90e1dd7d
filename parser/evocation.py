"""Deeds that no known verb tells, and that the things named or given up still evoke."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from parser.clauses import SUBORDINATE, Clause, Sentence
from parser.scene import Deed, Rank, Scene
from parser.unread import NOT_NOW, names_my_weapon
from parser.vocabulary import WAIT, Rule
from parser.words import Word, any_has

_CLOSING_SENTENCES = 4
_FEW_WORDS = 4


def _hint(rule: Rule, words: list[Word], sentence: Sentence, actors: tuple[str, ...]) -> Deed:
    nearby = [word for word in sentence.words if word not in words]
    return Deed(rule.kind, rule.name, words, nearby, actors, rank=Rank.HINT, sure=False)


def _closing(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The last sentences of the last paragraph that speak of this round, from the end."""
    return [
        sentence
        for sentence in reversed(sentences[-_CLOSING_SENTENCES:])
        if sentence.paragraph == sentences[-1].paragraph and not sentence.is_question
        if not any_has(sentence.words, "chat", "elsewhen")
    ]


def find_passing(sentences: Sequence[Sentence]) -> Deed | None:
    """« Je ne fais rien ce tour-ci » passes the turn, though a negation declares nothing else."""
    for sentence in reversed(sentences):
        if sentence.is_question or any_has(sentence.words, "elsewhen", "absence"):
            continue
        for clause in sentence.clauses:
            subject = clause.subject
            is_own = subject.own and subject.doubt < 2 and clause.link not in SUBORDINATE
            if is_own and any_has([*clause.opener, *clause.words], "passing"):
                return Deed(WAIT, f"{WAIT}: @passing", clause.words, [], subject.actors, sure=False)
    return None


def find_evoked(
    scene: Scene, sentences: Sequence[Sentence], unread: Sequence[Sentence]
) -> list[Deed]:
    """Where no verb is understood, the things named may still tell: a bowstring and an enemy."""
    for sentence in _closing(sentences):
        clauses = [c for c in sentence.clauses if _may_evoke(c, sentence in unread)]
        words = [word for clause in clauses for word in clause.words]
        if rule := scene.vocabulary.evoked_by(words):
            return [_hint(rule, words, sentence, clauses[-1].subject.actors)]
    return []


def find_forgoing(scene: Scene, sentences: Sequence[Sentence], deeds: Sequence[Deed]) -> list[Deed]:
    """« Plus question de rendre les coups » says more of the round than a faint gesture does."""
    kinds = scene.vocabulary.kinds
    if not all(deed.is_guess or deed.rank <= Rank.HINT or kinds[deed.kind].last for deed in deeds):
        return []
    for sentence in _closing(sentences):
        cues = [replace(w, classes={"forgoing": 1}) for w in sentence.words if w.has("forgoing")]
        if rule := scene.vocabulary.evoked_by(cues):
            return [_hint(rule, sentence.words, sentence, sentence.clauses[0].subject.actors)]
    return []


def find_follow_up(
    scene: Scene, sentences: Sequence[Sentence], deeds: Sequence[Deed], busy: Collection[Clause]
) -> list[Deed]:
    """« Elle garnit sa fronde et lâche le tout vers l’orque »: the blow that was made ready."""
    kinds = scene.vocabulary.kinds
    if len(deeds) != 1 or not kinds[deeds[0].kind].prepares:
        return []
    last = deeds[0]
    home = next((s for s in sentences if s.words[-1].end >= last.end), sentences[-1])
    earlier = [w for s in sentences if s.paragraph == home.paragraph for w in s.words]
    weapons = [w for w in earlier if w.has("weapon", "missile") and w.start < last.end][-2:]
    for sentence in sentences[home.number : home.number + 2]:
        for words in _sequels(sentence, last, busy):
            rule = scene.vocabulary.evoked_by([*words, *weapons])
            if rule and kinds[rule.kind].target == "enemy":
                return [_hint(rule, words, sentence, last.actors)]
    return []


def _sequels(sentence: Sentence, deed: Deed, busy: Collection[Clause]) -> Iterator[list[Word]]:
    """What « et » or « puis » adds to a deed in unknown words, with the details that follow."""
    for number, clause in enumerate(sentence.clauses):
        is_wielded = clause.subject.instrument and clause.subject.own and clause.has_subject
        if not clause.words or clause.words[0].start < deed.end:
            continue
        if clause.link != "and" and not (is_wielded and clause in busy and not clause.link):
            continue
        details = takewhile(_is_detail, sentence.clauses[number + 1 :])
        words = [word for part in (clause, *details) for word in part.words]
        is_told_of_one = clause.has_subject and clause.subject.person
        is_blow = any_has(words[:2] if is_told_of_one else words, "blow")
        if (is_blow or (clause in busy and clause.subject.own)) and not any_has(words, *NOT_NOW):
            yield words


def _is_detail(clause: Clause) -> bool:
    return not (clause.link or (clause.has_subject and clause.subject.person))


def _may_evoke(clause: Clause, is_unread: bool) -> bool:
    words, subject = clause.words, clause.subject
    if clause.link in ("if", "without") or any_has(words, *NOT_NOW):
        return False
    if any(word.text.endswith(("rais", "rait", "raient")) and not word.classes for word in words):
        return False
    if names_my_weapon(words) or not clause.has_subject:
        return True
    if (
        words[0].text in ("un", "une")
        and any_has(words[1:2], "blow")
        and not any_has(words, "clitic", "auxiliary")
    ):
        return True
    if subject.instrument and not subject.own:
        return False
    if not (subject.person or subject.instrument) and any_has(words[:2], "possessive"):
        # « tout son art passe dans la défense »
        return True
    return (subject.own or not subject.person) and (is_unread or len(words) < _FEW_WORDS)
