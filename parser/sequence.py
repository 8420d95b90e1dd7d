"""From deeds as they were said to the actions they amount to, in order."""

from collections.abc import Sequence
from itertools import pairwise

from parser.scene import Deed, Scene
from parser.vocabulary import Kind
from parser.words import any_has


def combine(scene: Scene, deeds: Sequence[Deed], *, narrated: bool) -> list[Deed]:
    """Merge the deeds that make one action, and hang each fallback on the action it replaces."""
    kinds = scene.vocabulary.kinds
    combined: list[Deed] = []
    for deed in deeds:
        follows_blow = any(kinds[earlier.kind].is_hostile for earlier in combined[-1:])
        if narrated and combined and kinds[combined[-1].kind].moves:
            # « Je pique un sprint et je frappe »: how the fighter came tells what the blow is.
            deed.manner += [*combined[-1].words, *combined[-1].manner]
        if narrated or kinds[deed.kind].is_hostile or not combined:
            _refine(kinds, deed, narrated and (kinds[deed.kind].is_hostile or not follows_blow))
        if deed.is_guess and not narrated and any(d.kind == deed.kind for d in combined[-3:-1]):
            # « visée puis attaque, oui, je vise »
            continue
        if narrated and follows_blow and not kinds[deed.kind].is_hostile:
            # After a blow there is no whole turn left: « se couvre » is the lesser action.
            deed.kind = next(iter(kinds[deed.kind].refines), deed.kind)
        same_actor = bool(combined) and combined[-1].actors == deed.actors
        if deed.is_fallback and same_actor:
            recent = [earlier for earlier in combined[-4:] if earlier.actors == deed.actors]
            aimed = [earlier for earlier in recent if kinds[earlier.kind].target == "enemy"]
            (aimed or recent)[-1].fallback.append(deed)
            continue
        deed.sure &= not deed.is_fallback
        while combined and combined[-1].actors == deed.actors:
            merged = _merged(kinds, combined[-1], deed, narrated)
            if merged is None:
                break
            combined.pop()
            deed = merged
        combined.append(deed)
    if narrated:
        combined = _without_colour(kinds, _without_retelling(kinds, combined))
        for deed, following in pairwise(combined):
            # An action that takes in others may well have taken in the move before it.
            takes_in = set(kinds[following.kind].absorbs) - {following.kind}
            is_part = bool(takes_in) and kinds[deed.kind].moves
            deed.sure &= deed.actors != following.actors or not (
                is_part or _is_flourish(kinds, deed)
            )
    return combined


def fills_round(scene: Scene, deeds: Sequence[Deed]) -> bool:
    """Two deeds, or one that takes in others, leave no time for what else is told."""
    return len(deeds) > 1 or any(takes_in_others(scene.vocabulary.kinds, deed) for deed in deeds)


def takes_in_others(kinds: dict[str, Kind], deed: Deed) -> bool:
    """A charge or a withdrawal, unlike a spell, which may be quick."""
    return bool(kinds[deed.kind].absorbs) and kinds[deed.kind].target != "anyone"


def _is_flourish(kinds: dict[str, Kind], deed: Deed) -> bool:
    """A step to nowhere or a stool snatched up may only colour the deed that follows."""
    if kinds[deed.kind].moves:
        is_step = any(word.text in ("pas", "bond", "side", "ecart") for word in deed.words)
        return is_step and not any_has(deed.words, "fighter", "square", "towards")
    return kinds[deed.kind].prepares and any_has(deed.words, "improvised")


def _refine(kinds: dict[str, Kind], deed: Deed, narrated: bool) -> None:
    """« frappe deux fois » is another action than « frappe »."""
    words = [*deed.words, *deed.manner] if narrated else deed.words
    for name, kind in kinds.items():
        if deed.kind in kind.refines:
            cue = next((cue for cue in kind.cues if cue.find(words, words) is not None), None)
            if cue is not None:
                deed.kind, deed.rule = name, f"{deed.rule} + {name}: {cue.text}"
                deed.sure &= not narrated or cue.find(deed.words, words) is not None
                return


def _merged(kinds: dict[str, Kind], first: Deed, second: Deed, narrated: bool) -> Deed | None:
    absorbed = second.kind in kinds[first.kind].absorbs
    if not narrated:
        # « charge et attaque » is one order; « charge + mouvement » is two, legal or not.
        is_same = first.kind == second.kind
        restates = (absorbed and (is_same or second.is_manner)) or (
            second.is_guess and (absorbed or is_same)
        )
        # « Acrobatie pour franchir le vide » gives the skill's purpose.
        restates |= second.is_aim and kinds[first.kind].target == "other"
        if is_same and first.is_guess and first.words[first.head].has("many"):
            # « trois cases seulement : mouvement »
            return _absorb(second, first)
        if first.kind in kinds[second.kind].absorbs and second.words[0].text == "en":
            # « je pars, mais en désengagement »
            return _absorb(second, first)
        return _absorb(first, second) if restates else None
    if absorbed:
        return _absorb(first, second)
    if first.kind in kinds[second.kind].absorbs:
        second.sure = False
        return _absorb(second, first)
    if first.kind == second.kind and not any_has(second.words + second.nearby, "cost"):
        return _told_twice(kinds[first.kind], first, second)
    glosses = second.is_manner or second.is_aim
    # « Je romps, garde serrée »
    glosses |= kinds[second.kind].is_stance and not second.has_verb
    if kinds[first.kind].is_hostile and kinds[second.kind].is_hostile and not second.is_sequel:
        first.sure = second.sure = False
        is_vaguer = (
            first.is_guess and not glosses and (not second.is_guess or first.rank < second.rank)
        )
        is_vaguer |= kinds[second.kind].target == "anyone" and not (glosses or second.is_guess)
        return _absorb(second, first) if is_vaguer else _absorb(first, second)
    # « Il rompt en tenant l’orque à distance » tells how he withdraws.
    is_way = kinds[second.kind].moves or (kinds[first.kind].absorbs and kinds[second.kind].absorbs)
    if (glosses and is_way) or (second.is_manner and second.is_guess):
        first.sure = False
        return _absorb(first, second)
    return None


def _told_twice(kind: Kind, first: Deed, second: Deed) -> Deed:
    glosses = second.is_aim or second.is_manner
    if kind.repeated and not (glosses or first.is_guess) and _is_repeat(first, second):
        first.kind = kind.repeated
    first.sure &= kind.repeated is None or glosses
    first.is_guess &= second.is_guess
    return _absorb(first, second)


def _is_repeat(first: Deed, second: Deed) -> bool:
    """Two blows rather than one told twice: the same verb again, or a word such as « puis »."""
    verbs = [deed.words[deed.head].stem for deed in (first, second)]
    return verbs[1].endswith(verbs[0]) or second.is_sequel


def _absorb(kept: Deed, other: Deed) -> Deed:
    if other.start > kept.start:
        kept.words = [*kept.words, *other.words][:200]
    else:
        kept.nearby = [*other.words, *kept.nearby][:200]
    kept.fallback += other.fallback
    return kept


def _without_colour(kinds: dict[str, Kind], deeds: list[Deed]) -> list[Deed]:
    """Of more than a round can hold, the small gestures only colour the rest."""
    if len({deed.actors for deed in deeds}) > 1:
        return deeds
    takes_all = any(kinds[deed.kind].is_stance for deed in deeds)
    kept = list(deeds)
    for number, deed in enumerate(deeds):
        kind = kinds[deed.kind]
        is_on_the_spot = kind.moves and not any_has(deed.words, "square", "fighter")
        is_between = 0 < number < len(deeds) - 1 and kinds[deeds[number - 1].kind].is_hostile
        is_small = kind.prepares and (is_on_the_spot or is_between or deed.is_guess)
        if is_small and (len(kept) > 2 or (takes_all and len(kept) > 1)):
            kept.remove(deed)
            kept[0].sure = False
    return kept


def _without_retelling(kinds: dict[str, Kind], deeds: list[Deed]) -> list[Deed]:
    """« Il pare le coup et frappe » retells a parry: only a closing one is declared."""
    kept = []
    for deed, following in zip(deeds, [*deeds[1:], None], strict=False):
        is_minor = kinds[deed.kind].last or deed.is_posture
        if following and following.is_sequel and not kinds[following.kind].is_hostile:
            is_minor &= deed.is_posture or any_has(deed.words, "blow", "foe")
        if following and kinds[following.kind].is_hostile and kinds[deed.kind].moves:
            is_minor |= any_has([*deed.words, *deed.nearby[:3]], "dodging")
        if is_minor and following is not None and following.actors == deed.actors:
            following.sure = False
        else:
            kept.append(deed)
    return kept
