"""Of all that a story seems to say its author does, what it declares for this round."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from parser.clauses import ARTICLES, REFLEXIVE, SUBORDINATE, Clause, Sentence
from parser.scene import Deed, Rank, Scene
from parser.vocabulary import FREE, WAIT
from parser.words import Word, any_has

Candidate = tuple[Sentence, Deed]

_SHORT_SENTENCE = 20
_SHORT_STORY = 4
_NOT_NOW = ("negation", "remote", "elsewhen")


def find_undecided(
    sentences: Sequence[Sentence], candidates: Sequence[Candidate]
) -> Sentence | None:
    """« Soit je charge, soit je fuis », « le chef ou l’archer », or nothing but conditions."""
    firm = [(sentence, deed) for sentence, deed in candidates if deed.rank > Rank.HINT]
    told = {word: deed for _, deed in firm if not deed.is_fallback for word in deed.words}
    for sentence in dict.fromkeys(sentence for sentence, _ in firm):
        if any(clause.link in ("if", "else") for clause in sentence.clauses):
            continue
        if sentence.clauses[0].link == "or" and any(c.link == "or" for c in sentence.clauses[1:]):
            return sentence
        for first, second in pairwise(sentence.clauses):
            if second.link == "or" and first.words and first.words[-1] in told:
                other_foe = first.words[-1].in_name and len(second.words) < 4
                if other_foe or any(word in told for word in second.words):
                    return sentence
    conditions = sum(clause.link == "if" for sentence in sentences for clause in sentence.clauses)
    if firm and conditions > 1 and all(deed.is_fallback for _, deed in firm):
        return firm[0][0]
    acted = max((sentence.number for sentence, _ in firm), default=-1)
    return next((s for s in sentences if _wavers(s, acted)), None)


def _wavers(sentence: Sentence, acted: int) -> bool:
    """The author leaves the choice to the GM, or weighs two courses and takes neither.

    `acted` is the number of the last sentence that holds a deed.
    """
    links = {clause.link for clause in sentence.clauses}
    hesitates = any_has(sentence.words, "hesitation")
    if sentence.number <= acted:
        is_open = (hesitates and "or" in links) or any_has(sentence.words, "whichever")
        return sentence.number == acted and is_open
    if any_has(sentence.words, "delegation"):
        return True
    weighs = hesitates or {"if", "else"} <= links
    return weighs and acted < 0 and not any_has(sentence.words, "absence")


def select(scene: Scene, candidates: Sequence[Candidate]) -> list[Deed]:
    """For each fighter, the firmest deeds, less the recap that opens a post."""
    by_actor: dict[tuple[str, ...], list[Candidate]] = {}
    for sentence, deed in candidates:
        if len(scene.commands) == 1:
            deed.actors = ()
        by_actor.setdefault(deed.actors, []).append((sentence, deed))
    selected = []
    for found in by_actor.values():
        deeds = _declared(scene, found)
        kinds = {deed.kind for deed in deeds}
        for deed in deeds:
            # « S’il bouge, je tire », after another deed, is no mere fallback.
            deeds[0].sure &= deed.sure or not deed.is_fallback
        dropped = [deed for _, deed in found if deed.kind not in kinds]
        if not all(_is_recap(scene, deed, deeds[0]) for deed in dropped):
            deeds[0].sure = False
        selected += deeds
    return selected


def _is_recap(scene: Scene, deed: Deed, first: Deed) -> bool:
    """« J’ai paré. Je frappe » retells, where « J’ai dégainé. Je frappe » may declare both."""
    is_past = deed.rank is Rank.OTHER_TENSE and not scene.vocabulary.kinds[deed.kind].prepares
    return deed.start <= first.start and (deed.rank is Rank.ECHO or is_past)


def _declared(scene: Scene, candidates: list[Candidate]) -> list[Deed]:
    kinds = scene.vocabulary.kinds
    main = [pair for pair in candidates if not pair[1].is_fallback] or candidates
    main = [pair for pair in main if pair[1].rank > Rank.ECHO] or main
    # Players retell first and act last, so the closing paragraph outweighs a firmer tense before.
    told = [pair for pair in main if pair[1].rank > Rank.HINT or _is_late_blow(scene, pair, main)]
    paragraph = (told or main)[-1][0].paragraph
    closing = [deed for sentence, deed in main if sentence.paragraph == paragraph]
    ruled = [deed for deed in closing if deed.kind != FREE and deed.rank > Rank.HINT]
    top = max(deed.rank for deed in ruled or closing)
    deeds = [deed for deed in ruled or closing if deed.rank == top]
    if top <= Rank.HINT:
        last = ([deed for deed in deeds if kinds[deed.kind].is_hostile] or deeds)[-1]
        deeds = [*_leading_up(scene, main, last), last]
    elif all(kinds[deed.kind].prepares for deed in deeds):
        # « Il dégaine, et sa lame cherche la gorge »: a faint blow completes a preparation.
        blows = [deed for deed in closing if kinds[deed.kind].is_hostile and deed not in deeds]
        blows = [
            deed for deed in blows if len(deed.words) < 3 or any_has(deed.words, "foe", "body")
        ]
        deeds += [deed for deed in blows if deed.start > deeds[-1].start][-1:]
    elif all(kinds[deed.kind].last for deed in deeds):
        # « Un coup à l’orque, et je remonte mon bouclier ».
        home = next(sentence for sentence, deed in main if deed is deeds[0])
        blows = [deed for sentence, deed in main if sentence is home and deed.rank is Rank.HINT]
        deeds += [deed for deed in blows if _is_dealt(scene, deed)][:1]
    opening = [
        deed
        for sentence, deed in main
        if sentence.paragraph < paragraph and deed.rank is Rank.FIRM and not deed.is_guess
        if kinds[deed.kind].prepares and len(sentence.words) < _SHORT_SENTENCE
        if not any_has(deed.words, "away")
        and sentence.number < _SHORT_STORY
        and paragraph - sentence.paragraph < _SHORT_STORY
    ]
    fallbacks = [
        deed
        for _, deed in candidates
        if deed.is_fallback and deed.rank > Rank.HINT and deed not in deeds
        if deed.start > deeds[0].start
    ]
    return sorted([*opening, *deeds, *fallbacks], key=lambda deed: deed.place)


def _is_dealt(scene: Scene, deed: Deed) -> bool:
    """« un coup à l’orque », unlike « un coup de l’orque »."""
    aimed = any(w.text in ("a", "au", "sur", "vers", "dans", "pour") for w in deed.words)
    aimed &= any_has(deed.words, "foe", "body")
    aimed |= deed.words[0].text in ("un", "une") and any_has(deed.nearby, "body")
    return scene.vocabulary.kinds[deed.kind].is_hostile and aimed


def _leading_up(scene: Scene, candidates: Sequence[Candidate], last: Deed) -> list[Deed]:
    """The preparations that the sentence of a faintly told deed holds before it."""
    home = next(sentence for sentence, deed in candidates if deed is last)
    return [
        deed
        for sentence, deed in candidates
        if sentence is home and deed.start < last.start and not deed.is_guess
        if scene.vocabulary.kinds[deed.kind].prepares and deed.rank >= last.rank
    ]


def _is_late_blow(scene: Scene, candidate: Candidate, main: Sequence[Candidate]) -> bool:
    sentence, deed = candidate
    is_blow = scene.vocabulary.kinds[deed.kind].is_hostile and deed.rank is Rank.HINT
    return is_blow and sentence.number > _SHORT_STORY and sentence is main[-1][0]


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
    closing = [s for s in sentences[-_SHORT_STORY:] if s.paragraph == sentences[-1].paragraph]
    for sentence in reversed(closing):
        if sentence.is_question or any_has(sentence.words, "chat", "elsewhen"):
            continue
        clauses = [c for c in sentence.clauses if _may_evoke(c, sentence in unread)]
        words = [word for clause in clauses for word in clause.words]
        if rule := scene.vocabulary.evoked_by(words):
            nearby = [word for word in sentence.words if word not in words]
            actors = clauses[-1].subject.actors
            return [Deed(rule.kind, rule.name, words, nearby, actors, rank=Rank.HINT, sure=False)]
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
    weapons = [w for w in home.words if w.has("weapon", "missile") and w.start < last.end]
    for sentence in sentences[home.number : home.number + 2]:
        for words in _sequels(sentence, last, busy):
            rule = scene.vocabulary.evoked_by([*words, *weapons])
            if rule and kinds[rule.kind].target == "enemy":
                nearby = [word for word in sentence.words if word not in words]
                blow = Deed(rule.kind, rule.name, words, nearby, last.actors, rank=Rank.HINT)
                blow.sure = False
                return [blow]
    return []


def _sequels(sentence: Sentence, deed: Deed, busy: Collection[Clause]) -> Iterator[list[Word]]:
    """What « et » or « puis » adds to a deed in unknown words, with the details that follow."""
    for number, clause in enumerate(sentence.clauses):
        if clause.link != "and" or not clause.words or clause.words[0].start < deed.end:
            continue
        details = takewhile(_is_detail, sentence.clauses[number + 1 :])
        words = [word for part in (clause, *details) for word in part.words]
        is_blow = any_has(words[:2] if clause.has_subject else words, "blow")
        if (is_blow or (clause in busy and clause.subject.own)) and not any_has(words, *_NOT_NOW):
            yield words


def _is_detail(clause: Clause) -> bool:
    return not (clause.link or (clause.has_subject and clause.subject.person))


def _may_evoke(clause: Clause, is_unread: bool) -> bool:
    words, subject = clause.words, clause.subject
    if clause.link in ("if", "without") or any_has(words, *_NOT_NOW):
        return False
    if any(word.text.endswith(("rais", "rait", "raient")) and not word.classes for word in words):
        return False
    if any(_is_my_weapon(*pair) for pair in pairwise(words)) or not clause.has_subject:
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
    return (subject.own or not subject.person) and (is_unread or len(words) < _SHORT_STORY)


def find_unread(
    scene: Scene, sentences: Sequence[Sentence], deeds: Sequence[Deed], busy: Collection[Clause]
) -> Iterator[Sentence]:
    """Sentences where the author's fighter does something unknown, or a weapon is at work."""
    explained = {word for deed in deeds for word in deed.words}
    for sentence in sentences:
        is_old = any_has(sentence.words, "remote")
        if any_has(sentence.words, "habit") and not (deeds or sentence.is_question or is_old):
            yield sentence
        if sentence.is_question or any_has(sentence.words, "chat"):
            continue
        for clause in sentence.clauses:
            words, subject = clause.words, clause.subject
            if not deeds and any(_is_my_weapon(*pair) for pair in pairwise(words)):
                yield sentence
            if not words or words[0] in explained or clause.link in (*SUBORDINATE, "without"):
                continue
            if any_has(words, *_NOT_NOW):
                continue
            armed = any_has(words, "weapon", "missile", "magic", "spell", "mount", "foe")
            acts = subject.own and subject.doubt < 2 and (subject.person or armed)
            is_busy = clause in busy and (acts or (armed and subject.doubt))
            # Beside a deed that was read, « il serre les dents » is no second one.
            is_gesture = bool(deeds) and not armed and _is_gesture(words)
            is_suspect = (armed and subject.own) or _holds_a_blow(scene, clause)
            if (is_busy and not is_gesture) or (is_suspect and not deeds):
                yield sentence


def _holds_a_blow(scene: Scene, clause: Clause) -> bool:
    """A verb of violence and an enemy, in a clause that is about no other fighter."""
    noun, vocabulary = clause.subject.noun, scene.vocabulary
    if not any_has(clause.words, "foe") or (noun is not None and noun.has("fighter", "foe")):
        return False
    verbs = (verb for word in clause.words if not word.classes for verb in vocabulary.tenses(word))
    rules = (rule for verb in verbs for rule in vocabulary.verbs.get(verb, ()))
    return any(
        rule.kind in vocabulary.kinds and vocabulary.kinds[rule.kind].is_hostile for rule in rules
    )


def _is_gesture(words: Sequence[Word]) -> bool:
    """A few words that go nowhere and handle nothing of the fight."""
    if len(words) > _SHORT_STORY + 1 or any_has(words, "place", "square", "object", "fighter"):
        return False
    # « relève le défi » has a plain object, where a move has a preposition or a « se ».
    is_plain = len(words) > 2 and words[-2].text in ARTICLES and not words[-1].classes
    is_plain &= not any(word.has("preposition") or word.text in REFLEXIVE for word in words)
    return is_plain or words[-1].has("body") or any_has(words, "trifle")


def _is_my_weapon(first: Word, second: Word) -> bool:
    is_mine = first.text in ("mon", "ma") or first.text.startswith("dernier")
    return is_mine and second.has("weapon", "missile")
