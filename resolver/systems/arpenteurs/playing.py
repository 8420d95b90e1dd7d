"""A round: everyone's declaration, then the five phases."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby, product

from resolver import perform_shared
from resolver.systems.arpenteurs import instants, plans, triggers
from resolver.systems.arpenteurs.body import Fighter, Held
from resolver.systems.arpenteurs.instants import Round
from resolver.systems.arpenteurs.plans import PHASES, Step


def play(round: Round, actors: Sequence[Fighter]) -> None:
    scene = round.scene
    # A fighter's turn is spread over the phases, so timed effects age once all are over.
    with ExitStack() as turns:
        for fighter in actors:
            if fighter.effects:
                turns.enter_context(scene.turn(fighter))
        round.phase = "plans"
        for fighter in actors:
            if not fighter.out and _goes_on(round):
                _declare(round, fighter)
        for phase, late in product(PHASES, (False, True)):
            round.phase, round.late = phase, late
            _phase(round)
        round.phase = "end"
        _wind_up(round)


def _goes_on(round: Round) -> bool:
    return len(round.scene.sides_left()) > 1


def _declare(round: Round, fighter: Fighter) -> None:
    scene, body = round.scene, fighter.body
    round.open(fighter.id)
    body.count, body.dodge = 0, None
    if body.fired == scene.state.round:
        scene.tell("held.spent", fighter)
        return
    if body.held:
        steps = [s for a in body.held.actions for s in plans.steps_of(round.tables, fighter, a)]
        body.held.count = plans.cost(steps)
        if not scene.declared(fighter):
            scene.tell("held.keeps", fighter)
            return
    actions = scene.actions(fighter)
    if actions and actions[0].kind == "yield" and not (actions[0].args or actions[0].terms):
        perform_shared(scene, fighter, actions[0])
        return
    plan = plans.lay_out(round.tables, scene.state, fighter, actions)
    for note in plan.cuts:
        scene.tell(note.key, fighter, **note.facts)
    _idle(round, fighter, plan)
    body.count, body.dodge = plan.count, plan.dodge
    round.steps += plan.steps
    if plan.held:
        trigger = triggers.read(scene, fighter, plan.held[0])
        held, body.held = Held(tuple(plan.held), trigger, plan.count), None
        if plan.ahead:
            round.deferred.append((fighter, held, plan.steps[: plan.ahead]))
        else:
            round.hold(fighter, held)


def _idle(round: Round, fighter: Fighter, plan: plans.Plan) -> None:
    """What is no action, and so neither adds DF nor ends a conditional action."""
    scene, body = round.scene, fighter.body
    if "cancel" in plan.idle:
        scene.tell("held.cancelled" if body.held else "held.none", fighter)
        body.held = None
    elif plan.steps or plan.held:
        return
    elif plan.dodge:
        scene.tell("dodge.ready", fighter)
    elif body.held:
        scene.tell("held.keeps", fighter)
    elif plan.idle:
        scene.tell(plan.idle[0], fighter)


def _phase(round: Round) -> None:
    """Delayed actions follow their phase, and are simultaneous: none may get ahead of another."""
    scene, late = round.scene, round.late
    _watch(round)
    due = [s for s in round.steps if s.phase == round.phase and s.late == late]
    due = [s for s in due if not s.fighter.out and s.fighter.body.fired != scene.state.round]
    if not due or not _goes_on(round):
        return
    round.open("delayed" if late else "phase")
    scene.tell("phase.delayed" if late else f"phase.{round.phase}")
    if len(due) > 1:
        rank = {key: index for index, key in enumerate(scene.state.order)}
        due.sort(key=lambda step: rank[step.fighter.id])
    for together in [due] if late else _instants(round.phase, due):
        round.steps = [step for step in round.steps if not _among(step, together)]
        instants.play(round, together)
        if not _goes_on(round):
            return
        _watch(round)


def _instants(phase: str, steps: list[Step]) -> list[list[Step]]:
    """Close combat goes by RÉFLEXES, equals together. The (s) phases are one instant each."""
    if phase == "other":
        return [[step] for step in steps]
    if phase != "melee":
        return [steps]
    found = []
    for _, run in groupby(steps, key=lambda step: step.fighter.sheet.profile.REFLEXES):
        equals = list(run)
        is_tie = equals[0].fighter is not equals[-1].fighter
        found += [equals] if is_tie else [[step] for step in equals]
    return found


def _among(step: Step, steps: list[Step]) -> bool:
    return any(step is each for each in steps)


def _watch(round: Round) -> None:
    """Set the conditional actions whose turn has come, and fire those that the GM triggers."""
    scene = round.scene
    for entry in list(round.deferred):
        fighter, held, ahead = entry
        if not any(_among(step, round.steps) for step in ahead):
            round.deferred = [each for each in round.deferred if each is not entry]
            if not fighter.out:
                round.open(fighter.id)
                round.hold(fighter, held)
    called = [
        step
        for each in scene.state.fighters.values()
        if each.body.held and not each.out and each.has("triggered")
        for step in instants.fire(round, each, each.body.held)
    ]
    if called and _goes_on(round):
        instants.play(round, called)


def _wind_up(round: Round) -> None:
    scene = round.scene
    for fighter in scene.state.fighters.values():
        body = fighter.body
        if scene.options.turns == "together":
            body.dodge = None
        if fighter.effects:
            fighter.lift("triggered")
        if body.held and (fighter.out or triggers.is_hopeless(body.held.trigger, scene.state)):
            body.held = None
            if not fighter.out and _goes_on(round):
                round.open(fighter.id)
                scene.tell("held.hopeless", fighter)
