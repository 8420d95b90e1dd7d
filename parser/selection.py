"""Of all that a story seems to say its author does, what it declares for this round."""

from collections.abc import Sequence

from parser.completion import Completion
from parser.scene import Deed, Rank, Scene
from parser.sequence import fills_round
from parser.telling import Candidate
from parser.vocabulary import FREE
from parser.words import any_has

_RECAP_SENTENCES = 4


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
        dropped = [deed for deed in dropped if not (deed.is_guess and fills_round(scene, deeds))]
        if not all(_is_recap(scene, deed, deeds[0]) for deed in dropped):
            deeds[0].sure = False
        selected += deeds
    return selected


def _is_recap(scene: Scene, deed: Deed, first: Deed) -> bool:
    """« J’ai paré. Je frappe » retells, where « J’ai dégainé. Je frappe » may declare both."""
    is_past = deed.rank is Rank.OTHER_TENSE and not scene.vocabulary.kinds[deed.kind].prepares
    return deed.start <= first.start and (deed.rank is Rank.ECHO or is_past)


def _declared(scene: Scene, candidates: list[Candidate]) -> list[Deed]:
    main = [pair for pair in candidates if not pair[1].is_fallback] or candidates
    main = [pair for pair in main if pair[1].rank > Rank.ECHO] or main
    # Players retell first and act last, so the closing paragraph outweighs a firmer tense before.
    told = [pair for pair in main if _may_close(scene, pair, is_last=pair[0] is main[-1][0])]
    paragraph = (told or main)[-1][0].paragraph
    closing = [deed for sentence, deed in main if sentence.paragraph == paragraph]
    deeds = Completion(scene, main, closing).around(_firmest(scene, closing))
    fallbacks = [
        deed
        for _, deed in candidates
        if deed.is_fallback and deed.rank > Rank.HINT and deed not in deeds
        if deed.start > min(declared.start for declared in deeds if declared in closing)
    ]
    return sorted([*deeds, *fallbacks], key=lambda deed: deed.place)


def _may_close(scene: Scene, candidate: Candidate, *, is_last: bool) -> bool:
    """A firm deed that the game has a rule for, or whatever ends a story after its recap."""
    sentence, deed = candidate
    if deed.rank > Rank.HINT:
        return deed.kind != FREE or is_last
    is_blow = scene.vocabulary.kinds[deed.kind].is_hostile and deed.rank is Rank.HINT
    return is_blow and is_last and sentence.number > _RECAP_SENTENCES


def _firmest(scene: Scene, closing: Sequence[Deed]) -> list[Deed]:
    """The deeds of the highest rank; of mere hints, one only."""
    ruled = [deed for deed in closing if deed.kind != FREE and deed.rank > Rank.HINT]
    top = max(deed.rank for deed in ruled or closing)
    deeds = [deed for deed in ruled or closing if deed.rank == top]
    deeds += [deed for deed in ruled if deed not in deeds and _goes_on(deed, deeds[0])]
    deeds.sort(key=lambda deed: deed.start)
    deeds = [deed for deed in deeds if not _is_outweighed(scene, deed, deeds)]
    if top > Rank.HINT:
        return deeds
    return ([deed for deed in deeds if scene.vocabulary.kinds[deed.kind].is_hostile] or deeds)[-1:]


def _goes_on(deed: Deed, first: Deed) -> bool:
    """« Je pris mon arc et je tirais » is misspelt for « tirai »: a recap would come first."""
    return deed.start > first.start and any(word.text.endswith("ais") for word in deed.words[:3])


def _is_outweighed(scene: Scene, deed: Deed, deeds: Sequence[Deed]) -> bool:
    """A guess gives way to an action that leaves no time for it, or that it only spells out."""
    kinds = scene.vocabulary.kinds
    known = [other for other in deeds if not other.is_guess and other.kind != deed.kind]
    if not deed.is_guess or any_has(deed.words, "foe", "square"):
        return False
    is_whole_turn = any(kinds[other.kind].is_stance for other in known)
    is_handling = any_has(deed.words, "missile") and not any_has(deed.words, "body", "towards")
    return is_whole_turn or (is_handling and kinds[deed.kind].is_hostile and bool(known))
