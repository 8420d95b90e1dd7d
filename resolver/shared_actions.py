"""The actions of every game: waiting, yielding, fleeing, and deeds that fit no rule."""

from resolver.events import Check, Term
from resolver.grid import Square
from resolver.orders import Action, Consequence, FreeTerms
from resolver.placing import nearest_free
from resolver.scene import AnyScene
from resolver.state import AnyFighter, Effect


def perform_shared(scene: AnyScene, fighter: AnyFighter, action: Action, slot: str = "") -> None:
    """The system has already charged the cost, and given enemies their blow at one who flees."""
    if action.terms:
        _attempt(scene, fighter, action.terms, slot)
        return
    scene.tell(action.kind, fighter)
    if action.kind != "wait":
        scene.put_out(fighter, "yielded" if action.kind == "yield" else "fled")


def _attempt(scene: AnyScene, fighter: AnyFighter, terms: FreeTerms, slot: str) -> None:
    named = map(scene.state.fighters.get, dict.fromkeys(terms.targets))
    targets = [each for each in named if each and not each.out]
    if terms.targets and not targets:
        scene.tell("free.no_target", fighter, words=terms.words)
        return
    attempt = None
    if terms.test:
        modifiers = [Term(terms.modifier, "gm")] if terms.modifier else []
        attempt = scene.system.check(scene, fighter, terms.test, modifiers, "free", slot)
    figures = [attempt.figure] if attempt else []
    scene.tell("free.attempt", fighter, None, *figures, words=terms.words)
    if attempt and terms.opposition and targets:
        overcome = _overcome(scene, fighter, targets, attempt, terms.opposition, slot)
        if overcome:
            _follow(scene, fighter, overcome, terms.success, f"{slot}r")
        resisted = [each for each in targets if each not in overcome]
        # One who gets the better of somebody has not failed, whoever else resisted.
        if resisted and not (overcome and terms.failure.on == "self"):
            _follow(scene, fighter, resisted, terms.failure, f"{slot}e")
        return
    success = attempt is None or attempt.success
    scene.tell("free.success" if success else "free.failure", fighter)
    _follow(scene, fighter, targets, terms.success if success else terms.failure, slot)


def _overcome(
    scene: AnyScene,
    fighter: AnyFighter,
    targets: list[AnyFighter],
    attempt: Check,
    test: str,
    slot: str,
) -> list[AnyFighter]:
    overcome = []
    own_slot = f"{fighter.id}.{slot}" if slot else fighter.id
    for target in targets:
        opposition = scene.system.check(scene, target, test, [], "opposition", own_slot)
        won = scene.system.beats(attempt, opposition)
        scene.tell("free.overcomes" if won else "free.resisted", fighter, target, opposition.figure)
        if won:
            overcome.append(target)
    return overcome


def _follow(
    scene: AnyScene,
    fighter: AnyFighter,
    targets: list[AnyFighter],
    consequence: Consequence,
    slot: str,
) -> None:
    if consequence.text:
        scene.tell("free.prose", fighter, text=consequence.text)
    for subject in targets if consequence.on == "targets" and targets else [fighter]:
        if subject.out:
            continue
        own_slot = f"libre{slot}-{subject.id}"
        if consequence.damage:
            damage = scene.roll_sum(fighter, "free_damage", consequence.damage, own_slot)
            scene.system.harm(scene, fighter, subject, damage, own_slot)
        if subject.out:
            continue
        if consequence.effect:
            scene.system.afflict(scene, subject, Effect(consequence.effect, consequence.turns))
            scene.tell("free.effect", subject, effect=consequence.effect)
        if consequence.move and scene.state.grid:
            subject.at = nearest_free(scene.state, Square.named(consequence.move), subject)
            scene.state.grid.hold(subject.at)
            scene.tell("free.move", subject, square=subject.at.name)
            scene.system.settle(scene)
