"""Whose deed each clause of a story tells."""

from collections.abc import Sequence
from dataclasses import replace

from parser.clauses import (
    ARTICLES,
    FINITE,
    SUBORDINATE,
    Clause,
    Sentence,
    Subject,
    has_tense,
    is_asked,
    sentences,
    split_clauses,
)
from parser.conjugation import Tense
from parser.pronouns import SEXES, is_impersonal, likely_sex
from parser.scene import Scene
from parser.words import Word, any_has

_INSTRUMENTS = ("weapon", "missile", "magic", "limb", "blow", "spell")
_ONESELF = ("mon perso", "mon personnage", "votre serviteur", "votre servante")
_SHORT_POST = 40
_ABSTRACT_ENDINGS = ("ion", "ement", "ité", "ance", "ence", "ure", "age", "isme", "ude", "erie")


def analyse(scene: Scene, words: list[Word], *, is_story: bool = True) -> list[Sentence]:
    """The sentences of a text, each clause with its subject. Only a story's hero may be « tu »."""
    narrator = _Narrator(scene, words)
    narrator.second_person &= is_story
    found: list[Sentence] = []
    paragraph = 0
    for sentence, mark in sentences(words):
        if clauses := split_clauses(scene, sentence):
            narrator.attribute(clauses)
            is_question = is_asked(sentence, mark)
            found.append(Sentence(sentence, clauses, len(found), paragraph, is_question))
        if mark is not None and mark.text == "\n":
            paragraph = found[-1].paragraph + 1 if found else 0
            narrator.last = narrator.own
    return found


class _Narrator:
    """Follows who is being talked about from one clause to the next."""

    def __init__(self, scene: Scene, words: Sequence[Word]) -> None:
        self.scene = scene
        texts = [word.text for word in words]
        self.first_person = "je" in texts or (
            not {"me", "mon", "ma", "mes"}.isdisjoint(texts) and {"il", "elle"}.isdisjoint(texts)
        )
        self.is_mixed = len(words) > _SHORT_POST and not {"me", "moi"} & set(texts)
        self.second_person = "je" not in texts and ("tu" in texts or _opens_on_vous(words))
        self.sex = likely_sex(scene, words)
        self.names_self = False
        self.has_spoken = False
        self.own = Subject(own=True)
        self.last = self.own
        self.sentence: list[Word] = []

    def attribute(self, clauses: list[Clause]) -> None:
        main: Subject | None = None
        waiting: list[Clause] = []
        previous: Clause | None = None
        self.sentence = [word for clause in clauses for word in clause.words]
        for clause in clauses:
            subject = self._subject(clause, is_first=main is None)
            if subject and main and self._is_same_thing(clause, main):
                subject = main
            clause.has_subject = subject is not None
            if subject is None:
                subject = self._inherited(clause, previous, main)
            elif clause.link not in SUBORDINATE and self._takes_over(clause, subject, main):
                main = subject
            if subject is None:
                waiting.append(clause)
            else:
                clause.subject = subject
            previous = clause
        for clause in waiting:
            clause.subject = self._awaited(clauses, main)
        self.has_spoken = True
        if main is not None and main.person:
            self.last = main
            if main.own and not main.doubt:
                self.own = replace(main, noun=None)

    def _awaited(self, clauses: Sequence[Clause], main: Subject | None) -> Subject:
        """The subject of the clauses that come before any is named."""
        implied = replace(self.last, noun=None, doubt=max(self.has_spoken, self.last.doubt))
        if not (main and main.own and main.person) and self._opens_on_verb(clauses[0]):
            return implied
        first = next((c.subject for c in clauses if c.has_subject and c.subject.person), None)
        return main if main and main.own else first or main or implied

    def _opens_on_verb(self, clause: Clause) -> bool:
        """« *ferme les yeux, les ombres s’enroulant autour d’elle* »"""
        if clause.link or not self._verb_follows(clause.words, 0, FINITE):
            return False
        verb = next(word for word in clause.words if not word.has("clitic"))
        return not (verb.has(*_INSTRUMENTS) or verb.raw.rstrip("es").endswith(("é", "i", "u")))

    def _is_same_thing(self, clause: Clause, main: Subject) -> bool:
        """« La flèche quitte la corde, elle vole vers l’orque »."""
        words, vocabulary = clause.words, self.scene.vocabulary
        if not (main.instrument and main.noun) or words[0].text not in ("il", "elle"):
            return False
        verbs = [verb for word in words[1:3] for verb in vocabulary.tenses(word)]
        phrases = [rule.phrase for verb in verbs for rule in vocabulary.verbs.get(verb, ())]
        return not main.noun.has("limb", "magic") and any(
            main.noun.has(*p.subject) for p in phrases
        )

    def _inherited(
        self, clause: Clause, previous: Clause | None, main: Subject | None
    ) -> Subject | None:
        if clause.link == "relative" and previous is not None:
            antecedent = next((w for w in reversed(previous.words[-3:]) if w.classes), None)
            if antecedent is not None and antecedent.has("weapon", "missile", "magic", "blow"):
                return replace(previous.subject, noun=antecedent, instrument=True, person=False)
            mention = next((w.mention for w in previous.words[-3:] if w.mention), None)
            if mention is None or not set(mention.ids) & set(self.scene.commands):
                is_cleft = any(word.text == "ce" for word in previous.words[:-2])
                named = (word for word in previous.words if is_cleft and word.has("foe"))
                return Subject(own=False, noun=next(named, None))
            return replace(self.own, doubt=1)
        return main

    def _takes_over(self, clause: Clause, subject: Subject, main: Subject | None) -> bool:
        """« Gunther, la hache haute, frappe » stays about Gunther."""
        if main is None or subject.noun is None:
            return True
        after = [word for word in clause.words if word.start > subject.noun.start]
        has_verb = any(not (word.in_name or word.has("adverb", "adjective")) for word in after)
        if subject.person:
            return has_verb or (clause.link == "and" and subject.own)
        return not main.person or (clause.link == "and" and has_verb)

    def _subject(self, clause: Clause, is_first: bool) -> Subject | None:
        words = clause.words
        if words and words[0].text == "moi" and clause.link == "and":
            return Subject(own=True, doubt=1)
        at = 0
        while at < len(words) and words[at].has("adverb") and not words[at].mention:
            at += words[at].classes["adverb"]
        if at >= len(words):
            return None
        word = words[at]
        if word.has("subject") and not self._is_determiner(words, at):
            return self._pronoun(word, clause)
        if word.mention:
            return self._noun_phrase(clause, at)
        if word.text == "du":
            return self._late_subject(clause, at, is_first)
        if word.has("determiner") and not self._is_clitic(words, at, is_first and not clause.link):
            nouns = (n for n in range(at + 1, len(words)) if _is_head(words, n))
            return self._noun_phrase(clause, next(nouns, at))
        return self._late_subject(clause, at, is_first)

    def _is_determiner(self, words: Sequence[Word], at: int) -> bool:
        following = words[at + 1] if at + 1 < len(words) else None
        return words[at].text == "ce" and following is not None and not following.has("auxiliary")

    def _is_clitic(self, words: Sequence[Word], at: int, opens_sentence: bool) -> bool:
        """« et la décoche », against « et la lance se plante »."""
        if words[at].text not in (*ARTICLES, "leur") or at + 1 >= len(words):
            return False
        following = words[at + 1]
        if following.text in ("lui", "leur", "y", "en"):
            return True
        if following.mention or not has_tense(self.scene, following, FINITE | {Tense.INFINITIVE}):
            return False
        if "faire" in self.scene.vocabulary.tenses(following):
            return not opens_sentence
        if at + 2 < len(words) and self.scene.vocabulary.verb_is(words[at + 2], "idle_verb"):
            return False
        if following.has("weapon") and all(word.text == "de" for word in words[at + 2 : at + 3]):
            return False
        if at + 2 < len(words) and following.has(*_INSTRUMENTS):
            after = words[at + 2]
            is_aimed = any(
                w.text in ("sur", "vers", "dans", "contre") for w in words[at + 2 : at + 7]
            )
            if after.text in ("se", "en") or not (is_aimed and after.has("preposition", "adverb")):
                return False
        return not opens_sentence

    def _late_subject(self, clause: Clause, start: int, is_first: bool) -> Subject | None:
        """A name after an opening phrase, or a subject that the roster does not know."""
        words = clause.words
        if self._verb_follows(words, start, FINITE) and not words[start].has("preposition"):
            return None
        for at in range(start, len(words)):
            mention = words[at].mention
            is_someone = at > start and words[at - 1].has("determiner") and words[at].has("foe")
            length = mention.length if mention else int(is_someone)
            if length and self._verb_follows(words, at + length, FINITE):
                before = [word for word in words[:at] if not word.has("determiner")]
                if not (before and before[-1].has("preposition")):
                    return self._noun_phrase(clause, at)
        first = words[start]
        if first.classes or self.scene.vocabulary.tenses(first) or not is_first:
            return None
        if first.raw[0].isupper() and self._verb_follows(words, start + 1, FINITE):
            return Subject(own=False, noun=first, doubt=1, person=False)
        return None

    def _verb_follows(self, words: Sequence[Word], at: int, tenses: set[Tense]) -> bool:
        verb = next((word for word in words[at:] if not word.has("clitic")), None)
        return verb is not None and has_tense(self.scene, verb, tenses)

    def _pronoun(self, word: Word, clause: Clause) -> Subject:
        if word.text == "je" or (word.text == "tu" and self.second_person):
            return Subject(own=True)
        if word.has("resolved") or (word.text == "vous" and self.second_person):
            return replace(self.own, doubt=1)
        if word.text in ("on", "nous"):
            is_with_me = word.text == "nous" or (
                clause.link == "and" and self.sentence[0].text == "je"
            )
            return Subject(own=True, doubt=1 if is_with_me else 2, person=False)
        if word.text in ("ils", "elles") and len(self.own.actors) > 1:
            return self.own
        if word.text not in SEXES or is_impersonal(clause.words, clause.words.index(word)):
            return Subject(own=False, person=False)
        told_by_self = (self.first_person or self.second_person) and not self.names_self
        if self._suffers(clause, 0):
            return Subject(own=False)
        if told_by_self:
            # Some tell their fighter's deeds as « il », and keep « je » for their own remarks.
            is_hero = self.is_mixed and self.last.own and not any_has(self.sentence, "fighter")
            return replace(self.own, doubt=2) if is_hero else Subject(own=False)
        sex = SEXES[word.text]
        actor = self.own.actors[0] if self.own.actors else self.scene.author
        known = self.scene.fighters[actor].sex if actor else None
        if known not in (None, sex):
            fitting = [key for key in self.scene.commands if self.scene.fighters[key].sex == sex]
            return Subject(own=len(fitting) == 1, actors=tuple(fitting), sex=sex)
        if not self.last.own and self.last.sex in (None, sex) and self.sex in (None, sex):
            aims_at_foe = any_has(self.sentence, "foe") or self.last.sex != sex
            return replace(self.own, sex=sex, doubt=1 if aims_at_foe else 2)
        if known is None and self.sex not in (None, sex):
            return replace(self.own, sex=sex, doubt=2)
        return replace(self.own, sex=sex, doubt=int(self.own.sex not in (None, sex)))

    def _suffers(self, clause: Clause, start: int) -> bool:
        """Whether the author's fighter is on the receiving end of this clause."""
        words = clause.words[start + 1 :]
        if any(word.text in ("me", "moi") for word in words):
            return True
        return len(self.scene.commands) == 1 and any(
            word.mention
            and not word.mention.loose
            and word.mention.ids == self.scene.commands
            and before.text not in ("de", "du")
            for before, word in zip(clause.words[start:], words, strict=False)
        )

    def _noun_phrase(self, clause: Clause, at: int) -> Subject:
        words = clause.words
        noun = words[at]
        determiner = words[at - 1].text if at else ""
        feminine = at > 0 and words[at - 1].raw.lower() in ("la", "une", "cette")
        sex = "f" if feminine else "m" if at and words[at - 1].raw.lower() == "le" else None
        if noun.mention:
            actors = tuple(key for key in noun.mention.ids if key in self.scene.commands)
            if len(noun.mention.ids) == 1:
                sex = self.scene.fighters[noun.mention.ids[0]].sex or sex
            is_clear = noun.mention.plural or len(noun.mention.ids) == 1
            self.names_self |= bool(actors)
            return Subject(bool(actors), actors, noun, doubt=0 if is_clear else 2, sex=sex)
        if f"{determiner} {noun.text}" in _ONESELF:
            return Subject(own=True)
        if noun.has(*_INSTRUMENTS):
            return self._instrument(clause, at)
        told_by_self = (self.first_person or self.second_person) and not self.names_self
        is_crowd = any(word.text in ("les", "des", "ces") for word in words[:at])
        if (
            noun.has("person")
            and not noun.has("foe")
            and not (told_by_self or is_crowd or self._suffers(clause, at))
        ) and (determiner in ("le", "la", "notre") or words[at - 1].has("adjective")):
            return replace(self.own, noun=noun, doubt=int(self.has_spoken), sex=sex)
        is_person = noun.has("foe", "person") and determiner in (*ARTICLES, "ce", "cette", "son")
        doubt = int(not (is_person or told_by_self) and determiner in ARTICLES)
        if noun.has("inanimate", "place", "object", "body") or _is_abstract(noun, sex):
            return Subject(own=False, noun=noun, person=False)
        if doubt and not self.has_spoken and not noun.classes:
            # A post that opens on an unknown noun mostly opens on its author's epithet.
            return replace(self.own, noun=noun, doubt=1, person=False)
        return Subject(own=False, noun=noun, doubt=doubt, sex=sex, person=is_person)

    def _instrument(self, clause: Clause, at: int) -> Subject:
        """« ma lame s’abat » is the author's deed; « la lame du gobelin » is not."""
        words = clause.words
        owner = next((w.mention for w in words[at + 1 : at + 4] if w.mention), None)
        if not any(word.text in ("de", "du") for word in words[at + 1 : at + 3]):
            owner = None
        before = {word.text for word in words[:at]}
        if owner is not None:
            own, doubt = bool(set(owner.ids) & set(self.scene.commands)), 0
        elif before & {"mon", "ma", "mes"}:
            own, doubt = True, 0
        elif before & {"son", "sa", "ses", "leur", "leurs"} and self.first_person:
            own, doubt = self.names_self, 1
        else:
            own = not self._suffers(clause, at)
            is_theirs = any(word.text in ("de", "du") for word in words[at + 1 : at + 2])
            doubt = 2 if is_theirs and any_has(words[at + 2 : at + 4], "foe") else 1
            doubt = doubt if self.last.own or any_has(words[at + 1 :], "foe") else 2
        return Subject(own, self.own.actors, words[at], True, doubt, person=False)


def _opens_on_vous(words: Sequence[Word]) -> bool:
    """A story told as « vous », unlike a word to the table from someone who says « moi »."""
    is_personal = any(word.text in ("moi", "me", "mon", "ma") or word.has("chat") for word in words)
    return not is_personal and any(word.raw == "Vous" for word in words)


def _is_abstract(noun: Word, sex: str | None) -> bool:
    """« la puanteur », « le grondement »: endings that name no person."""
    endings = (*_ABSTRACT_ENDINGS, "eur") if sex == "f" else _ABSTRACT_ENDINGS
    return not noun.has("person", "foe") and noun.raw.lower().rstrip("s").endswith(endings)


def _is_head(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if word.mention or not word.has("adjective", "determiner"):
        return True
    following = words[at + 1 : at + 2]
    is_epithet = any_has(following, "person", "foe", "fighter", *_INSTRUMENTS)
    return not is_epithet and (
        word.has("person") or (word.has("adjective") and any_has(following, "clitic"))
    )
