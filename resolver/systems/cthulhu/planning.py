"""Statements of intent: who guards against whom, and in which pass each shot falls."""

from collections.abc import Sequence
from dataclasses import replace

from resolver import Action
from resolver.systems.cthulhu import gear
from resolver.systems.cthulhu.body import Item
from resolver.systems.cthulhu.turn import Step, Turn

ALL_SHOTS = "all"
_MINOR = ("parry", "move", "draw", "stand", "wait")


def take_stance(turn: Turn, actions: Sequence[Action]) -> None:
    """Dodge and parry hold from the start of the round, before anyone has seen a die.

    Unless told otherwise, a fighter parries the foe they attack, or else the nearest.
    """
    round, fighter = turn.round, turn.fighter
    deed = next((each for each in actions if each.kind not in _MINOR), None)
    parry = next((each for each in actions if each.kind == "parry"), None)
    fighter.body.dodging = bool(deed and deed.kind == "dodge")
    fighter.body.guard = ""
    if parry or (actions and fighter.choices.get("defence") != "none"):
        aimed = [each for each in (parry, deed) if each]
        named = (round.named(each.target) for each in aimed)
        foe = next((each for each in named if each and each.side != fighter.side), None)
        foe = foe or round.foe(fighter, aimed[0] if aimed else actions[0])
        fighter.body.guard = foe.id if foe else ""


def schedule(turn: Turn, actions: Sequence[Action]) -> None:
    """A readied gun fires once in each pass; one drawn or fired on the move misses the first."""
    actions = _armed(actions)
    deed = next((each for each in actions if each.kind not in _MINOR), None)
    gun = _gun(turn, deed) if deed and deed.kind == "shoot" else None
    if not deed or not gun:
        turn.main = [Step(action) for action in actions]
        return
    at = actions.index(deed)
    before = [Step(each) for each in actions[:at]]
    after = [Step(each) for each in actions[at:] if each.kind != "shoot"]
    is_ready = _is_ready(turn, gun, actions[:at])
    rate = 1 if turn.round.options.initiative == "dice" else max(1, gun.attacks - (not is_ready))
    shots = _shots([each for each in actions if each.kind == "shoot"], rate)
    if turn.round.options.second_shot and rate == 1 and len(shots) > 1 and gun.shots > 1:
        turn.hurried, is_ready, rate = True, False, 2
    turn.too_many_shots = len(shots) > rate
    further = [Step(replace(each, fallback=()), follow_up=True) for each in shots[1:rate]]
    if is_ready:
        turn.early, turn.main, turn.late = [Step(deed)], further[:1] + before + after, further[1:]
    else:
        turn.main, turn.late = [*before, Step(deed), *after], further


def _armed(actions: Sequence[Action]) -> list[Action]:
    """An attack that names no weapon is made with the one just drawn."""
    armed: list[Action] = []
    drawn: dict[str, str] = {}
    for action in actions:
        if action.kind == "draw" and "weapon" in action.args:
            drawn = {"weapon": action.args["weapon"]}
        is_blow = drawn and action.kind in ("attack", "shoot")
        armed.append(replace(action, args=drawn | action.args) if is_blow else action)
    return armed


def _gun(turn: Turn, shot: Action) -> Item | None:
    round, fighter, name = turn.round, turn.fighter, shot.args.get("weapon")
    item = gear.find(round, fighter, name) if name else gear.for_shooting(round, fighter)
    return item if item and round.weapon(item).is_gun else None


def _is_ready(turn: Turn, gun: Item, before: Sequence[Action]) -> bool:
    fighter = turn.fighter
    if turn.round.options.initiative == "dice" or fighter.has("startled"):
        return False
    moves = any(each.kind == "move" for each in before)
    return gun is gear.in_hand(fighter) and gun.shots > 0 and not moves


def _shots(actions: Sequence[Action], rate: int) -> list[Action]:
    """One action a bullet. Any count that is too high reads as one too many."""
    shots: list[Action] = []
    for action in actions:
        asked = action.args.get("shots", "1")
        if asked == ALL_SHOTS:
            shots += [action] * max(1, rate - len(shots))
        elif asked.isascii() and asked.isdigit():
            shots += [action] * max(1, min(int(asked[:9]), rate + 2))
        else:
            shots.append(action)
    return shots
