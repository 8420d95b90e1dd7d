"""The phrases of the vocabulary that each clause of a story fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from parser.clauses import ARTICLES, FINITE, SUBORDINATE, Clause, Sentence
from parser.conjugation import Tense
from parser.fitting import Fit, best_rule, named_at, named_by_object
from parser.phrases import ANY_VERB
from parser.scene import Rank, Scene
from parser.verbs import Use, use_of
from parser.vocabulary import NOTHING, Rule
from parser.words import Word, any_has, fold

_WIELDED = ("weapon", "missile", "magic", "spell", "mount", "fist")
_IT_IS = (["ce", "est"], ["ce", "sera"])
_FRESH = 50


@dataclass(frozen=True)
class Match:
    """A phrase found at a word. It `is_bare` where no verb says who acts, or when."""

    rule: Rule
    at: int
    use: Use
    is_guess: bool = False
    is_bare: bool = False


class Matcher:
    """Walks the clauses, remembering the last verb and the last thing named.

    `unknown` gathers the clauses that tell of doing something in words it does not know, and
    `conjugated` those with a subject and a verb of their own.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.unknown: set[Clause] = set()
        self.conjugated: set[Clause] = set()
        self.antecedent: Word | None = None
        self.idle: Word | None = None
        self.is_named = False
        self.carried: Use | None = None

    def matches(self, sentence: Sentence) -> list[list[Match]]:
        """Those of each clause, in the order of their words."""
        self.carried = None
        return [self._clause(sentence, clause) for clause in sentence.clauses]

    def _clause(self, sentence: Sentence, clause: Clause) -> list[Match]:
        found = (
            (at, use_of(self.scene, clause, at, self.carried)) for at in range(len(clause.words))
        )
        uses = [(at, use) for at, use in found if use]
        matches = self._verbs(sentence, clause, uses)
        if all(_is_slight(match.rule) for match in matches):
            matches = self._guess(sentence, clause, uses) or matches
        finite = [use for _, use in uses if use.form is not Tense.INFINITIVE]
        matches += self._verbless(sentence, clause, finite[-1] if finite else None, matches)
        is_thing = any_has(clause.words[:1], "determiner")
        if not uses and all(is_thing and match.rule.phrase.weak for match in matches):
            matches = self._second_object(sentence, clause) or matches
        if clause.has_subject and any(use.form in FINITE for use in finite):
            self.conjugated.add(clause)
        is_blocked = all(m.use.rank is None and m.use.form is Tense.INFINITIVE for m in matches)
        suspects = uses[-2:] if matches else uses[-1:]
        if is_blocked and any(self._is_busy(clause, at, use) for at, use in suspects):
            self.unknown.add(clause)
        self._remember(clause, uses, matches)
        return sorted(matches, key=lambda match: match.at)

    def _verbs(
        self, sentence: Sentence, clause: Clause, uses: Sequence[tuple[int, Use]]
    ) -> list[Match]:
        matches: list[Match] = []
        taken = 0
        governed = {at for at, use in uses if use.form is Tense.INFINITIVE and use.rank}
        for at, use in uses:
            is_starting = at + 2 in governed and clause.words[at + 1].text == "a"
            if is_starting and self.scene.vocabulary.verb_is(clause.words[at], "attempt_verb"):
                # « il se met à frapper » puts nobody anywhere.
                continue
            verbs = self.scene.vocabulary.tenses(clause.words[at], clipped=True)
            fit = self._fit(sentence, clause, at, use, verbs)
            if fit and (at >= taken or matches[-1].rule.phrase.weak):
                matches.append(
                    Match(fit.rule, at, replace(use, sure=use.sure and not fit.disputed))
                )
                taken = fit.end
        return matches

    def _remember(
        self, clause: Clause, uses: Sequence[tuple[int, Use]], matches: Sequence[Match]
    ) -> None:
        words = clause.words
        verbs = {at for at, _ in uses}
        # « le saisit par la pointe » is still about the knife.
        verbs |= {at + 2 for at, word in enumerate(words) if word.text == "par"}
        nouns = (w for at, w in enumerate(words) if not (at in verbs or w.in_entry or w.in_name))
        # « le » recalls the object of the last clause rather than where that object went.
        if (
            not any(use.clitics.intersection(ARTICLES) for _, use in uses[:1])
            or not self.antecedent
        ):
            self.antecedent = next(filter(self._is_salient, nouns), self.antecedent)
        is_idle = uses and all(match.rule.kind == NOTHING for match in matches)
        self.idle = words[uses[-1][0]] if is_idle else None
        self.is_named = any(not match.rule.phrase.verbs for match in matches)
        if any_has(words, "remote") and clause.link not in SUBORDINATE:
            self.carried = Use(None, form=Tense.PARTICIPLE)
        elif uses and clause.link not in (*SUBORDINATE, "without"):
            self.carried = uses[-1][1]

    def _is_salient(self, word: Word) -> bool:
        """A weapon just named stays in mind despite the scenery."""
        is_fresh = self.antecedent is not None and word.start - self.antecedent.end < _FRESH
        return word.has(*_WIELDED) or (word.has("object") and not is_fresh)

    def _second_object(self, sentence: Sentence, clause: Clause) -> list[Match]:
        """« Je tire ma révérence, puis ma rapière » shares its verb."""
        if not (self.idle and self.carried and clause.link == "and" and clause.words):
            return []
        verbs, words = self.scene.vocabulary.tenses(self.idle), [self.idle, *clause.words]
        fit = best_rule(self.scene, words, 0, frozenset(), sentence.words, verbs=verbs)
        if (
            fit
            and (fit.rule.phrase.object or any_has(words, "fighter"))
            and not fit.rule.phrase.weak
            and len(words) < 10
        ):
            return [Match(fit.rule, 0, replace(self.carried, sure=False), is_bare=True)]
        return []

    def _fit(
        self, sentence: Sentence, clause: Clause, at: int, use: Use, verbs: Iterable[str]
    ) -> Fit | None:
        subject = clause.subject
        return best_rule(
            self.scene,
            clause.words,
            at,
            # In « en frappant », « en » stands for nothing.
            use.clitics - {"en"} if use.form is Tense.GERUND else use.clitics,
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
    ) -> list[Match]:
        """With any verb, « … son poing dans le nez du brigand » is a blow."""
        for at, use in reversed(uses):
            if rule := named_by_object(self.scene, clause.words, at):
                return [Match(rule, at, use)]
            fit = self._fit(sentence, clause, at, use, [ANY_VERB])
            if fit and self._is_busy(clause, at, use):
                return [Match(fit.rule, at, replace(use, sure=False), is_guess=True)]
        return []

    def _verbless(
        self, sentence: Sentence, clause: Clause, mood: Use | None, matches: Sequence[Match]
    ) -> list[Match]:
        """Regular expressions and idioms, which take the mood of their clause."""
        words = clause.words
        if not words or clause.link == "without" or any_has(words, "remote"):
            return []
        if mood is None and _is_no_event(words):
            return []
        use = replace(mood, form=Tense.NOW) if mood else Use(Rank.FIRM)
        if self.carried and self.carried.rank is Rank.OTHER_TENSE and not clause.has_subject:
            # « J’ai frappé, prêt à parer » is all in one tense.
            use = replace(use, rank=use.rank and min(use.rank, Rank.OTHER_TENSE))
        text = self.scene.plain.text[words[0].start : words[-1].end]
        for kind, match in self.scene.vocabulary.search(fold(text)):
            at = sum(word.end <= words[0].start + match.start() for word in words[:-1])
            return [Match(Rule.of_pattern(kind, match.re.pattern), at, use)]
        if any(not match.rule.phrase.weak and match.use.rank for match in matches):
            return []
        is_second_object = mood is None and clause.link == "and" and self.is_named
        is_second_object &= words[0].has("determiner")
        is_headline = (mood is None or mood.form is Tense.GERUND) and _is_headline(sentence, clause)
        named = named_at(self.scene, words, 0) if is_second_object or is_headline else None
        if named and not named.phrase.weak:
            return [Match(named, 0, replace(use, sure=False), is_bare=True)]
        for rule in self.scene.vocabulary.idioms:
            found = rule.phrase.find(words, sentence.words)
            if found is not None and not (rule.phrase.weak and (matches or mood)):
                # « ce tour-ci, c’est défense totale »
                is_named = [word.text for word in words[max(0, found - 2) : found]] in _IT_IS
                is_bare = mood is None and (is_named or not any_has(words, "auxiliary"))
                return [Match(rule, found, use, is_bare=is_bare)]
        return []


def _is_no_event(words: Sequence[Word]) -> bool:
    """Without a verb: « pas de parade », « plus de sort », « la flèche déjà sur la corde »."""
    texts = [word.text for word in words]
    return any_has(words[:2], "negation") or texts[:2] == ["plus", "de"] or "deja" in texts


def _is_slight(rule: Rule) -> bool:
    """A hint, or a verb that declares nothing only for want of an object."""
    steps = rule.phrase.tail
    return rule.phrase.weak or (rule.kind == NOTHING and bool(steps) and steps[0].mode == "!")


def _is_headline(sentence: Sentence, clause: Clause) -> bool:
    """Where an action may be named without a verb: « Tir sur le chef. », « Un coup, puis… »."""
    words, number = clause.words, sentence.clauses.index(clause)
    place = sentence.words.index(words[0])
    opens = not place or sentence.words[place - 1].text in (":", "+", "puis", "donc")
    opens |= clause.link == "and" and all(word.has("adverb", "sequel") for word in words[1:])
    if (
        not opens
        or any_has(words, "auxiliary", "outcome")
        or any(w.text == "par" for w in words[1:2])
    ):
        return False
    later = sentence.clauses[number + 1 :]
    if words[0].raw.endswith(("é", "ée")) and any(w.text == "de" for w in words[1:2]):
        # « Frappée de stupeur, … »
        return False
    if words[0].has("determiner"):
        return words[0].text in ("un", "une") and any(c.link == "and" for c in later[:1])
    is_detailed = any_has(words, "foe", "square", "mechanics", "cost", "delayed", "oneself")
    return is_detailed or not any(c.has_subject and c.link not in SUBORDINATE for c in later)
