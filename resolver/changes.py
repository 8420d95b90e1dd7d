"""Applying the GM's rulings to a round, each named for the reply."""

from functools import singledispatch

from resolver import rulings
from resolver.enlisting import enlist, side_named, vet_choice
from resolver.events import Fact
from resolver.grid import Square
from resolver.mistakes import ResolverError, choose, unknown
from resolver.orders import SHARED_ACTIONS, Action, FreeTerms
from resolver.placing import nearest_free, taken
from resolver.scene import SHARED_PURPOSES, AnyScene
from resolver.state import AnyFighter, Effect

RULINGS_BEAT = "rulings"


def apply(scene: AnyScene, ruling: rulings.Ruling) -> None:
    """Carry out a ruling, or raise why it cannot be, and name it in the round's events."""
    fighter = _fighter(scene, ruling.fighter) if hasattr(ruling, "fighter") else None
    facts = _apply(ruling, scene, fighter)
    if isinstance(ruling, rulings.Change):
        scene.system.settle(scene)
    if facts is None:
        return
    beat, scene.beat = scene.beat, RULINGS_BEAT
    kind = f"ruling.{facts.pop('variant', ruling.kind)}"
    scene.tell(kind, fighter, reason=ruling.reason, late=ruling.late, **facts)
    scene.beat = beat


Facts = dict[str, Fact] | None
"""What the reply says of a ruling; None for one that stays between the GM and their NPCs."""


def _fighter(scene: AnyScene, name: str) -> AnyFighter:
    if name not in scene.state.fighters:
        raise unknown("fighter", name, (each.name for each in scene.state.fighters.values()))
    return scene.state.fighters[name]


@singledispatch
def _apply(ruling: rulings.BaseRuling, scene: AnyScene, fighter: AnyFighter | None) -> Facts:
    raise TypeError(f"not a ruling: {ruling!r}")


@_apply.register
def _declare(ruling: rulings.Declare, scene: AnyScene, fighter: object) -> Facts:
    _vet_actions(scene, ruling.actions)
    return {} if ruling.late or scene.state.fighters[ruling.fighter].player else None


def _vet_actions(scene: AnyScene, actions: tuple[Action, ...]) -> None:
    for action in actions:
        if action.terms:
            _vet_terms(scene, action.terms)
        else:
            _known("action", action.kind, [*scene.system.actions, *SHARED_ACTIONS])
        if action.target:
            _fighter(scene, action.target)
        _vet_actions(scene, action.fallback)


def _vet_terms(scene: AnyScene, terms: FreeTerms) -> None:
    for test in filter(None, (terms.test, terms.opposition)):
        _known("test", test, list(scene.system.tests))
    if terms.opposition and not terms.test:
        raise ResolverError("missing", "test")
    if terms.cost > scene.system.budget:
        raise ResolverError("less_than_equal", "cost", value=terms.cost, le=scene.system.budget)
    for target in terms.targets:
        _fighter(scene, target)
    for consequence in (terms.success, terms.failure):
        if consequence.effect:
            _known("effect", consequence.effect, list(scene.system.effects))
        if consequence.move:
            _square(scene, consequence.move)


def _known(what: str, value: str, names: list[str]) -> None:
    if value not in names:
        raise unknown(what, value, names)


def _square(scene: AnyScene, name: str) -> Square:
    if not scene.state.grid:
        raise ResolverError("no_map")
    return Square.named(name)


@_apply.register
def _modify(ruling: rulings.Modifier, scene: AnyScene, fighter: object) -> Facts:
    if ruling.test:
        _known("test", ruling.test, list(scene.system.tests))
    return {"value": ruling.value, "test": ruling.test or "all"}


@_apply.register
def _enter_die(ruling: rulings.EnterDie, scene: AnyScene, fighter: object) -> Facts:
    purposes = {**SHARED_PURPOSES, **scene.system.purposes}
    _known("purpose", ruling.purpose, list(purposes))
    return {"purpose": purposes[ruling.purpose], "face": ruling.face}


@_apply.register
def _set_wounds(ruling: rulings.SetWounds, scene: AnyScene, fighter: AnyFighter) -> Facts:
    if ruling.wounds > (full := scene.system.max_wounds(fighter.sheet)):
        raise ResolverError("wounds_too_high", value=ruling.wounds, limit=full)
    scene.system.set_wounds(scene, fighter, ruling.wounds)
    return {"variant": "hidden_wounds"} if fighter.hidden else {"wounds": fighter.wounds}


@_apply.register
def _add_effect(ruling: rulings.AddEffect, scene: AnyScene, fighter: AnyFighter) -> Facts:
    name = choose("effect", ruling.effect, scene.system.effects)
    part = "" if ruling.part == "all" else ruling.part
    scene.system.afflict(scene, fighter, Effect(name, ruling.turns, ruling.value, part))
    return {"effect": name}


@_apply.register
def _lift_effect(ruling: rulings.LiftEffect, scene: AnyScene, fighter: AnyFighter) -> Facts:
    name = choose("effect", ruling.effect, scene.system.effects)
    scene.system.relieve(scene, fighter, name)
    return {"effect": name}


@_apply.register
def _reinforce(ruling: rulings.Reinforce, scene: AnyScene, fighter: object) -> Facts:
    newcomers = enlist(scene.system, scene.state, ruling.entry)
    if not newcomers:
        return None
    welcome(scene, newcomers)
    return {"names": [each.id for each in newcomers]}


def welcome(scene: AnyScene, newcomers: list[AnyFighter]) -> None:
    scene.beat = f"arrival/{newcomers[0].id}"
    scene.tell("arrival", names=[each.id for each in newcomers], count=len(newcomers))
    scene.system.join(scene, newcomers)


@_apply.register
def _remove(ruling: rulings.Remove, scene: AnyScene, fighter: AnyFighter) -> Facts:
    scene.put_out(fighter, ruling.why)
    return {"why": ruling.why}


@_apply.register
def _restore(ruling: rulings.Restore, scene: AnyScene, fighter: AnyFighter) -> Facts:
    if fighter.at:
        fighter.at = nearest_free(scene.state, fighter.at, fighter)
    fighter.out = None
    return {}


@_apply.register
def _hand_over(ruling: rulings.HandOver, scene: AnyScene, fighter: AnyFighter) -> Facts:
    if fighter.player:
        fighter.character = fighter.character or fighter.name
    fighter.player, fighter.standing = ruling.player, ()
    return {"player": ruling.player} if ruling.player else {"variant": "take_over"}


@_apply.register
def _change_side(ruling: rulings.ChangeSide, scene: AnyScene, fighter: AnyFighter) -> Facts:
    scene.disengage(fighter)
    fighter.side, fighter.standing = side_named(scene.state, ruling.side), ()
    return {"side": fighter.side}


@_apply.register
def _place(ruling: rulings.Place, scene: AnyScene, fighter: AnyFighter) -> Facts:
    square = _square(scene, ruling.square)
    if square in taken(scene.state, fighter):
        raise ResolverError("square_taken", value=square.name)
    fighter.at = square
    if scene.state.grid:
        scene.state.grid.hold(square)
    return {"square": square.name}


@_apply.register
def _set_obstacle(ruling: rulings.Obstacle, scene: AnyScene, fighter: object) -> Facts:
    square = _square(scene, ruling.square)
    if grid := scene.state.grid:
        grid.obstacles = [each for each in grid.obstacles if each != square]
        if ruling.present:
            if square in taken(scene.state):
                raise ResolverError("square_taken", value=square.name)
            grid.obstacles.append(square)
            grid.hold(square)
    return {"square": square.name, "variant": "obstacle" if ruling.present else "cleared"}


@_apply.register
def _set_tactic(ruling: rulings.SetTactic, scene: AnyScene, fighter: AnyFighter) -> Facts:
    fighter.tactic = choose("tactic", ruling.tactic, scene.system.tactics)
    fighter.flee_below = ruling.flee_below
    return {} if ruling.late else None


@_apply.register
def _choose(ruling: rulings.Choose, scene: AnyScene, fighter: AnyFighter) -> Facts:
    choice, value = vet_choice(scene.system, ruling.choice, ruling.value)
    fighter.choices[choice] = value
    return {"choice": f"{choice}.{value}"} if ruling.late or fighter.player else None


@_apply.register
def _end(ruling: rulings.EndFight, scene: AnyScene, fighter: object) -> Facts:
    scene.state.ended = True
    return {}
