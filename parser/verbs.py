"""Whether a verb in its clause tells a deed done now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from parser.clauses import ARTICLES, FINITE, REFLEXIVE, Clause, has_tense
from parser.conjugation import Tense, guess_tenses
from parser.scene import Rank, Scene
from parser.words import Word, any_has

_AIMED = ("dans", "sur", "vers")
_ADDRESSED = ("toi", "vous", "moi", "le", "la", "les", "lui")
_NOT_ONESELF = {"je": ("te",), "il": ("me", "te"), "elle": ("me", "te")}
_GOVERNOR_REACH = 7


@dataclass(frozen=True)
class Use:
    """How a verb is used. A rank of None is a negation, a wish or an old story."""

    rank: Rank | None
    sure: bool = True
    clitics: frozenset[str] = frozenset()
    form: Tense = Tense.NOW


def clitics_before(words: Sequence[Word], at: int) -> tuple[frozenset[str], int]:
    """The pronouns and « ne » before a verb, and the place of the word before them."""
    found = set()
    at -= 1
    while at >= 0 and not words[at].in_name and words[at].has("clitic", "adverb", "negation"):
        found.add(words[at].text)
        at -= 1
    return frozenset(found), at


def is_command(words: Sequence[Word], at: int, pronouns: Sequence[str] = _ADDRESSED) -> bool:
    """« relève-toi » is said to somebody else."""
    return any(word.is_hyphened and word.text in pronouns for word in words[at + 1 : at + 2])


def use_of(scene: Scene, clause: Clause, at: int, carried: Use | None) -> Use | None:
    """How the word at `at` is used as a verb; None if it is no verb here.

    `carried` is the last verb's use in the sentence, which a coordinated verb may share.
    """
    words, word = clause.words, clause.words[at]
    is_noun = word is clause.subject.noun or (at > 0 and words[at - 1].text == "toute")
    if word.in_name or is_noun or is_command(words, at):
        return None
    clitics, place = clitics_before(words, at)
    before = words[place] if place >= 0 else None
    if other := clitics.intersection(_NOT_ONESELF.get(words[0].text, ())):
        # « je te couvre » covers somebody else.
        clitics = clitics - other | {"le"}
    tenses = _tenses(scene, clause, word, before, clitics)
    if not tenses or _is_posture(clause, at, before):
        return None
    if before and before.has("auxiliary") and not clitics.isdisjoint(ARTICLES):
        # « il a la charge du convoi »
        return _infinitive(scene, clause, place, carried) if Tense.INFINITIVE in tenses else None
    if before and before.has("auxiliary") and _is_compound(scene, words, place, tenses):
        return _compound(words, place, clitics, is_reluctant=_is_reluctant(scene, words, at))
    use = _simple(scene, clause, at, tenses, carried)
    if use is None:
        return None
    if _is_negated(words, at, clitics) != _is_reluctant(scene, words, at):
        use = replace(use, rank=None)
    return replace(use, clitics=clitics)


def _is_reluctant(scene: Scene, words: Sequence[Word], at: int) -> bool:
    """« cesser de » and « hésiter à » deny what follows, unless they are denied themselves."""
    governs = any(later.text in ("a", "de") for later in words[at + 1 : at + 3])
    return governs and scene.vocabulary.verb_is(words[at], "reluctance_verb")


def _simple(
    scene: Scene, clause: Clause, at: int, tenses: set[Tense], carried: Use | None
) -> Use | None:
    """The use of a verb that has no auxiliary."""
    word = clause.words[at]
    clitics, place = clitics_before(clause.words, at)
    before = clause.words[place] if place >= 0 else None
    if Tense.INFINITIVE in tenses:
        return _infinitive(scene, clause, place, carried)
    if Tense.GERUND in tenses:
        return Use(Rank.FIRM, False, form=Tense.GERUND) if not before or "en" in clitics else None
    if before is None and _is_misspelt(clause, word, tenses, carried):
        return Use(Rank.FIRM, False)
    if before is None and _is_participle(word, tenses, carried):
        return carried if carried and carried.form is Tense.PARTICIPLE else None
    use = _finite(tenses, before) if _follows_subject(scene, clause, at, place, clitics) else None
    # « Gunther chargé » may be a slip for « charge », or a participle.
    return replace(use, sure=False) if use and word.raw.endswith("é") else use


def _tenses(
    scene: Scene, clause: Clause, word: Word, before: Word | None, clitics: frozenset[str]
) -> set[Tense]:
    """A known verb's tenses; for an unknown word standing where only a verb can, a guess."""
    follows_subject = before is not None and (
        before.has("subject") or before.in_name or before is clause.subject.noun
    )
    if word.raw == "du" and before is not None and before.has("auxiliary"):
        return set()
    follows_and = clause.link == "and" and word is clause.words[0] and len(clause.words) > 2
    follows_and = follows_and and clause.words[1].text in ("se", "me", "vers", "sur", "jusque")
    clipped = (follows_subject or follows_and) and not word.has("preposition", "negation", "blow")
    if known := scene.vocabulary.tenses(word, clipped=clipped or word.text == "tir"):
        return {tense for tenses in known.values() for tense in tenses}
    if word.classes or word.in_entry or len(word.text) < 4:
        return set()
    guessed = guess_tenses(word.text)
    has_pronoun = not clitics.isdisjoint({*REFLEXIVE, "lui"})
    is_coordinated = before is None and clause.link in ("and", "purpose")
    is_governed = Tense.INFINITIVE in guessed and before is not None
    return guessed if follows_subject or has_pronoun or is_coordinated or is_governed else set()


def _is_posture(clause: Clause, at: int, before: Word | None) -> bool:
    """« sabre au clair » and « la lance pointée sur lui » hold no verb."""
    word = clause.words[at]
    if before is not None:
        is_thing = before is clause.subject.noun and clause.subject.instrument
        return is_thing and word.raw.rstrip("es").endswith("é")
    following = clause.words[at + 1] if at + 1 < len(clause.words) else None
    if at or following is None or not word.has("weapon"):
        return False
    return not (
        following.has("determiner", "fighter", "adverb", "spell") or following.text in _AIMED
    )


def _is_misspelt(clause: Clause, word: Word, tenses: set[Tense], carried: Use | None) -> bool:
    """« il se leva et saisi son arc », « il vise et tir »."""
    goes_on = carried is not None and carried.form is Tense.NOW and carried.rank is Rank.FIRM
    is_short = word.text.endswith("i") or Tense.CLIPPED in tenses
    return goes_on and clause.link == "and" and is_short and not tenses & FINITE


def _is_participle(word: Word, tenses: set[Tense], carried: Use | None) -> bool:
    if Tense.PARTICIPLE not in tenses:
        return False
    is_carried = carried is not None and carried.form is Tense.PARTICIPLE
    if word.text.rstrip("s").endswith("e") and "é" not in word.raw[-3:]:
        return False
    return is_carried or not tenses & FINITE or word.raw.rstrip("es").endswith("é")


def _is_compound(scene: Scene, words: Sequence[Word], place: int, tenses: set[Tense]) -> bool:
    auxiliary = words[place]
    if auxiliary.raw.lower() == "à":
        return False
    if auxiliary.text == "a" and Tense.INFINITIVE in tenses:
        return not any(scene.vocabulary.tenses(word) for word in words[:place])
    return bool(tenses & {Tense.PARTICIPLE, Tense.INFINITIVE})


def _compound(
    words: Sequence[Word], place: int, inner: frozenset[str], *, is_reluctant: bool
) -> Use:
    auxiliary = words[place]
    clitics = clitics_before(words, place)[0] | inner
    is_passive = auxiliary.has("copula") and not clitics & REFLEXIVE
    negated = "ne" in clitics or not clitics.isdisjoint({"pas", "jamais"})
    rank: Rank | None = Rank.OTHER_TENSE
    if negated != is_reluctant or auxiliary.has("remote"):
        rank = None
    elif is_passive:
        rank = Rank.ECHO if words[-1].has("fighter", "place") else None
    elif auxiliary.text in ("avoir", "etre", "ayant", "etant"):
        rank = Rank.ECHO
    return Use(rank, False, clitics, Tense.PARTICIPLE)


def _finite(tenses: set[Tense], before: Word | None) -> Use | None:
    if Tense.NOW in tenses:
        return Use(Rank.FIRM)
    if Tense.FUTURE in tenses:
        return Use(Rank.OTHER_TENSE, False, form=Tense.FUTURE)
    if Tense.IMPERFECT in tenses:
        return Use(Rank.OTHER_TENSE, False, form=Tense.IMPERFECT)
    if Tense.CONDITIONAL in tenses:
        return Use(None)
    return Use(Rank.FIRM) if before and (before.has("subject") or before.in_name) else None


def _follows_subject(
    scene: Scene, clause: Clause, at: int, place: int, clitics: frozenset[str]
) -> bool:
    """A finite verb follows its subject; « sonne la charge » holds a noun."""
    if place < 0 and clause.words[at].has("preposition"):
        # « entre deux étais », unlike « entre dans la salle »
        return any(word.text in ("dans", "en", "sur") for word in clause.words[at + 1 : at + 2])
    if place < 0:
        # « en garde » holds a noun, « en frappe le gobelin » a verb.
        takes_object = any(word.has("determiner") for word in clause.words[at + 1 : at + 2])
        return "en" not in clitics or bool(clause.link) or takes_object
    before, noun = clause.words[place], clause.subject.noun
    if before.has("subject") and before.text != "ce":
        return True
    if not clause.has_subject and clitics and clause.words[0].has("preposition"):
        # « …, et dans le même souffle le laisse partir »
        is_bare = not any(_is_finite(scene, word) for word in clause.words[: place + 1])
        return (
            is_bare
            and clause.link == "and"
            and not before.has("preposition")
            and not clause.words[at].classes
        )
    if not clause.has_subject or noun is None or noun.start > before.start:
        return False
    between = [word for word in clause.words[: place + 1] if word.start > noun.start]
    if any(_is_finite(scene, word) for word in between):
        return False
    if before is noun or before.in_name or all(word.has("adjective") for word in between):
        return True
    if before.has("determiner", "preposition", "adjective"):
        return False
    return clitics.isdisjoint(ARTICLES) and len(between) < 5


def _is_finite(scene: Scene, word: Word) -> bool:
    if word.in_name or word.in_entry or word.has("weapon", "body", "preposition"):
        return False
    return not word.raw.rstrip("es").endswith("é") and has_tense(scene, word, FINITE)


def _infinitive(scene: Scene, clause: Clause, place: int, carried: Use | None) -> Use | None:
    words = clause.words
    joint = words[place].text if place >= 0 and words[place].text in ("de", "a", "par") else ""
    place -= bool(joint)
    if place < 0:
        return _opening_infinitive(clause, carried)
    if not joint and words[place].has("subject"):
        return Use(Rank.FIRM, False)
    if (
        joint in ("", "de")
        and clause.has_subject
        and all(word.in_name for word in words[: place + 1])
    ):
        return Use(Rank.FIRM, False)
    if any(word.has("compelled") for word in words[max(0, place - _GOVERNOR_REACH) : place + 1]):
        return Use(Rank.FIRM, False, form=Tense.INFINITIVE)
    for at in range(place, max(-1, place - _GOVERNOR_REACH), -1):
        if words[at].has("resolved") and not any_has(words[:at], "outcome"):
            return Use(carried.rank if carried else Rank.FIRM, False, form=Tense.INFINITIVE)
        if use := use_of(scene, clause, at, carried):
            return _governed(
                scene,
                words[at : place + 1],
                joint,
                use,
                {word.text for word in words[place + 1 : place + 2]},
            )
    # « Cinq longues secondes à viser. »
    is_spent = (
        joint == "a" and any_has(words[: place + 1], "time") and not any_has(words, "negation")
    )
    return Use(Rank.HINT if is_spent else None, False, form=Tense.INFINITIVE)


def _governed(scene: Scene, governor: Sequence[Word], joint: str, use: Use, inner: set[str]) -> Use:
    """An attempt declares its verb; wanting, fearing or having just done it does not."""
    vocabulary, verb = scene.vocabulary, governor[0]
    verbs = vocabulary.tenses(verb)
    blocked = Use(None, form=Tense.INFINITIVE)
    is_planned = "aller" in verbs or vocabulary.verb_is(verb, "intent_verb")
    # « j’allais me placer » is often meant for « j’allai », where « il allait frapper » is not.
    is_errand = "aller" in verbs and verb.text.endswith("ais") and not REFLEXIVE.isdisjoint(inner)
    if is_planned and use.form is Tense.IMPERFECT and not is_errand:
        return blocked
    if (joint == "de" and not {"venir", "risquer"}.isdisjoint(verbs)) or any(
        w.mention for w in governor[1:] if not joint
    ):
        return blocked
    takes_time = vocabulary.verb_is(verb, "spending_verb") and any_has(governor, "time", "label")
    if "faire" in verbs or "ne" in use.clitics:
        takes_time |= any(word.text in ("que", "mieux") for word in governor)
    if takes_time or any(vocabulary.verb_is(verb, f"{n}_verb") for n in ("attempt", "reluctance")):
        sure = use.sure or use.form is Tense.GERUND
        return Use(use.rank, sure, form=Tense.INFINITIVE)
    if vocabulary.verb_is(verb, "intent_verb"):
        return Use(use.rank, False, form=Tense.INFINITIVE)
    return blocked


def _opening_infinitive(clause: Clause, carried: Use | None) -> Use:
    form = Tense.INFINITIVE
    if clause.link == "without":
        return Use(None, form=form)
    if clause.link == "purpose" and carried is None:
        # « Pas assez de cases pour charger » has no deed to give a purpose to.
        return Use(Rank.OTHER_TENSE, False, form=form)
    if clause.link in ("purpose", "before"):
        is_lost = carried and carried.rank is None and clause.link == "purpose"
        rank = carried.rank if carried and not (is_lost and carried.form is form) else Rank.FIRM
        return Use(rank, clause.link == "before", form=form)
    if carried is None:
        return Use(Rank.ECHO, False, form=form)
    return Use(carried.rank, carried.sure and carried.form is form, form=form)


def _is_negated(words: Sequence[Word], at: int, clitics: frozenset[str]) -> bool:
    following = [word.text for word in words[at + 1 :]]
    if following[:2] == ["pas", "moins"]:
        return False
    if following[:2] in (["meme", "pas"], ["meme", "plus"]):
        return True
    if "ne" in clitics:
        return "que" not in following or "jamais" in following
    if following in (["plus"], ["rien"]):
        return True
    return not clitics.isdisjoint({"pas", "ni"}) or (
        following[:1] in (["pas"], ["jamais"], ["point"]) and following[1:3] != ["a", "pas"]
    )
