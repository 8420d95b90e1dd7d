"""Move, disengage, stand and mount, and the free attacks on whoever just walks out of a melee."""

from collections.abc import Iterable

from resolver import Action, Hindrance, Square, Terrain, slug
from resolver.systems.hammerstadt.blows import melee_weapon, strike
from resolver.systems.hammerstadt.body import Fighter
from resolver.systems.hammerstadt.rules import Round
from resolver.systems.hammerstadt.turn import FULL, HALF, Turn, choose_enemy

_MELEE = ("attack", "swift_attack", "charge")


def move(turn: Turn, action: Action) -> None:
    """Half an action, for up to M squares."""
    turn.afford(HALF)
    _travel(turn, action, HALF)


def disengage(turn: Turn, action: Action) -> None:
    """A full action, for up to M squares and no free attack."""
    turn.afford(FULL)
    _travel(turn, action, FULL)


def _travel(turn: Turn, action: Action, cost: int) -> None:
    round, fighter = turn.round, turn.fighter
    careful = action.kind == "disengage"
    if not round.speed(fighter):
        raise Hindrance("cannot_move")
    other, away = _bearing(turn, action)
    wanted = None
    if round.terrain and "square" in action.args:
        wanted = Square.read(action.args["square"])
        if wanted is None:
            raise Hindrance("bad_square")
    end = _destination(round, fighter, wanted, other, away)
    if end and end == fighter.at and away and not wanted:
        raise Hindrance("hemmed_in")
    turn.spend(cost)
    stays = other is not None and not away and other.id in fighter.engaged
    if end == fighter.at and (end or stays):
        round.tell("move.stays", fighter)
    elif careful or provoke(turn, left_behind(round, fighter, end)):
        go(round, fighter, end)
        if wanted:
            story = "arrives" if end == wanted else "short"
            round.tell(f"{action.kind}.{story}", fighter, square=wanted.name)
        elif other:
            round.tell(f"{action.kind}.{'away' if away else 'towards'}", fighter, other)
        else:
            round.tell(f"{action.kind}.back", fighter)


def _bearing(turn: Turn, action: Action) -> tuple[Fighter | None, bool]:
    """Whom the move is about, and whether it is away from them.

    One that says nothing heads for the turn's melee target, or out of a melee, or to the enemy.
    """
    fighter, direction = turn.fighter, action.args.get("direction")
    away = direction == "away" or (action.kind == "disengage" and direction != "towards")
    other = turn.named(action.args.get("of") or action.target)
    if other and other is not fighter and not other.out:
        return other, away
    if away and "pick" not in action.args:
        return None, True
    blow = next((each for each in turn.plan if each.kind in _MELEE), None)
    if blow and not turn.attacks and (other := turn.named(blow.target)) and not other.out:
        return other, away
    intent = direction or "pick" in action.args or (blow and not turn.attacks)
    if fighter.engaged and not intent:
        return None, True
    return choose_enemy(turn.round, fighter, action.args.get("pick", "nearest")), away


def _destination(
    round: Round, fighter: Fighter, wanted: Square | None, other: Fighter | None, away: bool
) -> Square | None:
    terrain, start, speed = round.terrain, fighter.at, round.speed(fighter)
    if not terrain or not start:
        return None
    if wanted:
        return terrain.approach(start, wanted, speed, gap=0)[0]
    if other and other.at and not away:
        return terrain.approach(start, other.at, speed)[0]
    near = [round.state.fighters[name] for name in fighter.engaged]
    threats = [other] if other else near or round.state.enemies(fighter)
    squares = [each.at for each in threats if each.at]
    return terrain.retreat(start, squares, speed, fighter.side) if squares else start


def left_behind(round: Round, fighter: Fighter, end: Square | None) -> list[Fighter]:
    enemies = (round.state.fighters[name] for name in fighter.engaged)
    return [each for each in enemies if not (end and each.at and end.distance(each.at) <= 1)]


def provoke(turn: Turn, enemies: Iterable[Fighter]) -> bool:
    """Each enemy left behind strikes once, for free. Say whether the fighter can still go."""
    round, fighter = turn.round, turn.fighter
    for enemy in sorted(enemies, key=lambda each: round.state.order.index(each.id)):
        item = melee_weapon(round, enemy)
        if item and not fighter.out and round.threatens(enemy) and enemy.id not in turn.harried_by:
            turn.harried_by.append(enemy.id)
            strike(round, enemy, fighter, item, f"gratuite-{fighter.id}", "free")
    return round.is_active(fighter) and not round.must_stand(fighter)


def go(round: Round, fighter: Fighter, end: Square | None) -> None:
    round.scene.disengage(fighter)
    if end and round.terrain:
        round.terrain.put(fighter, end)
        _engage_neighbours(round, round.terrain, fighter)
        if mount := round.mount_of(fighter):
            mount.at = end


def _engage_neighbours(round: Round, terrain: Terrain, fighter: Fighter) -> None:
    for enemy in terrain.enemies_around(fighter.at, fighter.side) if fighter.at else ():
        round.scene.engage(fighter, enemy)


def settle(round: Round) -> None:
    """On a map, enemies are engaged exactly when they are adjacent."""
    fighters = round.state.fighters
    for piece in round.state.pieces:
        if piece.rider:
            rider = fighters[piece.rider]
            piece.at, piece.rider = rider.at, None if rider.out else rider.id
    if terrain := round.terrain:
        for fighter in fighters.values():
            fighter.engaged = []
        for fighter in round.state.present():
            _engage_neighbours(round, terrain, fighter)


def stand(turn: Turn, action: Action) -> None:
    """Half an action."""
    if not turn.fighter.has("prone"):
        turn.round.tell("already_standing", turn.fighter)
        return
    if turn.round.is_helpless(turn.fighter):
        raise Hindrance("cannot_move")
    turn.spend(HALF)
    turn.fighter.lift("prone")
    turn.round.tell("stand", turn.fighter)


def mount(turn: Turn, action: Action) -> None:
    """Half an action, for a mount at most one square away. Its rider then moves at its M."""
    round, fighter = turn.round, turn.fighter
    if round.mount_of(fighter):
        raise Hindrance("mounted")
    free = [piece for piece in round.state.pieces if not piece.rider]
    name = slug(action.args.get("mount", ""))
    free = [piece for piece in free if name in slug(piece.name)] or free
    near = [
        each for each in free if not (each.at and fighter.at) or each.at.distance(fighter.at) < 2
    ]
    if not near:
        raise Hindrance("mount_far" if free else "no_mount")
    turn.spend(HALF)
    near[0].rider, near[0].at = fighter.id, fighter.at
    round.tell("mount", fighter, mount=near[0].name)
