"""A round, turn by turn. A rehearsal plays one turn with the same code."""

from collections.abc import Callable, Sequence

from resolver import Action, Hindrance, carry_out, perform_shared
from resolver.systems.lutte import health, holds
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
    blow, done = Action("attack", action.target, action.args, action.fallback), -1
    while turn.attacks_left and turn.attacks > done:
        done = turn.attacks
        carry_out(turn, blow, _perform, _report)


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
    scene.reframe()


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
        carry_out(turn, action, _perform, _report)
    if not turn.pinned_anew and (pinned := round.pinned(fighter)):
        holds.unpin(pinned)
        round.tell("pin.ends", fighter, pinned)
    if disabled and turn.strenuous and fighter.wounds == 0 and not fighter.out:
        round.tell("strain", fighter)
        health.hurt(round, fighter, 1, True, "")


def _perform(turn: Turn, action: Action) -> None:
    if not is_active(turn.fighter):
        return
    perform = _shared if action.is_shared else PERFORM.get(action.kind)
    if perform is None:
        raise Hindrance("unknown")
    pinner = turn.fighter.body.pinned_by
    if pinner and not action.terms and action.kind not in WHILE_PINNED:
        raise Hindrance("pinned", *([Action("escape")] if turn.attacks_left else []), of=pinner)
    perform(turn, action)


def _report(turn: Turn, action: Action, hindrance: Hindrance) -> None:
    """Whoever has felled the last foe has nothing to explain, and nothing more to try."""
    if hindrance.why in ("target_out", "no_target") and not turn.round.foes(turn.fighter):
        hindrance.instead = ()
        return
    hindrance.passing |= bool(action.fallback) and hindrance.why not in ("no_time", "no_attack")
    goes_ahead = bool(hindrance.instead) and hindrance.instead[0].kind == action.kind
    turn.report(action.deed(PERFORM), hindrance, goes_ahead)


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
