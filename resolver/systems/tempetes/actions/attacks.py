"""The offensive mode, hand to hand, on horseback and from afar; and the defensive one."""

from dataclasses import replace

from resolver import Action, Hindrance
from resolver.systems.tempetes import crowding, defence, water
from resolver.systems.tempetes.actions.equipment import carried, make_room_for
from resolver.systems.tempetes.blows import Blow, strike
from resolver.systems.tempetes.body import Arm, Fighter
from resolver.systems.tempetes.gear import known_moves
from resolver.systems.tempetes.rules import Rules, at_hand, wield
from resolver.systems.tempetes.sheet import SecretMove
from resolver.systems.tempetes.tables import FISTS, IMPROVISED
from resolver.systems.tempetes.turn import NeedsFirst, Turn


def attack(turn: Turn, action: Action) -> None:
    """With a weapon of close combat; one who carries only a missile weapon uses that."""
    arm = _named_arm(turn, action)
    if arm is None:
        arms = at_hand(turn.fighter)
        only_missiles = arms and all(each.is_missile for each in arms)
        arm = arms[0] if only_missiles else melee_arm(turn.round, turn.fighter)
    _deliver(turn, action, arm, _manner(arm) if arm.is_missile else "strike")


def charge(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    plain = replace(action, kind="attack", fallback=())
    if not fighter.has("mounted"):
        raise Hindrance("on_foot", plain, passing=True)
    if crowding.is_overwhelmed(round, fighter):
        raise Hindrance("overwhelmed", plain)
    target = turn.enemy(action, melee=True)
    if fighter.body.foe == target.id and not round.options.repeated_charges:
        raise Hindrance("no_run_up", plain, of=target.id)
    arm = _named_arm(turn, action)
    is_fit = arm and not arm.is_missile
    _deliver(turn, action, arm if arm and is_fit else melee_arm(round, fighter), "charge")


def shoot(turn: Turn, action: Action) -> None:
    missiles = (each for each in at_hand(turn.fighter) if each.is_missile)
    arm = _named_arm(turn, action) or min(missiles, key=lambda each: not each.loaded, default=None)
    if arm is None:
        is_wet = turn.fighter.has("underwater") and any(
            a.is_missile for a in turn.fighter.body.arms
        )
        plain = replace(action, kind="attack", fallback=())
        raise Hindrance("wet_weapon" if is_wet else "no_missile", plain)
    _deliver(turn, action, arm, _manner(arm))


def throw(turn: Turn, action: Action) -> None:
    """A weapon that is named, else one made for throwing, else whatever lies about."""
    turn.need_hands()
    made_for_it = (each for each in at_hand(turn.fighter) if each.kind == "thrown")
    arm = _named_arm(turn, action) or next(made_for_it, None)
    is_fit = arm and arm.kind in ("melee", "thrown")
    _deliver(turn, action, arm if arm and is_fit else turn.round.plain_arm(IMPROVISED), "throw")


def parry(turn: Turn, action: Action) -> None:
    turn.work(action, 1)
    defence.raise_guard(turn.round, turn.fighter, turn.hasty)


def melee_arm(rules: Rules, fighter: Fighter) -> Arm:
    if fighter.body.totem:
        return Arm("totem", fighter.sheet.totem.damage or "0", "natural")
    for arm in at_hand(fighter):
        if not arm.is_missile:
            return arm
    return rules.plain_arm(FISTS)


def _manner(arm: Arm) -> str:
    """How a weapon is used from afar, if it can be."""
    return {"natural": "strike", "melee": "throw", "thrown": "throw"}.get(arm.kind, "shot")


def _named_arm(turn: Turn, action: Action) -> Arm | None:
    name, fighter = action.args.get("weapon"), turn.fighter
    if not name or fighter.body.totem:
        return None
    arm = carried(fighter, name)
    if arm is None and name in (FISTS, IMPROVISED):
        return turn.round.plain_arm(name)
    if arm is None:
        raise Hindrance("no_such_weapon", action.without("weapon"))
    if fighter.has("underwater") and not arm.waterproof:
        raise Hindrance("wet_weapon", action.without("weapon"))
    return arm


def _chosen_move(turn: Turn, action: Action) -> SecretMove | None:
    """The one that the player names; by default the last learnt."""
    sheet, name = turn.fighter.sheet, action.args.get("secret_move")
    moves = known_moves(turn.round.tables, sheet) if sheet.secret_moves else ()
    if not name:
        return moves[-1] if moves else None
    for move in moves:
        if move.name == name:
            return move
    raise Hindrance("no_such_move", action.without("secret_move"))


def _deliver(turn: Turn, action: Action, arm: Arm, manner: str) -> None:
    round, fighter, durations = turn.round, turn.fighter, turn.round.tables.durations
    melee = manner in ("strike", "charge")
    if manner == "throw":
        turn.need_mobility()
    target, move = turn.enemy(action, melee), _chosen_move(turn, action)
    make_room_for(turn, arm)
    if not arm.loaded:
        raise NeedsFirst(Action("reload", args={"weapon": arm.name}))
    temps = durations.throw if manner == "throw" else durations.attack
    is_ready = turn.work(action, durations.underwater_attack if water.is_slowed(fighter) else temps)
    wield(fighter, arm)
    if melee:
        crowding.take_place(round, fighter, target)
    else:
        crowding.leave_place(round, fighter)
    if not is_ready:
        return
    arm.loaded = arm.kind not in ("gun", "cannon")
    if not round.rehearsal:
        strike(round, Blow(fighter, target, arm, manner, move, turn.slot("blow"), turn.hasty))
    if manner == "throw" and arm.kind == "melee":
        _let_go(fighter, arm)


def _let_go(fighter: Fighter, arm: Arm) -> None:
    """A sabre that is thrown is gone until the fight ends."""
    body = fighter.body
    if body.held is not None and body.arms[body.held] is arm:
        del body.arms[body.held]
        body.held = None
