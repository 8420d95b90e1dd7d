"""Drawing, picking up or changing a weapon, and reloading."""

from resolver import Action, Hindrance, slug
from resolver.systems.hammerstadt.body import BELT, GROUND, Item
from resolver.systems.hammerstadt.rules import FISTS, IMPROVISED, arms
from resolver.systems.hammerstadt.turn import HALF, Turn


def carried(turn: Turn, name: str) -> Item | None:
    """The fighter's weapon of that name: one in hand and loaded, if there is a choice."""
    round, fighter = turn.round, turn.fighter
    for names in (lambda item: [item.name], lambda item: round.weapon(item).names):
        if found := [each for each in fighter.body.gear if slug(name) in map(slug, names(each))]:
            return min(found, key=lambda item: (item not in round.wielded(fighter), -item.shots))
    return Item(IMPROVISED) if name == IMPROVISED else None


def draw(turn: Turn, action: Action) -> None:
    """Half an action, which includes putting away what was in hand."""
    round, fighter = turn.round, turn.fighter
    wielded, name = round.wielded(fighter), action.args.get("weapon")
    if name == FISTS:
        turn.spend(HALF)
        _stow(turn, arms(fighter.sheet)[0])
        round.tell("sheathe", fighter)
        return
    spare = [each for each in fighter.body.gear if not any(each is held for held in wielded)]
    spare.sort(key=lambda item: (item.place != GROUND, round.weapon(item).shield))
    if name:
        item = carried(turn, name)
        if item is None:
            raise Hindrance("no_weapon")
        spare = [each for each in spare if each.name == item.name]
        if item in wielded and (item.shots or not any(each.shots for each in spare)):
            spare = []
        elif not spare:
            spare = [item]
    if spare:
        take(turn, next((each for each in spare if round.can_draw(fighter, each)), spare[0]))
    elif wielded:
        round.tell(
            "already_drawn", fighter, weapon=round.named(item if name and item else wielded[0])
        )
    else:
        raise Hindrance("no_weapon")


def take(turn: Turn, item: Item) -> None:
    round, fighter = turn.round, turn.fighter
    if not round.can_draw(fighter, item):
        far = item.at and fighter.at and item.at.distance(fighter.at) > 1
        raise Hindrance("weapon_far" if far else "arm_useless")
    turn.spend(HALF)
    weapon, (main, off) = round.weapon(item), arms(fighter.sheet)
    arm = off if weapon.shield or not round.is_sound(fighter, main) else main
    story = "pick_up" if item.place == GROUND else "draw"
    first, second = round.held(fighter, main), round.held(fighter, off)
    if first and round.weapon(first).two_handed:
        _stow(turn, main)
    if weapon.two_handed and second and not round.weapon(second).shield:
        _stow(turn, off)
    _stow(turn, arm)
    if not any(item is each for each in fighter.body.gear):
        fighter.body.gear.append(item)
    item.place, item.at = arm, None
    round.tell(story, fighter, weapon=round.named(item))


def _stow(turn: Turn, arm: str) -> None:
    if item := turn.round.held(turn.fighter, arm):
        item.place = BELT


def reload(turn: Turn, action: Action) -> None:
    """It takes as long as the weapon says, over several turns if need be, and it must be drawn."""
    round, fighter = turn.round, turn.fighter
    missiles = [each for each in round.wielded(fighter) if round.weapon(each).range]
    if named := carried(turn, action.args.get("weapon", "")):
        missiles = [each for each in missiles if each.name == named.name]
    if not missiles:
        raise Hindrance("not_drawn")
    item = min(missiles, key=lambda each: each.shots)
    if item.shots >= round.weapon(item).magazine:
        round.tell("already_loaded", fighter, weapon=round.named(item))
    else:
        load(turn, item)


def drawing(item: Item) -> Action:
    return Action("draw", args={"weapon": item.name})


def reloading(item: Item) -> Action:
    return Action("reload", args={"weapon": item.name})


def time_to_load(turn: Turn, item: Item) -> int:
    body = turn.fighter.body
    done = body.progress if body.task and body.task == reloading(item) else 0
    return max(0, turn.round.reload_time(turn.fighter, item) - done)


def load(turn: Turn, item: Item) -> None:
    round = turn.round
    done = turn.work(reloading(item), round.reload_time(turn.fighter, item))
    if done:
        item.shots = round.weapon(item).magazine
    round.tell("reload" if done else "reloading", turn.fighter, weapon=round.named(item))
