"""A fighter's tags, summary and prose weighed against each other: the highest tier wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parser.declarations import Declaration, Question, Tier
from parser.leftovers import leaves_an_order
from parser.scene import Deed, Findings, Rank, Scene
from parser.settlement import Settled, settle
from parser.vocabulary import FREE
from parser.words import Word, any_has

_MOST_ACTIONS = 12
# Characters from a deed's end to just inside a bracket that follows it.
_GLOSS_GAP = 3


def declare(
    scene: Scene, actor: str, tiers: dict[Tier, Findings], story: Sequence[Word]
) -> tuple[Declaration | None, list[Question]]:
    readings: list[tuple[Tier, list[Deed], Settled]] = []
    hint = None
    for tier, findings in reversed(tiers.items()):
        deeds = [deed for deed in findings.deeds if _is_for(scene, deed.actors, actor)]
        if len(deeds) > _MOST_ACTIONS:
            settled = Settled(questions=[scene.question("too_long", actor, deeds[-1].words)])
        else:
            settled = settle(scene, actor, deeds, story, hint)
        settled.questions += [q for q in findings.questions if q.fighter == actor]
        outranks = tier == "tag" or not any(lower.actions for _, _, lower in readings)
        if findings.unexplained and outranks and actor == scene.author:
            settled.questions.append(scene.question("unknown_action", actor, findings.unexplained))
        elif findings.unexplained and readings:
            readings[0][2].sure = False
        if settled.actions or settled.questions:
            readings.insert(0, (tier, deeds, settled))
            hint = next(iter(sorted(settled.named)), hint) if len(settled.named) == 1 else hint
    answers = [
        (tier, name, value, words)
        for tier, findings in reversed(tiers.items())
        for actors, name, value, words in findings.choices
        if _is_for(scene, actors, actor)
    ]
    choices = {name: value for _, name, value, _ in answers}
    declaration, questions = _highest(scene, actor, readings) if readings else (None, [])
    if declaration and declaration.sure and _is_partial(scene, declaration.tier, tiers):
        declaration = replace(declaration, sure=False)
    if declaration is None and answers:
        tier, _, _, words = answers[-1]
        declaration = Declaration(
            actor, (), tier, True, scene.plain.span(words[0].start, words[-1].end)
        )
        questions = [question for question in questions if question.code != "unread"]
    return declaration and replace(declaration, choices=choices), questions


def unattributed(scene: Scene, tiers: dict[Tier, Findings]) -> Iterator[Question]:
    """The questions of the highest tier that speaks, where they concern no fighter of one's own."""
    for tier, findings in tiers.items():
        if not scene.commands and tier != "tag":
            return
        yield from (q for q in findings.questions if q.fighter not in scene.commands)
        nameless = [deed.words for deed in findings.deeds if not deed.actors]
        nameless += [words for actors, _, _, words in findings.choices if not actors]
        if nameless and scene.author is None:
            code = "which_fighter" if scene.commands else "not_yours"
            yield scene.question(code, None, nameless[0])
        if findings.unexplained and tier == "tag" and scene.author is None:
            yield scene.question("unknown_action", None, findings.unexplained)
        if findings.deeds or findings.questions:
            return


def _is_for(scene: Scene, actors: tuple[str, ...], actor: str) -> bool:
    return actor in actors if actors else actor == scene.author


def _highest(
    scene: Scene, actor: str, readings: list[tuple[Tier, list[Deed], Settled]]
) -> tuple[Declaration | None, list[Question]]:
    (tier, deeds, top), *lower = readings
    if tier == "summary" and lower and _only_labels(top, lower[0][2]):
        lower[0][2].sure = False
        return _highest(scene, actor, lower)
    questions = top.questions[:_MOST_ACTIONS]
    if not top.actions or any(question.code != "free_action" for question in questions):
        return None, questions
    sure = top.sure and (tier == "tag" or len(top.actions) < 3)
    kinds = {action.kind for action in top.actions}
    for other_tier, other_deeds, other in lower:
        other_kinds = {action.kind for action in other.actions}
        is_at_odds = _is_at_odds(scene, kinds, other_deeds)
        # A story that tells another deed need not name its target in so many words.
        named = other.named or {a.target for a in other.actions if a.target and is_at_odds}
        if top.named and named and top.named.isdisjoint(named):
            is_retold = all(deed.rank < Rank.FIRM and deed.is_guess for deed in other_deeds)
            if kinds.isdisjoint(other_kinds) and not is_retold:
                words = [word for deed in deeds for word in deed.words]
                both = [top.actions, other.actions]
                return None, [scene.question("contradiction", actor, words, both)]
            sure = False
        sure &= not is_at_odds
        if other.actions and other.sure and (other_tier == "summary" or tier == "summary"):
            sure &= other_kinds <= kinds or len(other_kinds) <= len(kinds)
    span = (min(a.span[0] for a in top.actions), max(a.span[1] for a in top.actions))
    standing = any(any_has((*deed.words, *deed.nearby), "standing") for deed in deeds)
    return Declaration(actor, top.actions, tier, sure, span, standing), questions


def _only_labels(summary: Settled, prose: Settled) -> bool:
    """« J’avance (mouvement) et je pare »: a word in brackets that names one deed of several."""
    if len(summary.actions) != 1 or len(prose.actions) < 2:
        return False
    (label,) = summary.actions
    end = prose.actions[-1].span[1] + (0 if summary.named else _GLOSS_GAP)
    is_inside = prose.actions[0].span[0] < label.span[0] < end
    return is_inside and any(action.kind == label.kind for action in prose.actions)


def _is_at_odds(scene: Scene, kinds: set[str], deeds: Sequence[Deed]) -> bool:
    """A story of healing or of flight under a charge, unlike one that only colours its order."""
    table = scene.vocabulary.kinds
    is_one_blow = len(kinds) == 1 and all(table[kind].is_hostile for kind in kinds)
    flees = any(table[deed.kind].moves and any_has(deed.words, "away") for deed in deeds)
    if is_one_blow and flees and not any(table[deed.kind].is_hostile for deed in deeds):
        return True
    told = {deed.kind for deed in deeds if deed.rank > Rank.HINT and not deed.is_guess}
    told.discard(FREE)
    ordered = {part for kind in kinds for part in (kind, *table[kind].absorbs)}
    is_apart = all(ordered.isdisjoint((kind, *table[kind].absorbs)) for kind in told)
    return is_apart and not all(table[kind].prepares for kind in told)


def _is_partial(scene: Scene, tier: Tier, tiers: dict[Tier, Findings]) -> bool:
    """Whether the words that this tier's deeds leave over may hold another."""
    terse = tiers["tag" if tier == "tag" else "summary"]
    answers = {word for *_, words in terse.choices for word in words}
    orders = [word for word in terse.words if word not in answers]
    prose = [word for found in tiers.values() if found is not terse for word in found.words]
    return leaves_an_order(scene, tiers[tier].deeds, orders, prose)
