"""A round, turn by turn. A rehearsal plays one turn with the same code."""

from collections.abc import Callable, Sequence

from resolver import Action, Hindrance, carry_out, perform_shared
from resolver.systems.hammerstadt.actions import attacks, magic, movement, skills, stances, weapons
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.effects import bleed
from resolver.systems.hammerstadt.rules import Round
from resolver.systems.hammerstadt.turn import FULL, Turn

PERFORM: dict[str, Callable[[Turn, Action], None]] = {
    "attack": attacks.attack,
    "shoot": attacks.shoot,
    "swift_attack": attacks.swift_attack,
    "charge": attacks.charge,
    "draw": weapons.draw,
    "disengage": movement.disengage,
    "cast": magic.cast,
    "move": movement.move,
    "reload": weapons.reload,
    "stand": movement.stand,
    "mount": movement.mount,
    "skill": skills.use,
    "aim": stances.aim,
    "parry": stances.parry,
    "defensive_stance": stances.defensive_stance,
}


def play(round: Round, actors: Sequence[Fighter]) -> None:
    scene, opponents = round.scene, _opponents(round)
    for fighter in actors:
        if opponents and (opponents[0].out or opponents[1].out):
            opponents = _opponents(round)
        if fighter.out or not opponents:
            continue
        with scene.turn(fighter):
            _take_turn(round, fighter)
    for piece in round.state.pieces:
        if piece.rider and round.state.fighters[piece.rider].out:
            piece.rider = None
    _reframe(round)


def _opponents(round: Round) -> list[Fighter]:
    """Two enemies, whose presence proves that the fight goes on; none once it is decided."""
    present = round.state.present()
    other = next((each for each in present if each.side != present[0].side), None)
    return [present[0], other] if other else []


def _take_turn(round: Round, fighter: Fighter) -> None:
    body = fighter.body
    body.defensive = False
    if round.options.one_parry:
        body.guard_until = 0
    if fighter.has("bleeding"):
        bleed(round, fighter)
    if fighter.out:
        return
    if not round.halves(fighter):
        _sit_out(round, fighter)
        return
    declared = bool(round.scene.declared(fighter))
    if body.task and not declared:
        act(round, fighter, (body.task,), declared)
    elif actions := round.scene.actions(fighter):
        act(round, fighter, actions, declared)


def _sit_out(round: Round, fighter: Fighter) -> None:
    """All they can still do is give up."""
    gives_up = any(each.kind == "yield" for each in round.scene.declared(fighter))
    if gives_up and not fighter.has("unconscious"):
        perform_shared(round.scene, fighter, Action("yield"))
        return
    causes = ("unconscious", "paralysed", "helpless", "stunned")
    round.tell(f"idle.{next(filter(fighter.has, causes), 'lost_turn')}", fighter)


def act(round: Round, fighter: Fighter, actions: Sequence[Action], declared: bool) -> None:
    """A tactic or a standing order cannot foresee each turn's needs, and so is read leniently."""
    lenient = not declared or round.options.spare_time or tuple(actions) == fighter.standing
    turn, task = Turn(round, fighter, round.halves(fighter), actions, lenient), fighter.body.task
    if round.must_stand(fighter):
        movement.stand(turn, Action("stand"))
        actions = [each for each in actions if each.kind != "stand"]
    for action in actions:
        carry_out(turn, action, _perform, _report)
    if turn.guarding and _can_go_on(turn):
        stances.hold_guard(turn)
    if task and fighter.body.task and not turn.worked and turn.spent:
        fighter.body.task, fighter.body.progress = None, 0
        round.tell("abandoned", fighter)


def _can_go_on(turn: Turn) -> bool:
    round, fighter = turn.round, turn.fighter
    if not fighter.effects:
        return not fighter.out
    return round.is_active(fighter) and not round.must_stand(fighter)


def _has_won(turn: Turn) -> bool:
    state, side = turn.round.state, turn.fighter.side
    return not state.reserve and all(e.out or e.side == side for e in state.fighters.values())


def _perform(turn: Turn, action: Action) -> None:
    if not _can_go_on(turn) or (turn.attacks and _has_won(turn)):
        return
    if action.is_shared:
        _shared(turn, action)
    elif action.kind in PERFORM:
        PERFORM[action.kind](turn, action)
    else:
        raise Hindrance("unknown")


def _report(turn: Turn, action: Action, hindrance: Hindrance) -> None:
    hindrance.passing |= bool(action.fallback) and hindrance.why != "no_time"
    turn.report(action.deed(PERFORM), hindrance)


def _shared(turn: Turn, action: Action) -> None:
    """Fleeing is a full action, if the turn has one, and gives the enemy their free attacks."""
    round, fighter = turn.round, turn.fighter
    if action.terms:
        turn.spend(action.terms.cost)
    elif action.kind == "flee":
        if round.is_helpless(fighter):
            raise Hindrance("cannot_move", *([] if fighter.is_character else [Action("yield")]))
        turn.spend(max(1, min(FULL, turn.left)))
        if not movement.provoke(turn, movement.left_behind(round, fighter, None)):
            return
    if not (round.rehearsal and action.terms):
        perform_shared(round.scene, fighter, action, turn.slot("free") if action.terms else "")
    if action.terms:
        round.forget_terrain()


def _reframe(round: Round) -> None:
    right, down = round.scene.reframe(round.terrain)
    if right or down:
        for fighter in round.state.fighters.values():
            for item in fighter.body.gear:
                item.at = item.at and item.at.shifted(right, down)
