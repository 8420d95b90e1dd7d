"""A reply's temps, one after another; and their rehearsal, which faults a declaration."""

from collections.abc import Sequence

from resolver import Action, Effect
from resolver.systems.tempetes import acting, crowding, initiative, water
from resolver.systems.tempetes.actions import magic
from resolver.systems.tempetes.body import Fighter, State
from resolver.systems.tempetes.plan import Plan, steps_of
from resolver.systems.tempetes.rules import (
    INERT,
    Round,
    afflict,
    at_hand,
    is_able,
    is_fighting,
    is_structure,
)
from resolver.systems.tempetes.turn import Turn


def join(round: Round, newcomers: Sequence[Fighter]) -> None:
    state = round.state
    initiative.roll(round, newcomers)
    manned = {e.side for e in (*state.fighters.values(), *state.reserve) if not is_structure(e)}
    for fighter in newcomers:
        if is_structure(fighter):
            fighter.body.objective = len(manned) < 2 and fighter.side not in manned
        else:
            for name in (*["underwater"] * round.options.underwater, *fighter.sheet.starts):
                afflict(fighter, Effect(name))
        if fighter.wounds:
            magic.cast_before(round, fighter)
        else:
            round.tell("already_down", fighter)
            round.scene.put_out(fighter, "beaten")


def play(round: Round, actors: Sequence[Fighter]) -> None:
    scene, state = round.scene, round.state
    plans: dict[str, Plan] = {}
    for temps in range(1, round.options.temps + 1):
        round.temps = temps
        if len(scene.sides_left()) < 2:
            return
        # A creature summoned in one temps acts from the next.
        playing = state.present() if round.options.turns == "together" else actors
        turns = [Turn(round, fighter) for fighter in playing if not fighter.out]
        _open_temps(round, turns, plans)
        for turn in turns:
            if not turn.fighter.out and _has_enemy(state, turn.fighter):
                with scene.turn(turn.fighter, str(round.temps)):
                    _take_turn(turn, plans.get(turn.fighter.id))


def _has_enemy(state: State, fighter: Fighter) -> bool:
    for each in state.fighters.values():
        if each.side != fighter.side and not each.out and is_fighting(each):
            return True
    return False


def _open_temps(round: Round, turns: list[Turn], plans: dict[str, Plan]) -> None:
    """Breath, modes and the sharing out of monsters, before anyone strikes."""
    scene = round.scene
    scene.beat = f"temps_{round.temps}"
    if round.options.temps > 1:
        round.tell(f"temps.{round.temps}")
    for turn in turns:
        fighter = turn.fighter
        fighter.body.guards[round.temps - 1] = ""
        if fighter.effects and not fighter.out:
            water.hold_breath(round, fighter)
        if not is_able(fighter):
            continue
        if fighter.id not in plans:
            plans[fighter.id] = Plan(steps_of(scene.actions(fighter)))
        if not fighter.surprised:
            acting.choose_mode(turn, plans[fighter.id])
    if not round.options.cramped:
        crowding.share_out(round, _loose_monsters(round, turns, plans))


def _loose_monsters(round: Round, turns: list[Turn], plans: dict[str, Plan]) -> list[Fighter]:
    """NPCs of a side without characters, about to attack hand to hand nobody in particular."""
    loose = [turn.fighter for turn in turns if not turn.fighter.body.foe]
    if not loose:
        return []
    sides = {each.side for each in round.state.fighters.values() if each.is_character}
    return [
        each
        for each in loose
        if each.side not in sides and is_able(each) and not each.surprised and each.id in plans
        if _wades_in(each, plans[each.id].coming()[0])
    ]


def _wades_in(monster: Fighter, action: Action) -> bool:
    if action.kind != "attack" or action.target or action.args.get("pick") == "weakest":
        return False
    arms = at_hand(monster)
    return not arms or not all(arm.is_missile for arm in arms)


def _take_turn(turn: Turn, plan: Plan | None) -> None:
    round, fighter = turn.round, turn.fighter
    coatings = [(arm, arm.coating) for arm in fighter.body.arms if arm.coating]
    if plan and is_able(fighter):
        if not fighter.surprised:
            acting.act(turn, plan)
            if round.temps == round.options.temps:
                _close(turn, plan)
    elif not is_structure(fighter) and not fighter.has("drowning"):
        round.tell(f"idle.{next(filter(fighter.has, INERT), 'stirs')}", fighter)
    for arm, coating in coatings:
        coating.temps -= 1
        if not coating.temps and arm.coating is coating:
            arm.coating = None
            if not fighter.out:
                round.tell("coating_ends", fighter, element=coating.element)


def _close(turn: Turn, plan: Plan) -> None:
    """After the last temps a weapon can still be changed; whatever else is left is cut."""
    round, fighter = turn.round, turn.fighter
    if plan.repeating or not is_able(fighter) or not _has_enemy(round.state, fighter):
        return
    if not (round.rehearsal or round.scene.declared(fighter)):
        return
    for step in plan.steps[turn.unfinished :]:
        for action in step:
            acting.squeeze_in(turn, plan, action)


def rehearse(round: Round, fighter: Fighter, actions: Sequence[Action]) -> None:
    plan = Plan(steps_of(actions))
    for temps in range(1, round.options.temps + 1):
        round.temps = temps
        fighter.body.guards[round.temps - 1] = ""
        if not fighter.out:
            with round.scene.turn(fighter):
                _take_turn(Turn(round, fighter), plan)
