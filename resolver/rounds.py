"""(state, declarations, rulings, seed) -> (state, events). No I/O, no clock, no other chance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from resolver import changes
from resolver.copying import copied
from resolver.dice import Dice, Die, Face
from resolver.enlisting import admit
from resolver.events import Event, Fact
from resolver.mistakes import ResolverError
from resolver.orders import Order
from resolver.rulings import Change, Declare, EnterDie, Modifier, Ruling
from resolver.scene import AnyScene, Scene
from resolver.state import AnyFighter, AnyState
from resolver.system import AnySystem


@dataclass(slots=True)
class Outcome:
    """`offers` pairs a fighter with a choice that they could still make to change it."""

    state: AnyState
    actors: list[str]
    events: list[Event]
    dice: list[Die]
    criticals: list[dict[str, Fact]]
    offers: list[tuple[str, str]]


def open_fight(
    system: AnySystem,
    state: AnyState,
    seed: str,
    rulings: Sequence[Ruling] = (),
    faces: Iterable[Face] = (),
) -> Outcome:
    """Round 0: initiative, and nobody acts."""
    scene = _scene(system, copied(state), seed, {}, rulings, faces)
    scene.beat = "initiative"
    system.join(scene, list(scene.state.fighters.values()))
    for ruling in rulings:
        changes.apply(scene, ruling)
    return _outcome(scene, [])


def resolve(
    system: AnySystem,
    state: AnyState,
    orders: Mapping[str, Order],
    seed: str,
    rulings: Sequence[Ruling] = (),
    faces: Iterable[Face] = (),
) -> Outcome:
    if state.ended:
        raise ResolverError("fight_over")
    return play_in_place(system, copied(state), orders, seed, rulings, faces)


def play_in_place(
    system: AnySystem,
    state: AnyState,
    orders: Mapping[str, Order],
    seed: str,
    rulings: Sequence[Ruling] = (),
    faces: Iterable[Face] = (),
) -> Outcome:
    """`resolve` without its copy, for a caller who owns the state and plays many rounds."""
    orders = _overruled(orders, rulings)
    scene = _scene(system, state, seed, orders, rulings, faces)
    _set_stage(scene, rulings, orders)
    actors: list[AnyFighter] = []
    if not state.ended:
        if not state.acted:
            scene.beat = "start"
            system.start_round(scene)
        actors = next_actors(system, state)
        system.play(scene, actors)
        _close_turns(scene, actors)
    for ruling in rulings:
        if _is_after(ruling):
            changes.apply(scene, ruling)
    _conclude(scene)
    return _outcome(scene, actors)


def prepare(system: AnySystem, state: AnyState, seed: str, rulings: Sequence[Ruling] = ()) -> None:
    """Bring in the reserve that is due and make the GM's changes, in place, as the round will.

    With its own dice: when turns alternate, a newcomer's initiative says whose reply this is.
    """
    early = [each for each in rulings if isinstance(each, Change) and not _is_after(each)]
    if early or state.reserve:
        _set_stage(_scene(system, state, seed, {}, rulings, ()), early, {})


def next_actors(system: AnySystem, state: AnyState) -> list[AnyFighter]:
    """Everyone; or, when turns alternate, one player and the NPCs on either side of them."""
    waiting = [fighter for fighter in state.present() if fighter.id not in state.acted]
    if state.options.turns == "together":
        return waiting
    players = [index for index, each in enumerate(waiting) if _declares(system, state, each)]
    return waiting[: players[1]] if len(players) > 1 else waiting


def awaited(system: AnySystem, state: AnyState) -> list[AnyFighter]:
    """The players' fighters whose declaration the next reply needs."""
    if state.ended:
        return []
    actors = next_actors(system, state)
    return [each for each in actors if _declares(system, state, each) and not each.standing]


def _declares(system: AnySystem, state: AnyState, fighter: AnyFighter) -> bool:
    return bool(fighter.player) and not fighter.surprised and system.can_act(state, fighter)


def _is_after(ruling: Ruling) -> bool:
    return isinstance(ruling, Change) and ruling.when == "after"


def _overruled(orders: Mapping[str, Order], rulings: Sequence[Ruling]) -> dict[str, Order]:
    final = dict(orders)
    for ruling in rulings:
        if isinstance(ruling, Declare):
            own = final.get(ruling.fighter, Order())
            final[ruling.fighter] = replace(
                own, actions=ruling.actions, standing=ruling.standing, absent=False
            )
    return final


def _scene(
    system: AnySystem,
    state: AnyState,
    seed: str,
    orders: Mapping[str, Order],
    rulings: Sequence[Ruling],
    faces: Iterable[Face],
) -> AnyScene:
    entered = [
        Face(each.fighter, each.purpose, each.face, each.slot)
        for each in rulings
        if isinstance(each, EnterDie)
    ]
    modifiers = [each for each in rulings if isinstance(each, Modifier)]
    return Scene(system, state, Dice(seed, [*entered, *faces]), orders, modifiers)


def _set_stage(scene: AnyScene, rulings: Sequence[Ruling], orders: Mapping[str, Order]) -> None:
    state = scene.state
    _call_reserve(scene, state.round)
    for name, order in orders.items():
        if fighter := state.fighters.get(name):
            fighter.choices.update(order.choices)
    # Changes first: an order may be for, or aimed at, someone whom a ruling brings in.
    for ruling in sorted(rulings, key=lambda each: not isinstance(each, Change)):
        if not _is_after(ruling):
            changes.apply(scene, ruling)
    for name, order in orders.items():
        if order.actions and not order.absent and name in state.fighters:
            state.fighters[name].standing = order.actions if order.standing else ()


def _call_reserve(scene: AnyScene, due: int) -> None:
    state = scene.state
    if arrivals := [fighter for fighter in state.reserve if fighter.arrives <= due]:
        state.reserve = [fighter for fighter in state.reserve if fighter.arrives > due]
        for fighter in arrivals:
            admit(state, fighter)
        changes.welcome(scene, arrivals)


def _close_turns(scene: AnyScene, actors: list[AnyFighter]) -> None:
    state = scene.state
    for fighter in actors:
        fighter.surprised = False
    state.acted += [fighter.id for fighter in actors]
    done = set(state.acted)
    if state.options.turns == "together" or all(each.id in done for each in state.present()):
        scene.beat = "end"
        scene.system.end_round(scene)
        state.round += 1
        state.acted = []


def _conclude(scene: AnyScene) -> None:
    state = scene.state
    # An emptied field calls the next wave early, rather than end the fight without it.
    while not state.ended and state.reserve and len(scene.sides_left()) == 1:
        _call_reserve(scene, min(fighter.arrives for fighter in state.reserve))
    sides = sorted(scene.sides_left())
    scene.beat = "outcome"
    if state.ended or len(sides) < 2:
        state.ended = True
        if len(sides) == 1:
            scene.tell("victory", side=sides[0])
        else:
            scene.tell("stopped" if sides else "no_victor")
        scene.system.aftermath(scene)
        return
    for fighter in state.fighters.values():
        if fighter.standing and not _still_possible(scene, fighter):
            fighter.standing = ()
            if fighter.player:
                scene.tell("standing_ended", fighter)


def _still_possible(scene: AnyScene, fighter: AnyFighter) -> bool:
    state = scene.state
    targets = [state.fighters.get(action.target) for action in fighter.standing if action.target]
    if any(target is None or target.out for target in targets):
        return False
    return not scene.system.problems(state, fighter, fighter.standing)


def _outcome(scene: AnyScene, actors: list[AnyFighter]) -> Outcome:
    return Outcome(
        scene.state,
        [fighter.id for fighter in actors],
        scene.events,
        list(scene.dice.rolled.values()),
        scene.criticals,
        scene.offers,
    )
