"""The deeds that narration declares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parser.clauses import SUBORDINATE, Clause, Sentence, analyse
from parser.conjugation import Tense
from parser.scene import Deed, Findings, Rank, Scene
from parser.sequence import combine
from parser.verbs import Use, best_rule, use_of
from parser.vocabulary import FREE, NOTHING, Rule
from parser.words import Word, any_has, fold

_THINGS = ("weapon", "missile", "magic", "spell", "mount", "blow", "object")
# Beyond this many words, a post retells too much for its reading to go unchecked.
_SHORT_POST = 60


def read_prose(scene: Scene, text: str) -> Findings:
    words = scene.words(text, terse=False)
    sentences = analyse(scene, words)
    findings = Findings(words=words)
    candidates = find_deeds(scene, sentences)
    found = [deed for _, deed in candidates]
    if undecided := _undecided(sentences, candidates):
        findings.questions.append(scene.question("undecided", scene.author, undecided.words))
        return findings
    findings.deeds = combine(scene, _select(scene, candidates), narrated=True)
    unread = list(_unread(scene, sentences, found))
    if not findings.deeds and unread:
        findings.questions.append(scene.question("unread", scene.author, unread[-1][0].words))
    kinds = {deed.kind for deed in findings.deeds}
    left_out = any(deed.kind not in kinds and deed.rank > Rank.HINT for deed in found[-1:])
    if left_out or len(words) > _SHORT_POST or any(armed for _, armed in unread):
        for deed in findings.deeds:
            deed.sure = False
    return findings


def find_deeds(scene: Scene, sentences: Sequence[Sentence]) -> list[tuple[Sentence, Deed]]:
    """All that the author's fighters may be doing, however faintly it is said."""
    finder = _Finder(scene)
    return [(sentence, deed) for sentence in sentences for deed in finder.deeds(sentence)]


class _Finder:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.antecedent: Word | None = None
        self.carried: Use | None = None
        self.latest: Deed | None = None

    def deeds(self, sentence: Sentence) -> Iterator[Deed]:
        self.carried = None
        conditional = elsewhen = False
        for number, clause in enumerate(sentence.clauses):
            conditional |= _is_condition(sentence, number)
            is_dated = _is_dated(clause.words)
            deeds = list(self._clause_deeds(sentence, clause))
            elsewhen |= is_dated and not deeds and not clause.has_subject
            if sentence.is_question or is_dated or elsewhen:
                continue
            if conditional and not deeds and clause.link not in SUBORDINATE:
                deeds = self._other_target(clause)
            for deed in deeds:
                deed.is_fallback = conditional
                deed.nearby = _nearby(sentence, number)
                deed.trigger = next((c.words for c in sentence.clauses if c.link == "when"), [])
                self.latest = deed
                yield deed

    def _other_target(self, clause: Clause) -> list[Deed]:
        """« sinon le chef » repeats the last deed on someone else."""
        named = any(word.mention for word in clause.words)
        if self.latest is None or not named or len(clause.words) > 6:
            return []
        return [replace(self.latest, words=clause.words, head=0, fallback=[])]

    def _clause_deeds(self, sentence: Sentence, clause: Clause) -> Iterator[Deed]:
        words, taken = clause.words, 0
        matches: list[tuple[Rule, int, Use]] = []
        mood: Use | None = None
        for at, word in enumerate(words):
            use = use_of(self.scene, clause, at, self.carried)
            if use is not None:
                mood = use
                match = best_rule(
                    self.scene,
                    words,
                    at,
                    use.clitics,
                    sentence.words,
                    subject=clause.subject.noun if clause.subject.instrument else None,
                    antecedent=self.antecedent,
                )
                if match and (at >= taken or matches[-1][0].phrase.weak):
                    matches.append((match[0], at, use))
                    taken = match[1]
            elif word.has(*_THINGS) and not word.in_entry:
                self.antecedent = word
        self.carried = mood or self.carried
        matches += self._verbless(sentence, clause, mood, matches)
        for number, (rule, at, use) in enumerate(matches):
            start = at if number else 0
            later = [other for _, other, _ in matches[number + 1 :] if other > at]
            own_words = words[start : min(later, default=len(words))]
            if deed := self._deed(rule, use, clause, own_words):
                deed.head = at - start
                yield deed

    def _verbless(
        self,
        sentence: Sentence,
        clause: Clause,
        mood: Use | None,
        matches: Sequence[tuple[Rule, int, Use]],
    ) -> Iterator[tuple[Rule, int, Use]]:
        """Regular expressions and idioms, which take the mood of their clause."""
        words = clause.words
        if not words or clause.link == "without" or any_has(words, "remote"):
            return
        if mood is None and any_has(words, "negation"):
            return
        use = replace(mood, form=Tense.NOW) if mood else Use(Rank.FIRM)
        text = self.scene.plain.text[words[0].start : words[-1].end]
        for kind, match in self.scene.vocabulary.search(fold(text)):
            at = sum(word.end <= words[0].start + match.start() for word in words)
            yield Rule.of_pattern(kind, match.re.pattern), min(at, len(words) - 1), use
        if any(not rule.phrase.weak for rule, _, _ in matches):
            return
        for rule in self.scene.vocabulary.idioms:
            if (found := rule.phrase.find(words, sentence.words)) is not None:
                if not (matches and rule.phrase.weak):
                    yield rule, found, use
                return

    def _deed(self, rule: Rule, use: Use, clause: Clause, words: list[Word]) -> Deed | None:
        subject = clause.subject
        if rule.kind == NOTHING or use.rank is None or clause.link in ("if", "when"):
            return None
        hostile = self.scene.vocabulary.kinds[rule.kind].target in ("enemy", "anyone")
        rank = use.rank
        if not subject.own:
            # A subject that the roster does not know may be the author's epithet.
            if not (subject.doubt and hostile and any(word.mention for word in words)):
                return None
            rank = Rank.HINT
        if subject.instrument and not (rule.phrase.subject or hostile or _is_hand(subject.noun)):
            return None
        backdrop = clause.link in SUBORDINATE and not subject.instrument
        described = use.form is Tense.IMPERFECT and not any(w.text == "je" for w in clause.words)
        if rule.phrase.weak or subject.doubt > 1 or backdrop or described:
            rank = Rank.HINT
        sure = use.sure and rank is Rank.FIRM and not subject.doubt
        deed = Deed(rule.kind, rule.name, words, actors=subject.actors, rank=rank, sure=sure)
        deed.is_manner = use.form is Tense.GERUND and "en" in use.clitics
        deed.is_manner &= "tout" not in use.clitics
        deed.is_aim = clause.link == "purpose"
        deed.is_sequel = any_has([*clause.opener, *words], "sequel")
        return deed


def _is_hand(noun: Word | None) -> bool:
    return noun is not None and noun.has("limb")


def _is_dated(words: Sequence[Word]) -> bool:
    """« au prochain tour » puts a deed off; « pour le prochain tour » only gives its purpose."""
    return any(
        word.has("elsewhen") and not any_has(words[max(0, at - 3) : at], "until")
        for at, word in enumerate(words)
    )


def _is_condition(sentence: Sentence, number: int) -> bool:
    """Whether what follows this clause depends on how the round turns out."""
    clause = sentence.clauses[number]
    if clause.link == "or":
        return any(later.link in ("if", "else") for later in sentence.clauses[number:])
    if clause.link == "if":
        return not any_has(clause.words, "granted")
    return clause.link == "else"


def _nearby(sentence: Sentence, number: int) -> list[Word]:
    """The rest of the sentence: what follows the clause, then what precedes it."""
    later = []
    for clause in sentence.clauses[number + 1 :]:
        if clause.link in ("if", "else", "or"):
            break
        later.append(clause)
    around = [*later, *reversed(sentence.clauses[:number])]
    around.sort(key=lambda clause: clause.link in ("without", "circumstance"))
    return [word for clause in around for word in clause.words]


def _undecided(
    sentences: Sequence[Sentence], candidates: Sequence[tuple[Sentence, Deed]]
) -> Sentence | None:
    """« Soit je charge, soit je fuis », or nothing but conditions."""
    firm = [(sentence, deed) for sentence, deed in candidates if deed.rank > Rank.HINT]
    for (sentence, first), (same, second) in zip(firm, firm[1:], strict=False):
        if same is sentence and not second.is_fallback:
            links = [c for c in sentence.clauses if c.link == "or"]
            if any(first.start < c.opener[0].start < second.start for c in links):
                return sentence
    conditions = sum(clause.link == "if" for sentence in sentences for clause in sentence.clauses)
    if firm and conditions > 1 and all(deed.is_fallback for _, deed in firm):
        return firm[0][0]
    return None


def _select(scene: Scene, candidates: Sequence[tuple[Sentence, Deed]]) -> list[Deed]:
    """For each fighter, the firmest deeds, less the recap that opens a post."""
    by_actor: dict[tuple[str, ...], list[tuple[Sentence, Deed]]] = {}
    for sentence, deed in candidates:
        if len(scene.commands) == 1:
            deed.actors = ()
        by_actor.setdefault(deed.actors, []).append((sentence, deed))
    return [deed for found in by_actor.values() for deed in _firmest(scene, found)]


def _firmest(scene: Scene, candidates: list[tuple[Sentence, Deed]]) -> list[Deed]:
    def is_hostile(deed: Deed) -> bool:
        return scene.vocabulary.kinds[deed.kind].target in ("enemy", "anyone")

    ruled = [pair for pair in candidates if pair[1].kind != FREE and pair[1].rank > Rank.HINT]
    firm = [pair for pair in candidates if pair[1].rank > Rank.HINT]
    pool = ruled or firm or candidates
    main = [pair for pair in pool if not pair[1].is_fallback] or pool
    top = max(deed.rank for _, deed in main)
    chosen = [pair for pair in pool if pair[1].rank >= top]
    last_paragraph = [pair for pair in main if pair[1].rank == top][-1][0].paragraph
    if top is Rank.HINT:
        hostile = [pair for pair in chosen if is_hostile(pair[1])]
        chosen = [pair for pair in hostile if pair[0].paragraph == last_paragraph][-1:] or chosen[-1:]
    deeds = [
        deed
        for sentence, deed in chosen
        if sentence.paragraph >= last_paragraph
        or (top is Rank.FIRM and len(sentence.words) < 25 and not is_hostile(deed))
    ]
    if not any(map(is_hostile, deeds)):
        # « Il dégaine, et sa lame cherche la gorge »: a hint of a blow completes a preparation.
        hints = [
            deed
            for _, deed in candidates
            if is_hostile(deed) and deed.start > deeds[-1].start and deed.rank is Rank.HINT
        ]
        if all(scene.vocabulary.kinds[deed.kind].prepares for deed in deeds):
            deeds += hints[-1:]
    if len(deeds) < len(chosen) or len(ruled) < len(firm):
        deeds[0].sure = False
    return deeds


def _unread(
    scene: Scene, sentences: Sequence[Sentence], deeds: Sequence[Deed]
) -> Iterator[tuple[Sentence, bool]]:
    """Sentences where the author's fighter does something unknown, and whether with a weapon."""
    explained = {word for deed in deeds for word in deed.words}
    for sentence in sentences:
        if sentence.is_question or any_has(sentence.words, "chat"):
            continue
        for clause in sentence.clauses:
            words = clause.words
            if not words or words[0] in explained or clause.link in (*SUBORDINATE, "without"):
                continue
            if any_has(words, "negation", "remote", "elsewhen"):
                continue
            armed = any_has(words, "weapon", "missile", "magic", "spell", "blow")
            is_idle = any_has(words, "copula") or any(
                scene.vocabulary.verb_is(word, "idle_verb") for word in words
            )
            acts = clause.subject.own and (clause.has_subject or clause.link == "and")
            if (acts and not is_idle) or (armed and (clause.subject.own or clause.subject.doubt)):
                yield sentence, acts and not is_idle and (armed or any_has(words, "foe"))
