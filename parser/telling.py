"""All that the author's fighters may be doing in a story, however faintly it is told."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parser.clauses import SUBORDINATE, Clause, Sentence, Subject, has_tense
from parser.conjugation import Tense
from parser.matching import Match, Matcher
from parser.scene import Deed, Rank, Scene
from parser.vocabulary import NOTHING, WAIT, YIELD, Rule
from parser.words import Word, any_has

Candidate = tuple[Sentence, Deed]

_NEARBY = 50
_OF_THE_FIGHT = ("foe", "weapon", "missile", "spell", "cost", "square")


class Finder:
    """Makes deeds of what the clauses match, with the conditions and words around them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.matcher = Matcher(scene)
        self.latest: Deed | None = None

    def deeds(self, sentence: Sentence) -> Iterator[Deed]:
        conditional = elsewhen = False
        is_open = _has_open_condition(sentence)
        found = self.matcher.matches(sentence)
        manner = [
            w
            for c in sentence.clauses
            if c not in self.matcher.conjugated
            for w in c.opener + c.words
        ]
        for number, (clause, matches) in enumerate(zip(sentence.clauses, found, strict=True)):
            deeds = list(_clause_deeds(self.scene, clause, matches))
            # « …, au cas où nous serions pris, et j’ai fait feu » leaves the condition behind.
            conditional &= not (
                clause.link == "and"
                and number > 1
                and sentence.clauses[number - 1].link == "if"
                and clause.has_subject
                and clause.words[0].text == "je"
            )
            conditional |= _is_condition(sentence, number)
            is_dated = _is_dated(clause.words)
            elsewhen &= not any_has([*clause.opener, *clause.words], "now")
            elsewhen |= is_dated and not deeds and not _is_statement(clause)
            is_asked = sentence.is_question and not _precedes_question(sentence, number)
            if is_asked or is_dated or elsewhen or _is_postponed(sentence, number):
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
                deed.manner = [word for word in deed.nearby if word in manner or deed.is_aim]
                deed.trigger = next((c.words for c in sentence.clauses if c.link == "when"), [])
                deed.sure &= not (is_open or sentence.is_question) and deed.kind not in (
                    WAIT,
                    YIELD,
                )
                deed.sure &= not any_has(sentence.words, "habit", "hedge")
                self.latest = deed
                yield deed

    def _is_small_talk(self, sentence: Sentence, deed: Deed) -> bool:
        """« Je cours partout cette semaine » is about the player."""
        is_faint = (deed.is_guess or deed.rank is Rank.ECHO) and not any_has(deed.words, "body")
        if is_faint and any_has(sentence.words, "chat", "delegation"):
            return True
        is_errand = self.scene.vocabulary.kinds[deed.kind].prepares
        is_errand &= not any_has(sentence.words, *_OF_THE_FIGHT)
        return is_errand and any_has(sentence.words, "absence")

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


def _clause_deeds(scene: Scene, clause: Clause, matches: Sequence[Match]) -> Iterator[Deed]:
    for number, match in enumerate(matches):
        start = match.at if number else 0
        end = min((m.at for m in matches if m.at > match.at), default=len(clause.words))
        words = clause.words[start:end]
        if any(word.text in ("aucun", "aucune") for word in clause.words[:2]):
            continue
        if match.rule.kind == NOTHING or match.use.rank is None or clause.link in ("if", "when"):
            continue
        if "foe" in match.rule.phrase.subject:
            yield from _suffered(match, words)
        elif (rank := _rank(scene, match, clause, words)) is not None:
            deed = _deed(scene, match, clause, words, rank)
            deed.head = match.at - start
            yield deed


def _suffered(match: Match, words: list[Word]) -> Iterator[Deed]:
    """« L’orque reçoit ma hache » tells the blow from its other end."""
    is_retold = match.use.form not in (Tense.NOW, Tense.FUTURE, Tense.INFINITIVE)
    if not (is_retold or any(word.mention and not word.has("foe") for word in words)):
        rule = match.rule
        yield Deed(rule.kind, rule.name, words, rank=Rank.HINT, sure=False, is_guess=True)


def _rank(scene: Scene, match: Match, clause: Clause, words: list[Word]) -> Rank | None:
    """How firmly a clause declares, given who acts in it and when; None if not at all."""
    rule, use, subject = match.rule, match.use, clause.subject
    kind = scene.vocabulary.kinds[rule.kind]
    is_nobody = not (subject.person or subject.instrument)
    aims = any_has(words, "foe")
    is_faint = rule.phrase.weak or (is_nobody and subject.noun is not None and not aims)
    if not (subject.own or (match.is_bare and is_nobody and not rule.phrase.weak)):
        # A subject that the roster does not know may be the author's epithet.
        if not ((match.is_bare or subject.doubt) and kind.is_hostile and aims):
            return None
        is_faint = True
    elif _is_tool(subject, rule, moves=kind.moves) and not (
        rule.phrase.subject or kind.is_hostile or match.is_bare
    ):
        return None
    # « je frappais » is often meant for « je frappai »; « il frappait » sets the scene.
    says_je = any(word.text == "je" or word.text.endswith("ais") for word in clause.words)
    is_described = use.form is Tense.IMPERFECT and not says_je
    if is_described and rule.phrase.weak and not aims:
        return None
    is_backdrop = clause.link in SUBORDINATE and (clause.has_subject or not subject.doubt)
    if subject.doubt > 1 or is_described or (is_backdrop and not subject.instrument):
        return Rank.ECHO if kind.is_hostile or subject.person else None
    if use.form is Tense.PARTICIPLE and use.rank is Rank.ECHO and subject.person:
        # « Après avoir dégainé, je frappe » declares both; « après avoir frappé » retells.
        is_prior = clause.link == "after" or any_has(words[:2], "auxiliary")
        return Rank.FIRM if is_prior and not clause.has_subject and kind.prepares else Rank.ECHO
    return use.rank and (min(use.rank, Rank.HINT) if is_faint else use.rank)


def _deed(scene: Scene, match: Match, clause: Clause, words: list[Word], rank: Rank) -> Deed:
    rule, use, subject = match.rule, match.use, clause.subject
    kind = scene.vocabulary.kinds[rule.kind]
    deed = Deed(rule.kind, rule.name, words, actors=subject.actors, rank=rank)
    # « je tirais » is a common spelling of « je tirai ».
    is_firm = use.sure and rank is Rank.FIRM
    is_firm |= use.form is Tense.IMPERFECT and rank is Rank.OTHER_TENSE and not match.is_guess
    deed.sure = is_firm and subject.own and not subject.doubt
    deed.sure &= not any_has(words, "stranger")
    if kind.is_hostile and scene.vocabulary.verb_is(clause.words[match.at], "hurling_verb"):
        # « Il balance la marmite sur l’orque » may or may not let go of it.
        deed.sure &= any_has(words, "blow", "fist", "blade", "club", "polearm", "missile", "magic")
    deed.is_manner = use.form is Tense.GERUND and "en" in use.clitics and "tout" not in use.clitics
    deed.is_posture = use.form is Tense.GERUND and not (kind.prepares or kind.is_hostile)
    deed.is_aim = clause.link == "purpose" or any_has(words[: match.at], "resolved")
    deed.is_sequel = any_has([*clause.opener, *words], "sequel")
    deed.is_guess = match.is_guess or rule.phrase.weak
    deed.has_verb = bool(rule.phrase.verbs) and not match.is_guess
    return deed


def _is_tool(subject: Subject, rule: Rule, *, moves: bool) -> bool:
    """A hand does what its owner does, save « se lever »; a blade that « avance » moves nobody."""
    is_limb = subject.noun is not None and subject.noun.has("limb")
    is_whole_body = rule.phrase.pronoun == "se" and not rule.phrase.object
    return subject.instrument and (not is_limb or is_whole_body or moves)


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


def _is_postponed(sentence: Sentence, number: int) -> bool:
    """« Charger, ce sera au prochain tour », « Frapper, on verra »."""
    if number or len(sentence.clauses) < 2 or sentence.clauses[0].has_subject:
        return False
    words = sentence.clauses[1].words
    is_impersonal = any(word.text in ("ce", "on") for word in words[:1])
    return is_impersonal and (_is_dated(words) or any(w.text.startswith("verr") for w in words))


def _is_statement(clause: Clause) -> bool:
    """« Le prochain tour » dates what follows, where « Le prochain tour sera dur » does not."""
    return clause.has_subject and not (clause.words[-1].in_entry and len(clause.words) < 5)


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
