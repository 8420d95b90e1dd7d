"""Movement, for which the game gives no distances: in reach or apart, in cover or not."""

from resolver import Effect, pick
from resolver.systems.arpenteurs.body import Fighter, Scene
from resolver.systems.arpenteurs.plans import Step


def in_reach(one: Fighter, other: Fighter) -> bool:
    return other.id in one.engaged or not (one.has("apart") or other.has("apart"))


def destination(scene: Scene, step: Step) -> Fighter | None:
    """Whom a move heads for. One that names nobody brings a fighter back to the melee."""
    fighter, args, state = step.fighter, step.action.args, scene.state
    if args.get("direction") == "away" or "cover" in args:
        return None
    named = state.fighters.get(args.get("of") or step.action.target or "")
    if named and not named.out and named is not fighter:
        return named
    if "pick" in args or not any(in_reach(fighter, each) for each in state.enemies(fighter)):
        return pick(state, fighter, args.get("pick", "nearest"))
    return None


def move(scene: Scene, step: Step, moves: list[Step]) -> None:
    """`moves` are those of the same instant: nobody gets away from one who follows them."""
    fighter, goal, args = step.fighter, step.target, step.action.args
    fighter.lift("cover")
    if args.get("direction") == "away":
        followers = [each.fighter for each in moves if each.target is fighter]
        followers = [each for each in followers if each.side != fighter.side]
        keep_apart(scene, fighter)
        for follower in followers:
            scene.engage(follower, fighter)
        pursuer = followers[0] if followers else None
        scene.tell("move.followed" if pursuer else "move.away", fighter, pursuer)
    elif goal and not goal.out:
        _approach(scene, fighter, goal)
    elif "cover" not in args:
        scene.tell("move.about", fighter)
    if "cover" in args:
        take_cover(fighter)
        scene.tell("move.cover", fighter)


def _approach(scene: Scene, fighter: Fighter, goal: Fighter) -> None:
    if goal.id not in fighter.engaged:
        scene.disengage(fighter)
    if goal.side != fighter.side:
        scene.engage(fighter, goal)
    if not goal.has("apart"):
        fighter.lift("apart")
    scene.tell("move.joins" if goal.side == fighter.side else "move.towards", fighter, goal)


def keep_apart(scene: Scene, fighter: Fighter) -> None:
    scene.disengage(fighter)
    if not fighter.has("apart"):
        fighter.effects.append(Effect("apart"))


def take_cover(fighter: Fighter) -> None:
    if not fighter.has("cover"):
        fighter.effects.append(Effect("cover"))
