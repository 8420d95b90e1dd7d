"""One fighter's deeds made into actions, or into the question that stands in the way."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from parser.arguments import direction, read_arguments
from parser.declarations import Action, Question
from parser.scene import Deed, Rank, Scene
from parser.targets import Aim, Targets
from parser.vocabulary import FREE
from parser.words import Word, any_has

_MOST_SUGGESTIONS = 6


@dataclass
class Settled:
    actions: tuple[Action, ...] = ()
    sure: bool = True
    questions: list[Question] = field(default_factory=list)
    named: set[str] = field(default_factory=set)


def settle(
    scene: Scene, actor: str, deeds: Sequence[Deed], story: Sequence[Word], hint: str | None
) -> Settled:
    """`hint` is the target that a lower tier gives, for an order that names none."""
    targets = Targets(scene, scene.fighters[actor], story)
    ruled = [deed for deed in deeds if deed.kind != FREE]
    settled = Settled()
    actions: list[Action] = []
    doubts: list[tuple[int, Aim]] = []
    for number, deed in enumerate(ruled):
        action, aim = _action(scene, targets, deed, _implied(scene, targets, ruled, number) or hint)
        fallback = [_action(scene, targets, other, action.target) for other in deed.fallback]
        usable = tuple(a for a, found in fallback if not found.code and a.kind != FREE)
        actions.append(replace(action, fallback=usable))
        settled.sure &= deed.sure and aim.sure and len(usable) == len(fallback)
        settled.sure &= all(other.sure for other in deed.fallback if other.is_terse)
        settled.sure &= not deed.trigger or scene.vocabulary.has_triggers
        settled.sure &= aim.target is None or scene.fighters[aim.target].active or bool(usable)
        if aim.code:
            doubts.append((number, aim))
        elif aim.target and deed.rank > Rank.HINT and targets.named(deed):
            settled.named.add(aim.target)
    for number, aim in doubts[:1]:
        open_ones = {other for other, doubt in doubts if doubt.candidates == aim.candidates}
        suggestions = [
            tuple(replace(a, target=key) if n in open_ones else a for n, a in enumerate(actions))
            for key in aim.candidates[:_MOST_SUGGESTIONS]
        ]
        words = [*ruled[number].words, *ruled[number].nearby]
        settled.questions.append(scene.question(aim.code, actor, words, suggestions, aim.name))
    settled.questions += [
        scene.question("free_action", actor, deed.words) for deed in deeds if deed.kind == FREE
    ]
    settled.actions = () if doubts else tuple(actions)
    return settled


def _implied(scene: Scene, targets: Targets, deeds: Sequence[Deed], number: int) -> str | None:
    """« s’approche du chef et le frappe »: the enemy that a neighbouring deed names."""
    for other in (*reversed(deeds[:number]), *deeds[number + 1 :]):
        leaves = scene.vocabulary.kinds[other.kind].moves and direction(other) == "away"
        aim = None if leaves else targets.named(other, targets.enemies)
        if aim and aim.target:
            return aim.target
    return None


def _action(scene: Scene, targets: Targets, deed: Deed, implied: str | None) -> tuple[Action, Aim]:
    kind = scene.vocabulary.kinds[deed.kind]
    args = read_arguments(scene, targets.actor.id, deed)
    aim = Aim()
    if kind.target == "enemy":
        aim = targets.enemy(deed, implied)
    elif kind.target == "anyone":
        aim = _anyone(scene, targets, deed, implied)
    elif kind.target == "ally":
        aim = targets.named(deed, targets.allies) or targets.named(deed) or _nearby(targets, deed)
    elif kind.target in ("place", "other"):
        aim = _about(targets, deed, kind.target, args)
    if "pick" in args and kind.target in ("enemy", "anyone"):
        named = targets.named(deed)
        sole = targets.enemies[0] if len(targets.enemies) == 1 else None
        aim = named if named and named.target else Aim(sole)
    if "pick" in args and (aim.target or kind.target in ("none", "other")):
        del args["pick"]
    span = scene.plain.span(deed.start, deed.end)
    return Action(deed.kind, aim.target, args, (), span, deed.rule), aim


def _nearby(targets: Targets, deed: Deed) -> Aim:
    """« Il s’agenouille près d’Elsa et comprime la plaie »."""
    aim = targets.named(replace(deed, words=deed.nearby, head=0), targets.allies)
    return Aim(aim.target, False) if aim and aim.target else Aim()


def _anyone(scene: Scene, targets: Targets, deed: Deed, implied: str | None) -> Aim:
    """A spell may be for an enemy, an ally, oneself or nobody."""
    words = [*deed.words, *deed.nearby]
    friendly = scene.vocabulary.kinds[deed.kind].friendly
    is_friendly = any(cue.find(words, words) is not None for cue in friendly)
    is_friendly &= any_has(words, "curing") or not any_has(words, "harmful")
    is_friendly |= any_has(words, "wound") and not any_has(words, "harmful", "foe")
    if aim := targets.named(deed):
        hurts_ally = any_has(words, "harmful") and aim.target not in targets.opponents
        return replace(aim, sure=aim.sure and not hurts_ally)
    names_self = any(w.mention and w.mention.ids == (targets.actor.id,) for w in deed.words[1:])
    is_reflexive = any(w.has("oneself") and w.text != "sur" for w in deed.manner)
    if any_has(deed.words, "oneself") or is_reflexive or (names_self and deed.is_terse):
        return Aim()
    if any_has(deed.words, "vague") and deed.is_terse:
        return Aim(
            code="ambiguous_target", candidates=targets.allies if is_friendly else targets.enemies
        )
    if is_friendly:
        aim = targets.named(replace(deed, words=words), targets.allies)
        if aim is None and _is_for_another(words):
            aim = targets.last_ally(deed)
        return Aim(aim.target, False) if aim else Aim(sure=deed.is_terse)
    is_harmful = any_has(words, "harmful", "foe") or targets.is_aimed_next(deed)
    touched = [word for word in deed.manner if word.start > deed.start]
    if (
        not is_harmful
        and any_has(touched, "limb")
        and (ally := targets.named(replace(deed, words=touched, head=0), targets.allies))
    ):
        # « …, la paume sur l’épaule de Gunther »
        return Aim(ally.target, False)
    aim = targets.enemy(deed, implied)
    if aim.target and not (is_harmful or aim.sure or any_has(words, "fighter", "person")):
        return Aim(sure=False)
    if aim.code == "ambiguous_target" and not is_harmful:
        return Aim(sure=False)
    return aim if is_harmful or aim.code else Aim(aim.target, False)


def _is_for_another(words: Sequence[Word]) -> bool:
    """A cure « sur lui » or « sur la plaie », unlike an armour or « sur ma plaie »."""
    is_mine = any(a.text in ("ma", "mon", "mes") and b.has("wound") for a, b in pairwise(words))
    is_other = any_has(words, "wound", "wounded") or any(w.text in ("lui", "elle") for w in words)
    return (
        is_other
        and any_has(words, "curing", "wound")
        and not (is_mine or any_has(words, "oneself"))
    )


def _about(targets: Targets, deed: Deed, mode: str, args: dict[str, str]) -> Aim:
    """The fighter that a move or a skill concerns goes in `of`: it is no target."""
    aim = targets.named(deed)
    if aim and aim.target:
        args["of"] = aim.target
    way = direction(deed)
    if mode == "place" and way and "square" not in args:
        if "of" not in args and any_has(deed.words, "foe") and len(targets.enemies) == 1:
            args["of"] = targets.enemies[0]
        if "of" in args or "pick" in args or way == "away":
            args["direction"] = way
    return Aim(sure=aim is None or not aim.code or mode == "other")
