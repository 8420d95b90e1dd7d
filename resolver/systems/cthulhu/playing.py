"""A round, pass by pass; and its rehearsal, which finds what is wrong with a declaration."""

from collections.abc import Callable, Sequence
from functools import partial

from resolver import Action, Figure, Hindrance, Term, carry_out, perform_shared
from resolver.systems.cthulhu import health, planning, rolls
from resolver.systems.cthulhu.actions import care, melee, movement, shooting, weapons
from resolver.systems.cthulhu.body import Fighter
from resolver.systems.cthulhu.rules import Round, is_able, is_awake
from resolver.systems.cthulhu.turn import DEED, Step, Turn

PERFORM: dict[str, Callable[[Turn, Action], None]] = {
    "attack": melee.attack,
    "shoot": shooting.shoot,
    "dodge": melee.dodge,
    "parry": melee.parry,
    "grapple": melee.grapple,
    "escape": melee.escape,
    "first_aid": care.first_aid,
    "medicine": care.medicine,
    "draw": weapons.draw,
    "reload": weapons.reload,
    "free_weapon": weapons.free_weapon,
    "move": movement.move,
    "stand": movement.stand,
}


def play(round: Round, actors: Sequence[Fighter]) -> None:
    """Readied guns first; then everyone, by initiative; then the last shots."""
    round.scene.beat = "intent"
    fallen = _fallen(round)
    turns = [_declare(Turn(round, fighter, fallen)) for fighter in actors]
    turns.sort(key=lambda turn: -turn.fighter.body.initiative)
    passes = [
        *((turn, turn.early) for turn in turns if turn.early),
        *((turn, turn.main) for turn in turns if turn.main or not turn.early),
        *((turn, turn.late) for turn in turns if turn.late),
    ]
    for turn, steps in passes:
        if turn.fighter.out:
            continue
        if len(round.scene.sides_left()) < 2:
            break
        if turn.begun:
            round.scene.beat = f"{turn.fighter.id}/{'fin' if steps is turn.late else 'suite'}"
            _follow(turn, steps)
        else:
            _begin(turn, steps)
        movement.loosen(round)
    round.scene.reframe()


def rehearse(round: Round, fighter: Fighter, actions: Sequence[Action]) -> None:
    """Tell what would be cut, with no die rolled and nothing changed."""
    turn = Turn(round, fighter, _fallen(round), rehearsal=True)
    planning.schedule(turn, actions)
    _act(turn, [*turn.early, *turn.main, *turn.late])


def _fallen(round: Round) -> frozenset[str]:
    return frozenset(name for name, each in round.state.fighters.items() if not is_awake(each))


def _declare(turn: Turn) -> Turn:
    round, fighter = turn.round, turn.fighter
    actions = round.scene.actions(fighter) if is_able(fighter) else ()
    planning.take_stance(turn, actions)
    planning.schedule(turn, actions)
    if turn.hurried:
        terms = rolls.divided([Term(fighter.body.initiative, "flat")], 2, "hurried")
        fighter.body.initiative //= 2
        round.tell("hurried", fighter, None, Figure("hurried", terms))
    return turn


def _begin(turn: Turn, steps: Sequence[Step]) -> None:
    """A fighter's first pass is the one that ages their effects."""
    round, fighter = turn.round, turn.fighter
    turn.begun, was_awake = True, is_awake(fighter)
    with round.scene.turn(fighter):
        if is_able(fighter):
            _act(turn, steps)
        else:
            turn.main.clear()
            turn.late.clear()
            if was_awake:
                round.tell("stunned", fighter)
    if is_awake(fighter) and not was_awake:
        round.tell("wakes", fighter)


def _act(turn: Turn, steps: Sequence[Step]) -> None:
    if steps:
        movement.rise(turn)
    if turn.too_many_shots:
        turn.report("more_shots", Hindrance("rate"))
    _follow(turn, steps)


def _follow(turn: Turn, steps: Sequence[Step]) -> None:
    for action, follow_up in steps:
        carry_out(turn, action, partial(_perform, follow_up=follow_up), _report)


def _report(turn: Turn, action: Action, hindrance: Hindrance) -> None:
    hindrance.passing |= bool(action.fallback) and hindrance.why != f"no_{DEED}"
    turn.report(action.deed(PERFORM), hindrance)


def _perform(turn: Turn, action: Action, follow_up: bool) -> None:
    round, fighter = turn.round, turn.fighter
    if not is_able(fighter):
        return
    if fighter.has("held") and not (action.terms or action.kind in ("escape", "yield", "wait")):
        tries = [] if DEED in turn.spent else [Action("escape")]
        raise Hindrance("held", *tries)
    if action.is_shared:
        _shared(turn, action)
    elif follow_up and action.kind == "shoot":
        shooting.shoot_again(turn, action)
    elif action.kind in PERFORM:
        had_deed = DEED not in turn.spent
        PERFORM[action.kind](turn, action)
        if had_deed and DEED in turn.spent and action.kind != "grapple" and not turn.rehearsal:
            _release(round, fighter)
    else:
        raise Hindrance("unknown")


def _release(round: Round, holder: Fighter) -> None:
    """Any other deed ends a hold."""
    for name in holder.engaged:
        if health.suffers(other := round.state.fighters[name], "held", holder.id):
            health.cure(other, "held", holder.id)
            round.tell("grapple.releases", holder, other)


def _shared(turn: Turn, action: Action) -> None:
    if action.kind == "flee" and not action.terms:
        movement.require_escape(turn)
    if action.terms.cost if action.terms else action.kind == "flee":
        turn.commit(DEED)
    if not turn.rehearsal:
        turn.free_actions += action.terms is not None
        slot = str(turn.free_actions) if turn.free_actions > 1 else ""
        perform_shared(turn.round.scene, turn.fighter, action, slot)
