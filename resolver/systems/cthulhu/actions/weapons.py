"""Drawing, picking up, reloading, and pulling a weapon out of the one it impaled."""

from resolver import Action, Hindrance
from resolver.systems.cthulhu import gear, rolls
from resolver.systems.cthulhu.actions import movement
from resolver.systems.cthulhu.body import BELT, BROKEN, GROUND, LOST, STUCK, Item
from resolver.systems.cthulhu.tables import ARMS
from resolver.systems.cthulhu.turn import DEED, DRAW, Turn


def named(turn: Turn, action: Action) -> Item | None:
    """The weapon that an action names, if it can be used. Else the default is to do without."""
    if "weapon" not in action.args:
        return None
    item = gear.find(turn.round, turn.fighter, action.args["weapon"])
    instead = [action.without("weapon")] if action.kind in ("attack", "shoot") else []
    if not item:
        raise Hindrance("no_weapon", *instead)
    if item.place in (BROKEN, LOST):
        raise Hindrance(item.place, *instead)
    if not gear.can_wield(turn.round, turn.fighter, item):
        raise Hindrance("no_limb", *instead)
    if item.place == STUCK:
        raise Hindrance(STUCK, Action("free_weapon"))
    if item.place == GROUND and action.kind != "draw":
        raise Hindrance(GROUND, Action("draw", args={"weapon": item.name}))
    return item


def no_gun(turn: Turn) -> Hindrance:
    """Why no gun is at hand. One that was dropped is picked up."""
    round, fighter = turn.round, turn.fighter
    guns = [item for item in fighter.body.gear if round.weapon(item).is_gun]
    guns = [gun for gun in guns if gun.place not in (BROKEN, LOST)]
    if dropped := next((gun for gun in guns if gear.can_wield(round, fighter, gun)), None):
        return Hindrance(GROUND, Action("draw", args={"weapon": dropped.name}))
    return Hindrance("no_limb" if guns else "no_gun")


def ready(turn: Turn, item: Item) -> None:
    """Put it in hand, if it is a thing to hold and is not there yet."""
    round = turn.round
    if item.place not in ARMS and round.weapon(item).is_held:
        story = "pick_up" if item.place == GROUND else "draw"
        gear.take(round, turn.fighter, item)
        round.tell(story, turn.fighter, weapon=round.called(item))


def draw(turn: Turn, action: Action) -> None:
    """From the belt it is free, once a turn; from the ground it is the turn's deed."""
    round, fighter = turn.round, turn.fighter
    spare = (
        item
        for place in (GROUND, BELT)
        for item in fighter.body.gear
        if item.place == place and round.weapon(item).is_held
        if gear.can_wield(round, fighter, item)
    )
    held = gear.in_hand(fighter)
    item = named(turn, action) or held or next(spare, None)
    if not item:
        raise Hindrance("no_weapon")
    if item is held:
        round.tell("already_drawn", fighter, weapon=round.called(item))
    elif turn.commit(DEED if item.place == GROUND else DRAW):
        ready(turn, item)
        if not round.weapon(item).is_held:
            round.tell("makes_ready", fighter, weapon=round.called(item))


def reload(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    guns = [item for item in gear.at_hand(round, fighter) if round.weapon(item).is_gun]
    spent = [gun for gun in guns if gun.shots < round.weapon(gun).capacity]
    gun = named(turn, action) or next(iter(spent + guns), None)
    if not gun:
        raise no_gun(turn)
    if not round.weapon(gun).is_gun:
        raise Hindrance("no_gun")
    if gun.shots == round.weapon(gun).capacity:
        round.tell("already_loaded", fighter, weapon=round.called(gun))
    elif turn.commit(DEED):
        ready(turn, gun)
        gun.shots = round.weapon(gun).capacity
        round.tell("reload", fighter, weapon=round.called(gun))


def free_weapon(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    item = next((each for each in fighter.body.gear if each.place == STUCK), None)
    if not item:
        raise Hindrance("nothing_stuck")
    if not gear.can_wield(round, fighter, item):
        raise Hindrance("no_limb")
    victim = round.state.fighters[item.into]
    if victim.out in ("fled", "removed"):
        raise Hindrance(LOST)
    if victim.at:
        movement.require_reach(turn, victim)
    if turn.commit(DEED) and movement.close_in(turn, victim):
        check = rolls.roll(round, fighter, "melee", rolls.with_weapon(round, fighter, item), "pull")
        story = "pulled" if check.success else "still_stuck"
        round.tell(story, fighter, victim, check.figure, weapon=round.called(item))
        if check.success:
            gear.take(round, fighter, item)
