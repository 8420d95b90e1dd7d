"""Moving, withdrawing, standing up, and dragging a grapple along."""

from resolver import Action, Hindrance, Square, Term
from resolver.systems.lutte import ground, rolls
from resolver.systems.lutte.blows import provoke
from resolver.systems.lutte.body import Fighter, is_active, is_faltering
from resolver.systems.lutte.rules import gap, speed
from resolver.systems.lutte.turn import FULL, MOVE, STANDARD, Turn


def move(turn: Turn, action: Action) -> None:
    """A move action, which provokes from the enemies it leaves behind."""
    _require_legs(turn, action)
    goal = _goal(turn, action)
    turn.spend(MOVE)
    walk(turn, goal, speed(turn.fighter))


def withdraw(turn: Turn, action: Action) -> None:
    """The whole round, at double speed and without provoking; half of both for the staggered."""
    _require_legs(turn, action)
    goal = _goal(turn, action)
    whole = not is_faltering(turn.fighter)
    turn.spend(FULL if whole else STANDARD)
    walk(turn, goal, speed(turn.fighter) * (2 if whole else 1), careful=True)


def _require_legs(turn: Turn, action: Action) -> None:
    leaves = action.kind == "withdraw" or action.args.get("direction") == "away"
    turn.require_free(Action("escape") if leaves else Action("drag", action.target, action.args))
    if not speed(turn.fighter) or turn.stepped:
        raise Hindrance("cannot_move")
    if turn.fighter.has("prone"):
        raise Hindrance("prone", Action("stand"), action, passing=True)


def _goal(turn: Turn, action: Action) -> ground.Goal:
    """One that names nothing leads out of a melee, or else to the nearest enemy."""
    fighter = turn.fighter
    if "square" in action.args and fighter.at:
        if square := Square.read(action.args["square"]):
            return square
        raise Hindrance("bad_square")
    direction, other = action.args.get("direction"), turn.named(action)
    if direction == "away" or (action.kind == "withdraw" and direction != "towards"):
        return None
    if other and other is not fighter and not other.out:
        return other
    if fighter.engaged and not direction and "pick" not in action.args:
        return None
    return turn.round.choose_foe(fighter, action.args.get("pick", "nearest"))


def walk(turn: Turn, goal: ground.Goal, steps: int, careful: bool = False, told: str = "") -> None:
    round, fighter = turn.round, turn.fighter
    end = ground.destination(round, fighter, goal, steps)
    other = None if isinstance(goal, Square) else goal
    if end == fighter.at and (end or (other and other.id in fighter.engaged)):
        round.tell("move.stays", fighter)
        return
    turn.moved = True
    cause = turn.slot("mouvement")
    if not careful:
        provoke(round, fighter, cause)
    if not is_active(fighter):
        return
    ground.go(round, fighter, end)
    if isinstance(goal, Square):
        round.tell("move.arrives" if end == goal else "move.short", fighter, square=goal.name)
    elif goal:
        round.tell(told or "move.towards", fighter, goal)
    else:
        round.tell("move.withdraws" if careful else "move.back", fighter)


def close_in(turn: Turn, target: Fighter) -> bool:
    """Come within reach, by a free step or else a move action. Say whether that sufficed."""
    round, fighter = turn.round, turn.fighter
    if gap(fighter, target) <= 1:
        return True
    if fighter.body.holds or fighter.has("prone") or turn.stepped or not speed(fighter):
        raise Hindrance("too_far", of=target.id)
    step = None if turn.moved else ground.destination(round, fighter, target, 1)
    if step and target.at and step.distance(target.at) <= 1:
        turn.stepped = True
        walk(turn, target, 1, careful=True, told="move.steps")
        return True
    if not turn.move:
        raise Hindrance("too_far", Action("move", target.id), of=target.id, passing=True)
    turn.spend(MOVE)
    walk(turn, target, speed(fighter))
    if is_active(fighter) and gap(fighter, target) > 1:
        raise Hindrance("too_far", Action("move", target.id), of=target.id, passing=True)
    return is_active(fighter)


def stand(turn: Turn, action: Action) -> None:
    """A move action that provokes."""
    round, fighter = turn.round, turn.fighter
    if not fighter.has("prone"):
        round.tell("already_standing", fighter)
        return
    turn.spend(MOVE)
    provoke(round, fighter, turn.slot("debout"))
    if is_active(fighter):
        fighter.lift("prone")
        round.tell("stand", fighter)


def drag(turn: Turn, action: Action) -> None:
    """A standard action: beat everyone else in the grapple, and move it at half speed."""
    round, fighter = turn.round, turn.fighter
    if not fighter.body.holds:
        turn.held(action)
    steps, party = speed(fighter) // 2, round.tangle(fighter)
    if not steps:
        raise Hindrance("cannot_move")
    goal = _goal(turn, action)
    goal = None if any(goal is each for each in party) else goal
    turn.spend(STANDARD)
    foes = [each for each in party if each.side != fighter.side]
    terms = rolls.grapple_terms(round, fighter)
    if len(party) == 2 and round.pinned(fighter):
        terms.append(Term(round.modifiers.drag_pinned, "foe_pinned"))
    result = rolls.contest(round, fighter, foes, "drag", "deplacement", terms)
    names = [each.id for each in foes]
    if not result.won:
        round.tell("drag.lost", fighter, foes[0], *result.figures, names=names)
        return
    round.tell("drag.won", fighter, foes[0], *result.figures, names=names)
    turn.moved = True
    if not ground.haul(round, fighter, party, goal, steps):
        round.tell("drag.no_room", fighter)
    elif fighter.at and min(fighter.at) >= 1:
        round.tell("drag.arrives", fighter, square=fighter.at.name)
