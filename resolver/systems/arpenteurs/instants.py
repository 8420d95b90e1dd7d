"""One instant of a round: actions that happen together, with those that they trigger."""

from dataclasses import dataclass, field, replace

from resolver import Action, perform_shared, pick
from resolver.systems.arpenteurs import attacks, movement, plans, triggers, wounds
from resolver.systems.arpenteurs.body import Fighter, Held, Scene
from resolver.systems.arpenteurs.plans import PHASES, Step
from resolver.systems.arpenteurs.tables import Tables


@dataclass(slots=True)
class Round:
    """`steps` are still to come. `deferred` holds each conditional action that waits for the
    steps declared before it. `cut_short` had declared more than the one that has fired.
    """

    tables: Tables
    scene: Scene
    steps: list[Step] = field(default_factory=list)
    deferred: list[tuple[Fighter, Held, list[Step]]] = field(default_factory=list)
    phase: str = PHASES[0]
    late: bool = False
    beats: list[str] = field(default_factory=list)
    announced: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)

    def open(self, owner: str) -> None:
        """Go on with the owner's paragraph if it is the last one, or else start another."""
        beat = f"{owner}/{self.phase}"
        if self.beats[-1:] != [beat]:
            earlier = self.beats.count(beat)
            self.scene.beat = f"{beat}.{earlier + 1}" if earlier else beat
            self.beats.append(beat)

    def hold(self, fighter: Fighter, held: Held) -> None:
        fighter.body.held = held
        self.scene.tell("held.set", fighter, **triggers.worded(fighter, held))


def play(round: Round, steps: list[Step]) -> None:
    """Blows land first, yet nobody feels them, nor gains by moving, until all have acted."""
    scene = round.scene
    steps = [aimed for step in steps for aimed in _aim(round, step)]
    steps = _with_triggered(round, steps)
    dealt: list[wounds.Wound] = []
    for step in steps:
        if step.weapon and step.target:
            _begin(round, step)
            _last_gasp(round, step.fighter, dealt)
            wound = attacks.attack(round.tables, scene, step, step.target, step.weapon)
            dealt += [wound] if wound else []
    standing = scene.state.present() if any(step.action.terms for step in steps) else []
    for step in steps:
        if step.action.terms and not step.fighter.out:
            _begin(round, step)
            perform_shared(scene, step.fighter, step.action, step.slot)
    if dealt and any(step.fighter is not steps[0].fighter for step in steps):
        round.open("fall")
    fallen = [each for each in standing if each.out] + wounds.feel(scene, dealt)
    _move(round, steps)
    _close(round, steps)
    if fallen:
        _after_falls(round, fallen)


def _begin(round: Round, step: Step) -> None:
    scene, fighter = round.scene, step.fighter
    round.open(fighter.id)
    if step.triggered and fighter.id not in round.announced:
        round.announced.append(fighter.id)
        scene.tell("held.fires", fighter)
        if fighter.id in round.cut_short:
            scene.tell("held.cuts_short", fighter)
    elif fighter.body.held:
        fighter.body.held = None
        scene.tell("held.dropped", fighter)


def _last_gasp(round: Round, fighter: Fighter, dealt: list[wounds.Wound]) -> None:
    """Say once why someone who has just lost their last health still attacks."""
    is_felled = not fighter.wounds and any(wound.victim is fighter for wound in dealt)
    if is_felled and fighter.id not in round.announced:
        round.announced.append(fighter.id)
        round.scene.tell("last_gasp", fighter)


def _move(round: Round, steps: list[Step]) -> None:
    others = [step for step in steps if not (step.weapon or step.action.terms or step.fighter.out)]
    for step in others:
        if step.fighter.out:
            continue
        _begin(round, step)
        if step.action.kind == "move":
            movement.move(round.scene, step, others)
        else:
            perform_shared(round.scene, step.fighter, step.action)


def _close(round: Round, steps: list[Step]) -> None:
    for step in steps:
        step.fighter.body.acted = round.scene.state.round
        if step.action.kind == "attack" and step.fighter.effects:
            step.fighter.lift("cover")


# Targets


def _aim(round: Round, step: Step, cause: Step | None = None) -> list[Step]:
    """Give a step its target. If it cannot have it: the fallback, or else the stated default."""
    scene, fighter, action = round.scene, step.fighter, step.action
    if fighter.out or (fighter.body.fired == scene.state.round and not step.triggered):
        return []
    step.count = step.count or fighter.body.count
    if not step.weapon:
        is_move = action.kind == "move" and not action.terms
        step.target = movement.destination(scene, step) if is_move else None
        return [step]
    target = scene.state.fighters.get(action.target or "")
    if target is None and cause and action.args.get("pick") != "weakest":
        target = cause.fighter if cause.fighter.side != fighter.side else None
    if target and (target.out or target.side == fighter.side):
        if not scene.state.enemies(fighter):
            return []
        if (instead := _give_way(round, step, "target_out", target)) is not None:
            return instead
        target = None
    target = target or _choose(round, step)
    if target is None:
        return []
    comes = cause and cause.fighter is target and cause.target is fighter
    if action.kind == "attack":
        if not comes and not movement.in_reach(fighter, target):
            return _close_in(round, step, target)
        scene.engage(fighter, target)
    step.target = target
    return [step]


def _choose(round: Round, step: Step) -> Fighter | None:
    state, fighter = round.scene.state, step.fighter
    enemies = state.enemies(fighter)
    if step.action.kind == "attack":
        enemies = [each for each in enemies if movement.in_reach(fighter, each)] or enemies
    return pick(state, fighter, step.action.args.get("pick", "nearest"), enemies)


def _close_in(round: Round, step: Step, target: Fighter) -> list[Step]:
    """By default a blow at someone out of reach becomes a move towards them."""
    if (instead := _give_way(round, step, "out_of_reach", target)) is not None:
        return instead
    if any(each.fighter is step.fighter and each.action.kind == "move" for each in round.steps):
        return []
    move = Action("move", args={"direction": "towards", "of": target.id})
    return _schedule(round, step, plans.steps_of(round.tables, step.fighter, move))


def _give_way(round: Round, step: Step, why: str, target: Fighter) -> list[Step] | None:
    """Say what stands in the way, and follow the player's fallback if they gave one."""
    scene, fighter = round.scene, step.fighter
    round.open(fighter.id)
    note = plans.cut(step.action, why, target.id)
    if not any((last.actor, last.facts) == (fighter.id, note.facts) for last in scene.events[-1:]):
        scene.tell(note.key, fighter, **note.facts)
    plan = plans.lay_out(round.tables, scene.state, fighter, step.action.fallback)
    for note in plan.cuts:
        scene.tell(note.key, fighter, **note.facts)
    if not (plan.count or plan.idle or plan.steps):
        return None
    fighter.body.dodge = fighter.body.dodge or plan.dodge
    if plan.held:
        trigger = triggers.read(scene, fighter, plan.held[0])
        round.deferred.append((fighter, Held(tuple(plan.held), trigger, step.count), []))
    step.count += max(0, plan.count - 1)
    plans.number(plan.steps, f"{step.slot}s")
    return _schedule(round, step, plan.steps)


def _schedule(round: Round, replaced: Step, steps: list[Step]) -> list[Step]:
    """Each replacement waits for its own phase; one whose phase has come is done now."""
    now = []
    for step in steps:
        step.count, step.triggered = replaced.count, replaced.triggered
        is_later = (PHASES.index(step.phase), step.late) > (PHASES.index(round.phase), round.late)
        if is_later and not step.triggered:
            round.steps.append(step)
        else:
            now += _aim(round, step)
    return now


# Conditional actions


def _holders(round: Round) -> list[tuple[Fighter, Held]]:
    fighters = round.scene.state.fighters.values()
    return [(each, each.body.held) for each in fighters if each.body.held and not each.out]


def _with_triggered(round: Round, steps: list[Step]) -> list[Step]:
    """A triggered action joins the instant, and may trigger others in its turn."""
    waiting = list(steps) if _holders(round) else []
    while waiting:
        cause = waiting.pop(0)
        for holder, held in _holders(round):
            is_busy = any(step.fighter is holder for step in steps)
            if not is_busy and triggers.is_met(held.trigger, holder, cause):
                # The trigger is under way, so its author has acted and cannot dodge the answer.
                cause.fighter.body.acted = round.scene.state.round
                fired = [a for step in fire(round, holder, held) for a in _aim(round, step, cause)]
                steps, waiting = steps + fired, waiting + fired
    return steps


def fire(round: Round, fighter: Fighter, held: Held) -> list[Step]:
    """The action is compulsory, and is the fighter's last of the round."""
    body = fighter.body
    if body.dodge or any(step.fighter is fighter for step in round.steps):
        round.cut_short.append(fighter.id)
    body.held, body.dodge, body.fired = None, None, round.scene.state.round
    round.deferred = [each for each in round.deferred if each[0] is not fighter]
    steps = [
        replace(step, count=held.count, triggered=True)
        for action in held.actions
        for step in plans.steps_of(round.tables, fighter, action)
    ]
    plans.number(steps, "c")
    return steps


def _after_falls(round: Round, fallen: list[Fighter]) -> None:
    steps = [
        step
        for holder, held in _holders(round)
        if held.trigger.event == "fall"
        and any(triggers.concerns(held.trigger, holder, each) for each in fallen)
        for step in fire(round, holder, held)
    ]
    if steps and len(round.scene.sides_left()) > 1:
        play(round, steps)
