"""A round, turn by turn. A rehearsal plays one turn with the same code."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from resolver import Action, Hindrance, is_shared, perform_shared
from resolver.systems.lutte import ground, health, holds
from resolver.systems.lutte.actions import attacks, gear, grab, magic, movement, throws, wrestling
from resolver.systems.lutte.blows import provoke
from resolver.systems.lutte.body import (
    Fighter,
    is_active,
    is_conscious,
    is_dying,
    is_faltering,
)
from resolver.systems.lutte.rules import Round
from resolver.systems.lutte.turn import FULL, MOVE, Turn


def _full_attack(turn: Turn, action: Action) -> None:
    """Every attack that the turn still holds, each at the next lower bonus."""
    turn.afford_attack()
    done = -1
    while turn.attacks_left and turn.attacks > done:
        done = turn.attacks
        _carry_out(turn, replace(action, kind="attack"), depth=1)


PERFORM: dict[str, Callable[[Turn, Action], None]] = {
    "attack": attacks.attack,
    "full_attack": _full_attack,
    "charge": attacks.charge,
    "shoot": attacks.shoot,
    "defend": attacks.defend,
    "grapple": grab.grapple,
    "damage": wrestling.damage,
    "pin": wrestling.pin,
    "escape": wrestling.escape,
    "escape_artist": wrestling.escape_artist,
    "release": wrestling.release,
    "turn_weapon": wrestling.turn_weapon,
    "disarm": wrestling.disarm,
    "free_ally": wrestling.free_ally,
    "takedown": throws.takedown,
    "throw": throws.throw,
    "move": movement.move,
    "withdraw": movement.withdraw,
    "stand": movement.stand,
    "drag": movement.drag,
    "draw": gear.draw,
    "fetch": gear.fetch,
    "use_item": magic.use_item,
    "cast": magic.cast,
    "first_aid": magic.first_aid,
}
WHILE_PINNED = ("escape", "escape_artist", "cast", "full_attack", "wait", "yield")
"""A full attack is let through because each of its attacks is stopped in turn."""
MAX_DEFAULTS = 5
"""How many times one action may give way to another."""


def play(round: Round, actors: Sequence[Fighter]) -> None:
    scene = round.scene
    for fighter in actors:
        if fighter.out:
            continue
        if not fighter.engaged and len(scene.sides_left()) < 2:
            break
        was_conscious = is_conscious(fighter)
        with scene.turn(fighter):
            _take_turn(round, fighter)
        if not was_conscious:
            holds.take_contact(round, fighter)
    ground.reframe(round)


def _take_turn(round: Round, fighter: Fighter) -> None:
    body = fighter.body
    body.stance, body.opportunities = "", 0
    body.flat_footed &= fighter.surprised
    if is_dying(fighter):
        health.bleed(round, fighter)
    elif is_active(fighter):
        act(round, fighter, round.scene.actions(fighter))
    elif is_conscious(fighter):
        round.tell("stunned", fighter)


def act(round: Round, fighter: Fighter, actions: Sequence[Action]) -> None:
    turn, disabled = Turn(round, fighter, move=not is_faltering(fighter)), fighter.wounds == 0
    for action in actions:
        _carry_out(turn, action)
    if not turn.pinned_anew and (pinned := round.pinned(fighter)):
        holds.unpin(pinned)
        round.tell("pin.ends", fighter, pinned)
    if disabled and turn.strenuous and fighter.wounds == 0 and not fighter.out:
        round.tell("strain", fighter)
        health.hurt(round, fighter, 1, True, "")


def _carry_out(turn: Turn, action: Action, depth: int = 0) -> None:
    """Do it; or say why not, then follow the player's fallback, or else the stated default."""
    fighter = turn.fighter
    if not is_active(fighter):
        return
    try:
        _perform(turn, action)
    except Hindrance as hindrance:
        if hindrance.why in ("target_out", "no_target") and not turn.round.foes(fighter):
            return
        hindrance.passing |= bool(action.fallback) and hindrance.why not in ("no_time", "no_attack")
        known = action.kind in PERFORM or (is_shared(action) and not action.terms)
        instead = action.fallback or hindrance.instead
        goes_ahead = bool(instead) and instead[0].kind == action.kind
        turn.report(action.kind if known else "free", hindrance, goes_ahead)
        if depth < MAX_DEFAULTS:
            for other in instead:
                _carry_out(turn, other, depth + 1)


def _perform(turn: Turn, action: Action) -> None:
    if not (is_shared(action) or action.kind in PERFORM):
        raise Hindrance("unknown")
    pinner = turn.fighter.body.pinned_by
    if pinner and not action.terms and action.kind not in WHILE_PINNED:
        raise Hindrance("pinned", *([Action("escape")] if turn.attacks_left else []), of=pinner)
    if is_shared(action):
        _shared(turn, action)
    else:
        PERFORM[action.kind](turn, action)


def _shared(turn: Turn, action: Action) -> None:
    """Fleeing takes a move action, and provokes."""
    round, fighter = turn.round, turn.fighter
    if action.terms:
        turn.spend(min(FULL, action.terms.cost))
        if not round.rehearsal:
            perform_shared(round.scene, fighter, action, turn.slot("libre").removeprefix("libre"))
        return
    if action.kind == "flee":
        turn.require_free(Action("escape"))
        turn.spend(MOVE)
        provoke(round, fighter, "fuite")
    if is_active(fighter):
        perform_shared(round.scene, fighter, action)
    if fighter.out:
        holds.break_free(round, fighter)
