"""Weapons, the shield, the bag, and what goes on a blade."""

from collections.abc import Callable

from resolver import Action, Hindrance
from resolver.systems.tempetes.body import Arm, Bonus, Fighter
from resolver.systems.tempetes.gear import item_rule
from resolver.systems.tempetes.rules import at_hand, has_shield, in_hand, owns_shield, wield
from resolver.systems.tempetes.tables import FISTS, ItemRule
from resolver.systems.tempetes.turn import NeedsFirst, Turn

SHIELD = "bouclier"


def carried(fighter: Fighter, name: str, loaded: bool = True) -> Arm | None:
    """Of a brace of pistols, the one that is loaded, or the one that is not."""
    arms = (arm for arm in fighter.body.arms if arm.name == name)
    return min(arms, key=lambda arm: (arm.in_bag, arm.loaded != loaded), default=None)


def make_room_for(turn: Turn, arm: Arm) -> None:
    """Changing weapons is instant, unless one is in the bag or a shield must be put away."""
    if arm.in_bag:
        turn.need_mobility()
        raise NeedsFirst(Action("fetch", args={"weapon": arm.name}))
    if arm.two_handed and has_shield(turn.fighter) and not turn.fighter.sheet.shield.slung:
        raise NeedsFirst(Action("stow"))


def draw(turn: Turn, action: Action) -> None:
    round, fighter, name = turn.round, turn.fighter, action.args.get("weapon")
    turn.need_hands()
    if name == SHIELD:
        _take_shield(turn, action)
        return
    if name == FISTS:
        wield(fighter, round.plain_arm(FISTS))
        round.tell("sheathe", fighter)
        return
    arm = carried(fighter, name) if name else _other_weapon(fighter)
    if arm is None:
        raise Hindrance("no_such_weapon")
    make_room_for(turn, arm)
    wield(fighter, arm)
    round.tell("draw", fighter, weapon=round.named(arm), name=arm.name)


def _other_weapon(fighter: Fighter) -> Arm | None:
    """« Je dégaine » keeps a blade that is already in hand, and otherwise takes the next weapon."""
    held = in_hand(fighter)
    if held and not held.is_missile:
        return held
    return next((arm for arm in at_hand(fighter) if arm is not held), held)


def _take_shield(turn: Turn, action: Action) -> None:
    fighter, held = turn.fighter, in_hand(turn.fighter)
    if not owns_shield(fighter):
        raise Hindrance("no_shield")
    is_instant = fighter.body.shield_up or fighter.sheet.shield.slung
    if is_instant or turn.work(action, turn.round.tables.durations.stow):
        if held and held.two_handed:
            fighter.body.held = None
        fighter.body.shield_up = True
        turn.round.tell("take_shield", fighter)


def stow(turn: Turn, action: Action) -> None:
    fighter = turn.fighter
    if not has_shield(fighter):
        raise Hindrance("no_shield")
    if fighter.sheet.shield.slung or turn.work(action):
        fighter.body.shield_up = False
        turn.round.tell("stow", fighter)


def reload(turn: Turn, action: Action) -> None:
    """A bow is loaded in the temps of its shot, so that only guns and engines need this."""
    round, fighter, name = turn.round, turn.fighter, action.args.get("weapon")
    turn.need_hands()
    empty = [arm for arm in at_hand(fighter) if not arm.loaded]
    arm = next((each for each in empty if each.name == name), empty[0] if empty else None)
    if arm is None:
        round.tell("already_loaded", fighter)
    elif turn.work(action):
        arm.loaded = True
        round.tell("reload", fighter, weapon=round.named(arm), name=arm.name)


def fetch(turn: Turn, action: Action) -> None:
    """From the bag to the belt."""
    fighter, body = turn.fighter, turn.fighter.body
    turn.need_hands()
    turn.need_mobility()
    wanted = action.args.get("item") or action.args.get("weapon")
    names = [name for name, count in body.bag.items() if count]
    names += [arm.name for arm in body.arms if arm.in_bag]
    name = next((each for each in names if wanted in (None, each)), None)
    if name is None:
        raise Hindrance("not_in_bag")
    if not turn.work(action):
        return
    if body.bag.get(name):
        body.bag[name] -= 1
        body.belt[name] = body.belt.get(name, 0) + 1
    else:
        next(arm for arm in body.arms if arm.in_bag and arm.name == name).in_bag = False
    turn.round.tell("fetch", fighter, name=name)


def from_belt(
    turn: Turn, action: Action, suits: Callable[[ItemRule], object]
) -> tuple[str, ItemRule]:
    """The item named, or the first that suits. One that is in the bag is fetched first."""
    fighter, wanted = turn.fighter, action.args.get("item")
    turn.need_hands()
    for pocket in (fighter.body.belt, fighter.body.bag):
        for name, count in pocket.items():
            rule = item_rule(turn.round.tables, fighter.sheet, name)
            if not (count and rule and suits(rule) and wanted in (None, name)):
                continue
            if pocket is fighter.body.belt:
                return name, rule
            turn.need_mobility()
            raise NeedsFirst(Action("fetch", args={"item": name}))
    raise Hindrance("no_item")


def coat(turn: Turn, action: Action) -> None:
    """The latest coating replaces the one before."""
    round, fighter, weapon = turn.round, turn.fighter, action.args.get("weapon")
    arm = carried(fighter, weapon) if weapon else in_hand(fighter)
    if arm is None or arm.in_bag:
        raise Hindrance("no_such_weapon")
    name, rule = from_belt(turn, action, lambda each: each.element and each.damage)
    if turn.work(action) and rule.element and rule.damage:
        fighter.body.belt[name] -= 1
        lasts = fighter.sheet.coating_temps or round.figures.coating_temps
        arm.coating = Bonus(rule.element, rule.damage, lasts)
        if not arm.two_handed:
            wield(fighter, arm)
        round.tell("coat", fighter, weapon=round.named(arm), name=arm.name, element=rule.element)
