"""The deeds that narration declares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from parser.clauses import FINITE, SUBORDINATE, Clause, Sentence, Subject, has_tense
from parser.conjugation import Tense
from parser.fitting import Fit, best_rule, named_at, named_by_object
from parser.phrases import ANY_VERB
from parser.scene import Deed, Findings, Rank, Scene
from parser.selection import find_evoked, find_passing, find_undecided, find_unread, select
from parser.sequence import combine
from parser.subjects import analyse
from parser.verbs import Use, use_of
from parser.vocabulary import NOTHING, WAIT, Rule
from parser.words import Word, any_has, fold

_THINGS = ("weapon", "missile", "magic", "spell", "mount", "blow", "object")
# Beyond this many words, a post retells too much for its reading to go unchecked.
_SHORT_POST = 60
_NEARBY = 50


def read_prose(scene: Scene, text: str) -> Findings:
    words = scene.words(text, terse=False)
    sentences = analyse(scene, words)
    findings = Findings(words=words)
    finder = _Finder(scene)
    candidates = [(sentence, deed) for sentence in sentences for deed in finder.deeds(sentence)]
    if undecided := find_undecided(sentences, candidates):
        findings.questions.append(scene.question("undecided", scene.author, undecided.words))
        return findings
    findings.deeds = combine(scene, select(scene, candidates), narrated=True)
    found = [deed for _, deed in candidates]
    unread = list(find_unread(scene, sentences, found, finder.unknown))
    if findings.deeds and unread and _is_outdone(findings.deeds[-1], candidates, unread[-1]):
        findings.deeds = []
    if not findings.deeds and (passed := find_passing(sentences)):
        findings.deeds = [passed]
    findings.deeds = findings.deeds or find_evoked(scene, sentences, unread)
    if not findings.deeds and unread:
        findings.questions.append(scene.question("unread", scene.author, unread[-1].words))
    if unread or len(words) > _SHORT_POST or _leaves_a_deed(scene, findings):
        for deed in findings.deeds:
            deed.sure = False
    story = [s for s in sentences if not (s.is_question or any_has(s.words, "chat"))]
    findings.tells_story = bool(story) or any(map(_is_attempt, finder.unknown))
    return findings


def _leaves_a_deed(scene: Scene, findings: Findings) -> bool:
    """Words left over evoke another action, or name an enemy when no blow was read."""
    deeds = findings.deeds
    told = {word for deed in deeds for word in deed.words}
    evoked = scene.vocabulary.evoked_by([word for word in findings.words if word not in told])
    if evoked and not scene.vocabulary.kinds[evoked.kind].is_hostile:
        return all(deed.kind != evoked.kind for deed in deeds)
    if not deeds or any(scene.vocabulary.kinds[deed.kind].is_hostile for deed in deeds):
        return False
    end = deeds[-1].end
    return any(word.start > end and word.mention and word.has("foe") for word in findings.words)


def _is_attempt(clause: Clause) -> bool:
    """« je tente un truc, MJ » is more than chat."""
    return any(word.text.startswith(("tent", "essa")) for word in clause.words)


def _is_outdone(deed: Deed, candidates: Sequence[tuple[Sentence, Deed]], unread: Sentence) -> bool:
    """A mere hint in the recap is no reading of a closing paragraph that was not understood."""
    paragraph = next(sentence.paragraph for sentence, found in candidates if found is deed)
    return deed.rank <= Rank.HINT and paragraph < unread.paragraph


def find_deeds(scene: Scene, sentences: Sequence[Sentence]) -> list[tuple[Sentence, Deed]]:
    """All that the author's fighters may be doing, however faintly it is said."""
    finder = _Finder(scene)
    return [(sentence, deed) for sentence in sentences for deed in finder.deeds(sentence)]


@dataclass(frozen=True)
class _Match:
    rule: Rule
    at: int
    use: Use
    is_guess: bool = False
    is_bare: bool = False


class _Finder:
    """Walks the sentences, remembering the last verb and the last thing named."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.unknown: set[Clause] = set()
        self.conjugated: set[Clause] = set()
        self.antecedent: Word | None = None
        self.idle: Word | None = None
        self.mentioned: Word | None = None
        self.is_named = False
        self.carried: Use | None = None
        self.latest: Deed | None = None

    def deeds(self, sentence: Sentence) -> Iterator[Deed]:
        self.carried = None
        conditional = elsewhen = False
        is_open = _has_open_condition(sentence)
        found = [list(self._clause_deeds(sentence, clause)) for clause in sentence.clauses]
        manner = [
            w for c in sentence.clauses if c not in self.conjugated for w in c.opener + c.words
        ]
        for number, (clause, deeds) in enumerate(zip(sentence.clauses, found, strict=True)):
            conditional |= _is_condition(sentence, number)
            is_dated = _is_dated(clause.words)
            elsewhen |= is_dated and not deeds and not clause.has_subject
            is_asked = sentence.is_question and not _precedes_question(sentence, number)
            if is_asked or is_dated or elsewhen:
                continue
            if conditional and not deeds and clause.link not in SUBORDINATE:
                deeds = self._other_target(clause)
            for deed in deeds:
                if self._is_small_talk(sentence, deed) or self._is_put_off(sentence, deed):
                    continue
                deed.is_fallback = conditional
                # « Avant de frapper, je dégaine » tells the second deed first.
                is_foretold = clause.link == "before" and not number
                deed.place = sentence.words[-1].end if is_foretold else deed.start
                deed.nearby = _nearby(sentence, number)
                deed.manner = [word for word in deed.nearby if word in manner]
                deed.trigger = next((c.words for c in sentence.clauses if c.link == "when"), [])
                deed.sure &= not (is_open or sentence.is_question) and deed.kind != WAIT
                self.latest = deed
                yield deed

    def _is_small_talk(self, sentence: Sentence, deed: Deed) -> bool:
        """« Je cours partout cette semaine » is about the player."""
        is_faint = deed.is_guess or deed.rank is Rank.ECHO
        is_move = self.scene.vocabulary.kinds[deed.kind].target == "place"
        return (is_faint and any_has(sentence.words, "chat")) or (
            is_move and any_has(sentence.words, "absence")
        )

    def _is_put_off(self, sentence: Sentence, deed: Deed) -> bool:
        """« Je frapperai quand ils seront là »."""
        awaits = any(w.text in ("quand", "lorsque") for c in sentence.clauses for w in c.opener)
        is_future = has_tense(self.scene, deed.words[deed.head], {Tense.FUTURE})
        return awaits and is_future and not self.scene.vocabulary.has_triggers

    def _other_target(self, clause: Clause) -> list[Deed]:
        """« sinon le chef » repeats the last deed on someone else."""
        named = any(word.mention for word in clause.words)
        if self.latest is None or not named or len(clause.words) > 6:
            return []
        return [replace(self.latest, words=clause.words, head=0, fallback=[])]

    def _clause_deeds(self, sentence: Sentence, clause: Clause) -> Iterator[Deed]:
        words, taken = clause.words, 0
        matches: list[_Match] = []
        uses: list[tuple[int, Use]] = []
        things: list[Word] = []
        for at, word in enumerate(words):
            if use := use_of(self.scene, clause, at, self.carried):
                uses.append((at, use))
                verbs = self.scene.vocabulary.tenses(word, clipped=True)
                fit = self._fit(sentence, clause, at, use, verbs)
                if fit and (at >= taken or matches[-1].rule.phrase.weak):
                    told = replace(use, sure=use.sure and not fit.disputed)
                    matches.append(_Match(fit.rule, at, told))
                    taken = fit.end
            elif word.has(*_THINGS) and not word.in_entry and not word.in_name:
                things.append(word)
        # « le » recalls the object of the last clause rather than where that object went.
        self.mentioned = next(filter(self._is_salient, things), self.mentioned)
        if all(match.rule.phrase.weak for match in matches):
            matches = self._guess(sentence, clause, uses) or matches
        finite = [use for _, use in uses if use.form is not Tense.INFINITIVE]
        matches += self._verbless(sentence, clause, finite[-1] if finite else None, matches)
        matches = matches or ([] if uses else self._second_object(sentence, clause))
        is_idle = uses and all(match.rule.kind == NOTHING for match in matches)
        self.idle = words[uses[-1][0]] if is_idle else None
        if uses and clause.link not in (*SUBORDINATE, "without"):
            self.carried = uses[-1][1]
        if any_has(words, "remote") and clause.link not in SUBORDINATE:
            self.carried = Use(None, form=Tense.PARTICIPLE)
        if clause.has_subject and any(use.form in FINITE for use in finite):
            self.conjugated.add(clause)
        is_blocked = all(m.use.rank is None and m.use.form is Tense.INFINITIVE for m in matches)
        suspects = uses[-2:] if matches else uses[-1:]
        if is_blocked and any(self._is_busy(clause, at, use) for at, use in suspects):
            self.unknown.add(clause)
        self.antecedent = self.mentioned
        self.is_named = any(not match.rule.phrase.verbs for match in matches)
        matches.sort(key=lambda match: match.at)
        for number, match in enumerate(matches):
            start = match.at if number else 0
            end = min((later.at for later in matches if later.at > match.at), default=len(words))
            if deed := self._deed(match, clause, words[start:end]):
                deed.head = 0 if "foe" in match.rule.phrase.subject else match.at - start
                yield deed

    def _is_salient(self, thing: Word) -> bool:
        """A weapon just named stays in mind despite the blows and the scenery."""
        is_fresh = self.mentioned is not None and thing.start - self.mentioned.end < _NEARBY
        return thing.has(*_THINGS[:-2]) or not (is_fresh or thing.has("blow"))

    def _second_object(self, sentence: Sentence, clause: Clause) -> list[_Match]:
        """« Je tire ma révérence, puis ma rapière » shares its verb."""
        if not (self.idle and self.carried and clause.link == "and" and clause.words):
            return []
        verbs, words = self.scene.vocabulary.tenses(self.idle), [self.idle, *clause.words]
        fit = best_rule(self.scene, words, 0, frozenset(), sentence.words, verbs=verbs)
        if fit and fit.rule.phrase.object and not fit.rule.phrase.weak and len(words) < 6:
            return [_Match(fit.rule, 0, replace(self.carried, sure=False), is_bare=True)]
        return []

    def _fit(
        self, sentence: Sentence, clause: Clause, at: int, use: Use, verbs: Iterable[str]
    ) -> Fit | None:
        subject = clause.subject
        return best_rule(
            self.scene,
            clause.words,
            at,
            use.clitics,
            sentence.words,
            verbs=verbs,
            subject=subject.noun if subject.instrument or not subject.own else None,
            antecedent=self.antecedent,
        )

    def _is_busy(self, clause: Clause, at: int, use: Use) -> bool:
        """Whether a verb tells of doing something, rather than of seeing, saying or being."""
        word = clause.words[at]
        is_idle = word.has("auxiliary") or self.scene.vocabulary.verb_is(word, "idle_verb")
        return use.rank is not None and not is_idle

    def _guess(
        self, sentence: Sentence, clause: Clause, uses: Sequence[tuple[int, Use]]
    ) -> list[_Match]:
        """With any verb, « … son poing dans le nez du brigand » is a blow."""
        for at, use in reversed(uses):
            if rule := named_by_object(self.scene, clause.words, at):
                return [_Match(rule, at, use)]
            fit = self._fit(sentence, clause, at, use, [ANY_VERB])
            if fit and self._is_busy(clause, at, use):
                return [_Match(fit.rule, at, replace(use, sure=False), is_guess=True)]
        return []

    def _verbless(
        self, sentence: Sentence, clause: Clause, mood: Use | None, matches: Sequence[_Match]
    ) -> list[_Match]:
        """Regular expressions and idioms, which take the mood of their clause."""
        words = clause.words
        if not words or clause.link == "without" or any_has(words, "remote"):
            return []
        if mood is None and any(word.has("negation") for word in words[:2]):
            return []
        use = replace(mood, form=Tense.NOW) if mood else Use(Rank.FIRM)
        text = self.scene.plain.text[words[0].start : words[-1].end]
        for kind, match in self.scene.vocabulary.search(fold(text)):
            at = sum(word.end <= words[0].start + match.start() for word in words[:-1])
            return [_Match(Rule.of_pattern(kind, match.re.pattern), at, use)]
        if any(not match.rule.phrase.weak and match.use.rank for match in matches):
            return []
        is_second_object = mood is None and clause.link == "and" and self.is_named
        is_second_object &= words[0].has("determiner")
        is_headline = (mood is None or mood.form is Tense.GERUND) and _is_headline(sentence, clause)
        named = named_at(self.scene, words, 0) if is_second_object or is_headline else None
        if named and not named.phrase.weak:
            return [_Match(named, 0, replace(use, sure=False), is_bare=True)]
        for rule in self.scene.vocabulary.idioms:
            found = rule.phrase.find(words, sentence.words)
            if found is not None and not (rule.phrase.weak and (matches or mood)):
                is_bare = mood is None and not any_has(words, "auxiliary")
                return [_Match(rule, found, use, is_bare=is_bare)]
        return []

    def _deed(self, match: _Match, clause: Clause, words: list[Word]) -> Deed | None:
        rule, use, subject = match.rule, match.use, clause.subject
        if rule.kind == NOTHING or use.rank is None or clause.link in ("if", "when"):
            return None
        kind = self.scene.vocabulary.kinds[rule.kind]
        hostile = kind.is_hostile
        rank = min(use.rank, Rank.HINT) if rule.phrase.weak else use.rank
        is_setting = match.is_bare and not (
            rule.phrase.weak or subject.person or subject.instrument
        )
        if "foe" in rule.phrase.subject:
            # « L’orque reçoit ma hache » tells the blow from its other end.
            is_retold = use.form not in (Tense.NOW, Tense.FUTURE, Tense.INFINITIVE)
            if is_retold or any(word.mention and not word.has("foe") for word in words):
                return None
            return Deed(rule.kind, rule.name, words, rank=Rank.HINT, sure=False, is_guess=True)
        is_unknown = subject.noun is not None and not (subject.person or subject.instrument)
        if is_unknown and not any_has(words, "foe"):
            rank = min(rank, Rank.HINT)
        if not (subject.own or is_setting):
            # A subject that the roster does not know may be the author's epithet.
            if not (match.is_bare or subject.doubt) or not (hostile and any_has(words, "foe")):
                return None
            rank = min(rank, Rank.HINT)
        elif _is_tool(subject, rule) and not (rule.phrase.subject or hostile or match.is_bare):
            return None
        # « je frappais » is often meant for « je frappai »; « il frappait » sets the scene.
        described = use.form is Tense.IMPERFECT and not self._says_je(clause)
        backdrop = clause.link in SUBORDINATE and (clause.has_subject or not subject.doubt)
        if subject.doubt > 1 or described or (backdrop and not subject.instrument):
            if not hostile and not subject.person:
                return None
            rank = Rank.ECHO
        elif use.form is Tense.PARTICIPLE and rank is Rank.ECHO and subject.person:
            # « Après avoir dégainé, je frappe » declares both; « après avoir frappé » retells.
            is_prior = clause.link == "after" or any_has(words[:2], "auxiliary")
            rank = Rank.FIRM if is_prior and not clause.has_subject and kind.prepares else rank
        is_named = not any_has(words, "stranger")
        sure = is_named and use.sure and rank is Rank.FIRM and subject.own and not subject.doubt
        deed = Deed(rule.kind, rule.name, words, actors=subject.actors, rank=rank, sure=sure)
        deed.is_manner = use.form is Tense.GERUND and "en" in use.clitics
        deed.is_manner &= "tout" not in use.clitics
        deed.is_posture = use.form is Tense.GERUND and not (kind.prepares or hostile)
        deed.is_aim = clause.link == "purpose" or any_has(words[: match.at], "resolved")
        deed.is_sequel = any_has([*clause.opener, *words], "sequel")
        deed.is_guess = match.is_guess or rule.phrase.weak
        return deed

    @staticmethod
    def _says_je(clause: Clause) -> bool:
        return any(word.text == "je" or word.text.endswith("ais") for word in clause.words)


def _is_headline(sentence: Sentence, clause: Clause) -> bool:
    """Where an action may be named without a verb: « Tir sur le chef. », « Un coup, puis… »."""
    words, number = clause.words, sentence.clauses.index(clause)
    place = sentence.words.index(words[0])
    opens = not place or sentence.words[place - 1].text in (":", "+", "puis", "donc")
    if (
        not opens
        or any_has(words, "auxiliary", "outcome")
        or any(w.text == "par" for w in words[1:2])
    ):
        return False
    later = sentence.clauses[number + 1 :]
    if words[0].has("determiner"):
        return words[0].text in ("un", "une") and any(c.link == "and" for c in later[:1])
    is_detailed = any_has(words, "foe", "square", "mechanics", "cost", "delayed", "oneself")
    return is_detailed or not any(c.has_subject and c.link not in SUBORDINATE for c in later)


def _is_tool(subject: Subject, rule: Rule) -> bool:
    """A hand does what its owner does, save « se lever »; a blade that « avance » moves nobody."""
    is_limb = subject.noun is not None and subject.noun.has("limb")
    return subject.instrument and (
        not is_limb or (rule.phrase.pronoun == "se" and not rule.phrase.tail)
    )


def _precedes_question(sentence: Sentence, number: int) -> bool:
    """« Je frappe l’orque, c’est possible ? » asks only in its last clause."""
    first, *others = sentence.clauses
    is_stated = first.words[:1] == sentence.words[:1] and sentence.words[0].text == "je"
    asks_later = any(c.has_subject and not c.link for c in others[number:])
    return is_stated and asks_later and all(c.link != "or" for c in others)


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


def _has_open_condition(sentence: Sentence) -> bool:
    """« je tire s’il bouge » hangs on an event that no fallback answers."""
    if any(word.text in ("quand", "lorsque") for word in sentence.clauses[-1].opener):
        return True
    return any(
        clause.link == "if"
        and not any_has(clause.words, "granted")
        and (clause is sentence.clauses[-1] or not any_has(clause.words, "feasible"))
        for clause in sentence.clauses
    )


def _nearby(sentence: Sentence, number: int) -> list[Word]:
    """The rest of the sentence: what follows the clause, then what precedes it."""
    later = []
    for clause in sentence.clauses[number + 1 :]:
        if clause.link in ("if", "else", "or"):
            break
        later.append(clause)
    around = [*later, *reversed(sentence.clauses[:number])]
    around.sort(key=lambda clause: clause.link in ("without", "circumstance"))
    return [word for clause in around for word in (*clause.opener, *clause.words)][:_NEARBY]
