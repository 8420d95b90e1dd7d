"""One fighter's plan against one temps: what is done, what gives way, and what repeats."""

from dataclasses import replace

from resolver import Action, Hindrance, perform_shared
from resolver.systems.tempetes import crowding, defence, water
from resolver.systems.tempetes.actions import PERFORM, magic
from resolver.systems.tempetes.plan import Plan, Step, is_instant
from resolver.systems.tempetes.rules import is_able
from resolver.systems.tempetes.turn import DEFEND, NeedsFirst, Turn, deed_of

BLOWS = ("attack", "shoot", "throw", "charge")
_HASTY = (*BLOWS, "parry", "drink", "skill", "move", "jump", "climb", "swim", "mount")
_REPEATED = ("attack", "shoot", "throw", "parry", "wait", "move", "climb", "swim")


def choose_mode(turn: Turn, plan: Plan) -> None:
    """A defence is raised as the temps opens, so that the slower side can parry."""
    fighters = turn.round.state.fighters
    action = plan.current()[0]
    target = fighters.get(action.target or "")
    if target and target.out and action.fallback and len(plan.current()) == 1:
        _give_way(turn, plan, action, Hindrance("target_out", of=target.id))
    step = plan.coming()
    if not any(each.kind == "parry" and not each.terms for each in step):
        return
    hasty = len(step) > 1 and not _why_not_hasty(turn, step)
    if hasty or step[0].kind == "parry":
        _finish_instants(turn, plan)
        if is_able(turn.fighter) and not turn.spent:
            defence.raise_guard(turn.round, turn.fighter, hasty)


def act(turn: Turn, plan: Plan) -> None:
    while not turn.spent and is_able(turn.fighter):
        step = plan.current()
        if len(step) == 1:
            _attempt(turn, plan, step[0])
        elif why := _why_not_hasty(turn, step):
            _report(turn, plan, "hurry", Hindrance(why))
            plan.steps[:1] = [(action,) for action in step]
        else:
            _hurry(turn, plan, step)


def _finish_instants(turn: Turn, plan: Plan) -> None:
    while plan.steps and is_instant(plan.steps[0][0]) and is_able(turn.fighter) and not turn.spent:
        _attempt(turn, plan, plan.steps[0][0])


def squeeze_in(turn: Turn, plan: Plan, action: Action) -> None:
    """With no temps left, only what is instant can be done."""
    turn.out_of_time = True
    try:
        if not is_instant(action):
            raise Hindrance("no_time")
        if is_able(turn.fighter):
            _perform(turn, plan, action)
    except (NeedsFirst, Hindrance) as error:
        hindrance = error if isinstance(error, Hindrance) else Hindrance("no_time")
        _report(turn, plan, action.deed(PERFORM), hindrance)


def _attempt(turn: Turn, plan: Plan, action: Action) -> None:
    turn.unfinished = False
    try:
        _perform(turn, plan, action)
    except NeedsFirst as first:
        if turn.hasty:
            _give_way(turn, plan, action, Hindrance("too_long"))
        else:
            plan.steps.insert(0, (first.action,))
    except Hindrance as hindrance:
        _give_way(turn, plan, action, hindrance)
    else:
        if not turn.unfinished:
            del plan.steps[0]
            if turn.spent and not plan.steps:
                plan.encore = _encore(turn, action) or (DEFEND,)


def _perform(turn: Turn, plan: Plan, action: Action) -> None:
    if turn.hasty and (action.terms or action.kind not in _HASTY):
        raise Hindrance("too_long")
    if action.kind in PERFORM and not action.terms:
        PERFORM[action.kind](turn, action)
    elif action.is_shared:
        _shared(turn, plan, action)
    else:
        raise Hindrance("unknown")


def _shared(turn: Turn, plan: Plan, action: Action) -> None:
    round, cost = turn.round, action.terms.cost if action.terms else 1
    if action.kind == "flee" and not action.terms:
        turn.need_mobility()
    if cost and not turn.work(action, cost):
        return
    if not (round.rehearsal and action.terms) and not (plan.repeating and action.kind == "wait"):
        perform_shared(round.scene, turn.fighter, action, turn.slot("free"))
        crowding.forget_lost_places(round)


def _give_way(turn: Turn, plan: Plan, action: Action, hindrance: Hindrance) -> None:
    """Say why, then follow the player's fallback, or the stated default, or else defend."""
    if hindrance.why == "all_crowded" and not action.fallback and not turn.hasty:
        _wait_for_room(turn, plan, action)
        return
    hindrance.passing |= bool(action.fallback)
    last_resort = () if turn.hasty or is_instant(action) else (DEFEND,)
    instead = action.fallback or hindrance.instead or last_resort
    goes_ahead = bool(instead) and instead[0].kind == action.kind
    _report(turn, plan, action.deed(PERFORM), hindrance, goes_ahead)
    plan.replace_current(instead)


def _wait_for_room(turn: Turn, plan: Plan, action: Action) -> None:
    """The attack is tried again at the next temps. Meanwhile a character defends."""
    reason = (action.kind, "all_crowded", "")
    if reason not in plan.told:
        plan.told.add(reason)
        turn.round.tell("waits_for_room", turn.fighter)
    turn.work(DEFEND, 1)
    if turn.fighter.is_character:
        defence.raise_guard(turn.round, turn.fighter, hasty=False)
    del plan.steps[0]
    if not plan.steps:
        plan.encore = (action,)


def _report(
    turn: Turn, plan: Plan, deed: str, hindrance: Hindrance, goes_ahead: bool = False
) -> None:
    """A deed that `goes_ahead`, with another weapon or on another target, was not impossible."""
    reason = (deed, hindrance.why, hindrance.of)
    if reason in plan.told:
        return
    plan.told.add(reason)
    story = "delayed" if hindrance.passing or plan.repeating else "cut"
    if (goes_ahead or hindrance.why == "target_out") and not turn.round.rehearsal:
        story = "changes_plans"
    turn.round.tell(story, turn.fighter, deed=deed, why=hindrance.why, of=hindrance.of)


def _why_not_hasty(turn: Turn, step: Step) -> str | None:
    kinds = {deed_of(action) for action in step}
    if "cast" in kinds:
        return "hasty_spell"
    if "parry" in kinds and (len(kinds) == 1 or not kinds.isdisjoint(BLOWS)):
        return "one_mode"
    if not kinds.issubset(_HASTY) or (water.is_slowed(turn.fighter) and kinds & set(BLOWS)):
        return "too_long"
    return None


def _hurry(turn: Turn, plan: Plan, step: Step) -> None:
    """Two actions in one temps, each with its own fallback."""
    turn.hasty = True
    encore: list[Action] = []
    for action in step:
        own = Plan([(action,)], repeating=plan.repeating, told=plan.told)
        turn.spent = False
        while own.steps and not turn.spent and is_able(turn.fighter) and _goes_on(turn):
            done = own.steps[0][0]
            _attempt(turn, own, done)
        if turn.spent:
            encore += _encore(turn, done)
    turn.hasty, turn.spent = False, True
    del plan.steps[0]
    plan.encore = tuple(encore) or (DEFEND,)


def _goes_on(turn: Turn) -> bool:
    return len(turn.round.scene.sides_left()) > 1


def _encore(turn: Turn, action: Action) -> Step:
    """What spends something scarce, or has no sense twice, is not repeated."""
    if action.terms:
        return ()
    if action.kind == "charge":
        return (action if turn.round.options.repeated_charges else replace(action, kind="attack"),)
    if action.kind == "cast":
        found = magic.chosen(turn.round, turn.fighter, action)
        return (action,) if found and found[1].damage and not found[1].uses else ()
    return (action,) if action.kind in _REPEATED else ()
