"""Moving, crawling and getting up. Without a map, a move only joins or leaves a melee."""

from resolver import Action, Hindrance, Square, Terrain
from resolver.systems.cthulhu import health, limbs
from resolver.systems.cthulhu.body import GROUND, LOST, Fighter
from resolver.systems.cthulhu.rules import Round, is_awake
from resolver.systems.cthulhu.turn import MOVE, Turn


def _steps(turn: Turn) -> int:
    metres = limbs.pace(turn.round, turn.fighter)
    return metres and max(1, metres // turn.round.options.scale)


def _require_legs(turn: Turn) -> None:
    if not _steps(turn):
        raise Hindrance(
            "needs_support" if limbs.needs_support(turn.round, turn.fighter) else "still"
        )


def move(turn: Turn, action: Action) -> None:
    round, fighter = turn.round, turn.fighter
    _require_legs(turn)
    square = Square.read(action.args.get("square", ""))
    if "square" in action.args and not (square and fighter.at):
        raise Hindrance("no_square")
    other = round.named(action.args.get("of") or action.target) or round.foe(fighter, action)
    if other is fighter or not (square or other):
        raise Hindrance("no_target")
    if not turn.commit(MOVE):
        return
    way = "away" if action.args.get("direction") == "away" else "towards"
    gait = "crawl" if fighter.has("prone") else "walk"
    if square:
        _walk(turn, square, gap=0)
        story = "move.arrives" if fighter.at == square else "move.short"
        round.tell(story, fighter, square=square.name, gait=gait)
    elif other:
        (_retreat if way == "away" else _join)(turn, other)
        round.tell(f"move.{way}", fighter, other, gait=gait)


def _join(turn: Turn, other: Fighter) -> None:
    if other.at:
        _walk(turn, other.at, gap=1)
    elif other.side != turn.fighter.side and is_awake(other):
        turn.round.scene.engage(turn.fighter, other)


def _retreat(turn: Turn, other: Fighter) -> None:
    fighter, state = turn.fighter, turn.round.state
    if state.grid and fighter.at and other.at:
        terrain = Terrain(state, state.grid)
        _put(turn, terrain, terrain.retreat(fighter.at, [other.at], _steps(turn), fighter.side))
    else:
        turn.round.scene.disengage(fighter)
        settle(turn.round)


def _walk(turn: Turn, goal: Square, gap: int) -> None:
    fighter, state = turn.fighter, turn.round.state
    if state.grid and fighter.at:
        terrain = Terrain(state, state.grid)
        _put(turn, terrain, terrain.approach(fighter.at, goal, _steps(turn), gap)[0])


def _put(turn: Turn, terrain: Terrain, square: Square) -> None:
    """A dropped weapon stays behind."""
    fighter = turn.fighter
    if square != fighter.at:
        terrain.put(fighter, square)
        for item in fighter.body.gear:
            item.place = LOST if item.place == GROUND else item.place
        settle(turn.round)


def require_reach(turn: Turn, other: Fighter) -> None:
    """A deed at arm's length includes the move to get there, if the turn still has it."""
    fighter = turn.fighter
    if turn.round.touches(fighter, other):
        return
    _require_legs(turn)
    if fighter.at and other.at:
        steps = 0 if MOVE in turn.spent else _steps(turn)
        if fighter.at.distance(other.at) - 1 > steps:
            raise too_far(turn, other, "too_far")


def too_far(turn: Turn, other: Fighter, why: str) -> Hindrance:
    can_move = MOVE not in turn.spent and _steps(turn)
    instead = [Action("move", args={"of": other.id})] if can_move else []
    return Hindrance(why, *instead, passing=True, of=other.id)


def close_in(turn: Turn, other: Fighter) -> bool:
    """Say whether the way was clear enough to arrive."""
    round, fighter = turn.round, turn.fighter
    if not other.at or round.touches(fighter, other):
        return True
    turn.spent.add(MOVE)
    _walk(turn, other.at, gap=1)
    arrived = round.touches(fighter, other)
    round.tell("move.closes" if arrived else "move.barred", fighter, other)
    return arrived


def rise(turn: Turn) -> None:
    """Whoever can get up does, which takes the turn's move."""
    fighter = turn.fighter
    if (
        fighter.has("prone")
        and not fighter.has("held")
        and not limbs.is_grounded(turn.round, fighter)
    ):
        turn.spent.add("stand")
        if turn.commit(MOVE):
            fighter.lift("prone")
            turn.round.tell("stand", fighter)


def stand(turn: Turn, action: Action) -> None:
    if limbs.is_grounded(turn.round, turn.fighter):
        raise Hindrance("grounded")
    if "stand" not in turn.spent:
        turn.round.tell("already_standing", turn.fighter)


def require_escape(turn: Turn) -> None:
    """Nobody flees on their belly: a character then waits, and an NPC gives up."""
    fighter = turn.fighter
    if limbs.is_grounded(turn.round, fighter) or not _steps(turn):
        raise Hindrance("still", Action("wait" if fighter.is_character else "yield"))


def settle(round: Round) -> None:
    """End the melees and the holds of those who no longer touch."""
    for fighter in round.state.fighters.values():
        if fighter.at:
            near = [round.state.fighters[name] for name in fighter.engaged]
            round.scene.disengage(fighter)
            for other in near:
                if round.touches(fighter, other):
                    round.scene.engage(fighter, other)
    loosen(round)


def loosen(round: Round) -> None:
    """A hold ends once its holder is out, or out of reach."""
    for fighter in round.state.fighters.values():
        for effect in fighter.effects:
            holder = round.named(effect.part) if effect.name == "held" else None
            if holder and holder.id not in fighter.engaged:
                health.cure(fighter, "held", holder.id)
