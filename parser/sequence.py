"""From deeds as they were said to the actions they amount to, in order."""

from collections.abc import Sequence

from parser.scene import Deed, Scene
from parser.vocabulary import Kind


def combine(scene: Scene, deeds: Sequence[Deed], *, narrated: bool) -> list[Deed]:
    """Merge the deeds that make one action, and hang each fallback on the action it replaces."""
    kinds = scene.vocabulary.kinds
    combined: list[Deed] = []
    for deed in deeds:
        _refine(kinds, deed, narrated)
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
    return _without_retelling(kinds, combined) if narrated else combined


def _refine(kinds: dict[str, Kind], deed: Deed, narrated: bool) -> None:
    """« frappe deux fois » is another action than « frappe »."""
    words = [*deed.words, *deed.nearby] if narrated else deed.words
    for name, kind in kinds.items():
        if deed.kind in kind.refines:
            cue = next((cue for cue in kind.cues if cue.find(words, words) is not None), None)
            if cue is not None:
                deed.kind, deed.rule = name, f"{deed.rule} + {name}: {cue.text}"
                deed.sure &= not narrated or cue.find(deed.words, words) is not None
                return


def _merged(kinds: dict[str, Kind], first: Deed, second: Deed, narrated: bool) -> Deed | None:
    if second.kind in kinds[first.kind].absorbs and (narrated or _restates(first, second)):
        return _absorb(first, second)
    if first.kind in kinds[second.kind].absorbs and narrated:
        second.sure = False
        return _absorb(second, first)
    if not narrated:
        return None
    if first.kind == second.kind:
        repeated = kinds[first.kind].repeated
        if repeated and not (second.is_aim or second.is_manner) and _is_repeat(first, second):
            first.kind = repeated
        first.sure &= kinds[first.kind].target != "enemy" or second.is_aim or second.is_manner
        return _absorb(first, second)
    if second.is_manner and kinds[second.kind].target in ("place", "enemy"):
        first.sure = False
        return _absorb(first, second)
    return None


def _restates(first: Deed, second: Deed) -> bool:
    """« charge et attaque » is one order; « charge + mouvement » is two, legal or not."""
    return first.kind == second.kind or second.is_manner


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


def _without_retelling(kinds: dict[str, Kind], deeds: list[Deed]) -> list[Deed]:
    """« Il pare le coup et frappe » retells a parry: only a closing one is declared."""
    kept = []
    for deed, following in zip(deeds, [*deeds[1:], None], strict=False):
        if kinds[deed.kind].last and following is not None and following.actors == deed.actors:
            following.sure = False
        else:
            kept.append(deed)
    return kept
