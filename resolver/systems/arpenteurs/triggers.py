"""The event that a conditional action waits for: reading it, and seeing it come."""

from resolver import Action, Fact, slug
from resolver.systems.arpenteurs.body import Fighter, Held, Scene, State, Trigger
from resolver.systems.arpenteurs.plans import Step

_KINDS = {
    "attack": ("attack", "shoot", "psychic"),
    "shoot": ("shoot",),
    "psychic": ("psychic",),
    "move": ("move", "flee"),
}
_AIMED = ("attack", "shoot", "psychic")
_EVENTS = (*_KINDS, "act", "fall")
_ROLES = ("anyone", "target", "oneself", "passive", "small")
"""The words that may surround the event's without casting doubt on it."""
_LONGEST = 200


def read(scene: Scene, fighter: Fighter, action: Action) -> Trigger:
    """Once triggered the action is compulsory, so any doubt leaves the moment to the GM."""
    state, text = scene.state, action.args.get("when", "")[:_LONGEST]

    def known(role: str) -> tuple[str, ...]:
        return tuple(scene.system.wording.template(f"grammar.triggers.{role}").split())

    def has(words: list[str], role: str) -> bool:
        return not set(words).isdisjoint(known(role))

    words = slug(text).split("-")
    names = {word for key in state.fighters for word in key.split("-")}
    found = [
        (at, event)
        for at, word in enumerate(words)
        for event in _EVENTS
        if word.startswith(known(f"events.{event}")) and word not in names
    ]
    if len(found) != 1:
        return Trigger(text)
    at, event = found[0]
    before, after = words[:at], words[at + 1 :]
    watch = action.args.get("watch", "")
    watch = watch if watch in state.fighters else ""
    plain = names.union(*map(known, _ROLES))
    strange = [word for word in (*before, *after) if word not in plain]
    # The parser knows nicknames: one strange word may be how the fighter watched was named.
    if len(strange) > int(bool(watch) and set(watch.split("-")).isdisjoint(words)):
        return Trigger(text)
    is_me = has(before + after, "oneself")
    if event in _AIMED and words[at] not in known("active") and has(before, "passive"):
        victim = fighter.id if is_me else watch
        return Trigger(text, event, "", victim) if victim else Trigger(text)
    if has(before, "anyone"):
        by, victim = "", watch
    elif has(before, "target") and action.target in state.fighters:
        by, victim = str(action.target), watch if watch != action.target else ""
    elif watch not in ("", fighter.id) and set(before) & {*watch.split("-"), *strange}:
        by, victim = watch, _named(state, after)
    else:
        return Trigger(text)
    return Trigger(text, event, by, (fighter.id if is_me else victim) if event in _AIMED else "")


def _named(state: State, words: list[str]) -> str:
    """The fighter whose name has the most of these words."""
    shared = {key: len(set(key.split("-")) & set(words)) for key in state.fighters}
    best = max(shared, key=lambda key: shared[key])
    return best if shared[best] else ""


def is_met(trigger: Trigger, holder: Fighter, step: Step) -> bool:
    if trigger.event != "act" and step.action.kind not in _KINDS.get(trigger.event, ()):
        return False
    if trigger.against and (step.target is None or step.target.id != trigger.against):
        return False
    return concerns(trigger, holder, step.fighter)


def concerns(trigger: Trigger, holder: Fighter, other: Fighter) -> bool:
    return other.id == trigger.by if trigger.by else other.side != holder.side


def is_hopeless(trigger: Trigger, state: State) -> bool:
    return any(state.fighters[key].out for key in (trigger.by, trigger.against) if key)


def worded(holder: Fighter, held: Held) -> dict[str, Fact]:
    """The facts from which the wording says how a conditional action was understood."""
    trigger = held.trigger
    aim = "holder" if trigger.against == holder.id else "other" if trigger.against else "anyone"
    return {
        "deeds": list(dict.fromkeys("free" if a.terms else a.kind for a in held.actions)),
        "moment": "known" if trigger.event else "gm" if trigger.words else "unsaid",
        "words": trigger.words,
        "event": trigger.event,
        "subject": "named" if trigger.by else "enemy",
        "by": trigger.by,
        "aim": aim,
        "against": trigger.against,
    }
